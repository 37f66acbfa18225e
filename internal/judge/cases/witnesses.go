package cases

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/search"
)

// The search for witnesses is bounded by counts and not by time, so that it ends at the same point
// on every machine. Work is in cells slid, for each move of the problem's depth.
const (
	scanWork  = 50_000
	growWork  = 30_000 // this and growSteps are scaled by needsWitnesses
	growSteps = 200    // boards solved, for each move of depth
	// patience is how many changes in a row may fail to lengthen a growing witness.
	patience = 120
)

// witnessFinder finds the witnesses of one model: the cases that it gets wrong.
type witnessFinder struct {
	*Suite
	*coveredModel
	engine fault.Engine
	rng    *rand.Rand
	steps  int
}

// findWitnesses finds witnesses for the first model, and turns them to suit the others,
// which have the same mistake in other directions.
func (s *Suite) findWitnesses(ctx context.Context, rng *rand.Rand, family []*coveredModel, candidates []*candidate) error {
	f := witnessFinder{Suite: s, coveredModel: family[0], rng: rng}
	depth := max(s.problem.Depth, 1)
	for _, c := range candidates {
		if f.model.Crowded || len(f.witnesses) == rounds || f.engine.Work > scanWork*depth {
			break
		}
		f.effort++
		if s.exposes(&f.engine, &f.model, c) {
			f.witnesses = append(f.witnesses, c)
		}
	}
	attempt := f.grow
	if f.model.Crowded {
		attempt = f.crowd
	}
	for !s.problem.OneMove() && f.needsWitnesses() {
		if err := attempt(ctx); err != nil {
			return err
		}
	}
	f.effort += f.steps

	for _, m := range family[1:] {
		m.effort = f.effort
		for _, witness := range f.witnesses {
			for _, symmetry := range rng.Perm(grid.Symmetries) {
				c, err := s.candidate(ctx, s.problem.Case(witness.Case[0].Turn(symmetry)))
				if err != nil {
					return err
				}
				if s.exposes(&f.engine, &m.model, c) {
					m.witnesses = append(m.witnesses, c)
					break
				}
			}
		}
	}
	return nil
}

// needsWitnesses reports whether to go on. The fewer witnesses there are, the more one is worth.
func (f *witnessFinder) needsWitnesses() bool {
	wanted := rounds - len(f.witnesses)
	budget := f.problem.Depth * wanted * wanted
	return f.engine.Work < growWork*budget && f.steps < growSteps*budget
}

// grow tries to make one witness of a mistake that is too rare to be met by
// chance. Nearly any mistake shows in two or three moves, when there are no more
// to spare. So it starts with a board on which the model is out of step with the
// best line, however short, and lengthens that line while the model stays so.
func (f *witnessFinder) grow(ctx context.Context) error {
	var g grid.Grid
	var best search.Result
	side, length := 4+f.rng.IntN(2), f.problem.Depth
	if f.model.Overreaches() {
		length++
	}
	for stalled := 0; stalled < patience && len(best.Line) < length; stalled++ {
		var changed grid.Grid
		switch {
		case best.Line == nil:
			changed = filled(f.rng, side, 0.2+0.6*f.rng.Float64(), 1, 2+f.rng.IntN(3))
		case f.rng.IntN(3) == 0:
			// A twin of the answer takes a move or two more to join.
			changed = g.Clone()
			changed.Cells[f.rng.IntN(len(g.Cells))] = byte(bits.TrailingZeros(uint(best.Tile)))
		default:
			changed = mutated(f.rng, g)
		}
		f.steps++
		if !changed.Legal() {
			continue
		}
		result, err := f.solver.Solve(ctx, changed.Board(), search.Query{Depth: length, Line: true})
		if err != nil {
			return err
		}
		if len(result.Line) >= max(len(best.Line), 1) && f.outOfStep(changed, result) {
			if len(result.Line) > len(best.Line) {
				stalled = 0
			}
			g, best = changed, result
		}
	}
	if best.Line == nil {
		return nil
	}
	return f.try(ctx, g)
}

// crowd tries a board of one or two kinds of tile, enough of them to double move after move.
func (f *witnessFinder) crowd(ctx context.Context) error {
	f.steps += 10 // a large board takes as long as several small ones
	return f.try(ctx, filled(f.rng, f.problem.Depth+1+f.rng.IntN(4), 0.6*f.rng.Float64(), 1, 1+f.rng.IntN(2)))
}

func (f *witnessFinder) try(ctx context.Context, g grid.Grid) error {
	c, err := f.candidate(ctx, f.problem.Case(g))
	if err == nil && f.exposes(&f.engine, &f.model, c) {
		f.witnesses = append(f.witnesses, c)
	}
	return err
}

// outOfStep reports whether the model needs more moves for the right tile than
// the right line has, or fewer if it overreaches.
func (f *witnessFinder) outOfStep(g grid.Grid, right search.Result) bool {
	if f.model.Overreaches() {
		return f.engine.Misses(&f.model, g, len(right.Line)-1, right.Tile/2, nil)
	}
	return f.engine.Misses(&f.model, g, len(right.Line), right.Tile, right.Line)
}
