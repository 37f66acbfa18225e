package judge

import (
	"context"
	"regexp"
	"slices"
	"strings"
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

// extraOutputHint is for a program that has no habit, because it has another
// mistake too. The hint says what the failure shows, and claims no more.
func (s *session) extraOutputHint(failure *trial) string {
	const caveat = " on this case; other cases fail for another reason too"
	var starts, ends, otherwise int
	for _, t := range s.trials {
		switch {
		case t.accepted():
		case t.startsRight && t.endsRight:
		case t.startsRight:
			starts++
		case t.endsRight:
			ends++
		default:
			otherwise++
		}
	}
	switch {
	case otherwise == 0:
		return ""
	case failure.endsRight && (!failure.startsRight || ends > starts):
		return extraBefore + caveat
	case failure.startsRight && (!failure.endsRight || starts > ends):
		return extraAfter + caveat
	}
	return ""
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
