package judge

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/judge/cases"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/internal/judge/program"
	"github.com/tilemax/tilemax/internal/oracle"
	"github.com/tilemax/tilemax/internal/process"
	"github.com/tilemax/tilemax/search"
)

var seed = flag.Int64("seed", 1, "the seed of the checks")

var (
	solution string // testdata/solution, built
	solver   *search.Solver
	// suites plans each problem's default cases once.
	suites = map[string]func() (*cases.Suite, error){}
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "judge")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	solution = filepath.Join(dir, "solution.exe")
	if out, err := exec.Command("go", "build", "-o", solution, "./testdata/solution").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	solver, err = search.New(search.Config{NoSharedCache: true})
	if err != nil {
		panic(err)
	}
	defer solver.Close()
	for _, name := range []string{"12100", "12094", "6109"} {
		p, _ := problem.Named(name)
		suites[name] = sync.OnceValues(func() (*cases.Suite, error) {
			return cases.New(context.Background(), p, solver, *seed, cases.Default, 2)
		})
	}
	m.Run()
}

func skipUnlessLong(t *testing.T) {
	if os.Getenv("TILEMAX_LONG_TESTS") == "" {
		t.Skip("set TILEMAX_LONG_TESTS=1 to run it, as CI does")
	}
}

// prepare returns a check of the test solution with the default cases.
func prepare(t *testing.T, name string, o Options, args ...string) *session {
	t.Helper()
	suite, err := suites[name]()
	if err != nil {
		t.Fatal(err)
	}
	o.Problem, _ = problem.Named(name)
	o.Seed, o.Cases, o.TimeLimit, o.Workers = *seed, cmp.Or(o.Cases, cases.Default), cmp.Or(o.TimeLimit, time.Minute), cmp.Or(o.Workers, 2)
	s := newSession(solver, o)
	s.shrinkTime, s.hintTime = time.Hour, time.Hour // a busy machine must not change a report
	s.suite, s.program = suite, &program.Program{Args: append([]string{solution, strconv.Itoa(o.Problem.Depth)}, args...)}
	return s
}

func check(t *testing.T, name, mistake string, workers int) Report {
	t.Helper()
	report, err := prepare(t, name, Options{Workers: workers}, strings.Fields(mistake)...).judge(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestRightProgramPasses(t *testing.T) {
	for _, name := range []string{"12100", "6109"} {
		if report := check(t, name, "", 2); report.Verdict != Accepted || report.Passed != cases.Default {
			t.Errorf("%s", report.Text())
		}
	}
}

type wrongProgram struct {
	problem, mistake string
	hint             string // a part of it; "" wants none, and "?" takes any
	side             int    // the most
}

var wrongPrograms = []wrongProgram{
	{"12100", "twice", "merges twice", 5},
	{"12100", "twice D", "merges twice in one move (down)", 5},
	{"12100", "gap", "across a gap", 5},
	{"12100", "wrong-end R", "wrong end (right)", 5},
	{"12100", "last-pair U", "last pair of a row is left unmerged (up)", 5},
	{"12100", "slide L", "incomplete, and leaves gaps (left)", 5},
	{"12100", "lone", "lone tile", 5},
	{"12100", "missing D", "broken or missing (down)", 5},
	{"12100", "no-repeat", "repeated direction", 5},
	{"12100", "no-repeat L", "repeated direction", 5},
	{"12100", "no-third D", "?", 20},
	{"12100", "gives-up", "the directions after it", 5},
	{"12100", "no-return", "straight back", 5},
	{"12100", "no-restore", "not restored", 5},
	{"12100", "greedy", "greedily", 5},
	{"12100", "shallow", "too few", 5},
	{"12100", "deep", "too many", 5},
	{"12100", "start", "starting maximum", 1},
	{"12100", "bound-short", "in its bound", 5},
	{"12100", "bound-half", "unsound bound", 5},
	{"12100", "bound-level", "unsound bound", 5},
	{"12100", "bound-stall-2", "unsound bound", 5},
	{"12100", "bound-linear", "?", 20},
	{"12100", "boxed", "boxed integers", 2},
	{"12100", "small-array", "last rows and columns", 20},
	{"12100", "plus-one", "", 1},
	{"12100", "in-place D", "one direction changes the board that the next starts from", 5},
	{"12100", "gap-again", "only after a gap", 5},
	{"12100", "twice-small", "", 5}, // no model has it, though one comes close
	{"12100", "debug", "before the right answer", 1},
	{"12100", "prompt", "before the right answer", 1},
	{"12100", "debug-after", "after the right answer", 1},
	{"12100", "constant", "ignores the input", 1},
	{"12100", "silent", "printed nothing", 1},
	{"12100", "debug-and-bug", "before the right answer on this case", 1},
	{"12100", "echo-and-bug", "", 1}, // the board comes first, and is no answer
	{"12100", "stale-flags", "flags are not cleared", 5},
	{"12100", "max-max", "max(max(board))", 5},
	{"12100", "past-end L", "past the last column", 20},
	{"12100", "moves 10", "--problem 12094", 5},
	{"12100", "moves 9", "", 5},
	{"12094", "moves 5", "--problem 12100", 5},
	{"6109", "stale-flags U", "not cleared for each row (up)", 5},
	{"6109", "past-end", "past the last column", 20},
	{"12094", "wrong-end U", "wrong end (up)", 5},
	{"12094", "no-repeat", "repeated direction", 5},
	{"6109", "twice R", "merges twice in one move (right)", 3},
	{"6109", "gap", "across a gap", 3},
	{"6109", "wrong-end DR", "wrong end (down and right)", 3},
	{"6109", "boxed", "boxed integers", 2},
	{"6109", "small-array", "last rows and columns", 20},
	{"6109", "debug", "before the right answer", 1},
	{"6109", "label", "", 1},
}

func TestWrongProgramsAreCaught(t *testing.T) {
	for _, program := range wrongPrograms {
		t.Run(program.problem+" "+program.mistake, func(t *testing.T) {
			if program.side > grid.Small || program.problem == "12094" {
				skipUnlessLong(t)
			}
			t.Parallel()
			report := check(t, program.problem, program.mistake, 2)
			t.Log(report.Text())
			if report.Verdict != WrongAnswer || report.Unsteady || problem.Same(report.Got, report.Expected) {
				t.Fatal("want a steady WA")
			}
			if program.hint != "?" && (!strings.Contains(report.Hint, program.hint) || program.hint == "" && report.Hint != "") {
				t.Errorf("want the hint %q", program.hint)
			}
			if strings.Contains(report.Hint, "--input-file") {
				t.Error("the program opens no file")
			}
			if inMove := regexp.MustCompile("twice|gap|wrong end|last pair|lone|broken|boxed"); inMove.MatchString(report.Hint) &&
				!strings.Contains(report.Text(), "| yours\n") {
				t.Error("want the wrong move drawn")
			}
			if want := rightOutput(t, program, report); !problem.Same(report.Expected, want) {
				t.Errorf("the oracle expects %s", want)
			}
		})
	}
}

// rightOutput checks that a counterexample is legal and small, and answers it with the oracle.
func rightOutput(t *testing.T, program wrongProgram, report Report) string {
	in := strings.NewReader(report.Input)
	readRows := func(side int) [][]int {
		if side < 1 || side > program.side {
			t.Fatalf("side %d, want 1 to %d", side, program.side)
		}
		rows := make([][]int, side)
		for r := range rows {
			rows[r] = make([]int, side)
			for c := range rows[r] {
				if _, err := fmt.Fscan(in, &rows[r][c]); err != nil || rows[r][c] == 1 {
					t.Fatalf("tile %d: %v", rows[r][c], err)
				}
			}
		}
		if b, err := board.FromRows(rows); err != nil || b.Largest() < 2 || b.Largest() > 1024 {
			t.Fatalf("the board is not legal: %v", err)
		}
		return rows
	}
	var first int
	_, _ = fmt.Fscan(in, &first) // a failure leaves 0, which fails below
	if p, _ := problem.Named(program.problem); !p.OneMove() {
		best := oracle.Solve(readRows(first), p.Depth)
		if strings.Trim(report.Moves, "-") != best.Line {
			t.Errorf("the oracle's line is %q", best.Line)
		}
		return strconv.Itoa(best.Tile)
	}
	var text string
	for i := range first {
		side, move := 0, "?"
		_, _ = fmt.Fscan(in, &side, &move)
		moved := oracle.Move(readRows(side), strings.ToUpper(move)[0])
		text += fmt.Sprintf("#%d %s ", i+1, strings.Trim(fmt.Sprint(slices.Concat(moved...)), "[]"))
	}
	return text
}

func TestCrashIsShrunk(t *testing.T) {
	report := check(t, "12100", "crash", 2)
	if report.Verdict != RuntimeError || report.Detail != "exit status 2" || !strings.Contains(report.Stderr, "index out of range") ||
		!strings.HasPrefix(report.Input, "3\n") || strings.Count(report.Input, "0") != 8 {
		t.Error(report.Text())
	}
}

func TestTimeoutMustComeBack(t *testing.T) {
	// The first run hangs, so any limit ends it. The second gets all the time that it needs.
	var s *session
	again := 0
	terminal := reaction{"again, alone", func() {
		again++
		s.TimeLimit = time.Minute
		s.program.Args = s.program.Args[:2]
	}}
	s = prepare(t, "12100", Options{Cases: 1, TimeLimit: time.Millisecond, Terminal: terminal}, "hang")
	if report, err := s.judge(t.Context()); err != nil || report.Verdict != Accepted || again != 1 {
		t.Errorf("%s%d more runs, %v", report.Text(), again, err)
	}
}

// reaction is a terminal at which something is done when a text appears.
type reaction struct {
	text string
	act  func()
}

func (r reaction) Write(p []byte) (int, error) {
	if strings.Contains(string(p), r.text) {
		r.act()
	}
	return len(p), nil
}

func TestInterruptedShrinkingStillReports(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	report, err := prepare(t, "12100", Options{Terminal: reaction{"failed (WA)", cancel}}, "twice").judge(ctx)
	if err != nil || report.Verdict != WrongAnswer || !report.Interrupted || report.Unsteady || report.Hint != "" {
		t.Fatalf("%s%v", report.Text(), err)
	}
	if want := rightOutput(t, wrongProgram{problem: "12100", side: 5}, report); report.Expected != want {
		t.Errorf("%sthe oracle expects %s", report.Text(), want)
	}
}

func TestSlowAcceptedProgramIsWarned(t *testing.T) {
	for cpu, warned := range map[time.Duration]bool{900 * time.Millisecond: false, 4 * time.Second: true} {
		var report Report
		for _, used := range []time.Duration{time.Millisecond, cpu, time.Millisecond} {
			report.pass(&trial{Outcome: process.Outcome{CPU: used}})
		}
		if text := report.Remarks(); !strings.Contains(text, cpu.String()+", on case 2") || strings.Contains(text, "warning") != warned {
			t.Error(text)
		}
	}
}

func TestMuchMemoryIsWarned(t *testing.T) {
	for name, warned := range map[string]bool{"12100": false, "12094": false, "6109": true} {
		p, _ := problem.Named(name)
		report := newSession(solver, Options{Problem: p}).newReport(Accepted)
		for _, used := range []int64{1, 300, 2} {
			report.pass(&trial{Outcome: process.Outcome{Memory: used << 20}})
		}
		if text := report.Remarks(); !strings.Contains(text, "peak memory: 300 MB, on case 2") || strings.Contains(text, "limit of 256 MB") != warned {
			t.Error(text)
		}
	}
}

func TestGivingUpOnAHintIsSaid(t *testing.T) {
	s := prepare(t, "6109", Options{}, "gap")
	s.hintTime = 0
	report, err := s.judge(t.Context())
	if err != nil || report.Hint != "" || !report.HintTimedOut || !strings.Contains(report.Text(), "gave up after 30 seconds") {
		t.Errorf("%s%v", report.Text(), err)
	}
}

func TestEndsWith(t *testing.T) {
	for output, want := range map[string]bool{"n = 1\n2\n": true, "answer:2": true, "-2": false, "0.2": false, "32": false, "2\ndone": false} {
		if endsWith(output, "2\n") != want {
			t.Errorf("%q: want %v", output, want)
		}
	}
}

func TestFirstDifference(t *testing.T) {
	c := problem.Case{{Grid: grid.Grid{Side: 2, Cells: []byte{1, 1, 0, 4}}, Move: board.Left}}
	const marked = `#1 (left) first differs in row 2, column 1:
expected: 16  0
got:       0 16
          ^^

before | correct | yours
 2  2  |  4  0   |  4   0
 0 16  | 16  0   |  0* 16*
`
	for got, want := range map[string]string{"#1 4 0 0 16": marked, "#1\n4 0\n16\n": "", "#2 4 0 0 16": "", "#1 left 4 0 16 0": ""} {
		if text := firstDifference(&trial{Case: c, expected: "#1\n4 0\n16 0\n", Outcome: process.Outcome{Stdout: got}}); text != want {
			t.Errorf("%q gives:\n%s", got, text)
		}
	}
}

func TestExportedTestsKillWrongPrograms(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	const count = 40
	p, _ := problem.Named("12100")
	dir := t.TempDir()
	report, err := cases.Export(t.Context(), p, solver, *seed, count, 2, dir)
	if err != nil || !strings.HasSuffix(report, "survives:\n  nothing\n") {
		t.Fatalf("%s%v", report, err)
	}
	passes := func(mistake string) bool {
		for i := 1; i <= count; i++ {
			input, _ := os.ReadFile(filepath.Join(dir, fmt.Sprint(i, ".in"))) // a missing file fails the right program
			want, _ := os.ReadFile(filepath.Join(dir, fmt.Sprint(i, ".out")))
			cmd := exec.Command(solution, strings.Fields("5 "+mistake)...)
			cmd.Stdin = strings.NewReader(string(input))
			if got, err := cmd.Output(); err != nil || string(got) != string(want) {
				return false
			}
		}
		return true
	}
	for _, program := range append(wrongPrograms, wrongProgram{problem: "12100"}) {
		if right := program.mistake == ""; program.problem == "12100" && passes(program.mistake) != right {
			t.Errorf("the program with the mistake %q: passes is %v", program.mistake, !right)
		}
	}
}

func TestReportDoesNotDependOnWorkers(t *testing.T) {
	if one, many := check(t, "12100", "wrong-end D", 1), check(t, "12100", "wrong-end D", 7); one.JSON() != many.JSON() {
		t.Errorf("one worker: %sseven: %s", one.JSON(), many.JSON())
	}
}

func TestProgramsOutputStaysText(t *testing.T) {
	const hostile = "\x1b]0;title\a\u009b2J\u202e\r\x7f"
	report := Report{Verdict: RuntimeError, Input: "1\n2\n", Expected: "2", Got: hostile, Stderr: hostile + strings.Repeat("\nmore", 999)}
	for _, text := range []string{report.Text(), report.JSON()} {
		if strings.ContainsAny(text, "\x1b\a\u009b\u202e\r\x7f") {
			t.Errorf("control characters in %q", text)
		}
	}
	if lines := strings.Count(report.Text(), "\n"); lines > 40 {
		t.Errorf("the report has %d lines", lines)
	}
	var decoded Report
	if err := json.Unmarshal([]byte(report.JSON()), &decoded); err != nil || decoded != report {
		t.Errorf("JSON gives back %+v, %v", decoded, err)
	}
}

func TestSaveWritesInputAndAnswer(t *testing.T) {
	path, err := Report{Problem: "12100", Input: "1\n2\n", Expected: "2"}.Save(filepath.Join(t.TempDir(), "new", "dir"))
	if err != nil {
		t.Fatal(err)
	}
	for ending, want := range map[string]string{".in": "1\n2\n", ".out": "2\n"} {
		if got, err := os.ReadFile(path + ending); string(got) != want {
			t.Errorf("%s holds %q, %v", ending, got, err)
		}
	}
}

func TestSolverImportsNoneOfThis(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "../../board", "../../cache", "../../search").Output()
	if err != nil || !strings.Contains(string(out), "tilemax/search") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for _, name := range strings.Fields(string(out)) {
		if strings.Contains(name, "tilemax/internal/judge") || strings.Contains(name, "tilemax/internal/replay") {
			t.Errorf("the solver depends on %s", name)
		}
	}
}
