// Package board holds a 2048 board and moves its tiles. No new tile ever appears.
//
// A board has 1 to 32 rows and 1 to 32 columns. A cell is 0 (empty) or a power
// of two, 1 included, and the tiles add up to at most 2^53.
package board

import (
	"fmt"

	"github.com/tilemax/tilemax/internal/packed"
)

// MaxSide is the most rows or columns that a board can have.
const MaxSide = 32

// Board is an immutable board: cheap to copy, safe to share, comparable with ==
// and usable as a map key. The zero Board has no cells and cannot be solved.
type Board opaque

// opaque keeps the representation out of the package's documentation.
type opaque = packed.Board

// FromRows makes a board from its tiles. The error names the row and column at fault, counting from 1.
func FromRows(rows [][]int) (Board, error) {
	width := 0
	if len(rows) > 0 {
		width = len(rows[0])
	}
	if err := packed.CheckSize(len(rows), width); err != nil {
		return Board{}, err
	}
	cells := make([]byte, 0, MaxSide*MaxSide)
	for r, row := range rows {
		if len(row) != width {
			return Board{}, fmt.Errorf("row %d has %d tiles, but the board is %d wide", r+1, len(row), width)
		}
		for c, tile := range row {
			rank, err := packed.Rank(int64(tile))
			if err != nil {
				return Board{}, fmt.Errorf("row %d, column %d: %w", r+1, c+1, err)
			}
			cells = append(cells, rank)
		}
	}
	b, err := packed.New(len(rows), width, cells)
	return Board(b), err
}

// Size returns the number of rows and columns.
func (b Board) Size() (rows, cols int) { return packed.Board(b).Size() }

// Largest returns the largest tile, or 0 if the board is empty.
func (b Board) Largest() int { return packed.Tile(packed.Board(b).Top()) }

// At returns the tile in a cell, or 0 if the cell is empty or outside the board.
// Rows and columns count from 0, as in the slices of Rows.
func (b Board) At(row, col int) int {
	if !b.hasCell(row, col) {
		return 0
	}
	return packed.Tile(packed.Board(b).At(row, col))
}

// With returns the board with one cell set to a tile, or emptied if tile is 0.
// Rows and columns count from 0, as in At. With an error, it returns b.
func (b Board) With(row, col, tile int) (Board, error) {
	if !b.hasCell(row, col) {
		rows, cols := b.Size()
		return b, fmt.Errorf("cell [%d][%d] is outside the %dx%d board", row, col, rows, cols)
	}
	rank, err := packed.Rank(int64(tile))
	if err != nil {
		return b, err
	}
	next, err := packed.Board(b).With(row, col, rank)
	return Board(next), err
}

func (b Board) hasCell(row, col int) bool {
	rows, cols := b.Size()
	return row >= 0 && row < rows && col >= 0 && col < cols
}

// Rows returns a copy of the tiles.
func (b Board) Rows() [][]int {
	height, width := b.Size()
	rows := make([][]int, height)
	for r := range rows {
		rows[r] = make([]int, width)
		for c := range width {
			rows[r][c] = packed.Tile(packed.Board(b).At(r, c))
		}
	}
	return rows
}

// Move slides every tile to one wall. Equal neighbours merge, pairing off from
// that wall, and a merged tile does not merge again in the same move. A
// Direction other than the four changes nothing.
func (b Board) Move(d Direction) (next Board, changed bool) {
	if d > Right || b == (Board{}) {
		return b, false
	}
	next = Board(packed.Board(b).Move(d >= Left, d == Down || d == Right))
	return next, next != b
}

// Play makes the moves of a line, one after another, as Move does.
func (b Board) Play(line Line) Board {
	for _, d := range line {
		b, _ = b.Move(d)
	}
	return b
}
