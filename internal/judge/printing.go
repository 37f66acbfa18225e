package judge

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
)

// ignoredInputHint returns a hint if every run so far has printed the same, and runs on fresh boards do too.
func (s *session) ignoredInputHint(ctx context.Context, failure *trial) string {
	differs := func(t *trial) bool { return t.answered() && !problem.Same(t.Stdout, failure.Stdout) }
	same := func(t *trial) bool { return t.answered() && !differs(t) }
	if slices.ContainsFunc(s.trials, differs) || !s.all(ctx, s.freshCases(), same) {
		return ""
	}
	if strings.TrimSpace(failure.Stdout) == "" {
		return "the answer is not written to standard output: the program printed nothing on every case tried"
	}
	return "the answer ignores the input: the program printed the same on every case tried"
}

// freshCases returns small cases that no other search has run.
func (s *session) freshCases() []problem.Case { return s.suite.Spare[len(s.suite.Spare)-2*freshRuns:] }

// extraOutputHint returns a hint if the right answer stands among other output. That can happen by chance,
// as with a printed board of one tile, so larger boards must have their answers in the same place.
func (s *session) extraOutputHint(ctx context.Context, failure *trial) string {
	if !failure.startsRight && !failure.endsRight {
		return ""
	}
	err := s.runList(ctx, append(easyCases(s.Problem), s.freshCases()...), func(t *trial) bool { return !t.TimedOut })
	if err != nil {
		return ""
	}
	first, last := map[string]bool{}, map[string]bool{} // the right answers that were seen in each place
	where := ""
	for _, t := range s.trials {
		if t.accepted() || t.Side() == 1 {
			continue
		}
		if t.startsRight {
			first[t.expected] = true
		}
		if t.endsRight {
			last[t.expected] = true
		}
		if !t.startsRight && !t.endsRight {
			where = " on this case; other cases fail in another way too"
		}
	}
	switch {
	case failure.endsRight && len(last) >= max(hintEvidence, len(first)):
		return "debugging output or a prompt is printed before the right answer" + where
	case failure.startsRight && len(first) >= max(hintEvidence, len(last)):
		return "debugging output is printed after the right answer" + where
	}
	return ""
}

// easyCases returns boards that need no merge or one, so that even a faulty
// program gets some right. No two have the same answer, and it is never in a corner.
func easyCases(p problem.Problem) []problem.Case {
	var list []problem.Case
	for i := range byte(hintEvidence) {
		top := 4 + 2*i
		list = append(list,
			p.Case(grid.Grid{Side: 3, Cells: []byte{1, 2, 1, 2, top, 2, 1, 2, 1}}),
			p.Case(grid.Grid{Side: 3, Cells: []byte{1, top, 1, 2, top, 2, 1, 2, 1}}))
	}
	return list
}

// numberStart matches text whose end would be part of a number that follows, as in -2 or 0.2.
var numberStart = regexp.MustCompile(`(\d\.?|(^| )-)$`)

// endsWith reports whether the expected lines end lines of the output, in order, and the last ends the last.
func endsWith(output, expected string) bool {
	wanted, got := lines(expected), lines(output)
	for i, line := range slices.Backward(got) {
		before, found := strings.CutSuffix(line, wanted[len(wanted)-1])
		if found && !numberStart.MatchString(before) {
			wanted = wanted[:len(wanted)-1]
		} else if i == len(got)-1 {
			return false
		}
		if len(wanted) == 0 {
			return true
		}
	}
	return false
}

// lines returns the lines that hold anything, with single spaces between their words.
func lines(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			all = append(all, strings.Join(words, " "))
		}
	}
	return all
}
