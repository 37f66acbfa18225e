package question

import (
	"math/bits"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/kernel"
)

// A Way leads from a node to one of its four successors. A node is a position
// together with the axis of its next move. So a way names the wall that the tiles
// were slid to, and says whether the next move turns to the other axis.
type Way uint8

// The ways. The near wall is at the start of each line.
const (
	NearSameAxis Way = iota
	NearTurn
	FarSameAxis
	FarTurn
)

// The ways from the board itself, which only pick the axis of the first move.
const (
	Vertical   = NearSameAxis
	Horizontal = NearTurn
)

// Wall is 0 for the near wall, and 1 for the far wall.
func (y Way) Wall() int { return int(y >> 1 & 1) }

// Turn is 1 if the next move is on the other axis.
func (y Way) Turn() int { return int(y & 1) }

// Path is the ways from the board to a node. It is an immutable value. The zero Path has no moves.
type Path struct {
	ways    uint64     // a 1, and then two bits for each way
	earlier *pathChunk // the ways that no longer fit
}

// pathChunk is a full Path.ways that came some times in a row. Forced moves all
// take the same way, so a run of any length takes no more memory than a short run.
type pathChunk struct {
	ways    uint64
	times   int
	earlier *pathChunk
}

const waysInChunk = 31

// Start returns the path to the board itself, before an axis is picked.
func Start() Path { return Path{ways: 1} }

// Then returns the path with one more way.
func (p Path) Then(y Way) Path {
	if p.ways>>(2*waysInChunk) != 0 {
		p = p.spill()
	}
	return Path{p.ways<<2 | uint64(y), p.earlier}
}

func (p Path) spill() Path {
	full := &pathChunk{p.ways, 1, p.earlier}
	if last := p.earlier; last != nil && last.ways == p.ways {
		full.times, full.earlier = last.times+1, last.earlier
	}
	return Path{1, full}
}

// Len is the number of moves in the path's Line.
func (p Path) Len() int {
	moves := bits.Len64(p.ways) / 2
	for chunk := p.earlier; chunk != nil; chunk = chunk.earlier {
		moves += waysInChunk * chunk.times
	}
	return moves
}

// Line returns the moves that lead to the node, and then a move of the node's
// own. Both walls make the same tiles, so that last move goes to the near wall.
func (p Path) Line() board.Line {
	if p.ways <= 1 {
		return nil
	}
	line := make(board.Line, 0, p.Len()) // it holds the ways at first
	for chunk := (&pathChunk{p.ways, 1, p.earlier}); chunk != nil; chunk = chunk.earlier {
		for range chunk.times {
			for rest := chunk.ways; rest > 1; rest >>= 2 {
				line = append(line, board.Direction(rest&3))
			}
		}
	}
	slices.Reverse(line)
	view := View{}.After(Way(line[0]))
	for i := range line {
		way := NearSameAxis
		if i+1 < len(line) {
			way = Way(line[i+1])
		}
		line[i] = view.Move(way.Wall())
		view = view.After(way)
	}
	return line
}

// Along returns the path to the node that plays the last move of a line. The line starts with
// the move of p's own node, and its directions are those of that node's position as it lies.
func (p Path) Along(line board.Line) Path {
	view := View{axis: uint8(line[0] >> 1)}
	for i, move := range line[1:] {
		way := view.WayTo(view.WallOf(line[i]), int(move>>1))
		p, view = p.Then(way), view.After(way)
	}
	return p
}

// View says how a node's position lies against the board. The search mirrors a
// position after a slide to the far wall, so the walls of that axis trade places.
// The zero View is that of the board itself.
type View struct {
	axis     uint8 // of the node's move: 0 for up and down, 1 for left and right
	mirrored uint8 // a bit for each axis
}

// After returns the view of a successor.
func (v View) After(y Way) View {
	return View{v.axis ^ uint8(y.Turn()), v.mirrored ^ uint8(y.Wall())<<v.axis}
}

// Move returns the move on the board that slides the node to a wall.
func (v View) Move(wall int) board.Direction {
	return board.Direction(2*v.axis + (uint8(wall)^v.mirrored>>v.axis)&1)
}

// WallOf is the inverse of Move.
func (v View) WallOf(move board.Direction) int { return int(uint8(move)^v.mirrored>>v.axis) & 1 }

// WayTo returns the way that slides to a wall, and goes on along an axis of the board.
func (v View) WayTo(wall, axis int) Way { return Way(2*wall + (axis ^ int(v.axis))) }

// Node is a node on its way from one searcher to another.
type Node struct {
	// The position is the wall of Grid that Way names, turned if Way turns.
	Grid *kernel.Grid
	Way  Way
	Path Path
	Left int  // the moves that remain, the node's own included
	Twin bool // see TwinRule
}
