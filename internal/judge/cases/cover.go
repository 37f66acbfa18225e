package cases

import (
	"context"
	"slices"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
)

const (
	// rounds is how many cases should expose each model. A real program differs
	// from the model in its details, so one is not enough.
	rounds = 6
	// huntWork is how many cells are slid, for each move of depth, in looking for one model's witnesses.
	huntWork = 400_000
)

// candidate is a case with its right output.
type candidate struct {
	problem.Case
	expected string
}

// quarry is a model, and how well it is covered.
type quarry struct {
	model     fault.Model
	witnesses []*candidate // the cases that expose it and have not been offered yet
	searched  int          // how many candidates it took to find them
	tried     int          // how many of the chosen cases it has played
	exposed   int          // how many of those it got wrong
}

// cover returns at most room cases that, with the given ones, expose each model
// once, then each twice, and so on.
func (s *Suite) cover(ctx context.Context, pool []grid.Grid, given []problem.Case, room int) ([]problem.Case, error) {
	candidates, err := s.candidates(ctx, given, pool)
	if err != nil {
		return nil, err
	}
	var quarries []*quarry
	for _, model := range s.problem.Models() {
		if !model.Minor {
			quarries = append(quarries, &quarry{model: model})
		}
	}
	if err := s.each(ctx, len(quarries), func(i int) error {
		s.hunt(quarries[i], candidates[len(given):])
		return nil
	}); err != nil {
		return nil, err
	}
	// The rarest go first: their witnesses are delicate boards, which expose many others too.
	slices.SortStableFunc(quarries, func(a, b *quarry) int { return b.searched - a.searched })

	var engine fault.Engine
	var cases []problem.Case
	chosen := slices.Clone(candidates[:len(given)])
	for round := 1; round <= rounds; round++ {
		for _, q := range quarries {
			if len(cases) == room || ctx.Err() != nil {
				return cases, ctx.Err()
			}
			q.witnesses = slices.DeleteFunc(q.witnesses, func(c *candidate) bool { return slices.Contains(chosen, c) })
			for ; len(q.witnesses) > 0 && q.exposed < round && q.tried < len(chosen); q.tried++ {
				if s.exposes(&engine, &q.model, chosen[q.tried]) {
					q.exposed++
				}
			}
			if len(q.witnesses) > 0 && q.exposed < round {
				chosen, cases = append(chosen, q.witnesses[0]), append(cases, q.witnesses[0].Case)
			}
		}
	}
	return cases, nil
}

// candidates returns the given cases, then the pool in every symmetry.
func (s *Suite) candidates(ctx context.Context, given []problem.Case, pool []grid.Grid) ([]*candidate, error) {
	all := make([]*candidate, len(given)+grid.Symmetries*len(pool))
	err := s.each(ctx, len(given)+len(pool), func(i int) (err error) {
		if i < len(given) {
			all[i] = &candidate{Case: given[i]}
			all[i].expected, err = s.problem.Expected(ctx, s.solver, given[i])
			return err
		}
		var expected string
		for symmetry := 0; symmetry < grid.Symmetries && err == nil; symmetry++ {
			c := s.problem.Case(pool[i-len(given)].Turn(symmetry))
			// The largest tile is the same in every symmetry.
			if symmetry == 0 || s.problem.OneMove() {
				expected, err = s.problem.Expected(ctx, s.solver, c)
			}
			all[i+symmetry*len(pool)] = &candidate{c, expected}
		}
		return err
	})
	return all, err
}

func (s *Suite) hunt(q *quarry, candidates []*candidate) {
	var engine fault.Engine
	for _, c := range candidates {
		if len(q.witnesses) == rounds || engine.Work > huntWork*max(s.problem.Depth, 1) {
			return
		}
		if q.searched++; s.exposes(&engine, &q.model, c) {
			q.witnesses = append(q.witnesses, c)
		}
	}
}

func (s *Suite) exposes(engine *fault.Engine, model *fault.Model, c *candidate) bool {
	output, known := s.problem.Predict(engine, model, c.Case)
	return known && output != c.expected
}
