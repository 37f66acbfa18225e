package judge

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
)

// habit is a mistake that shows in the form of the output, whatever the board.
type habit struct {
	hint string
	fits func(t, failure *trial) bool
}

const (
	extraBefore = "debugging output or a prompt is printed before the right answer"
	extraAfter  = "debugging output is printed after the right answer"
)

var habits = []habit{
	{"the answer is not written to standard output: the program printed nothing on every case tried", func(t, _ *trial) bool {
		return strings.TrimSpace(t.Stdout) == ""
	}},
	{"the answer ignores the input: the program printed the same on every case tried", func(t, failure *trial) bool {
		return t.Stdout == failure.Stdout
	}},
	{extraBefore, func(t, _ *trial) bool { return t.endsRight || t.accepted() }},
	{extraAfter, func(t, _ *trial) bool { return t.startsRight }},
}

// habitHint returns the hint for a habit that every run so far shows, and fresh boards too, or "".
func (s *session) habitHint(ctx context.Context, failure *trial) string {
	for _, h := range habits {
		fitsAll := func() bool {
			return !slices.ContainsFunc(s.trials, func(t *trial) bool { return t.answered() && !h.fits(t, failure) })
		}
		if fitsAll() && s.answersAll(ctx, s.suite.Spare[len(s.suite.Spare)-2*freshRuns:]) && fitsAll() {
			return h.hint
		}
	}
	return ""
}

// extraOutputHint is for a program that has no habit, because it has another mistake too.
// The hint says what the failure shows. Extra output can hold the right answer by chance,
// as a printed board of one tile does, so larger boards must have their answers in the same place.
func (s *session) extraOutputHint(ctx context.Context, failure *trial) string {
	if !failure.startsRight && !failure.endsRight {
		return ""
	}
	err := s.runList(ctx, easyCases(s.Problem), func(t *trial) bool { return !t.TimedOut })
	if err != nil {
		return ""
	}
	first, last := map[string]bool{}, map[string]bool{} // the right answers that were seen in each place
	otherMistake := false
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
		otherMistake = otherMistake || !t.startsRight && !t.endsRight
	}
	where := " on this case"
	if otherMistake {
		where += "; other cases fail in another way too"
	}
	switch {
	case failure.endsRight && len(last) >= max(hintEvidence, len(first)):
		return extraBefore + where
	case failure.startsRight && len(first) >= max(hintEvidence, len(last)):
		return extraAfter + where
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
