package npy

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	slotBits = 10
	slotHash = 0x2e57b70641acae4b // gives each common tile of each dtype a slot of its own

	noRank = 255 // stands for a bad cell, and is too large for any board
)

func slotOf(word uint64) uint64 { return word * slotHash >> (64 - slotBits) }

// Part is some whole boards of one array. The zero value has none.
type Part struct {
	array
	opts           *collect.Options
	before, boards int
}

// decoder turns stored cells into ranks. Boards have few different cells, so the decoder
// remembers the rank of each cell that it has met, and one short loop serves every dtype.
// An unused slot says that zero bytes are an empty cell, which holds for every dtype.
type decoder struct {
	words [1 << slotBits]uint64
	ranks [1 << slotBits]byte
}

// Decode adds the part's boards to a list, with their numbers for lines. stored has room for a word's load at its last cell.
func (p *Part) Decode(stored []byte, out *collect.List) {
	var d decoder
	var room [packed.MaxSide * packed.MaxSide]byte
	ranks := room[:p.rows*p.cols]
	run := len(ranks) // of cells that are evenly spaced
	if p.byColumns {
		run = p.cols
	}
	for i := range p.boards {
		for row := 0; row*run < len(ranks); row++ {
			at, step := p.place(i, row)
			p.decodeRun(&d, ranks[row*run:][:run], stored[at:], step)
		}
		b, f := p.opts.Pack(p.rows, p.cols, ranks, false)
		if f != nil && slices.Contains(ranks, noRank) {
			b, f = p.opts.Build(p.spell(stored, i), p.cols, false)
		}
		out.Add(b, f, p.before+i+1)
	}
}

func (p *Part) decodeRun(d *decoder, ranks, stored []byte, step int) {
	for done := 0; ; {
		done += d.recall(ranks[done:], stored, done*step, step, p.mask())
		if done == len(ranks) {
			return
		}
		word := p.word(stored, done*step)
		rank, ok := p.opts.Notation().ParseCell(p.dtype.text(word))
		if !ok {
			rank = noRank
		}
		d.words[slotOf(word)], d.ranks[slotOf(word)] = word, rank
	}
}

// place returns the offset of a board's row, and the step from each of its cells to the next.
func (p *Part) place(board, row int) (at, step int) {
	at, step = board*p.rows*p.cols*p.dtype.size, p.dtype.size
	if p.fortran {
		at, step = board*p.dtype.size, p.boards*p.dtype.size
	}
	if p.byColumns {
		return at + row*step, p.rows * step
	}
	return at + row*p.cols*step, step
}

// mask covers one cell's bytes in a word.
func (p *Part) mask() uint64 { return math.MaxUint64 >> ((64 - 8*p.dtype.size) & 63) }

func (p *Part) word(stored []byte, at int) uint64 {
	return binary.LittleEndian.Uint64(stored[at:at+8]) & p.mask()
}

// recall is the hot loop. It fills ranks up to the first cell that has not been met, and returns how many it filled.
//
//go:noinline
func (d *decoder) recall(ranks, stored []byte, at, step int, mask uint64) int {
	for i := range ranks {
		word := binary.LittleEndian.Uint64(stored[at:at+8]) & mask
		slot := slotOf(word)
		if d.words[slot] != word {
			return i
		}
		ranks[i] = d.ranks[slot]
		at += step
	}
	return len(ranks)
}

// spell writes out the rows of a board, so that its fault is told as in any other form.
func (p *Part) spell(stored []byte, board int) []lex.Line {
	rows := make([]lex.Line, p.rows)
	for r := range rows {
		rows[r] = lex.Line{Width: p.cols, Used: p.cols}
		at, step := p.place(board, r)
		for c := range p.cols {
			rows[r].Words = append(rows[r].Words, p.dtype.text(p.word(stored, at+c*step)))
		}
	}
	return rows
}
