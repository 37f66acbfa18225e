package main

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	// longest is the most digits in a token: the empty one and 0 to 8192 fill a table of 16.
	longest = 4
	// nothing is the code of the empty token, and delimiters are in the order of theirs.
	nothing    = 1 << 5
	delimiters = " ,\t\n"
)

// table is a VPSHUFB look-up.
type table [16]byte

// tokenTables maps a token to a slot by its last two digits, and the slot to
// its code and to all its digits. A digit d is held as d+1, and none as 0.
//
//	slot = last digit + offset[the digit before it]
type tokenTables struct {
	offset, code table
	digits       [longest]table // from the last
}

func newTokenTables() (t tokenTables) {
	var tokens [len(t.code)][longest]byte // by rank, and then the empty one
	for rank := range len(tokens) - 1 {
		text := strconv.Itoa(1 << rank >> 1)
		for i := range len(text) {
			tokens[rank][i] = text[len(text)-1-i] - '0' + 1
		}
	}
	if !t.place(tokens[:], 0, 0) {
		panic("no offsets give every token a slot of its own")
	}
	for rank, token := range tokens {
		slot := token[0] + t.offset[token[1]]
		t.code[slot] = byte(rank)
		if token[0] == 0 {
			t.code[slot] = nothing
		}
		for i, digit := range token {
			t.digits[i][slot] = digit
		}
	}
	return t
}

// place finds the offsets for a digit and those above it, given the slots that are taken.
func (t *tokenTables) place(tokens [][longest]byte, digit byte, taken int) bool {
	if digit > 10 {
		return true
	}
	slots := 0
	for _, token := range tokens {
		if token[1] == digit {
			slots |= 1 << token[0]
		}
	}
	if slots == 0 {
		return t.place(tokens, digit+1, taken)
	}
	low := bits.TrailingZeros(uint(slots))
	for first := 0; slots>>low<<first < 1<<len(tokens); first++ {
		if moved := slots >> low << first; moved&taken == 0 && t.place(tokens, digit+1, taken|moved) {
			t.offset[digit] = byte(first - low)
			return true
		}
	}
	return false
}

// delimiterTables give, by a byte's low four bits, the delimiter that has them and its code.
func delimiterTables() (char, code table) {
	for i, c := range []byte(delimiters) {
		char[c&15], code[c&15] = c, byte(i<<6)
	}
	return char, code
}

// packings has, for each mask of eight bits, the places of its ones.
func packings() (data []byte) {
	for mask := range 256 {
		var places [8]byte
		for n, rest := 0, uint(mask); rest != 0; n, rest = n+1, rest&(rest-1) {
			places[n] = byte(bits.TrailingZeros(rest))
		}
		data = append(data, places[:]...)
	}
	return data
}

func constant(name string, data []byte) operand.Mem {
	mem := build.GLOBL(name, attr.RODATA|attr.NOPTR)
	for at := 0; at < len(data); at += 8 {
		build.DATA(at, operand.U64(binary.LittleEndian.Uint64(data[at:])))
	}
	return mem
}

// wide is a table in both halves of a vector in memory.
func wide(name string, t table) operand.Mem { return constant(name, slices.Repeat(t[:], 2)) }

func load(from operand.Mem) reg.Register {
	v := build.YMM()
	build.VMOVDQU(from, v)
	return v
}
