package judge

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
)

// A false hint is worse than none, so each is first tried on boards that the program has not seen.
const (
	// freshRuns is how many of them should show the mistake, and hintEvidence how many must.
	freshRuns, hintEvidence = 10, 3
	// hintTries is how many suspects may be refuted before the search for a hint ends.
	hintTries = 3
	hintTime  = 30 * time.Second
)

const (
	fixedFile = "as when a fixed file is read (--input-file serves one)"
	// pruning is sound advice: neither rule can lose the best line.
	pruning = "solutions that are too slow for 12094 often lack two pruning rules: skip a move that changes nothing, " +
		"and cut a branch whose largest tile, doubled for each move left, cannot beat the best so far"
)

// habit is a mistake that shows in the form of the output, whatever the board.
type habit struct {
	hint string
	fits func(t, failure *trial) bool
}

var habits = []habit{
	{"nothing is printed whatever the input, " + fixedFile, func(t, _ *trial) bool { return strings.TrimSpace(t.Stdout) == "" }},
	{"the answer ignores the input, " + fixedFile, func(t, failure *trial) bool { return t.Stdout == failure.Stdout }},
	{"debugging output or a prompt is printed before the right answer", func(t, _ *trial) bool { return t.endsRight || t.verdict == Accepted }},
	{"debugging output is printed after the right answer", func(t, _ *trial) bool { return t.startsRight }},
}

// endsWith reports whether the expected lines end lines of the output, in order, and the last ends the last.
func endsWith(output, expected string) bool {
	wanted, last := lines(expected), true
	for _, line := range slices.Backward(lines(output)) {
		before, found := strings.CutSuffix(line, wanted[len(wanted)-1])
		if found && strings.TrimRightFunc(before, unicode.IsDigit) == before {
			wanted = wanted[:len(wanted)-1]
		} else if last {
			break
		}
		if last = false; len(wanted) == 0 {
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

// missingFile reports whether a runtime has complained that a file is not there.
func missingFile(stderr string) bool {
	return regexp.MustCompile(`FileNotFound|NoSuchFileException|ENOENT|kind: NotFound|open \S+: no such file`).MatchString(stderr)
}

// hint names the mistake behind a wrong answer, if fresh boards bear out one and
// no other. It also returns the models of that mistake that fit every run.
func (s *session) hint(ctx context.Context, failure *trial) (string, []fault.Model) {
	ctx, cancel := context.WithTimeout(ctx, hintTime)
	defer cancel()
	for _, h := range habits {
		fitsAll := func() bool {
			return !slices.ContainsFunc(s.trials, func(t *trial) bool { return t.answered() && !h.fits(t, failure) })
		}
		if fitsAll() && s.answersAll(ctx, s.suite.Spare[len(s.suite.Spare)-2*freshRuns:]) && fitsAll() {
			return h.hint, nil
		}
	}
	for range hintTries {
		if s.probe(ctx); len(s.suspects(ctx)) == 0 {
			break
		}
		likely := s.models[0]
		wrong := s.freshFailures(ctx, &likely, failure)
		if len(wrong) < hintEvidence || !s.answersAll(ctx, append(wrong, s.againstRivals(&likely)...)) {
			break
		}
		if s.evidence(&likely) > 0 {
			return nameOf(s.suspects(ctx))
		}
	}
	return "", nil
}

// answersAll runs cases, and reports whether each got an answer, be it right or wrong.
func (s *session) answersAll(ctx context.Context, list []problem.Case) bool {
	answered := 0
	err := s.runList(ctx, list, func(t *trial) bool {
		if t.answered() {
			answered++
		}
		s.status.show("looking for the mistake: board %d of %d", answered, len(list))
		return t.answered()
	})
	return err == nil && answered == len(list)
}

// freshFailures returns cases that a model gets wrong, and that the program has not seen.
func (s *session) freshFailures(ctx context.Context, model *fault.Model, failure *trial) []problem.Case {
	var kin, turned, found []problem.Case
	for _, other := range s.Problem.Models() {
		if other.Mistake == model.Mistake {
			kin = append(kin, s.suite.Witnesses(&other)...)
		}
	}
	for symmetry := range grid.Symmetries {
		turned = append(turned, s.Problem.Case(failure.Case[0].Turn(symmetry)))
	}
	seen := map[string]bool{}
	limit := s.engine.Work + 4*planWork
	for _, c := range slices.Concat(s.suite.Witnesses(model), turned, kin, s.suite.Planned, s.suite.Spare) {
		if len(found) == freshRuns || s.engine.Work > limit {
			break
		}
		input := s.Problem.Input(c)
		if c.Side() <= max(failure.Side(), grid.Small) && s.known[input] == nil && !seen[input] && s.fails(ctx, model, c) {
			found = append(found, c)
		}
		seen[input] = true
	}
	return found
}

// againstRivals returns, for each other mistake, a fresh case that it gets wrong
// and that tells it from a model. A mistake that nobody has modelled is likely to
// part from the model on one of these too.
func (s *session) againstRivals(model *fault.Model) []problem.Case {
	var found []problem.Case
	told := map[string]bool{model.Mistake: true}
	for _, rival := range s.Problem.Models() {
		for _, c := range s.suite.Witnesses(&rival) {
			if !told[rival.Mistake] && c.Side() <= grid.Small && s.known[s.Problem.Input(c)] == nil && s.predict(model, c) != s.predict(&rival, c) {
				found, told[rival.Mistake] = append(found, c), true
			}
		}
	}
	return found
}

// nameOf names the models' mistake if they share one, and its moves if they share those too.
func nameOf(models []fault.Model) (string, []fault.Model) {
	if len(models) == 0 {
		return "", nil
	}
	first := models[0]
	switch {
	case slices.ContainsFunc(models, func(m fault.Model) bool { return m.Mistake != first.Mistake }):
		return "", nil
	case first.Where == "" || slices.ContainsFunc(models, func(m fault.Model) bool { return m.Where != first.Where }):
		return first.Mistake, models
	}
	return first.Mistake + " (" + first.Where + ")", models
}
