package npy

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
)

// dtype is how one cell is stored.
type dtype struct {
	kind      byte // 'i' for signed, 'u' for unsigned, 'f' for floating point
	size      int  // in bytes
	bigEndian bool
}

var numberTypes = []string{"i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"}

// otherTypes name what is refused, by numpy's letter for the kind.
var otherTypes = map[string]string{
	"O": "an object array", "b": "an array of booleans", "c": "an array of complex numbers",
	"S": "an array of strings", "U": "an array of strings", "f": "an array of long doubles",
}

// parseDtype reads a description such as "<i8": the byte order, the kind and the size.
func parseDtype(descr string) (dtype, *fault.Fault) {
	code := strings.TrimLeft(descr, "<>|=")
	if slices.Contains(numberTypes, code) {
		return dtype{kind: code[0], size: int(code[1] - '0'), bigEndian: descr[0] == '>'}, nil
	}
	name := otherTypes[strings.TrimRight(code, "0123456789")]
	if name == "" {
		name = "no array of numbers"
	}
	return dtype{}, fault.New(fault.BadNPY, "this is %s (dtype %q): save the boards with .astype(int)", name, fault.Clip(descr))
}

// text spells out a cell, given its bytes as a little-endian word.
func (t dtype) text(word uint64) string {
	unused := 64 - 8*t.size
	if t.bigEndian {
		word = bits.ReverseBytes64(word) >> unused
	}
	switch {
	case t.kind == 'u':
		return strconv.FormatUint(word, 10)
	case t.kind == 'i':
		return strconv.FormatInt(int64(word<<unused)>>unused, 10)
	case t.size == 2:
		return floatText(halfFloat(uint16(word)))
	case t.size == 4:
		return floatText(float64(math.Float32frombits(uint32(word))))
	}
	return floatText(math.Float64frombits(word))
}

// floatText writes a whole number with all its digits, and a fraction so that it cannot pass for whole.
func floatText(value float64) string {
	if value == math.Trunc(value) {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

// halfFloat decodes numpy's float16: a sign, five bits of exponent and ten of fraction.
func halfFloat(half uint16) float64 {
	exponent, fraction := int(half>>10&31), float64(half&1023)
	value := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		value = math.Ldexp(fraction, -24)
	case exponent == 31 && fraction == 0:
		value = math.Inf(1)
	case exponent == 31:
		value = math.NaN()
	}
	if half>>15 == 1 {
		return -value
	}
	return value
}

const (
	slotBits = 10
	slotHash = 0x2e57b70641acae4b // gives each common tile of each dtype a slot of its own
)

func slotOf(word uint64) uint64 { return word * slotHash >> (64 - slotBits) }

// cellFormat is what stored cells mean.
type cellFormat struct {
	dtype    dtype
	notation lex.Notation
}

// decoder turns stored cells into ranks. Boards have few different cells, so the decoder
// remembers the rank of each cell that it has met, and one short loop serves every dtype.
// An unused slot says that zero bytes are an empty cell, which holds for every dtype.
type decoder struct {
	cellFormat
	words [1 << slotBits]uint64
	ranks [1 << slotBits]byte
}

// decode fills ranks from stored, which has room for a word's load at its last cell.
// With a fault, it returns the index of the bad cell.
func (d *decoder) decode(ranks, stored []byte) (int, *fault.Fault) {
	size := d.dtype.size
	for done := 0; ; done++ {
		done += d.recall(ranks[done:], stored[done*size:])
		if done == len(ranks) {
			return 0, nil
		}
		word := binary.LittleEndian.Uint64(stored[done*size:][:8]) & d.mask()
		rank, f := d.notation.ParseCell(d.dtype.text(word))
		if f != nil {
			return done, f
		}
		slot := slotOf(word)
		d.words[slot], d.ranks[slot] = word, rank
		ranks[done] = rank
	}
}

// mask covers one cell's bytes in a word.
func (d *decoder) mask() uint64 { return math.MaxUint64 >> ((64 - 8*d.dtype.size) & 63) }

// recall is the hot loop. It fills ranks up to the first cell that has not been met, and returns how many it filled.
func (d *decoder) recall(ranks, stored []byte) int {
	size, mask, start := d.dtype.size, d.mask(), 0
	if size == 8 {
		start = d.recallWords(ranks, stored)
	}
	for i, at := start, start*size; i < len(ranks); i++ {
		word := binary.LittleEndian.Uint64(stored[at:at+8]) & mask
		slot := slotOf(word)
		if d.words[slot] != word {
			return i
		}
		ranks[i] = d.ranks[slot]
		at += size
	}
	return len(ranks)
}

// recallWords is recall for numpy's default types, whose cells are whole words. It takes four cells at a time, and may stop early.
func (d *decoder) recallWords(ranks, stored []byte) (done int) {
	for ; done+4 <= len(ranks); done += 4 {
		in, out := (*[32]byte)(stored[8*done:8*done+32]), (*[4]byte)(ranks[done:done+4])
		w0, w1 := binary.LittleEndian.Uint64(in[0:]), binary.LittleEndian.Uint64(in[8:])
		w2, w3 := binary.LittleEndian.Uint64(in[16:]), binary.LittleEndian.Uint64(in[24:])
		s0, s1, s2, s3 := slotOf(w0), slotOf(w1), slotOf(w2), slotOf(w3)
		if d.words[s0] != w0 || d.words[s1] != w1 || d.words[s2] != w2 || d.words[s3] != w3 {
			break
		}
		out[0], out[1], out[2], out[3] = d.ranks[s0], d.ranks[s1], d.ranks[s2], d.ranks[s3]
	}
	return done
}
