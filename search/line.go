package search

import (
	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// goal is a rank to make from a board in the fewest moves, and what is known of that.
type goal struct {
	board packed.Board
	rank  uint8
	Steps
	line board.Line // the shortest so far
}

// reach takes note of a line that makes the rank.
func (g *goal) reach(line board.Line) {
	if !g.Reached || len(line) < g.Moves {
		g.Reached, g.Moves, g.line = true, len(line), kept(line)
	}
}

// lineTo returns a line of up to depth moves that makes the rank, which holds
// until the next hunt. That there is none is proved only while t.err is nil.
func (t *task) lineTo(b packed.Board, depth int, rank uint8) (line board.Line, found bool) {
	if b.Top() >= rank {
		return nil, true
	}
	made, line := t.largest(b, depth, rank-1, rank)
	return line, made == rank
}

// fewestMoves raises g.AtLeast until it meets the shortest line, or passes depth. Meanwhile the beams look for shorter lines.
func (t *task) fewestMoves(g *goal, depth int) {
	t.goal, t.plan = g, beamPlan{}
	defer func() { t.goal = nil }()
	try := func(depth int) bool {
		line, found := t.lineTo(g.board, depth, g.rank)
		if found {
			g.reach(line)
		}
		return found
	}
	g.AtLeast = max(g.AtLeast, int(g.rank)-int(g.board.Top()))
	// A short line is seldom far from the shortest, so one refutation is likely to do.
	for g.Reached && g.AtLeast < g.Moves && g.Moves <= mostLevels && t.err == nil {
		if !try(g.Moves-1) && t.err == nil {
			g.AtLeast = g.Moves
		}
	}
	for ; g.AtLeast <= depth && (!g.Reached || g.AtLeast < g.Moves); g.AtLeast++ {
		// One more move at a time would never end on a rank that no depth makes.
		if !g.Reached && g.AtLeast > quickDepth && (!try(depth) || g.AtLeast == g.Moves) {
			return
		}
		if try(g.AtLeast) || t.err != nil {
			return
		}
	}
}

// firstLine returns the first in the order U, D, L, R of the lines that are as short as the goal's.
func (t *task) firstLine(g *goal) board.Line {
	line, at := g.line, board.Board(g.board)
	for i := range line {
		step := board.Direction(1)
		if i == len(line)-1 { // opposite moves make the same tiles
			step, line[i] = 2, line[i]&^1
		}
		for move := board.Up; move < line[i] && t.err == nil; move += step {
			if next, changed := at.Move(move); changed {
				if rest, found := t.lineTo(packed.Board(next), len(line)-i-1, g.rank); found {
					line[i] = move
					copy(line[i+1:], rest)
				}
			}
		}
		if i+1 < len(line) {
			at, _ = at.Move(line[i])
		}
	}
	return line
}
