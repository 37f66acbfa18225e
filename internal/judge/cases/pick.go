package cases

import (
	"context"
	"slices"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
)

// pickWork is how many cells a model may slide, for each move of depth, to find
// which candidates kill it besides its own witnesses.
const pickWork = 200_000

// overrunFrom is the least count of tests that always includes overrunBoard. A real program that
// compares past a row's end may differ from the models on any other board, but not on that one.
const overrunFrom = 20

// target is a model to kill.
type target struct {
	model   fault.Model
	killers []int   // the candidates that kill it
	mistake int     // the same for all variants of one
	worth   float64 // of killing it once more
}

// pick returns count different tests: those that kill the most models, small
// before large, and then some slow ones, whose number it returns too.
func (s *Suite) pick(ctx context.Context, count int) (tests []problem.Case, slow int, err error) {
	seen := map[string]bool{}
	unseen := func(list ...problem.Case) []problem.Case {
		return slices.DeleteFunc(slices.Clone(list), func(c problem.Case) bool {
			before := len(seen)
			seen[s.problem.Input(c)] = true
			return len(seen) == before
		})
	}
	slow = (count + 6) / 8
	last := unseen(s.slowCases(slow)...)
	var targets []*target
	offered := unseen(s.Planned...)
	for i, k := range s.mistakes() {
		for _, model := range k.variants {
			targets = append(targets, &target{model: model, mistake: i, worth: 1})
			offered = append(offered, unseen(s.Witnesses(&model)...)...)
		}
	}
	candidates, err := s.solve(ctx, offered)
	if err == nil {
		err = s.each(ctx, len(targets), func(i int) error { s.findKillers(targets[i], candidates); return nil })
	}
	if err != nil {
		return nil, 0, err
	}
	var required []int
	if count >= overrunFrom {
		overrun := overrunBoard()
		required = append(required, slices.IndexFunc(offered, func(c problem.Case) bool { return slices.Equal(c[0].Cells, overrun.Cells) }))
	}
	var picked []problem.Case
	for _, i := range greedyCover(targets, required, len(candidates), min(count-slow, len(s.Planned))) {
		picked = append(picked, offered[i])
	}
	for i := len(s.Planned); len(picked) < count-slow; i++ {
		c, err := s.Case(ctx, i)
		if err != nil {
			return nil, 0, err
		}
		picked = append(picked, unseen(c)...)
	}
	slices.SortStableFunc(picked, func(a, b problem.Case) int { return a.Side() - b.Side() })
	return append(picked, last...), slow, nil
}

// findKillers plays large boards only for a model that no small one exposes: they take far longer.
func (s *Suite) findKillers(t *target, candidates []*candidate) {
	var engine fault.Engine
	own := s.Witnesses(&t.model)
	for _, large := range []bool{false, true} {
		for i, c := range candidates {
			witness := slices.ContainsFunc(own, func(w problem.Case) bool { return slices.Equal(w[0].Cells, c.Case[0].Cells) })
			affordable := t.model.Edge && i < len(s.Planned) || !t.model.Edge && engine.Work < pickWork*max(s.problem.Depth, 1)
			if c.Side() > grid.Small == large && (witness || affordable && s.exposes(&engine, &t.model, c)) {
				t.killers = append(t.killers, i)
			}
		}
		if len(t.killers) > 0 {
			return
		}
	}
}

// greedyCover picks count candidates: the required ones, and then each time the one worth most. A mistake's
// first kill comes before a variant's first, and that before its second, which
// still counts because a real program differs from the model in its details.
func greedyCover(targets []*target, required []int, candidates, count int) []int {
	var picked []int
	killed := map[int]bool{}
	for len(picked) < count {
		worth, counted := make([]float64, candidates), map[[2]int]bool{}
		for _, t := range targets {
			for _, i := range t.killers {
				worth[i] += t.worth
				if !killed[t.mistake] && !counted[[2]int{t.mistake, i}] {
					worth[i], counted[[2]int{t.mistake, i}] = worth[i]+float64(len(targets)), true
				}
			}
		}
		for _, i := range picked {
			worth[i] = -1
		}
		best := slices.Index(worth, slices.Max(worth))
		if len(picked) < len(required) {
			best = required[len(picked)]
		}
		picked = append(picked, best)
		for _, t := range targets {
			if slices.Contains(t.killers, best) {
				t.worth, killed[t.mistake] = t.worth/256, true
			}
		}
	}
	return picked
}

// slowCases returns cases of the largest side that no bound cuts short, or for
// the one-move problem, with many boards in each.
func (s *Suite) slowCases(count int) []problem.Case {
	rng := s.random(slowStream, 0)
	list := make([]problem.Case, count)
	for i := range list {
		if !s.problem.OneMove() {
			list[i] = s.problem.Case(slowBoard(rng, i))
			continue
		}
		for j := range 3 {
			list[i] = append(list[i], s.problem.Case(slowBoard(rng, 3*i+j))...)
		}
	}
	return list
}
