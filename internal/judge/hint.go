package judge

import (
	"context"
	"slices"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
)

const (
	// A hint needs a model that has predicted this many wrong answers, and has never been contradicted.
	hintEvidence = 3
	probeRounds  = 4
	probeRuns    = 6 // of each kind, in each round
	// probeSuspects bounds the work of planning a round.
	probeSuspects = 12
)

// suspects returns the models that explain a wrong answer and agree with every trial so far.
func (s *session) suspects() []fault.Model {
	// Wrong answers rule out the most, and small boards cost the least.
	slices.SortStableFunc(s.trials, func(a, b *trial) int {
		rank := func(t *trial) int {
			if t.verdict == WrongAnswer && t.Side() <= grid.Small {
				return 0
			}
			return t.Side()
		}
		return rank(a) - rank(b)
	})
	s.models = slices.DeleteFunc(s.models, func(m fault.Model) bool { return s.evidence(&m) == 0 })
	return s.models
}

// evidence counts the wrong answers that a model predicts, and is 0 if any trial contradicts it.
func (s *session) evidence(model *fault.Model) int {
	matched := 0
	for _, t := range s.trials {
		if t.verdict != Accepted && t.verdict != WrongAnswer {
			continue
		}
		output, known := s.Problem.Predict(&s.engine, model, t.Case)
		switch {
		case !known:
		case !problem.Same(output, t.Stdout):
			return 0
		case t.verdict == WrongAnswer:
			matched++
		}
	}
	return matched
}

// probe runs the cases that put the suspects to the test: some on which they
// disagree with one another, and some on which they all expect a wrong answer.
func (s *session) probe(ctx context.Context) {
	for round := range probeRounds {
		suspects := sample(s.suspects(), probeSuspects)
		if len(suspects) == 0 {
			return
		}
		var telling, confirming []problem.Case
		for _, c := range s.suite.Planned {
			if c.Side() > grid.Small || len(telling) == probeRuns || s.known[s.Problem.Input(c)] != nil {
				continue
			}
			expected, err := s.Problem.Expected(ctx, s.solver, c)
			if err != nil {
				return
			}
			outputs := map[string]bool{}
			for i := range suspects {
				if output, known := s.Problem.Predict(&s.engine, &suspects[i], c); known {
					outputs[output] = true
				}
			}
			if len(outputs) > 1 {
				telling = append(telling, c)
			} else if !outputs[expected] && round == 0 && len(confirming) < probeRuns {
				confirming = append(confirming, c)
			}
		}
		list, inTime := append(telling, confirming...), true
		err := s.runList(ctx, list, func(t *trial) bool { inTime = !t.TimedOut; return inTime })
		if err != nil || !inTime || len(list) == 0 {
			return
		}
	}
}

// sample returns up to n models, evenly spaced, so that different mistakes are among them.
func sample(models []fault.Model, n int) []fault.Model {
	picked := make([]fault.Model, min(n, len(models)))
	for i := range picked {
		picked[i] = models[i*len(models)/len(picked)]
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
