package cases

import (
	"math/rand/v2"

	"github.com/tilemax/tilemax/internal/judge/grid"
)

// commonBoards is, for each depth, two boards whose four rotations expose the
// commonest mistakes in every direction: a tile that merges twice, and then no
// merge across a gap and pairing from the wrong end. They came from a hill climb
// on the models that they expose, and are fixed so that no seed can miss them.
func commonBoards(depth int) [2]grid.Grid {
	if depth > 5 {
		return [2]grid.Grid{
			{Side: 5, Cells: []byte{1, 3, 1, 3, 1, 3, 0, 3, 4, 2, 2, 1, 0, 2, 2, 1, 4, 3, 1, 0, 4, 1, 3, 1, 2}},
			{Side: 5, Cells: []byte{1, 3, 1, 3, 1, 4, 0, 3, 4, 2, 2, 1, 0, 2, 2, 1, 4, 3, 1, 0, 3, 1, 3, 1, 2}},
		}
	}
	if depth > 0 {
		return [2]grid.Grid{
			{Side: 4, Cells: []byte{1, 0, 3, 4, 2, 0, 0, 1, 3, 3, 0, 4, 2, 0, 0, 4}},
			{Side: 4, Cells: []byte{1, 0, 2, 1, 3, 0, 3, 3, 0, 0, 4, 0, 1, 4, 3, 0}},
		}
	}
	return [2]grid.Grid{
		{Side: 4, Cells: []byte{3, 1, 0, 3, 2, 1, 2, 0, 1, 0, 1, 2, 2, 2, 0, 0}},
		{Side: 4, Cells: []byte{1, 1, 1, 3, 4, 3, 0, 3, 3, 0, 4, 2, 0, 1, 2, 0}},
	}
}

// opening returns the first cases of every suite: the simplest board, which
// shows a fault in reading or printing, and then the common boards, scaled by chance.
func opening(rng *rand.Rand, depth int) []grid.Grid {
	boards := []grid.Grid{uniform(1, 1)}
	for _, rotation := range []int{0, 3, grid.Transpose + 1, grid.Transpose + 2} {
		for _, g := range commonBoards(depth) {
			lift := byte(rng.IntN(grid.MaxExponent - int(g.Top()) + 1))
			boards = append(boards, g.Turn(rotation).Map(func(exponent byte) byte { return exponent + lift }))
		}
	}
	return boards
}
