package judge

import (
	"cmp"
	"context"
	"slices"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/internal/judge/shrink"
)

const (
	probeRounds = 6
	probeRuns   = 5
	// probeSuspects is the most suspects that one round is planned for.
	probeSuspects = 8
	// planWork is how many cells the models may slide to choose the next few runs.
	planWork = 8 << 20
)

// suspects returns the models that explain a wrong answer and agree with every
// trial so far, and none once ctx has ended.
func (s *session) suspects(ctx context.Context) []fault.Model {
	// Wrong answers rule out the most, and small boards cost the least.
	slices.SortStableFunc(s.trials, func(a, b *trial) int {
		return cmp.Or(wrongFirst(a)-wrongFirst(b), shrink.Compare(a.Case, b.Case))
	})
	s.models = slices.DeleteFunc(s.models, func(m fault.Model) bool { return ctx.Err() == nil && s.evidence(&m) == 0 })
	if ctx.Err() != nil {
		return nil
	}
	return s.models
}

func wrongFirst(t *trial) int {
	if t.verdict == WrongAnswer {
		return 0
	}
	return 1
}

// evidence counts the wrong answers that a model predicts, and is 0 if any trial contradicts it.
func (s *session) evidence(model *fault.Model) int {
	matched := 0
	for _, t := range s.trials {
		if !t.answered() {
			continue
		}
		switch output := s.predict(model, t.Case); {
		case output == "":
		case !problem.Same(output, t.Stdout):
			return 0
		case t.verdict == WrongAnswer:
			matched++
		}
	}
	return matched
}

// predict remembers what it works out, since each round asks the same suspects again.
func (s *session) predict(model *fault.Model, c problem.Case) string {
	key := [2]string{model.String(), s.Problem.Input(c)}
	output, ok := s.predicted[key]
	if !ok {
		output = s.Problem.Predict(&s.engine, model, c)
		s.predicted[key] = output
	}
	return output
}

// fails reports whether a model surely gets a case wrong.
func (s *session) fails(ctx context.Context, model *fault.Model, c problem.Case) bool {
	expected, err := s.Problem.Expected(ctx, s.solver, c)
	return err == nil && ctx.Err() == nil && !slices.Contains([]string{"", expected}, s.predict(model, c))
}

// probe runs cases that tell the suspects apart.
func (s *session) probe(ctx context.Context) {
	for range probeRounds {
		if list := s.telling(ctx); len(list) == 0 || !s.answersAll(ctx, list) {
			return
		}
	}
}

// telling returns fresh, small cases on which the suspects disagree.
func (s *session) telling(ctx context.Context) []problem.Case {
	suspects := sample(s.suspects(ctx), probeSuspects)
	var witnesses, found []problem.Case
	for i := range suspects {
		witnesses = append(witnesses, s.suite.Witnesses(&suspects[i])...)
	}
	limit := s.engine.Work + planWork
	for _, c := range slices.Concat(witnesses, s.suite.Planned, s.suite.Spare) {
		if len(suspects) < 2 || len(found) == probeRuns || s.engine.Work > limit {
			break
		}
		if c.Side() > grid.Small || s.known[s.Problem.Input(c)] != nil {
			continue
		}
		outputs := map[string]bool{}
		for i := range suspects {
			outputs[s.predict(&suspects[i], c)] = true
		}
		delete(outputs, "")
		if len(outputs) > 1 {
			found = append(found, c)
		}
	}
	return found
}

// sample returns up to n items, evenly spaced from the last to the first, so that unlike ones are among them.
func sample[T any](items []T, n int) []T {
	picked := make([]T, min(n, len(items)))
	for i := range picked {
		picked[i] = items[(len(picked)-1-i)*(len(items)-1)/max(len(picked)-1, 1)]
	}
	return picked
}
