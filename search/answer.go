package search

import (
	"math/bits"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/word"
)

// The shared cache is used only where the search that it saves is worth more than the call.
const (
	lookFromDepth = 7
	keepFromNodes = 1000
	keepIfRepeats = 10 // takes the place of keepFromNodes once a board has come again
	sampleOneIn   = 32 // of the boards between the two are kept before that, so that a repeat can show
)

// answer fills in t.result with all that the query asks.
func (t *task) answer() {
	q := &t.query
	if q.Target > 0 {
		t.during(shortening, (*task).answerTarget)
	}
	if q.TargetOnly || q.firstMovesGiveLargest() {
		t.result.Bound = packed.Tile(question.MassBound(t.board, q.Depth))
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
}

// conclude completes the result. It is the only place where a task's result becomes exact.
func (t *task) conclude() {
	r := &t.result
	r.Tile, r.Exact, r.Nodes = packed.Tile(t.best), t.err == nil, t.nodes
	r.Explanation = t.account.explanation()
}

func (t *task) during(s stage, work func(*task)) {
	t.stage = s
	if t.account != nil {
		defer t.account.charge(s, t.worker.Held())
	}
	work(t)
}

// rankOf is packed.Rank for any number, which it rounds down.
func rankOf(tile int) uint8 { return uint8(bits.Len(uint(tile))) }

// answerLargest finds the largest tile, and its line if that is wanted.
func (t *task) answerLargest() {
	t.during(proving, func(t *task) {
		if t.startLargest() {
			t.search()
		}
	})
	t.finishLargest()
}

// startLargest is the part of answerLargest before the search, and reports whether a search is needed.
func (t *task) startLargest() bool {
	t.known, t.nodesBefore = t.lookUp(), t.nodes
	depth, ceiling := t.query.Depth, t.board.Ceiling()
	if t.result.Cached {
		ceiling = rankOf(t.known.Tile)
		if !t.query.wantsLineToLargest() {
			t.best = ceiling
		}
		if t.known.Steps >= 0 {
			depth = t.known.Steps
		}
	}
	return t.startQuestion(t.board, depth, t.best, ceiling)
}

// finishLargest is the part of answerLargest after the search.
func (t *task) finishLargest() {
	t.takeAnswer()
	switch {
	case t.err == nil:
		t.result.Bound = packed.Tile(t.best)
	case !t.result.Cached:
		t.result.Bound = packed.Tile(question.MassBound(t.board, t.query.Depth))
	}
	answer := cache.Answer{Tile: packed.Tile(t.best), Steps: t.known.Steps}
	if t.query.wantsLineToLargest() {
		t.during(shortening, (*task).answerLine)
		answer.Steps = len(t.result.Line)
	}
	if answer != t.known && t.usesCache() && t.solver.isWorthKeeping(t.nodes-t.nodesBefore) {
		t.solver.shared.Put(board.Board(t.board), t.query.Depth, answer)
	}
}

func (s *Solver) isWorthKeeping(nodes uint64) bool {
	return nodes >= keepFromNodes || nodes >= keepIfRepeats && (s.hasRepeats.Load() || nodes%sampleOneIn == 0)
}

func (t *task) usesCache() bool {
	if t.err != nil || t.query.Depth < lookFromDepth || t.solver.shared == nil {
		return false
	}
	rows, cols := t.board.Size()
	return min(rows, cols) > 1 && (t.board.Side() > kernel.WordSide || t.query.Depth > word.MostMoves)
}

// lookUp asks the shared cache, and on a hit sets the result's Cached and Bound.
func (t *task) lookUp() cache.Answer {
	if t.usesCache() {
		if known, ok := t.solver.shared.Get(board.Board(t.board), t.query.Depth); ok {
			t.solver.hasRepeats.Store(true)
			t.result.Cached, t.result.Bound = true, known.Tile
			return known
		}
	}
	return cache.Answer{Steps: -1}
}

// answerLine finds the line to the largest tile.
func (t *task) answerLine() {
	g := goal{board: t.board, rank: t.best, Steps: Steps{AtLeast: max(t.known.Steps, 0)}}
	g.reach(t.path)
	t.fewestMoves(&g, g.Moves)
	t.result.Line = t.firstLine(&g)
}

// targetRank is the rank of the least tile that is at least the query's target.
func (t *task) targetRank() uint8 { return rankOf(t.query.Target-1) + 1 }

func (t *task) answerTarget() {
	g := goal{board: t.board, rank: t.targetRank()}
	t.fewestMoves(&g, t.query.Depth)
	t.result.Target = new(g.Steps)
	if g.Reached && t.query.Line {
		t.result.Line = t.firstLine(&g)
	}
}

// firstMoves returns the board after each move, in some orientation, or the zero Board where the move is not played.
// Each is searched as a fresh root, since the axis of a first move is not spent when its sibling is out of the running.
func (t *task) firstMoves() (next [4]packed.Board) {
	switch {
	case t.query.Depth == 0:
	case t.worker.IsSeated() && !t.board.IsWord():
		next = t.worker.FirstMoves(t.board)
	default:
		next = t.board.Moves()
	}
	return next
}

// depthAfterMove is the moves that remain after the first.
func (t *task) depthAfterMove() int {
	if t.query.Depth == Unlimited {
		return Unlimited
	}
	return t.query.Depth - 1
}

func (t *task) answerEachMove() {
	each, bound, largest := make([]FirstMove, 4), rankOf(t.result.Bound), t.best
	for move, next := range t.firstMoves() {
		if next.Side() == 0 {
			continue
		}
		best := t.largest(next, t.depthAfterMove(), next.Top(), bound)
		limit := best
		if t.err != nil {
			limit = min(bound, question.MassBound(next, t.depthAfterMove()))
		}
		each[move] = FirstMove{Changes: true, Tile: packed.Tile(best), Bound: packed.Tile(limit)}
		largest = max(largest, best)
	}
	t.result.EachMove = each
	if t.query.firstMovesGiveLargest() && t.err == nil {
		t.best, t.result.Bound = largest, packed.Tile(largest)
	}
}

func (t *task) answerEachSteps() {
	each, rank, fewest := make([]FirstSteps, 4), t.best, 0
	if t.query.Target > 0 {
		rank, fewest = t.targetRank(), t.result.Target.AtLeast
	}
	unreachable := t.query.Target > 0 && t.err == nil && !t.result.Target.Reached
	for move, next := range t.firstMoves() {
		if next.Side() == 0 {
			continue
		}
		g := goal{board: next, rank: rank, Steps: Steps{AtLeast: max(fewest-1, 0)}}
		if !unreachable {
			t.fewestMoves(&g, t.depthAfterMove())
		}
		g.AtLeast++
		if g.Reached {
			g.Moves++
		}
		each[move] = FirstSteps{Changes: true, Exact: t.err == nil, Steps: g.Steps}
	}
	t.result.EachSteps = each
}
