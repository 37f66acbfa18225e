package kernel

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

const (
	gridLines = 16                  // the lines in a strip of a Grid
	gridRow   = 2 * gridLines       // the bytes of one place in those lines, for both walls
	gridBlock = gridLines * gridRow // the bytes that one call of turn reads
	gridStrip = MaxSide * gridRow   // the bytes from the first strip to the second
)

// Grid is one position after a slide to either wall. Each line has a lane, and a
// row holds the same place of 16 lines. A second strip follows for lines 16 to 31.
//
//	           wall 0                 wall 1
//	place 0    line 0 ... line 15  |  line 0 ... line 15
//	place 1    line 0 ... line 15  |  line 0 ... line 15
//
// As in a Slid, the result for wall 1 is mirrored, so that both rest on place 0.
type Grid struct {
	// Lines and Length enclose the tiles. Within those places, the lanes past the last line are 0.
	Lines, Length int

	cells    []byte
	mostSide int // that the cells have room for
}

// fit gives the grid an outline, and the memory for it.
func (g *Grid) fit(lines, length int) {
	g.Lines, g.Length = lines, length
	if max(lines, length) > g.mostSide {
		g.grow()
	}
}

// grow leaves room on either side, since a routine's pointer may rest just outside the cells.
func (g *Grid) grow() {
	size := gridBlock
	g.mostSide = gridLines
	if max(g.Lines, g.Length) > gridLines {
		size, g.mostSide = 2*gridStrip, MaxSide
	}
	g.cells = allocate(Lanes + size + Lanes)[Lanes:][:size]
}

// Bytes is the memory of the cells.
func (g *Grid) Bytes() int { return cap(g.cells) }

func (g *Grid) strips() int { return (g.Lines + gridLines - 1) >> 4 }

func (g *Grid) at(offset int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(g.cells)), offset)
}

// offsetOf is where a cell of wall 0 lies.
func offsetOf(line, place int) int { return line/gridLines*gridStrip + place*gridRow + line%gridLines }

// tail is the offset of the last block of 16 places.
func (g *Grid) tail() int { return (g.Length - 1) & gridLines * gridRow }

// row returns one place of 16 lines, for both walls.
func (g *Grid) row(strip, place int) *[gridRow]byte {
	return (*[gridRow]byte)(g.cells[strip*gridStrip+place*gridRow:])
}

// Load makes wall 0 a board that is given row by row, and leaves wall 1 empty.
// The lines are the board's columns, so sliding the grid moves up and down.
func (g *Grid) Load(cells string, rows, cols int) {
	g.fit(cols, rows)
	for strip := range g.strips() {
		clear(g.cells[strip*gridStrip:][:g.tail()+gridBlock])
	}
	for line := 0; line < cols; line += 8 {
		inRow := ^uint64(0) >> (64 - 8*min(cols-line, 8))
		to := g.cells[offsetOf(line, 0):]
		for place := range rows {
			binary.LittleEndian.PutUint64(to[place*gridRow:], firstWord(cells[place*cols+line:])&inRow)
		}
	}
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

// AppendCells appends one wall as Load takes it: Length rows of Lines cells.
func (g *Grid) AppendCells(to []byte, wall int) []byte {
	end := len(to)
	to = slices.Grow(to, g.Length*g.Lines+gridLines) // each copy is of 16 cells, and the next overwrites those too many
	for place := range g.Length {
		for strip := range g.strips() {
			*(*sixteen)(to[end : end+gridLines]) = *(*sixteen)(g.row(strip, place)[wall&1*gridLines:])
			end += min(g.Lines-strip*gridLines, gridLines)
		}
	}
	return to[:end]
}

// Set makes g a copy of another grid.
func (g *Grid) Set(from *Grid) {
	g.fit(from.Lines, from.Length)
	copy(g.cells, from.cells)
}
