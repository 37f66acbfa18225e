package judge

import (
	"context"
	"slices"
	"time"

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
	// hintTime is how long the whole search for a hint may take.
	hintTime = 30 * time.Second
)

// pruning is sound advice: neither rule can lose the best line.
const pruning = "solutions that are too slow for 12094 often lack two pruning rules: skip a move that changes nothing, " +
	"and cut a branch whose largest tile, doubled for each move left, cannot beat the best so far"

// addHint looks for the cause of a failure for a limited time. It returns the models of the mistake that it names.
func (s *session) addHint(parent context.Context, failure *trial, report *Report) (models []fault.Model) {
	ctx, cancel := context.WithTimeout(parent, s.hintTime)
	defer cancel()
	report.Hint = s.setupHint(ctx, failure)
	switch {
	case report.Hint != "":
	case failure.verdict == TimeLimit && s.Problem.NeedsPruning:
		report.Hint = pruning
	case failure.verdict == RuntimeError && missesFile(failure):
		report.Hint = "a file is missing: on the judge, the input comes on standard input"
	case failure.verdict == WrongAnswer && !report.Unsteady:
		report.Hint = s.ignoredInputHint(ctx, failure)
		if report.Hint == "" {
			report.Hint = s.extraOutputHint(ctx, failure)
		}
		if report.Hint == "" {
			report.Hint, models = s.modelHint(ctx, failure)
		}
	}
	report.HintTimedOut = report.Hint == "" && ctx.Err() != nil && parent.Err() == nil
	return models
}

// modelHint names the mistake behind a wrong answer, if fresh boards bear out one and
// no other. It also returns the models of that mistake that fit every run.
func (s *session) modelHint(ctx context.Context, failure *trial) (string, []fault.Model) {
	for range hintTries {
		s.probe(ctx)
		if len(s.suspects(ctx)) == 0 {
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
	s.status.show("looking for the mistake on %d more boards", len(list))
	return s.all(ctx, list, (*trial).answered)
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
	for _, c := range slices.Concat(s.suite.Witnesses(model), turned, kin, s.suite.SpareLarge, s.suite.Planned, s.suite.Spare) {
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
