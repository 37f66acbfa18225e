package judge

import (
	"context"
	"slices"
	"time"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/internal/judge/shrink"
)

const (
	// Shrinking is bounded by counts, which are the same on every machine. The
	// clock ends it only for a slow program.
	shrinkRuns     = 300
	shrinkTimeouts = 3
	shrinkTime     = 25 * time.Second
	// smallTries is how many more small cases are tried when a failure stays large.
	smallTries = 100
	// largeSample is how many of the runs that shrank a large case are kept to test hints against.
	// They are much alike, and a model takes long to play each.
	largeSample = 20
	// modelStarts is how many of a model's own failures are shrunk, and modelBest how many of the results are run.
	modelStarts, modelBest = 12, 3
)

// shrinker looks for smaller cases with the same verdict.
type shrinker struct {
	*session
	best           *trial
	runs, timeouts int
}

// minimize returns the smallest trial with first's verdict that it can find within its bounds.
func (s *session) minimize(ctx context.Context, first *trial) *trial {
	ctx, cancel := context.WithTimeout(ctx, s.shrinkTime)
	defer cancel()
	if first.verdict == TimeLimit {
		// Each run is alone and has time to spare, or the result would time out only now and then.
		defer func(o Options) { s.Options = o }(s.Options)
		s.TimeLimit, s.Workers = s.TimeLimit+min(s.TimeLimit/2, shrinkTime), 1
	}
	k := &shrinker{session: s, best: first}
	k.show()
	test := func(candidates []problem.Case) int { return k.firstFailing(ctx, candidates) }

	if first.Side() > grid.Small {
		before := len(s.trials)
		shrink.Case(first.Case, test)
		s.trials = append(s.trials[:before], sample(s.trials[before:], largeSample)...)
		if !slices.Contains(s.trials, k.best) {
			s.trials = append(s.trials, k.best)
		}
	}
	// The mistake may not need a large board, even if this board cannot get smaller.
	if k.best.Side() > grid.Small {
		k.runs = 0
		if first.verdict != TimeLimit {
			_ = s.runList(ctx, s.suite.Spare[:smallTries], k.visit) // on an error, the best so far stands
		}
		if k.best.Side() > grid.Small {
			return k.best
		}
	}
	if first.verdict == WrongAnswer {
		s.probe(ctx)
		for _, t := range s.trials {
			if t.verdict == WrongAnswer && shrink.Compare(t.Case, k.best.Case) < 0 {
				k.best = t
			}
		}
		if suspects := s.suspects(ctx); len(suspects) > 0 {
			test(s.shrunkByModel(ctx, &suspects[0], k.best.Case))
		}
	}
	shrink.Case(k.best.Case, test)
	return k.best
}

// firstFailing is a shrink.Test that runs the program.
func (k *shrinker) firstFailing(ctx context.Context, candidates []problem.Case) int {
	if k.spent() || ctx.Err() != nil {
		return -1
	}
	inputs := make([]string, len(candidates))
	var untried []problem.Case
	for i, c := range candidates {
		inputs[i] = k.Problem.Input(c)
		if t := k.known[inputs[i]]; (t == nil || t.verdict == k.best.verdict) && !slices.Contains(inputs[:i], inputs[i]) {
			untried = append(untried, c)
		}
	}
	before := k.best
	if err := k.runList(ctx, untried, k.visit); err != nil || k.best == before {
		return -1
	}
	return slices.Index(inputs, k.best.input)
}

// visit keeps a trial that fails as the best one does, and reports whether to go on looking.
func (k *shrinker) visit(t *trial) bool {
	defer k.show()
	k.runs++
	if t.TimedOut {
		k.timeouts++
	}
	if t.verdict == k.best.verdict {
		k.best = t
		return false
	}
	return !k.spent()
}

func (k *shrinker) show() {
	k.status.show("shrinking: side %d, %d tiles, after %d runs", k.best.Side(), len(k.best.Case[0].Tiles()), k.runs)
}

func (k *shrinker) spent() bool { return k.runs >= shrinkRuns || k.timeouts >= shrinkTimeouts }

// shrunkByModel returns the smallest cases that a model gets wrong, if they beat
// a given one. The model answers far faster than a process can start, so it can
// afford many starting points, where the program gets stuck in the first.
func (s *session) shrunkByModel(ctx context.Context, model *fault.Model, toBeat problem.Case) []problem.Case {
	fails := func(c problem.Case) bool { return s.fails(ctx, model, c) }
	var found []problem.Case
	limit := s.engine.Work + planWork
	for _, c := range slices.Concat(s.suite.Witnesses(model), s.suite.Planned) {
		if len(found) < modelStarts && s.engine.Work < limit && c.Side() <= grid.Small && fails(c) {
			found = append(found, shrink.Case(c, func(candidates []problem.Case) int { return slices.IndexFunc(candidates, fails) }))
		}
	}
	found = slices.DeleteFunc(found, func(c problem.Case) bool { return shrink.Compare(c, toBeat) >= 0 })
	slices.SortStableFunc(found, shrink.Compare)
	return found[:min(len(found), modelBest)]
}
