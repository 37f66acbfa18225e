package plain

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// Text becomes one code byte for each token, with no branch on a token's
// length. The delimiters in 64 bytes are marked at once, and each token is
// looked up, with the delimiter after it, as one word:
//
//	text    1 6 _ 0 _ _ 1 2 8 \n
//	marks   . . ^ . ^ ^ . . . ^
//	words   "16_" "0_" "_" "128\n"
//
// A code's two high bits are its delimiter. The rest is a rank, or special.
// Where there is AVX2, the vector code takes the runs of small tiles, and this code the rest.
const (
	bySpace, byComma, byTab, byNewline = 0 << 6, 1 << 6, 2 << 6, 3 << 6

	special   = 1 << 5
	nothing   = special     // a delimiter by itself
	unknown   = special + 1 // a token that is not in the table
	sizeBase  = special - 1 // plus a size from 3 to 31 that is no tile
	blankLine = byNewline | nothing
	otherBits = (byNewline | special) * ones // the bits of eight codes that hold no rank

	overhang  = 72 // how far past a block's text a load may reach
	tokenBits = 10
	tokenHash = 0x2e57b70641acae4b // gives every token a slot of its own
	ones      = 0x0101010101010101
)

type tokenTable struct {
	words [1 << tokenBits]uint64
	codes [1 << tokenBits]byte
}

func slotOf(word uint64) uint64 { return word * tokenHash >> (64 - tokenBits) }

var tokenTables = map[lex.Notation]*tokenTable{lex.Tiles: newTokenTable(lex.Tiles), lex.Exponents: newTokenTable(lex.Exponents)}

// newTokenTable holds the tiles of up to seven digits, as the notation writes them, with each delimiter, and the size lines.
func newTokenTable(notation lex.Notation) *tokenTable {
	t := new(tokenTable)
	t.words[slotOf(0)] = 1
	for i, delimiter := range []string{" ", ",", "\t", "\n"} {
		t.add(delimiter, byte(i<<6)|nothing)
		t.add("."+delimiter, byte(i<<6))
		for rank := range byte(25) {
			if number := numberOf(rank, notation); number > 0 || rank == 0 {
				t.add(strconv.Itoa(number)+delimiter, byte(i<<6)|rank)
			}
		}
	}
	for size := range packed.MaxSide {
		if !notation.Allows(strconv.Itoa(size)) {
			t.add(strconv.Itoa(size)+"\n", byNewline|byte(sizeBase+size))
		}
	}
	return t
}

func (t *tokenTable) add(token string, code byte) {
	word := binary.LittleEndian.Uint64(append([]byte(token), make([]byte, 8)...))
	t.words[slotOf(word)], t.codes[slotOf(word)] = word, code
}

// numberOf returns how a rank is written.
func numberOf(rank byte, notation lex.Notation) int {
	if notation == lex.Exponents {
		return max(int(rank)-1, 0)
	}
	return packed.Tile(rank)
}

// tokenize overwrites codes with those of lines, which end with a newline and have room for overhang bytes more.
func tokenize(codes, lines []byte, notation lex.Notation) []byte {
	table := tokenTables[notation]
	text := lines[:cap(lines)]
	codes = slices.Grow(codes[:0], len(lines)+overhang)[:len(lines)+overhang]
	n := 0
	for at := 0; at < len(lines); {
		if notation == lex.Tiles {
			next, taken := tokenizeVectors(lines, at, codes[n:])
			at, n = next, n+taken
			if at == len(lines) {
				break
			}
		}
		marks := delimiters((*[64]byte)(text[at:]))
		if left := len(lines) - at; left < 64 {
			marks &= 1<<left - 1
		}
		if marks == 0 { // what is left of this long token must not pass for a whole one
			codes[n], n, at = unknown, n+1, at+64
			continue
		}
		n += table.lookUp(marks, (*[overhang]byte)(text[at:]), (*[64]byte)(codes[n:]))
		at += bits.Len64(marks)
	}
	return codes[:n]
}

// lookUp is the hot loop, kept apart so that it all fits in registers.
//
//go:noinline
func (t *tokenTable) lookUp(marks uint64, text *[overhang]byte, codes *[64]byte) (n int) {
	_, _, _ = t.words[0], text[0], codes[0] // check for nil once
	for start := 0; marks != 0; marks &= marks - 1 {
		end := bits.TrailingZeros64(marks)
		word := binary.LittleEndian.Uint64(text[start&63:]) & (math.MaxUint64 >> uint(56-8*(end-start))) // 0, which matches nothing, if the token is too long
		slot := slotOf(word)
		switch {
		case t.words[slot] == word:
			codes[n&63] = t.codes[slot]
		case text[end&63] == '\n':
			codes[n&63] = byNewline | unknown
		case text[end&63] == ',' && text[start&63]-'0' <= 9: // it may be the label of a row
			codes[n&63] = byComma | unknown
		default:
			codes[n&63] = unknown
		}
		n, start = n+1, end+1
	}
	return n
}

// delimiters has a bit for each byte below '-'. With its high bit set, a byte keeps that
// bit through the subtraction unless it is below '-'. The product gathers the high bits.
func delimiters(text *[64]byte) (marks uint64) {
	const highs, gather = 0x80 * ones, 0x0002040810204081
	for i := 0; i < len(text); i += 8 {
		word := binary.LittleEndian.Uint64(text[i : i+8])
		marks |= highs &^ ((word | highs) - '-'*ones | word) * gather >> 56 << (i & 63)
	}
	return marks
}
