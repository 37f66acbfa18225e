package cases

import (
	"math/rand/v2"
	"slices"

	"github.com/tilemax/tilemax/internal/judge/grid"
)

const (
	last = grid.MaxSide - 1
	// spreadBoards is how many small, hard boards are also spread over a large one.
	spreadBoards = 6
)

func smallEdges(rng *rand.Rand) []grid.Grid {
	lone, outgrown := grid.Empty(3), frozen(rng, 4, 3)
	lone.Set(1, 1, exponentUpTo(rng, grid.MaxExponent))
	outgrown.Set(0, 0, 0)
	outgrown.Set(2, 1, 7)
	return []grid.Grid{
		uniform(1, grid.MaxExponent), uniform(2, grid.MaxExponent),
		frozen(rng, 2, 4), frozen(rng, 3, grid.MaxExponent), frozen(rng, 5, 3), lone, outgrown,
		{Side: 2, Cells: []byte{1, 1, 0, 3}},
		{Side: 2, Cells: []byte{2, 0, 0, 2}},
		uniform(4, 1), uniform(5, grid.MaxExponent),
	}
}

func largeEdges(rng *rand.Rand, depth int) []grid.Grid {
	// One pair of the largest tile decides, and both are in the last row.
	near, far, walled := grid.Empty(grid.MaxSide), grid.Empty(grid.MaxSide), frozen(rng, grid.MaxSide, 9)
	near.Set(0, 0, 1)
	near.Set(last, last-1, 5)
	near.Set(last, last, 5)
	far.Set(last, 0, 9)
	far.Set(last, last, 9)
	walled.Set(last, last-1, grid.MaxExponent)
	walled.Set(last, last, grid.MaxExponent)

	// Each move must merge the head of a chain, at the far end of the last row.
	chain := grid.Empty(grid.MaxSide)
	for i := range max(depth, 2) + 1 {
		chain.Set(last, last-i, byte(max(i, 1)))
	}

	// Each of the first three moves meets an odd run, so all three must be to the left.
	//
	//	32 16 8 4 2 2 2 2 2 2 2 2 2
	//	32 16 8 4 4 4 4 4 2
	//	32 16 8 8 8 4 2
	thrice := grid.Empty(grid.MaxSide)
	for i := range depth + 8 {
		thrice.Set(0, i, byte(max(depth-i, 1)))
	}

	ends := overrunBoard()
	return []grid.Grid{
		ends, ends.Turn(grid.Transpose),
		walled, walled.Turn(grid.Transpose), slowBoard(rng, 0), uniform(grid.MaxSide, grid.MaxExponent),
		near, near.Turn(grid.Transpose), far, far.Turn(grid.Transpose), chain, chain.Turn(grid.Transpose),
		thrice, thrice.Turn(3), thrice.Turn(grid.Transpose), thrice.Turn(3).Turn(grid.Transpose),
		ends.Turn(1), ends.Turn(1).Turn(grid.Transpose), walled.Turn(3), walled.Turn(3).Turn(grid.Transpose), frozen(rng, grid.MaxSide, grid.MaxExponent),
		slowBoard(rng, 1), slowBoard(rng, 2), slowBoard(rng, 3), slowBoard(rng, 4),
		filled(rng, last, 0.1, 8, 3),
		filled(rng, 8, 0.1, 1, 1), filled(rng, 11, 0.2, 4, 2),
	}
}

// rowEndBoard returns a board of the largest side with two full rows, in which no move merges a tile.
// Its two largest tiles are neighbours only in memory: the last of one row, and the first of the next.
//
//	   2  4  8 16 32  2 ... 16 1024
//	1024 16 32  2  4  8 ...  2    4
func rowEndBoard(row int, exponent byte) grid.Grid {
	g := grid.Empty(grid.MaxSide)
	for c := range grid.MaxSide {
		g.Set(row, c, byte(1+c%5))
		g.Set(row+1, c, byte(1+(c+2)%5))
	}
	g.Set(row, last, exponent)
	g.Set(row+1, 0, exponent)
	return g
}

// overrunBoard returns the rowEndBoard that every suite has, whatever its seed.
func overrunBoard() grid.Grid { return rowEndBoard(last/2, grid.MaxExponent) }

// rowEndBoards returns a rowEndBoard for every row, in four orientations. Each
// variant of the mistake that is tried for a hint uses up ten of them.
func rowEndBoards() []grid.Grid {
	var boards []grid.Grid
	for row := range last {
		g := rowEndBoard(row, grid.MaxExponent-byte(row%2))
		boards = append(boards, g, g.Turn(grid.Transpose), g.Turn(1), g.Turn(1).Turn(grid.Transpose))
	}
	return boards
}

// slowBoard returns a board of the largest side, of the five kinds in turn.
func slowBoard(rng *rand.Rand, kind int) grid.Grid {
	switch kind % 5 {
	case 0:
		// Tiles that nothing can join keep every bound from cutting the search.
		apart := filled(rng, grid.MaxSide, 0.05, 1, 5)
		apart.Set(0, 0, grid.MaxExponent)
		apart.Set(last, last, grid.MaxExponent)
		return apart
	case 1:
		return filled(rng, grid.MaxSide, 0.1, 1, 3)
	}
	return filled(rng, grid.MaxSide, 0.45*float64(kind%5-2), 1, grid.MaxExponent)
}

func exponentUpTo(rng *rand.Rand, top int) byte { return byte(1 + rng.IntN(top)) }

func uniform(side int, exponent byte) grid.Grid {
	return grid.Make(side, func(int, int) byte { return exponent })
}

// frozen returns a full grid that no move changes. It needs three kinds of tile or more.
func frozen(rng *rand.Rand, side, top int) grid.Grid {
	g := grid.Empty(side)
	for i := range g.Cells {
		for g.Cells[i] == 0 || i%side > 0 && g.Cells[i] == g.Cells[i-1] || i >= side && g.Cells[i] == g.Cells[i-side] {
			g.Cells[i] = exponentUpTo(rng, top)
		}
	}
	return g
}

// filled returns a grid with a share of empty cells, and some kinds of tile from the least up.
func filled(rng *rand.Rand, side int, empty float64, least, kinds int) grid.Grid {
	tile := func() byte { return byte(least + rng.IntN(kinds)) }
	g := grid.Make(side, func(int, int) byte {
		if rng.Float64() < empty {
			return 0
		}
		return tile()
	})
	g.Cells[rng.IntN(len(g.Cells))] = tile() // a judge's board always has a tile
	return g
}

// scattered returns a grid whose density and kinds of tile are random too.
func scattered(rng *rand.Rand, side int) grid.Grid {
	kinds := 2 + rng.IntN(1+rng.IntN(grid.MaxExponent-1))
	return filled(rng, side, 0.8*rng.Float64()*rng.Float64(), 1+rng.IntN(grid.MaxExponent-kinds+1), kinds)
}

// spread puts empty rows and columns into a grid, which leaves its answer as it
// was. Its last row and column stay last.
func spread(rng *rand.Rand, g grid.Grid, side int) grid.Grid {
	places := func() []int {
		return append(slices.Sorted(slices.Values(rng.Perm(side - 1)[:g.Side-1])), side-1)
	}
	wide, rows, cols := grid.Empty(side), places(), places()
	for i, exponent := range g.Cells {
		wide.Set(rows[i/g.Side], cols[i%g.Side], exponent)
	}
	return wide
}
