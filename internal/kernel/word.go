package kernel

import (
	"math/bits"
	"sync"
)

// Word is a position of up to 4x4 cells with exponents up to MaxWordExponent.
// Row r is bits 16r to 16r+15, and column 0 is a row's low four bits.
type Word uint64

// The limits of a Word.
const (
	WordSide        = 4
	MaxWordExponent = 15
)

const nibbles = 0x1111111111111111

// WordTables holds the precomputed moves of every row of a Word.
type WordTables struct {
	// rows[row] is the row slid left, and above it the row slid right.
	rows [1 << 16]uint32
	// mass[floor][two cells] is their tiles at or above the floor, added up.
	mass [MaxWordExponent + 1][256]uint16
}

// Tables returns the tables, which are built on first use.
var Tables = sync.OnceValue(func() *WordTables {
	t := new(WordTables)
	t.fillRows(0, 0, 0, 0, 0)
	for floor := range t.mass {
		for cells := range t.mass[floor] {
			for _, exponent := range [...]int{cells & 15, cells >> 4} {
				if exponent >= max(floor, 1) {
					t.mass[floor][cells] += 1 << (exponent - 1)
				}
			}
		}
	}
	return t
})

// fillRows extends a row by every cell in turn, so that rows share the work on
// their common start. slid is the first n cells moved left, which is length
// tiles long, and open is its last tile if that can still merge.
func (t *WordTables) fillRows(row, slid, open uint16, n, length uint) {
	for cell := range uint16(16) {
		row, slid, open, length := row|cell<<(4*n&15), slid, open, length
		switch {
		case cell == 0:
		case cell == open && cell < MaxWordExponent:
			slid, open = slid+1<<(4*(length-1)&15), 0
		default:
			slid, open, length = slid|cell<<(4*length&15), cell, length+1
		}
		if n < WordSide-1 {
			t.fillRows(row, slid, open, n+1, length)
			continue
		}
		t.rows[row] |= uint32(slid)
		t.rows[mirror(row)] |= uint32(mirror(slid)) << 16
	}
}

func mirror(row uint16) uint16 {
	row = bits.ReverseBytes16(row)
	return row&0x0f0f<<4 | row>>4&0x0f0f
}

// Slide moves every row left and right. The caller makes sure that no two tiles of MaxWordExponent meet.
func (t *WordTables) Slide(w Word) (left, right Word) {
	const low = 0x0000ffff0000ffff
	even := Word(t.rows[uint16(w)]) | Word(t.rows[uint16(w>>32)])<<32
	odd := Word(t.rows[uint16(w>>16)]) | Word(t.rows[w>>48])<<32
	return even&low | odd&low<<16, even>>16&low | odd&^low
}

// Mass adds up the tiles whose exponent is floor or more. The sum must be below 2^16.
func (t *WordTables) Mass(w Word, floor uint8) uint16 {
	m := &t.mass[floor&15]
	return m[uint8(w)] + m[uint8(w>>8)] + m[uint8(w>>16)] + m[uint8(w>>24)] +
		m[uint8(w>>32)] + m[uint8(w>>40)] + m[uint8(w>>48)] + m[w>>56]
}

// Turn transposes the position: first the corners of each 2x2 block trade places, then the blocks.
func (w Word) Turn() Word {
	diff := (w ^ w>>12) & 0x0000f0f00000f0f0
	w ^= diff | diff<<12
	diff = (w ^ w>>24) & 0x00000000ff00ff00
	return w ^ (diff | diff<<24)
}

// Has reports whether some cell holds the exponent.
func (w Word) Has(exponent uint8) bool {
	w ^= Word(exponent) * nibbles
	return (w-nibbles)&^w&(8*nibbles) != 0
}

// WordRow packs four cells of a byte each into a row of a Word.
func WordRow(cells uint32) Word {
	cells = (cells | cells>>4) & 0x00ff00ff
	return Word(uint16(cells | cells>>8))
}

// Word packs a grid that is within the limits of a Word. It is turned, since
// a grid slides along its columns and a Word along its rows.
func (g Grid) Word() (w Word) {
	for r := range int(g.Rows) {
		w |= WordRow(uint32(g.Row(r)[0])) << (16 * r & 63)
	}
	return w.Turn()
}
