package cases

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/search"
)

// A hunt is bounded by counts and not by time, so that it ends at the same point
// on every machine. Work is in cells slid, for each move of the problem's depth.
const (
	scanWork  = 50_000
	growWork  = 30_000 // this and growSteps are scaled by hungry
	growSteps = 200    // boards solved, for each move of depth
	// patience is how many changes in a row may fail to lengthen a growing witness.
	patience = 120
)

// hunter finds the witnesses of one model: the cases that it gets wrong.
type hunter struct {
	*Suite
	*quarry
	engine fault.Engine
	rng    *rand.Rand
	steps  int
}

// hunt finds witnesses for the first model, and turns them to suit the others,
// which have the same mistake in other directions.
func (s *Suite) hunt(ctx context.Context, rng *rand.Rand, family []*quarry, candidates []*candidate) error {
	h := hunter{Suite: s, quarry: family[0], rng: rng}
	depth := max(s.problem.Depth, 1)
	for _, c := range candidates {
		if h.model.Crowded || len(h.witnesses) == rounds || h.engine.Work > scanWork*depth {
			break
		}
		if h.effort++; s.exposes(&h.engine, &h.model, c) {
			h.witnesses = append(h.witnesses, c)
		}
	}
	attempt := h.grow
	if h.model.Crowded {
		attempt = h.crowd
	}
	for !s.problem.OneMove() && h.hungry() {
		if err := attempt(ctx); err != nil {
			return err
		}
	}
	h.effort += h.steps

	for _, q := range family[1:] {
		q.effort = h.effort
		for _, witness := range h.witnesses {
			for _, symmetry := range rng.Perm(grid.Symmetries) {
				c, err := s.candidate(ctx, s.problem.Case(witness.Case[0].Turn(symmetry)))
				if err != nil {
					return err
				}
				if s.exposes(&h.engine, &q.model, c) {
					q.witnesses = append(q.witnesses, c)
					break
				}
			}
		}
	}
	return nil
}

// hungry reports whether to go on. The fewer witnesses there are, the more one is worth.
func (h *hunter) hungry() bool {
	wanted := rounds - len(h.witnesses)
	budget := h.problem.Depth * wanted * wanted
	return h.engine.Work < growWork*budget && h.steps < growSteps*budget
}

// grow tries to make one witness of a mistake that is too rare to be met by
// chance. Nearly any mistake shows in two or three moves, when there are no more
// to spare. So it starts with a board on which the model is out of step with the
// best line, however short, and lengthens that line while the model stays so.
func (h *hunter) grow(ctx context.Context) error {
	var g grid.Grid
	var best search.Result
	side, length := 4+h.rng.IntN(2), h.problem.Depth
	if h.model.Overreaches() {
		length++
	}
	for stalled := 0; stalled < patience && len(best.Line) < length; stalled++ {
		var changed grid.Grid
		switch {
		case best.Line == nil:
			changed = filled(h.rng, side, 0.2+0.6*h.rng.Float64(), 1, 2+h.rng.IntN(3))
		case h.rng.IntN(3) == 0:
			// A twin of the answer takes a move or two more to join.
			changed = g.Clone()
			changed.Cells[h.rng.IntN(len(g.Cells))] = byte(bits.TrailingZeros(uint(best.Tile)))
		default:
			changed = mutated(h.rng, g)
		}
		if h.steps++; !changed.Legal() {
			continue
		}
		result, err := h.solver.Solve(ctx, changed.Board(), search.Query{Depth: length, Line: true})
		if err != nil {
			return err
		}
		if len(result.Line) >= max(len(best.Line), 1) && h.outOfStep(changed, result) {
			if len(result.Line) > len(best.Line) {
				stalled = 0
			}
			g, best = changed, result
		}
	}
	if best.Line == nil {
		return nil
	}
	return h.try(ctx, g)
}

// crowd tries a board of one or two kinds of tile, enough of them to double move after move.
func (h *hunter) crowd(ctx context.Context) error {
	h.steps += 10 // a large board takes as long as several small ones
	return h.try(ctx, filled(h.rng, h.problem.Depth+1+h.rng.IntN(4), 0.6*h.rng.Float64(), 1, 1+h.rng.IntN(2)))
}

func (h *hunter) try(ctx context.Context, g grid.Grid) error {
	c, err := h.candidate(ctx, h.problem.Case(g))
	if err == nil && h.exposes(&h.engine, &h.model, c) {
		h.witnesses = append(h.witnesses, c)
	}
	return err
}

// outOfStep reports whether the model needs more moves for the right tile than
// the right line has, or fewer if it overreaches.
func (h *hunter) outOfStep(g grid.Grid, right search.Result) bool {
	if h.model.Overreaches() {
		return h.engine.Misses(&h.model, g, len(right.Line)-1, right.Tile/2, nil)
	}
	return h.engine.Misses(&h.model, g, len(right.Line), right.Tile, right.Line)
}
