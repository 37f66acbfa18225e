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
	// A hint needs a model that has predicted this many wrong answers, and has never been contradicted.
	hintEvidence = 3
	probeRounds  = 6
	probeRuns    = 5
	// probeSuspects is the most suspects that one round is planned for.
	probeSuspects = 8
	// planWork is how many cells the models may slide to choose the next few runs.
	planWork = 8 << 20
)

// suspects returns the models that explain a wrong answer and agree with every trial so far.
func (s *session) suspects() []fault.Model {
	// Wrong answers rule out the most, and small boards cost the least.
	slices.SortStableFunc(s.trials, func(a, b *trial) int {
		return cmp.Or(wrongFirst(a)-wrongFirst(b), shrink.Compare(a.Case, b.Case))
	})
	s.models = slices.DeleteFunc(s.models, func(m fault.Model) bool { return s.evidence(&m) == 0 })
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
		if t.verdict != Accepted && t.verdict != WrongAnswer {
			continue
		}
		switch output := s.predict(model, t.Case, t.input); {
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
func (s *session) predict(model *fault.Model, c problem.Case, input string) string {
	key := [2]string{model.String(), input}
	output, ok := s.predicted[key]
	if !ok {
		output = s.Problem.Predict(&s.engine, model, c)
		s.predicted[key] = output
	}
	return output
}

// probe runs the cases that put the suspects to the test.
func (s *session) probe(ctx context.Context) {
	for range probeRounds {
		list, inTime := s.probes(ctx), true
		err := s.runList(ctx, list, func(t *trial) bool { inTime = !t.TimedOut; return inTime })
		if err != nil || !inTime || len(list) == 0 {
			return
		}
	}
}

// probes returns small cases on which the suspects disagree, and while the
// evidence is thin, some on which they all expect the same wrong answer.
func (s *session) probes(ctx context.Context) []problem.Case {
	suspects := sample(s.suspects(), probeSuspects)
	if len(suspects) == 0 {
		return nil
	}
	var telling, confirming []problem.Case
	seen := map[string]bool{}
	missing := hintEvidence + 1 - s.evidence(&suspects[0])
	limit := s.engine.Work + planWork
	var witnesses []problem.Case
	for i := range suspects {
		witnesses = append(witnesses, s.suite.Witnesses(&suspects[i])...)
	}
	for _, c := range slices.Concat(witnesses, s.suite.Planned, s.suite.Spare) {
		if len(telling) == probeRuns || len(suspects) == 1 && len(confirming) >= missing || s.engine.Work > limit {
			break
		}
		input := s.Problem.Input(c)
		if c.Side() > grid.Small || s.known[input] != nil || seen[input] {
			continue
		}
		seen[input] = true
		expected, err := s.Problem.Expected(ctx, s.solver, c)
		if err != nil {
			break
		}
		outputs := map[string]bool{}
		for i := range suspects {
			if output := s.predict(&suspects[i], c, input); output != "" {
				outputs[output] = true
			}
		}
		if len(outputs) > 1 {
			telling = append(telling, c)
		} else if len(confirming) < missing && !outputs[expected] {
			confirming = append(confirming, c)
		}
	}
	return append(telling, confirming...)
}

// sample returns up to n models, evenly spaced from the last to the first, so that different mistakes are among them.
func sample(models []fault.Model, n int) []fault.Model {
	picked := make([]fault.Model, min(n, len(models)))
	for i := range picked {
		picked[i] = models[(len(picked)-1-i)*(len(models)-1)/max(len(picked)-1, 1)]
	}
	return picked
}

// hint names the mistake, if the trials bear out one and no other.
func (s *session) hint() string {
	var mistakes, places []string
	for _, model := range s.suspects() {
		if s.evidence(&model) >= hintEvidence {
			mistakes, places = append(mistakes, model.Mistake), append(places, model.Where)
		}
	}
	mistakes, places = slices.Compact(mistakes), slices.Compact(places)
	switch {
	case len(mistakes) != 1:
		return ""
	case len(places) == 1 && places[0] != "":
		return mistakes[0] + " (" + places[0] + ")"
	}
	return mistakes[0]
}
