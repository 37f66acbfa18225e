package npy

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// dtype is how one cell is stored.
type dtype struct {
	kind      byte // 'i' for signed, 'u' for unsigned, 'f' for floating point
	size      int  // in bytes
	bigEndian bool
}

// text spells out the cell that stored starts with. A fraction cannot pass for a whole number.
func (t dtype) text(stored []byte) string {
	word, unused := binary.LittleEndian.Uint64(stored[:8]), 64-8*t.size
	high := word << unused // the cell, with its sign at the top
	if t.bigEndian {
		high = bits.ReverseBytes64(word) >> unused << unused
	}
	value := math.Float64frombits(high)
	switch {
	case t.kind == 'u':
		return strconv.FormatUint(high>>unused, 10)
	case t.kind == 'i':
		return strconv.FormatInt(int64(high)>>unused, 10)
	case t.size == 4:
		value = float64(math.Float32frombits(uint32(high >> 32)))
	case t.size == 2 && high>>58&31 == 31: // a float16 has a sign, five bits of exponent and ten of fraction
		return "NaN"
	case t.size == 2: // in the place of a float64's, its exponent is 1008 too low
		value = math.Ldexp(math.Float64frombits(high&(1<<63)|high<<1>>7), 1008)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

const (
	slotBits = 10
	slotHash = 0x2e57b70641acae4b // gives each common tile of each dtype a slot of its own
	noRank   = 255                // stands for a bad cell, and is too large for any board
)

// decoder turns stored cells into ranks. Boards have few different cells, so the decoder
// remembers the rank of each cell that it has met, and one short loop serves every dtype.
// An unused slot says that zero bytes are an empty cell, which holds for every dtype.
type decoder struct {
	dtype
	notation lex.Notation
	words    [1 << slotBits]uint64
	ranks    [1 << slotBits]byte
}

// decode fills ranks from cells that lie so many bytes apart.
func (d *decoder) decode(ranks, stored []byte, step int) {
	mask := uint64(math.MaxUint64) >> (64 - 8*d.size)
	for i := range ranks {
		word := binary.LittleEndian.Uint64(stored[i*step:i*step+8]) & mask
		slot := word * slotHash >> (64 - slotBits)
		if d.words[slot] != word {
			rank, ok := d.notation.ParseCell(d.text(stored[i*step:]))
			if !ok {
				rank = noRank
			}
			d.words[slot], d.ranks[slot] = word, rank
		}
		ranks[i] = d.ranks[slot]
	}
}

// Part is some whole boards of one array. The zero value has none.
type Part struct {
	array
	before int // how many boards of the file come before the part
}

// Decode adds the part's boards to a list, with their numbers for lines. stored has room for a word's load at its last cell.
func (p *Part) Decode(stored []byte, opts *collect.Options, out *collect.List) {
	d := decoder{dtype: p.dtype, notation: opts.Notation()}
	var room [packed.MaxSide * packed.MaxSide]byte
	ranks := room[:p.rows*p.cols]
	// These are the bytes from one board, row or cell to the next.
	boardStep, cellStep := len(ranks)*p.size, p.size
	if p.fortran {
		boardStep, cellStep = p.size, p.boards*p.size
	}
	rowStep, run := p.cols*cellStep, len(ranks)
	if p.byColumns {
		rowStep, cellStep, run = cellStep, p.rows*cellStep, p.cols
	}
	for i := range p.boards {
		for row := 0; row*run < len(ranks); row++ {
			d.decode(ranks[row*run:][:run], stored[i*boardStep+row*rowStep:], cellStep)
		}
		b, f := opts.Pack(p.rows, p.cols, ranks, false)
		if f != nil && slices.Contains(ranks, noRank) { // written out, the board gets the fault that it would in text
			rows := make([]lex.Line, p.rows)
			for c := range ranks {
				rows[c/p.cols].AddWord(p.text(stored[i*boardStep+c/p.cols*rowStep+c%p.cols*cellStep:]))
			}
			b, f = opts.Build(rows, p.cols, false)
		}
		out.Add(b, f, p.before+i+1)
	}
}
