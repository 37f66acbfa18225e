// Package lex says what each line of text is: a row of tiles, a title, an
// expected answer, and so on. How lines add up to boards is its caller's business.
//
// Lines of clean tiles are made from the codes of tokens.go alone, and any other
// line goes to classify.go and array.go. The package reads nothing but the text it is given.
package lex

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/tilemax/tilemax/internal/packed"
)

// Lexer classifies lines. It is ready once Emit is set.
type Lexer struct {
	Notation      Notation
	TabsAreSpaces bool
	Emit          func(*Line) // takes each line, and may change it but not keep it

	codes  []byte // of the lines to come
	text   []byte // follows the codes only as far as it is needed
	behind int    // by so many lines

	line     Line
	cells    []byte
	fields   []string
	array    array
	patterns [packed.MaxSide + 1][]byte // the delimiters of a clean board, by its side
}

// Start sets the lexer to the first of b's lines.
func (x *Lexer) Start(b *Block) {
	x.codes, x.text, x.behind = b.codes, b.text, -1
	x.cells = slices.Grow(x.cells[:0], len(b.codes)+8)
}

// More reports whether the block has another line.
func (x *Lexer) More() bool { return len(x.codes) > 0 }

// Next emits the next line, or the rows of arrays that end in it.
func (x *Lexer) Next() {
	x.behind++
	width, ok := x.lexEven()
	ok = (ok || x.lexSpaced(x.codes[:width])) && len(x.array.calls) == 0
	x.codes = x.codes[width:]
	if ok {
		x.Emit(&x.line)
	} else {
		x.lexText(x.Raw())
	}
}

// Refuse emits a fault in the place of a line that is in no block.
func (x *Lexer) Refuse(fault error) {
	x.text, x.behind = []byte{'\n'}, 0
	x.End()
	x.emit(Damaged(fault))
}

// Raw returns the text of the line that was emitted last.
func (x *Lexer) Raw() []byte {
	for ; x.behind > 0; x.behind-- {
		x.text = x.text[bytes.IndexByte(x.text, '\n')+1:]
	}
	return x.text[:bytes.IndexByte(x.text, '\n')]
}

// The bits of eight codes that hold ranks, and the others.
const (
	rankBits  = (special - 1) * ones
	otherBits = (byNewline | special) * ones
)

// Square is a short cut past Next. If a size line and that many clean rows come
// next, as the judges write them, it takes them all. Else side is 0.
func (x *Lexer) Square() (side int, cells []byte) {
	side = x.size(x.codes[0])
	n := side * side
	if side == 0 || n >= len(x.codes) || len(x.array.calls) > 0 {
		return 0, nil
	}
	if x.patterns[side] == nil {
		x.patterns[side] = append(bytes.Repeat(append(make([]byte, side-1), byNewline), side), make([]byte, 8)...)
	}
	if x.codes[side] < byNewline || !unmask(x.cells[:n+8], x.codes[1:n+9], x.patterns[side]) {
		return 0, nil
	}
	x.codes, x.behind = x.codes[1+n:], x.behind+1+side
	return side, x.cells[:n]
}

// unmask takes the delimiters of a pattern off codes, and reports whether that leaves
// only ranks. All three slices have eight bytes to spare.
func unmask(cells, codes, pattern []byte) bool {
	codes, pattern = codes[:len(cells):len(cells)], pattern[:len(cells):len(cells)]
	var all, word uint64
	last := len(cells) - 8
	for i := 0; i < last; i += 8 {
		all |= word
		word = binary.LittleEndian.Uint64(codes[i:i+8]) ^ binary.LittleEndian.Uint64(pattern[i:i+8])
		binary.LittleEndian.PutUint64(cells[i:i+8], word)
	}
	return (all|word<<(-last&7*8))&otherBits == 0
}

// size returns the number of a line that has one code, if it could be a side, and else 0.
func (x *Lexer) size(code byte) int {
	switch value := int(code) - byNewline; {
	case value > unknown:
		return value - sizeBase
	case value > 0 && value < special && x.Notation.number(byte(value)) <= packed.MaxSide:
		return x.Notation.number(byte(value))
	}
	return 0
}

// separators gives a line's Sep by the delimiter of its codes.
var separators = [4]byte{byComma >> 6: ',', byTab >> 6: '\t'}

// lexEven takes a row whose tiles all have the same single delimiter between
// them, eight codes at a time. For any line, it returns how many codes it has.
func (x *Lexer) lexEven() (width int, ok bool) {
	codes, cells := x.codes, x.cells
	delimiter := codes[0] & byNewline
	pattern := uint64(delimiter) * ones
	var odd uint64
	for ; ; width += 8 {
		word := binary.LittleEndian.Uint64(codes[width : width+8])
		binary.LittleEndian.PutUint64(cells[width:width+8], word&rankBits)
		newlines := word & (word << 1) & (0x80 * ones)
		if newlines == 0 {
			odd |= word ^ pattern
			continue
		}
		// Of the code that ends the line, only the special bit is held to the pattern.
		odd |= (word ^ pattern) & ((newlines ^ (newlines - 1)) >> 2)
		width += bits.TrailingZeros64(newlines)/8 + 1
		break
	}
	if odd&otherBits != 0 || x.TabsAreSpaces && delimiter == byTab {
		return width, false
	}
	x.setRow(width)
	x.line.Sep = separators[delimiter>>6]
	return width, true
}

// lexSpaced takes a blank line, a size line, or a row with spaces to spare.
func (x *Lexer) lexSpaced(codes []byte) bool {
	cells, n := x.cells[:len(codes)], 0
	if len(codes) == 1 && codes[0] > byNewline|unknown {
		x.setRow(1)
		cells[0], x.line.Value, x.line.OddFirst = 0, x.size(codes[0]), true
		return true
	}
	for _, code := range codes {
		if code >= byNewline {
			code -= byNewline
		}
		if code > nothing {
			return false
		}
		cells[n] = code
		n += int(1 - code/nothing)
	}
	x.setRow(n)
	if n == 0 {
		x.line = Line{}
	}
	return true
}

func (x *Lexer) setRow(width int) {
	l := &x.line
	*l = Line{}
	l.Kind, l.Width, l.Used, l.Cells, l.Value = Row, width, width, x.cells[:width], x.Notation.number(x.cells[:1][0])
}
