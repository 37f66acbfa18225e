// Package grid is the judge's working form of a square board: plain exponents
// that are easy to cut, turn and alter, which the immutable board is not.
package grid

import (
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// The limits that all three problems share.
const (
	MaxSide     = 20
	MaxExponent = 10
)

// Small is the largest side that a person can follow by eye.
const Small = 5

// Symmetries is the number of ways to mirror and transpose a grid.
const Symmetries = 8

// Transpose is the symmetry that swaps rows and columns.
const Transpose = 4

// Grid holds exponents row by row: 0 is an empty cell, and 1 is the tile 2.
type Grid struct {
	Side  int
	Cells []byte
}

// Make returns a grid whose cells are given by a function.
func Make(side int, cell func(r, c int) byte) Grid {
	g := Grid{side, make([]byte, side*side)}
	for i := range g.Cells {
		g.Cells[i] = cell(i/side, i%side)
	}
	return g
}

// Empty returns a grid with no tiles.
func Empty(side int) Grid { return Grid{side, make([]byte, side*side)} }

// At returns one cell.
func (g Grid) At(r, c int) byte { return g.Cells[r*g.Side+c] }

// Set alters one cell.
func (g Grid) Set(r, c int, exponent byte) { g.Cells[r*g.Side+c] = exponent }

// Clone returns a copy that is safe to alter.
func (g Grid) Clone() Grid { return Grid{g.Side, slices.Clone(g.Cells)} }

// Top returns the largest exponent.
func (g Grid) Top() byte { return slices.Max(g.Cells) }

// Tiles returns the indexes of the cells that are not empty.
func (g Grid) Tiles() []int {
	var tiles []int
	for i, exponent := range g.Cells {
		if exponent != 0 {
			tiles = append(tiles, i)
		}
	}
	return tiles
}

// Legal reports whether a judge could give this grid: it has a tile, and is within the limits.
func (g Grid) Legal() bool {
	return g.Side >= 1 && g.Side <= MaxSide && g.Top() >= 1 && g.Top() <= MaxExponent
}

// Turn applies one of the symmetries; 0 is the identity.
func (g Grid) Turn(symmetry int) Grid {
	return Make(g.Side, func(r, c int) byte {
		if symmetry&1 != 0 {
			r = g.Side - 1 - r
		}
		if symmetry&2 != 0 {
			c = g.Side - 1 - c
		}
		if symmetry&Transpose != 0 {
			r, c = c, r
		}
		return g.At(r, c)
	})
}

// Map returns the grid with each tile's exponent replaced.
func (g Grid) Map(replace func(exponent byte) byte) Grid {
	return Make(g.Side, func(r, c int) byte {
		if g.At(r, c) == 0 {
			return 0
		}
		return replace(g.At(r, c))
	})
}

// Board returns the grid as the solver takes it.
func (g Grid) Board() board.Board {
	ranks := g.Map(func(exponent byte) byte { return exponent + 1 })
	b, _ := packed.New(g.Side, g.Side, ranks.Cells) // every grid is far within a board's limits
	return board.Board(b)
}

// Tile returns the tile that an exponent stands for.
func Tile(exponent byte) int {
	if exponent == 0 {
		return 0
	}
	return 1 << exponent
}
