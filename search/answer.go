package search

import (
	"errors"
	"math/bits"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	// quickDepth is how far a target is sought move by move before the whole depth is tried.
	quickDepth = 8

	// The shared cache is used only where the search saved is worth more than the call.
	lookFromDepth = 7
	keepFromNodes = 1000
	keepIfRepeats = 30 // in its place once a board has come again
)

var errZeroBoard = errors.New("the board is the zero Board: make one with board.FromRows or board.Parse")

// isPlain reports whether the query asks only for the largest tile.
func (q *Query) isPlain() bool {
	return !q.Line && !q.EachMove && q.Target == 0 && !q.EachSteps && !q.Explain
}

// answer fills in t.result with all that the query asks, and returns t.err.
func (t *task) answer() error {
	q, r := &t.query, &t.result
	if q.Target > 0 {
		t.during(shortening, (*task).answerTarget)
	}
	if q.TargetOnly {
		r.Bound = packed.Tile(massBound(t.board, q.Depth))
	} else {
		t.answerLargest()
	}
	if q.EachMove {
		t.during(firstMoves, (*task).answerEachMove)
	}
	if q.EachSteps {
		t.during(firstMoves, (*task).answerEachSteps)
	}
	t.conclude()
	return t.err
}

func (t *task) conclude() {
	r := &t.result
	r.Tile, r.Exact, r.Nodes, r.Explanation = packed.Tile(t.best), t.err == nil, t.nodes, t.account.explanation()
}

func (t *task) during(s stage, work func(*task)) {
	if t.stage = s; t.account != nil {
		defer t.account.charge(s, time.Now())
	}
	work(t)
}

// unsearched is what is known of b with no search at all.
func unsearched(b board.Board, q *Query, err error) Result {
	if checkJob(&Job{Board: b, Query: q}) != nil {
		return Result{}
	}
	t := task{board: packed.Board(b), query: *q, best: packed.Board(b).Top(), limits: limits{err: err}}
	_ = t.answer() // which is err
	return t.result
}

// rankOf is packed.Rank for any number, which it rounds down.
func rankOf(tile int) uint8 { return uint8(bits.Len(uint(tile))) }

// answerLargest finds the largest tile, and its line if that is wanted.
func (t *task) answerLargest() {
	nodes, known := t.nodes, t.lookUp()
	wantLine := t.query.Line && t.query.Target == 0
	if t.result.Cached && !wantLine {
		t.best = rankOf(known.Tile)
		return
	}
	t.during(proving, func(t *task) {
		ceiling := t.board.Ceiling()
		if t.result.Cached {
			ceiling = rankOf(known.Tile)
		}
		depth := t.query.Depth
		if known.Steps >= 0 {
			depth = known.Steps
		}
		t.largest(t.board, depth, t.best, ceiling)
	})
	t.setBound()
	steps := known.Steps
	if wantLine {
		t.during(shortening, func(t *task) {
			g := goal{board: t.board, rank: t.best, Steps: Steps{AtLeast: max(steps, 0)}}
			g.reach(t.line)
			t.fewestMoves(&g, g.Moves)
			t.result.Line, steps = t.firstLine(&g), g.Moves
		})
	}
	if !t.result.Cached || steps != known.Steps {
		t.offer(t.nodes-nodes, steps)
	}
}

// resumePlain is answer for a plain query in a group: the part before its hunt, and then the part after.
func (t *task) resumePlain() (waits bool) {
	if t.stage == "" {
		if known := t.lookUp(); t.result.Cached {
			t.best = rankOf(known.Tile)
			t.conclude()
			return false
		}
		if t.stage = proving; t.pose(t.board, t.query.Depth, t.best, t.board.Ceiling()) {
			return true
		}
	}
	t.settle()
	t.setBound()
	t.offer(t.nodes, -1)
	t.conclude()
	return false
}

// setBound sets the bound once the largest tile has been searched for.
func (t *task) setBound() {
	switch {
	case t.err == nil:
		t.result.Bound = packed.Tile(t.best)
	case !t.result.Cached:
		t.result.Bound = packed.Tile(massBound(t.board, t.query.Depth))
	}
}

func (t *task) usesCache() bool {
	return t.err == nil && t.solver.shared != nil && t.query.Depth >= lookFromDepth && !asWord(t.board, t.query.Depth)
}

// lookUp asks the shared cache, and on a hit sets the result's Cached and Bound.
func (t *task) lookUp() cache.Answer {
	if t.usesCache() {
		if known, ok := t.solver.shared.Get(board.Board(t.board), t.query.Depth); ok {
			t.solver.keepFrom.Store(keepIfRepeats)
			t.result.Cached, t.result.Bound = true, known.Tile
			return known
		}
	}
	return cache.Answer{Steps: -1}
}

// offer gives the shared cache an answer that was worth the nodes.
func (t *task) offer(nodes uint64, steps int) {
	if t.usesCache() && nodes >= t.solver.keepFrom.Load() {
		t.solver.shared.Put(board.Board(t.board), t.query.Depth, cache.Answer{Tile: packed.Tile(t.best), Steps: steps})
	}
}

// targetRank is the rank of the least tile that is at least the query's target.
func (t *task) targetRank() uint8 { return rankOf(t.query.Target-1) + 1 }

func (t *task) answerTarget() {
	g := goal{board: t.board, rank: t.targetRank()}
	t.fewestMoves(&g, t.query.Depth)
	if t.result.Target = &g.Steps; g.Reached && t.query.Line {
		t.result.Line = t.firstLine(&g)
	}
}

// eachFirstMove calls visit with the board after each move that changes it. Each is searched as
// a fresh root, since the axis of a first move is not spent when its sibling is out of the running.
func (t *task) eachFirstMove(visit func(board.Direction, packed.Board)) {
	for move := board.Up; move <= board.Right && t.query.Depth > 0; move++ {
		if next, changed := board.Board(t.board).Move(move); changed {
			visit(move, packed.Board(next))
		}
	}
}

// depthAfterMove is the moves that remain after the first.
func (t *task) depthAfterMove() int {
	if t.query.Depth == Unlimited {
		return Unlimited
	}
	return t.query.Depth - 1
}

func (t *task) answerEachMove() {
	each, bound := make([]FirstMove, 4), rankOf(t.result.Bound)
	t.eachFirstMove(func(move board.Direction, next packed.Board) {
		best, _ := t.largest(next, t.depthAfterMove(), next.Top(), bound)
		limit := best
		if t.err != nil {
			limit = min(bound, massBound(next, t.depthAfterMove()))
		}
		each[move] = FirstMove{Changes: true, Tile: packed.Tile(best), Bound: packed.Tile(limit)}
	})
	t.result.EachMove = each
}

func (t *task) answerEachSteps() {
	each, rank, fewest := make([]FirstSteps, 4), t.best, 0
	if t.query.Target > 0 {
		rank, fewest = t.targetRank(), t.result.Target.AtLeast
	}
	unreachable := t.query.Target > 0 && t.err == nil && !t.result.Target.Reached
	t.eachFirstMove(func(move board.Direction, next packed.Board) {
		g := goal{board: next, rank: rank, Steps: Steps{AtLeast: max(fewest-1, 0)}}
		if !unreachable {
			t.fewestMoves(&g, t.depthAfterMove())
		}
		if g.AtLeast++; g.Reached {
			g.Moves++
		}
		each[move] = FirstSteps{Changes: true, Exact: t.err == nil, Steps: g.Steps}
	})
	t.result.EachSteps = each
}
