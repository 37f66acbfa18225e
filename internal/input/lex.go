package input

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"sync"

	"github.com/tilemax/tilemax/internal/packed"
)

// The lexer reads clean rows with no branch on the length of a number. It marks
// the delimiters in 64 bytes at once, and looks each token up, with the
// delimiter after it, as one word:
//
//	text    1 6 _ 0 _ _ 1 2 8 \n
//	marks   . . ^ . ^ ^ . . . ^
//	words   "16_" "0_" "_" "128\n"
//
// A line with any word that is not in the table goes to classify.

const (
	overhang  = 72 // how far the lexer may load past the text
	tokenBits = 9
	tokenHash = 0xa236d0c982f404e1 // gives every token a slot of its own
)

// What ends a token.
const (
	bySpace = 1 << iota
	byComma
	byTab
	byNewline
)

type token struct {
	word     uint64 // the text, in the high bytes
	exponent uint8
	cells    uint8 // 1, or 0 for a delimiter by itself
	ends     uint8
}

type tokenTable [1 << tokenBits]token

func (t *tokenTable) slot(word uint64) *token { return &t[word*tokenHash>>(64-tokenBits)] }

// tokens lists the tiles of up to seven digits with each delimiter.
func tokens() []token {
	list := make([]token, 0, 106)
	add := func(text string, exponent, cells, ends uint8) {
		var word [8]byte
		copy(word[8-len(text):], text)
		list = append(list, token{binary.LittleEndian.Uint64(word[:]), exponent, cells, ends})
	}
	add(" ", 0, 0, bySpace)
	add("\n", 0, 0, bySpace|byNewline)
	for i, delimiter := range []string{" ", ",", "\t", "\n"} {
		add("."+delimiter, 0, 1, 1<<i)
		for exponent := range uint8(25) {
			add(strconv.Itoa(packed.Tile(exponent))+delimiter, exponent, 1, 1<<i)
		}
	}
	return list
}

var theTokens = sync.OnceValue(func() *tokenTable {
	table := new(tokenTable)
	table.slot(0).word = 1 // a zero byte must not match an unused slot
	for _, t := range tokens() {
		*table.slot(t.word) = t
	}
	return table
})

// delimiters has a bit for each byte below '-'.
func delimiters(text *[64]byte) (marks uint64) {
	const ones, highs, gather = 0x0101010101010101, 0x8080808080808080, 0x0002040810204081
	for i := 0; i < 64; i += 8 {
		word := binary.LittleEndian.Uint64(text[i:])
		below := ^((word | highs) - '-'*ones | word) & highs
		marks = marks>>8 | below*gather&(0xff<<56)
	}
	return marks
}

// lex classifies every line of the block.
func (b *block) lex(tabsAreSpaces bool) {
	b.lines, b.cells = b.lines[:0], b.cells[:0]
	if b.tooLong {
		b.lines = append(b.lines, b.damaged(errLongLine))
	}
	for from := 0; from < len(b.text); {
		if from = b.lexClean(from, tabsAreSpaces); from < len(b.text) {
			end := from + bytes.IndexByte(b.text[from:], '\n')
			b.lines = append(b.lines, b.classify(b.text[from:end], tabsAreSpaces))
			from = end + 1
		}
	}
}

// lexClean takes clean lines, and returns where the first other one starts.
func (b *block) lexClean(from int, tabsAreSpaces bool) int {
	table := theTokens()
	text := b.text[:len(b.text)+overhang]
	clear(text[len(b.text):]) // the first zero is an unknown token, and ends the loop
	cells := slices.Grow(b.cells, (len(b.text)-from)/2+1)
	first, n := len(cells), len(cells)
	cells = cells[:cap(cells)]
	start, ends := from, uint8(0)
	for base := from; ; base += 64 {
		for marks := delimiters((*[64]byte)(text[base:])); marks != 0; marks &= marks - 1 {
			end := base + bits.TrailingZeros64(marks)
			// A longer token keeps no delimiter in its word, so it matches nothing.
			word := binary.LittleEndian.Uint64(text[start:start+8]) << (uint(7-(end-start)) * 8 & 63)
			t := table.slot(word)
			if t.word != word {
				b.cells = cells[:first]
				return from
			}
			cells[n] = t.exponent
			n, start, ends = n+int(t.cells), end+1, ends|t.ends
			if ends < byNewline {
				continue
			}
			if !b.addClean(ends, first, n-first, cells[first], tabsAreSpaces) {
				b.cells = cells[:first]
				return from
			}
			from, first, ends = start, n, 0
		}
	}
}

// addClean adds a line of tiles, unless it mixes delimiters.
func (b *block) addClean(ends uint8, at, n int, exponent uint8, tabsAreSpaces bool) bool {
	var sep byte
	switch ends &^= byNewline; {
	case ends <= bySpace:
	case ends == byComma:
		sep = ','
	case ends == byTab && !tabsAreSpaces:
		sep = '\t'
	default:
		return false
	}
	b.lines = append(b.lines, line{})
	if l := &b.lines[len(b.lines)-1]; n > 0 {
		l.kind, l.sep, l.value = row, sep, packed.Tile(exponent)
		l.at, l.width, l.used = int32(at), int32(n), int32(n)
	}
	return true
}
