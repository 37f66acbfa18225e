package search

import (
	"context"
	"errors"
	"math/bits"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	// quickDepth is how far a target is sought move by move before the whole depth is tried.
	quickDepth = 8

	// The shared cache is used only where the search saved is worth more than the call.
	lookFromDepth = 7
	keepFromNodes = 500
	keepIfRepeats = 30 // in its place once a board has come again
)

var errZeroBoard = errors.New("the board is the zero Board: make one with board.FromRows or board.Parse")

// answer fills in r with all that q asks about b.
func (w *worker) answer(ctx context.Context, b packed.Board, q *Query, r *Result) error {
	*r = Result{}
	if rows, _ := b.Size(); rows == 0 {
		return errZeroBoard
	}
	w.start(limits{ctx: ctx, timeout: q.Timeout, endless: q.Depth == Unlimited})
	best := b.Top()
	if q.Target > 0 {
		best = w.answerTarget(b, q, r)
	}
	var bound uint8
	if q.TargetOnly {
		bound = boundOf(b, q.Depth)
	} else {
		best, bound = w.answerLargest(b, q, r, best)
	}
	if q.EachMove {
		w.answerEachMove(b, q.Depth, bound, r)
	}
	r.Tile, r.Bound, r.Exact, r.Nodes = packed.Tile(best), packed.Tile(bound), w.err == nil, w.nodes
	return w.err
}

// unsearched is what is known of b with no search at all.
func unsearched(b packed.Board, q *Query, err error) (r Result, _ error) {
	w := worker{err: err}
	if q.Target > 0 {
		w.answerTarget(b, q, &r)
	}
	bound := boundOf(b, q.Depth)
	if q.EachMove {
		w.answerEachMove(b, q.Depth, bound, &r)
	}
	r.Tile, r.Bound = packed.Tile(b.Top()), packed.Tile(bound)
	return r, err
}

// answerLargest returns the largest exponent found, from best up, and a bound on it.
func (w *worker) answerLargest(b packed.Board, q *Query, r *Result, best uint8) (_, bound uint8) {
	wantLine, nodes := q.Line && q.Target == 0, w.nodes
	shared := w.solver.shared
	shareable := shared != nil && q.Depth >= lookFromDepth && !asWord(b, q.Depth)
	known, depth := cache.Answer{Steps: -1}, q.Depth
	bound = ceilingOf(b, depth)
	if shareable {
		if answer, ok := shared.Get(board.Board(b), depth); ok {
			w.solver.keepFrom.Store(keepIfRepeats)
			known, bound, r.Cached = answer, uint8(bits.Len(uint(answer.Tile))), true
			if !wantLine {
				return bound, bound
			}
			if known.Steps >= 0 {
				depth = known.Steps
			}
		}
	}
	w.tracing = wantLine
	if best = w.hunt(b, depth, best, bound); w.err == nil {
		bound = best
	} else {
		bound = min(bound, boundOf(b, q.Depth))
	}
	steps := known.Steps
	if wantLine {
		w.deepen(b, best, &Steps{AtLeast: max(steps, 0)}, len(w.line)-1)
		w.spell(b, best)
		r.Line, steps = w.line, len(w.line)
	}
	if nodes = w.nodes - nodes; w.err == nil && shareable && nodes >= w.solver.keepFrom.Load() && (!r.Cached || steps != known.Steps) {
		shared.Put(board.Board(b), q.Depth, cache.Answer{Tile: packed.Tile(best), Steps: steps})
	}
	return best, bound
}

// answerTarget finds the fewest moves to the target, and returns the largest exponent that it has seen made.
func (w *worker) answerTarget(b packed.Board, q *Query, r *Result) uint8 {
	exponent := uint8(bits.Len(uint(q.Target-1)) + 1)
	s := &Steps{AtLeast: max(int(exponent)-int(b.Top()), 0)}
	r.Target, w.tracing = s, true
	w.deepen(b, exponent, s, min(q.Depth, quickDepth))
	// Deepening alone would never end on a target that no depth makes.
	if !s.Reached && q.Depth > quickDepth && w.reaches(b, q.Depth, exponent) {
		s.Reached, s.Moves = true, len(w.line)
		w.deepen(b, exponent, s, s.Moves-1)
	}
	if !s.Reached {
		return b.Top()
	}
	if q.Line {
		w.spell(b, exponent)
		r.Line = w.line
	}
	return max(exponent, b.Top())
}

// answerEachMove searches each first move as a fresh root, since the axis of a
// first move is not spent when its sibling is out of the running.
func (w *worker) answerEachMove(b packed.Board, depth int, bound uint8, r *Result) {
	r.EachMove, w.tracing = make([]FirstMove, 4), false
	for move := board.Up; move <= board.Right && depth > 0; move++ {
		moved, changed := board.Board(b).Move(move)
		if !changed {
			continue
		}
		next := packed.Board(moved)
		best := w.hunt(next, depth-1, next.Top(), bound)
		limit := best
		if w.err != nil {
			limit = min(bound, boundOf(next, depth-1))
		}
		r.EachMove[move] = FirstMove{Changes: true, Tile: packed.Tile(best), Bound: packed.Tile(limit)}
	}
}
