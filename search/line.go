package search

import (
	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/workers"
)

const (
	// shortLine is the longest line that is shortened one move at a time. It is seldom far from the shortest.
	shortLine = 10
	// quickDepth is how far a target is sought move by move before the whole depth is tried.
	quickDepth = 8
)

// goal is a rank to make from a board in the fewest moves, and what is known of that.
type goal struct {
	board packed.Board
	rank  uint8
	Steps
	path question.Path // the shortest so far
}

// reach takes note of a path that makes the rank.
func (g *goal) reach(path question.Path) {
	if moves := path.Len(); !g.Reached || moves < g.Moves {
		g.Reached, g.Moves, g.path = true, moves, path
	}
}

// pathTo returns a path of up to depth moves that makes a rank. That there is none is proved only while t.err is nil.
func (t *task) pathTo(b packed.Board, depth int, rank uint8) (path question.Path, found bool) {
	if b.Top() >= rank {
		return question.Path{}, true
	}
	t.largest(b, depth, rank-1, rank)
	made, path := t.question.Made()
	return path, made == rank
}

// fewestMoves raises g.AtLeast until it meets the shortest line, or passes depth. Meanwhile the beams look for shorter lines.
func (t *task) fewestMoves(result *goal, depth int) {
	t.goal, t.hasGoal, t.plan = *result, true, workers.BeamPlan{}
	t.approachGoal(depth)
	*result, t.hasGoal = t.goal, false
}

func (t *task) approachGoal(depth int) {
	g := &t.goal
	g.AtLeast = max(g.AtLeast, int(g.rank)-int(g.board.Top()))
	if g.rank > g.board.Ceiling() && t.err == nil { // every question below would be refuted at once
		g.AtLeast = max(g.AtLeast, min(depth, quickDepth)+1)
		return
	}
	for g.Reached && g.AtLeast < g.Moves && g.Moves <= shortLine && t.err == nil {
		refuted := g.Moves - 1
		if !t.tryGoal(refuted) && t.err == nil {
			g.AtLeast = refuted + 1
		}
	}
	for ; g.AtLeast <= depth && (!g.Reached || g.AtLeast < g.Moves); g.AtLeast++ {
		// One more move at a time would never end on a rank that no depth makes.
		if !g.Reached && g.AtLeast > quickDepth && (!t.tryGoal(depth) || g.AtLeast == g.Moves) {
			return
		}
		if t.tryGoal(g.AtLeast) || t.err != nil {
			return
		}
	}
}

// tryGoal reports whether it has found a line of up to depth moves to the goal.
func (t *task) tryGoal(depth int) bool {
	path, found := t.pathTo(t.goal.board, depth, t.goal.rank)
	if found {
		t.goal.reach(path)
	}
	return found
}

// firstLine returns the first in the order U, D, L, R of the lines that are as short as the goal's.
// Far from the end, it tries each earlier move in the place of the move that was found. An ordered search does the last moves.
func (t *task) firstLine(g *goal) board.Line {
	line, at := g.path.Line(), board.Board(g.board)
	if line == nil {
		return board.Line{}
	}
	rest := line
	for ; len(rest) > workers.FirstLineMoves && t.err == nil; rest = rest[1:] {
		for move := board.Up; move < rest[0] && t.err == nil; move++ {
			next, changed := at.Move(move)
			if !changed {
				continue
			}
			if path, found := t.pathTo(packed.Board(next), len(rest)-1, g.rank); found {
				rest[0] = move
				copy(rest[1:], path.Line())
			}
		}
		at, _ = at.Move(rest[0])
	}
	if len(rest) > 0 && t.err == nil {
		t.worker.FirstLine(&t.question, packed.Board(at), g.rank, rest)
		t.nodes += t.question.Nodes
		t.question.Nodes = 0
	}
	return line
}
