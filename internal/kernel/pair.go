package kernel

import "encoding/binary"

// MaxSide is the most rows or columns that a position can have.
const MaxSide = 32

// MaxWeighed is the most moves left for which [Pair.Weight] is enough to decide
// the mass bound: the vector kernels add in bytes that saturate, so a weight is
// exact only up to 1<<MaxWeighed, and Holds is set only below that.
const MaxWeighed = 7

// rowWords is the number of words in a row of one position.
const rowWords = MaxSide / 8

// Plane holds two positions side by side, one byte for each cell, so that a
// row of both fills a cache line and an AVX-512 register:
//
//	           side 0              side 1
//	row 0   c0 c1 c2 ... c31  |  c0 c1 c2 ... c31
//	row 1   c0 c1 c2 ... c31  |  c0 c1 c2 ... c31
//
// Column 0 is the low byte of a side's first word.
type Plane [MaxSide][2 * rowWords]uint64

// Grid is one side of a Plane, about to be slid along its columns.
//
// Kernels read whole vectors, so the cells around a grid must be empty: its
// rows up to a multiple of 4, and its columns up to 8, 16 or 32, whichever is
// the first to hold both Rows and Cols. Slide and Load leave them so.
type Grid struct {
	Plane            *Plane
	Side, Rows, Cols uint8
}

// Pair is what sliding a grid both ways gives. Side 0 is slid toward row 0.
// Side 1 is slid the other way and then mirrored, so it also rests on row 0.
//
// The assembly relies on the order of the fields.
type Pair struct {
	Slid   Plane // Height rows, as wide as the grid
	Turned Plane // Slid transposed: sliding this is a move on the other axis

	// Holds[turn] is a row with a byte for each column of Slid (turn 0) or of
	// Turned (turn 1), which is not zero if that column adds to the Weight.
	Holds [2][2 * rowWords]uint64

	// Weight[side][turn] is the mass of the tiles above the floor exponent that
	// one more move would leave, on the same axis (turn 0) or on the other
	// (turn 1). It counts in tiles of the floor. See MaxWeighed.
	Weight [2][2]uint32
	Height uint32
	Merged bool // some tiles merged
	Made   bool // a tile has the target exponent
	Triple bool // three equal tiles followed one another, so the two sides may pair them differently

	_ [41]byte // keeps an allocated Pair, and so every row, on a cache line boundary
}

// Next returns a side of the pair as a grid. cols is the width of the grid that was slid.
func (p *Pair) Next(side, turn, cols uint8) Grid {
	if turn == 0 {
		return Grid{&p.Slid, side, uint8(p.Height), cols}
	}
	return Grid{&p.Turned, side, cols, uint8(p.Height)}
}

// Load puts a board, given row by row, into side 0 as if a move had left it
// there, so that Next gives its two axes.
func (p *Pair) Load(cells string, rows, cols int) {
	for r := range (max(rows, cols) + 7) &^ 7 {
		*(*[rowWords]uint64)(p.Slid[r&(MaxSide-1)][:]) = [rowWords]uint64{}
		*(*[rowWords]uint64)(p.Turned[r&(MaxSide-1)][:]) = [rowWords]uint64{}
	}
	for c := 0; c < cols; c += 8 {
		inRow := ^uint64(0) >> (64 - 8*min(cols-c, 8))
		for r := range rows {
			p.Slid[r&(MaxSide-1)][c/8&3] = firstWord(cells[r*cols+c:]) & inRow
		}
	}
	p.Height = uint32(rows)
	turn(&p.Turned, &p.Slid, 0, rows, cols)
}

// firstWord reads up to eight cells.
func firstWord(cells string) (word uint64) {
	if len(cells) >= 8 {
		return binary.LittleEndian.Uint64([]byte(cells[:8]))
	}
	for i := range len(cells) {
		word |= uint64(cells[i]) << (8 * i & 63)
	}
	return word
}

// Unchanged reports whether a side of the pair is the grid that was slid, or for side 1 its mirror image.
func (p *Pair) Unchanged(g Grid, side uint8) bool {
	if p.Merged || p.Height != uint32(g.Rows) {
		return false
	}
	// With no merge, every column keeps its tiles in order. A gap anywhere moves
	// a tile, so comparing the rows finds it; the far rows are likeliest to differ.
	for r := int(g.Rows) - 1; r >= 0; r-- {
		from := r
		if side == 1 {
			from = int(g.Rows) - 1 - r
		}
		was, is := g.Row(from), Grid{Plane: &p.Slid, Side: side}.Row(r)
		for w := range g.Words() {
			if was[w&3] != is[w&3] {
				return false
			}
		}
	}
	return true
}

// Row returns the words of a row. Only the first g.Words() belong to the grid.
func (g Grid) Row(r int) *[rowWords]uint64 {
	return (*[rowWords]uint64)(g.Plane[r&(MaxSide-1)][g.Side&1*rowWords:])
}

// Words is the number of words that a row's cells take.
func (g Grid) Words() int { return (int(g.Cols) + 7) / 8 }

// Cell returns the exponent at a row and column.
func (g Grid) Cell(r, c int) uint8 { return uint8(g.Row(r)[c/8] >> (c % 8 * 8)) }

// Equal reports whether two grids hold the same position.
func (g Grid) Equal(h Grid) bool {
	if g.Rows != h.Rows || g.Cols != h.Cols {
		return false
	}
	for r := range int(g.Rows) {
		for w := range g.Words() {
			if g.Row(r)[w] != h.Row(r)[w] {
				return false
			}
		}
	}
	return true
}
