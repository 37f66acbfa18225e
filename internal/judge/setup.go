package judge

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/judge/cases"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/internal/judge/program"
	"github.com/tilemax/tilemax/internal/output"
)

// A slip in the set-up is a wrong --problem, or a missing --input-file. A hint
// names a flag only after the program has been run as that flag would run it.

// repeats is how often a run is made when chance must not explain its outcome.
const repeats = 3

// setupHint returns the hint for a slip in the set-up, or "".
func (s *session) setupHint(ctx context.Context, failure *trial) string {
	if failure.verdict == WrongAnswer && !s.Problem.OneMove() {
		if hint := s.otherDepth(ctx); hint != "" {
			return hint
		}
	}
	if s.understandsInput(failure) {
		return ""
	}
	s.status.show("looking for a slip in the set-up")
	if hint := s.otherForm(ctx); hint != "" {
		return hint
	}
	if name := s.fixedFile(ctx, failure); name != "" {
		return fmt.Sprintf("the program reads a fixed file: use --input-file %s, and read standard input on the judge", shellWord(name))
	}
	return ""
}

// understandsInput reports whether the right answers so far rule out a wrong form of input,
// and a fixed file. Trying those costs a whole time limit if the program hangs, so less is asked then.
func (s *session) understandsInput(failure *trial) bool {
	answers := map[string]bool{}
	for _, t := range s.trials {
		if t.verdict == Accepted {
			answers[t.expected] = true
		}
	}
	return len(answers) > 1 || len(answers) == 1 && failure.verdict == TimeLimit
}

// variant returns a session that runs the same program on another problem, or with another feed.
func (s *session) variant(p problem.Problem, feed program.Feed) *session {
	options := s.Options
	options.Problem = p
	v := newSession(s.solver, options)
	v.program, v.feed = s.program, feed
	return v
}

// all runs cases until a trial is not as wanted, and reports whether every trial was.
func (s *session) all(ctx context.Context, list []problem.Case, wanted func(*trial) bool) bool {
	good := true
	err := s.runList(ctx, list, func(t *trial) bool {
		good = wanted(t)
		return good
	})
	return err == nil && good
}

// simpleCases returns three cases that differ in side and in tile, and that hardly any mistake gets wrong.
func simpleCases(p problem.Problem) []problem.Case {
	var list []problem.Case
	for side := 1; side <= 3; side++ {
		list = append(list, p.Case(grid.Make(side, func(int, int) byte { return byte(2*side + 1) })))
	}
	return list
}

func useProblem(p problem.Problem) string {
	return fmt.Sprintf("the program is for another problem: use --problem %s (%s)", p.Name, p.Summary())
}

// otherDepth returns a hint if the program solves the other problem of searching.
func (s *session) otherDepth(ctx context.Context) string {
	for _, p := range problem.All() {
		if p.OneMove() || p == s.Problem {
			continue
		}
		contradicts := func(t *trial) bool {
			expected, err := p.Expected(ctx, s.solver, t.Case)
			return err != nil || t.answered() && !problem.Same(t.Stdout, expected)
		}
		if !slices.ContainsFunc(s.trials, contradicts) && s.solves(ctx, p) {
			return useProblem(p)
		}
	}
	return ""
}

// solves reports whether the program is right on boards that tell a problem's depth from every other.
func (s *session) solves(ctx context.Context, p problem.Problem) bool {
	s.status.show("trying problem %s", p.Name)
	list, err := cases.ForDepth(ctx, p, s.solver, s.Seed)
	v := s.variant(p, s.feed)
	v.TimeLimit = max(s.TimeLimit, p.TimeLimit)
	return err == nil && len(list) > 0 && v.all(ctx, list, (*trial).accepted)
}

// otherForm returns a hint if the program searches where the problem is to play one move, or the reverse.
func (s *session) otherForm(ctx context.Context) string {
	other := s.Problem.OtherForm()
	v := s.variant(other, s.feed)
	if other.OneMove() {
		if v.all(ctx, simpleCases(other), (*trial).rightShape) {
			return useProblem(other)
		}
		return ""
	}
	if !v.all(ctx, simpleCases(other), (*trial).accepted) {
		return ""
	}
	for _, p := range problem.All() {
		if !p.OneMove() && s.solves(ctx, p) {
			return useProblem(p)
		}
	}
	return "the program searches for the largest tile, which 6109 does not ask: use --problem 12100 or 12094"
}

// rightShape reports whether the output has the expected labels, and a number for each expected number.
func (t *trial) rightShape() bool {
	isNumber := func(word string) bool {
		_, err := strconv.Atoi(word)
		return err == nil
	}
	return t.answered() && slices.EqualFunc(strings.Fields(t.Stdout), strings.Fields(t.expected), func(got, want string) bool {
		return got == want || isNumber(got) && isNumber(want)
	})
}

// fixedFile returns the name of the file that the program reads in place of its input, or "".
func (s *session) fixedFile(ctx context.Context, failure *trial) string {
	if failure.verdict != TimeLimit {
		if follows, _ := s.followsInput(ctx, s.feed); follows {
			return ""
		}
	}
	for _, name := range s.program.FileNames(failure.Stderr) {
		if name == s.feed.File {
			continue
		}
		follows, hangs := s.followsInput(ctx, program.Feed{File: name, FileOnly: true})
		if follows || failure.verdict == RuntimeError && s.crashesWithout(ctx, name, failure) {
			return name
		}
		if hangs {
			break
		}
	}
	return ""
}

// followsInput reports whether, with a feed, the program prints the same for the
// same input and something else for another, in the form of any problem.
func (s *session) followsInput(ctx context.Context, feed program.Feed) (follows, hangs bool) {
	for _, p := range []problem.Problem{s.Problem, s.Problem.OtherForm()} {
		outputOf, inputOf := map[string]string{}, map[string]string{}
		follows = s.variant(p, feed).all(ctx, slices.Repeat(simpleCases(p), repeats), func(t *trial) bool {
			hangs = t.TimedOut
			if _, seen := outputOf[t.input]; !seen && inputOf[t.Stdout] == "" {
				outputOf[t.input], inputOf[t.Stdout] = t.Stdout, t.input
			}
			return t.answered() && inputOf[t.Stdout] == t.input
		})
		if follows || hangs {
			break
		}
	}
	return follows, hangs
}

// crashesWithout reports whether a crash goes away with a file, and stays with another file in the same place.
func (s *session) crashesWithout(ctx context.Context, name string, failure *trial) bool {
	crashes := func(t *trial) bool { return t.verdict == RuntimeError }
	cured := (*trial).answered
	if missesFile(failure) {
		// The program may have a second reason to crash.
		crashes = missesFile
		cured = func(t *trial) bool { return !t.TimedOut && !missesFile(t) }
	}
	list := slices.Repeat([]problem.Case{failure.Case}, 2*repeats)
	return s.variant(s.Problem, program.Feed{File: name}).all(ctx, list, cured) &&
		s.variant(s.Problem, program.Feed{File: name + ".unused"}).all(ctx, list, crashes)
}

// missesFile reports whether a runtime has complained that a file is not there.
func missesFile(t *trial) bool {
	return regexp.MustCompile(`FileNotFound|NoSuchFileException|ENOENT|kind: NotFound|open \S+: (no such file|The system cannot find)`).MatchString(t.Stderr)
}

// shellWord quotes a name if a shell would split it.
func shellWord(name string) string {
	if strings.ContainsAny(name, " ()") {
		name = `"` + name + `"`
	}
	return output.Line(name)
}
