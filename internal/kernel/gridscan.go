package kernel

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// Cell is where a tile lies in a Grid.
type Cell struct{ Line, Place int }

// Turned is where the tile lies in the transposed grid.
func (c Cell) Turned() Cell { return Cell{Line: c.Place, Place: c.Line} }

// FindTwo returns, for each wall, the cells of the two tiles of a rank. The grid must have just two.
func (g *Grid) FindTwo(rank uint8) (cells [2][2]Cell) {
	var found [2]int
	for strip := range g.strips() {
		rows := g.cells[strip*gridStrip:][:g.Length*gridRow]
		for at := 0; found[0]+found[1] < 4; at++ {
			skipped := bytes.IndexByte(rows[at:], rank)
			if skipped < 0 {
				break
			}
			at += skipped
			wall := at / gridLines & 1
			cells[wall][found[wall]&1] = Cell{strip*gridLines + at%gridLines, at / gridRow}
			found[wall]++
		}
	}
	return cells
}

// Beside counts the tiles of one wall that share a cell's place: those in earlier lines, and those in later ones.
func (g *Grid) Beside(wall int, c Cell) (before, after int) {
	var tiles uint32
	for strip := range g.strips() {
		low, high := g.words(strip, c.Place, wall)
		tiles |= (uint32(gatherTiles(low)) | uint32(gatherTiles(high))<<8) << (strip * gridLines & 31)
	}
	before = bits.OnesCount32(tiles & (1<<(c.Line&31) - 1))
	return before, bits.OnesCount32(tiles) - before - 1
}

// Word returns one wall of a grid that fits a Word. Each place becomes a row.
func (g *Grid) Word(wall int) (w Word) {
	for place := range g.Length {
		w |= WordRow(binary.LittleEndian.Uint32(g.row(0, place)[wall&1*gridLines:])) << (16 * place & 63)
	}
	return w
}

// gatherTiles has a bit for each of eight cells that is not empty.
func gatherTiles(cells uint64) uint8 { return gather((cells + Full*ones) >> 7) }

// words returns one place of a strip's lines, eight cells in each word.
func (g *Grid) words(strip, place, wall int) (low, high uint64) {
	half := g.row(strip, place)[wall&1*gridLines:]
	return binary.LittleEndian.Uint64(half), binary.LittleEndian.Uint64(half[8:])
}

// salts holds a constant for each factor of the two hashes. They are fixed, so that node counts
// repeat. No cell has its high bit set and every byte here does, so no factor is ever small.
var salts = func() (s [2][MaxSide][4]uint64) {
	for i := range 2 * MaxSide * 4 {
		s[i%2][i/8][i/2%4] = Mix(uint64(i+1)*0x9e3779b97f4a7c15) | highs
	}
	return s
}()

// Hash hashes one wall twice, with independent constants. Each hash adds up the folded 128-bit products of salted words.
func (g *Grid) Hash(wall int) (first, second uint64) {
	for strip := range g.strips() {
		rows, salts := g.cells[strip*gridStrip+wall*gridLines:], salts[strip&1][:g.Length]
		for place := range salts {
			row, s := (*[gridLines]byte)(rows[place*gridRow:]), &salts[place]
			low, high := binary.LittleEndian.Uint64(row[:]), binary.LittleEndian.Uint64(row[8:])
			first += fold(low^s[0], high^s[1])
			second += fold(low^s[2], high^s[3])
		}
	}
	return first, second
}

func fold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

// Mix scatters the bits of a number. No two numbers give the same result.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
