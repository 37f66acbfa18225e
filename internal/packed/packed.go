// Package packed is the representation behind board.Board. The search and the
// readers convert a board.Board to a packed.Board to reach its ranks, which users never see.
// A rank is 0 for an empty cell, and else the tile's exponent plus 1: the tiles 1, 2, 4 have ranks 1, 2, 3.
package packed

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/kernel"
)

// MaxSide is the most rows or columns that a board can have.
const MaxSide = kernel.MaxSide

// MaxSum is the most that a board's tiles may add up to, so that every answer is exact in JSON and fits an int.
const MaxSum = min(1<<53, math.MaxInt)

// ErrTooLarge says that a board is over MaxSum.
var ErrTooLarge = errors.New("the tiles may add up to 2^53 at most")

// Board is an immutable board. Equal boards compare equal with ==.
type Board struct {
	cells string      // ranks row by row, unless the board is a word
	word  kernel.Word // the cells of a board that no move can take past a Word's limits
	measures
}

// measures is a struct of its own, because the compiler keeps a struct in registers only if it has at most four fields.
type measures struct {
	rows, cols uint8
	top        uint8 // the largest rank
	ceiling    uint8 // the rank of the largest tile that the sum of the tiles allows
}

// tiles is Tile as a table, which is quicker than a shift. A rank too large for any board gives a number over MaxSum.
var tiles = func() (table [256]uint64) {
	for rank := 1; rank < len(table); rank++ {
		table[rank] = min(uint64(1)<<min(rank-1, 54), 1<<53+1)
	}
	return table
}()

// pairs is indexed by two ranks below 16, one in each half of a byte. The low
// half of an entry is the sum of the two tiles, and the high half is their bitwise or.
var pairs = func() (table [256]uint64) {
	for i := range table {
		a, b := tiles[i&15], tiles[i>>4]
		table[i] = (a|b)<<32 | (a + b)
	}
	return table
}()

// weigh returns the sum of the tiles, and their bitwise or. Small tiles are taken sixteen at a time.
func weigh(cells []byte) (sum, seen uint64) {
	for ; len(cells) >= 16; cells = cells[16:] {
		low, high := binary.LittleEndian.Uint64(cells), binary.LittleEndian.Uint64(cells[8:])
		if (low|high)&0xf0f0f0f0f0f0f0f0 != 0 {
			break
		}
		both := low | high<<4
		a, b, c, d := pairs[uint8(both)], pairs[uint8(both>>8)], pairs[uint8(both>>16)], pairs[uint8(both>>24)]
		sum, seen = sum+(a+b)+(c+d), seen|(a|b)|(c|d)
		a, b, c, d = pairs[uint8(both>>32)], pairs[uint8(both>>40)], pairs[uint8(both>>48)], pairs[both>>56]
		sum, seen = sum+(a+b)+(c+d), seen|(a|b)|(c|d)
	}
	sum, seen = sum&math.MaxUint32, seen>>32
	for _, rank := range cells { // 1024 tiles of about 2^53 do not wrap
		sum += tiles[rank]
		seen |= tiles[rank]
	}
	return sum, seen
}

// New packs ranks, given row by row. It does not keep cells.
func New(rows, cols int, cells []byte) (Board, error) {
	if err := CheckSize(rows, cols); err != nil {
		return Board{}, err
	}
	sum, seen := weigh(cells)
	if sum > MaxSum {
		return Board{}, ErrTooLarge
	}
	var large string
	var word kernel.Word
	top, ceiling := uint8(bits.Len64(seen)), uint8(bits.Len64(sum))
	switch {
	case !fitsWord(max(rows, cols), ceiling):
		large = string(cells)
	case cols == kernel.WordSide:
		for r := range rows {
			word |= kernel.WordRow(binary.LittleEndian.Uint32(cells[4*r:])) << (16 * r & 63)
		}
	default:
		for i, rank := range cells {
			word |= kernel.Word(rank) << (i/cols*16 + i%cols*4)
		}
	}
	return Board{large, word, measures{uint8(rows), uint8(cols), top, ceiling}}, nil
}

// CheckSize says what is wrong with a number of rows and columns, if anything.
func CheckSize(rows, cols int) error {
	switch {
	case rows < 1 || cols < 1:
		return errors.New("a board needs at least one row and one column")
	case rows > MaxSide || cols > MaxSide:
		return fmt.Errorf("a side of %d is too long: the limit is %d", max(rows, cols), MaxSide)
	}
	return nil
}

// ParseSize reads a size such as "4" or "3x5", rows first.
func ParseSize(text string) (rows, cols int, err error) {
	first, second, both := strings.Cut(strings.ToLower(text), "x")
	if !both {
		second = first
	}
	rows, errRows := strconv.Atoi(first)
	cols, errCols := strconv.Atoi(second)
	if errRows != nil || errCols != nil {
		return 0, 0, fmt.Errorf("%q is not a size such as 4 or 3x5", text)
	}
	return rows, cols, CheckSize(rows, cols)
}

// Rank returns the rank of a tile, or says why the number is no tile.
func Rank(tile int64) (uint8, error) {
	switch {
	case tile < 0:
		return 0, fmt.Errorf("%d is not a tile", tile)
	case tile > MaxSum:
		return 0, ErrTooLarge
	case tile&(tile-1) != 0:
		return 0, fmt.Errorf("%d is not a power of two", tile)
	}
	return uint8(bits.Len64(uint64(tile))), nil
}

// Tile is the inverse of Rank.
func Tile(rank uint8) int { return int(uint64(1) << (rank & 63) >> 1) }

// Size returns the number of rows and columns, which are 0 for the zero Board.
func (b Board) Size() (rows, cols int) { return int(b.rows), int(b.cols) }

// Side is the number of rows or of columns, whichever is larger.
func (b Board) Side() int { return int(max(b.rows, b.cols)) }

// Top is the largest rank.
func (b Board) Top() uint8 { return b.top }

// Ceiling is the rank of the largest tile that the sum of the tiles allows.
func (b Board) Ceiling() uint8 { return b.ceiling }

// IsWord reports whether the board, and every board that moves can make of it, fits a kernel.Word.
func (b Board) IsWord() bool { return fitsWord(b.Side(), b.ceiling) }

func fitsWord(side int, ceiling uint8) bool {
	return side <= kernel.WordSide && ceiling <= kernel.MaxWordRank
}

// Word returns the cells of a board for which IsWord holds.
func (b Board) Word() kernel.Word { return b.word }

// At returns the rank at a row and column.
func (b Board) At(r, c int) uint8 {
	if b.cells == "" {
		return uint8(b.word >> (16*r + 4*c) & 15)
	}
	return b.cells[r*int(b.cols)+c]
}

// With returns the board with another rank at a row and column. With an error, it returns b.
func (b Board) With(r, c int, rank uint8) (Board, error) {
	var buffer [MaxSide * MaxSide]byte
	cells := b.appendCells(buffer[:0])
	cells[r*int(b.cols)+c] = rank
	next, err := New(int(b.rows), int(b.cols), cells)
	if err != nil {
		return b, err
	}
	return next, nil
}

// Cells returns the ranks row by row.
func (b Board) Cells() string {
	if b.cells != "" {
		return b.cells
	}
	return string(b.appendCells(make([]byte, 0, kernel.WordSide*kernel.WordSide)))
}

func (b Board) appendCells(cells []byte) []byte {
	if b.cells != "" {
		return append(cells, b.cells...)
	}
	for r := range int(b.rows) {
		for c := range int(b.cols) {
			cells = append(cells, b.At(r, c))
		}
	}
	return cells
}
