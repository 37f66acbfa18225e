package judge

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/paths"
)

// How much of the program's own text a report shows.
const (
	shownLines = 24
	shownWidth = 200
)

// Report is the result of a check. The fields from Input to HintTimedOut are empty if the program was accepted.
type Report struct {
	Verdict Verdict `json:"verdict"`
	Problem string  `json:"problem"`
	Seed    int64   `json:"seed"`
	Cases   int     `json:"cases"`
	Passed  int     `json:"passed"`

	Input    string `json:"input"`
	Expected string `json:"expected"`
	Got      string `json:"got"`
	Hint     string `json:"hint"`
	// Moves is the line that reaches the expected tile, and "-" if none is needed.
	Moves string `json:"moves,omitempty"`
	// Detail says how a run or a build ended, if not by printing a wrong answer.
	Detail string `json:"detail,omitempty"`
	Stderr string `json:"stderr,omitempty"`
	// Interrupted reports that looking into the failure was cut short.
	Interrupted bool `json:"interrupted,omitempty"`
	// Unsteady reports that the failure did not come back on a second run.
	Unsteady bool `json:"unsteady,omitempty"`
	// HintTimedOut reports that the search for a hint ran out of time.
	HintTimedOut bool `json:"hint_timed_out,omitempty"`

	// These are for a person. Difference stands for the two answers, and Picture draws a wrong move.
	Difference, Picture, Note string `json:"-"`

	// The most wall and CPU time of a case that passed, which vary from check to check.
	Slowest, CPU time.Duration `json:"-"`
	cpuCase      int
	// The most bytes that a case held, and the most that the judge is assumed to allow.
	memory, memoryLimit int64
	memoryCase          int
}

func (r *Report) pass(t *trial) {
	r.Passed++
	r.Slowest = max(r.Slowest, t.Elapsed)
	if t.CPU >= r.CPU {
		r.CPU, r.cpuCase = t.CPU, r.Passed
	}
	if t.Memory > r.memory {
		r.memory, r.memoryCase = t.Memory, r.Passed
	}
}

// Remarks returns what an AC does not say: how near it is to the judge's limits, and what it left untested.
func (r Report) Remarks() string {
	text := fmt.Sprintf("slowest run: %v\nmost CPU time: %v, on case %d\n", r.Slowest.Round(time.Millisecond), r.CPU.Round(time.Millisecond), r.cpuCase)
	if r.CPU > problem.JudgeLimit {
		text += fmt.Sprintf("warning: that is over the judge's limit of %v (some languages get more), so it may be a TLE there\n", problem.JudgeLimit)
	}
	if r.memory > 0 {
		text += fmt.Sprintf("peak memory: %d MB, on case %d\n", megabytes(r.memory), r.memoryCase)
	}
	if r.memory > r.memoryLimit {
		text += fmt.Sprintf("warning: that is over the assumed memory limit of %d MB, so it may fail on the judge\n", megabytes(r.memoryLimit))
	}
	if r.Note != "" {
		text += "note: " + r.Note + "\n"
	}
	return text
}

// megabytes rounds up, so that a figure over a limit also reads as over it.
func megabytes(bytes int64) int64 { return (bytes + problem.MB - 1) / problem.MB }

// Text returns the report for a person to read. The input is flush left, ready to paste.
func (r Report) Text() string {
	switch r.Verdict {
	case Accepted:
		return fmt.Sprintf("AC: passed %d of %d cases (problem %s, seed %d)\n", r.Passed, r.Cases, r.Problem, r.Seed)
	case CompileError:
		return fmt.Sprintf("CE: %s\n\n%s\n", r.Detail, excerpt(r.Stderr, 2*shownLines))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s on case %d of %d (problem %s, seed %d)\n\ninput:\n%s\n",
		r.Verdict, output.Line(cmp.Or(r.Detail, "wrong answer")), r.Passed+1, r.Cases, r.Problem, r.Seed, r.Input)
	field := func(name, value string) {
		if strings.Contains(value, "\n") {
			fmt.Fprintf(&text, "%s:\n%s\n", name, value)
		} else if value != "" {
			fmt.Fprintf(&text, "%-9s %s\n", name+":", value)
		}
	}
	text.WriteString(r.Difference)
	if r.Difference == "" {
		field("expected", r.Expected)
		field("got", cmp.Or(excerpt(r.Got, max(shownLines, strings.Count(r.Expected, "\n")+1)), "(nothing)"))
	}
	field("moves", r.Moves)
	field("stderr", excerpt(r.Stderr, shownLines))
	field("note", r.Note)
	if r.Hint == pruning {
		field("hint", r.Hint) // advice, which no run has borne out
	} else if r.Hint != "" {
		field("hint", "likely, "+r.Hint)
	}
	if r.HintTimedOut {
		field("note", fmt.Sprintf("the search for a hint gave up after %.0f seconds: on a less busy machine it may find one", hintTime.Seconds()))
	}
	if r.Interrupted {
		field("note", "interrupted: this is the smallest failure so far")
	}
	if r.Unsteady {
		field("note", "a second run on this input ended differently: look for uninitialised memory or randomness")
	}
	if r.Picture != "" {
		text.WriteString("\n" + r.Picture)
	}
	return text.String()
}

// excerpt returns the start of a program's text, in a form that a terminal shows as text.
func excerpt(text string, most int) string {
	lines := strings.Split(text, "\n")
	if len(lines) > most {
		lines = append(lines[:most], "...")
	}
	for i, line := range lines {
		line = strings.ReplaceAll(strings.TrimRight(line, " \r"), "\t", "    ")
		if runes := []rune(line); len(runes) > shownWidth {
			line = string(runes[:shownWidth]) + "..."
		}
		lines[i] = output.Line(line)
	}
	return strings.Join(lines, "\n")
}

// JSON returns the report as one object on one line.
func (r Report) JSON() string {
	encoded, _ := json.Marshal(r) // strings and numbers always encode
	return string(output.AppendJSON(nil, string(encoded))) + "\n"
}

// Save writes the failing case into dir as NAME.in and NAME.out, and returns the
// path without the ending. The name follows from the input, so saved cases add up.
func (r Report) Save(dir string) (string, error) {
	path := paths.Join(dir, fmt.Sprintf("%s-%08x", r.Problem, uint32(xxhash.Sum64String(r.Input))))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	if err := os.WriteFile(path+".in", []byte(r.Input), 0o666); err != nil {
		return "", err
	}
	return path, os.WriteFile(path+".out", []byte(r.Expected+"\n"), 0o666)
}
