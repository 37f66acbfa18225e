package cases

import (
	"context"

	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/search"
)

// ForDepth returns a few small cases that a search gets right only at the problem's
// own depth: some need every move, and on others one move more makes a larger tile.
// It returns none if it cannot find both kinds.
func ForDepth(ctx context.Context, p problem.Problem, solver *search.Solver, seed int64) ([]problem.Case, error) {
	const ofEachKind = 4
	s := &Suite{problem: p, solver: solver, seed: uint64(seed)}
	var list []problem.Case
	for i, model := range p.Models() {
		if !model.WrongDepth() {
			continue
		}
		m := &coveredModel{model: model}
		if err := s.findWitnesses(ctx, s.random(witnessStream, i), []*coveredModel{m}, nil); err != nil || len(m.witnesses) == 0 {
			return nil, err
		}
		for _, witness := range m.witnesses[:min(len(m.witnesses), ofEachKind)] {
			list = append(list, witness.Case)
		}
	}
	return list, nil
}
