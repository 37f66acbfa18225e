package lex

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"

	"github.com/tilemax/tilemax/internal/packed"
)

// The bits of eight codes that hold ranks, and the other bits.
const (
	rankBits  = (special - 1) * ones
	otherBits = (byNewline | special) * ones
)

// Square is a short cut past Append. If a size line and that many clean rows come
// next, as the judges write them, Square takes them all. Else side is 0.
// The cells are valid until the next call.
func (x *Lexer) Square() (side int, cells []byte) {
	if len(x.codes) == 0 || len(x.array.calls) > 0 || x.array.unread != "" || x.context.heading != "" {
		return 0, nil
	}
	side = x.size(x.codes[0])
	n := side * side
	if side == 0 || n >= len(x.codes) {
		return 0, nil
	}
	if x.patterns[side] == nil {
		x.patterns[side] = append(bytes.Repeat(append(make([]byte, side-1), byNewline), side), make([]byte, 8)...)
		x.square = slices.Grow(x.square[:0], n+8)
	}
	if x.codes[side] < byNewline || !unmask(x.square[:n+8], x.codes[1:n+9], x.patterns[side]) {
		return 0, nil
	}
	x.codes = x.codes[1+n:]
	x.behind += 1 + side
	x.LineNumber += 1 + side
	x.context.gap = 0
	return side, x.square[:n]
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

// size returns the number of a line that has one code, if the number could be a side, and else 0.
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

// lexClean takes the codes of the next line. It appends the line, and reports so, if the codes say all there is to know.
func (x *Lexer) lexClean() bool {
	x.reserve(MaxCells + 8)
	width, even := x.unpackEven()
	codes := x.codes[:width]
	x.codes = x.codes[width:]
	if len(x.array.calls) > 0 || x.context.heading != "" || width > MaxCells {
		return false
	}
	sep := separators[codes[0]>>6]
	if x.TabsAreSpaces && sep == '\t' {
		return false
	}
	if even {
		return x.appendRow(width, sep)
	}
	if width == 1 && codes[0] > byNewline|unknown {
		x.appendSize(x.size(codes[0]))
		return true
	}
	width, spaced := x.unpackSpaced(codes)
	if spaced && width == 0 {
		x.appendBlank()
		return true
	}
	return spaced && x.appendRow(width, 0)
}

// unpackEven puts the ranks of the next line into the room, eight codes at a time. It returns
// how many codes the line has, and whether they are tiles with the same single delimiter between them.
func (x *Lexer) unpackEven() (width int, even bool) {
	codes, cells := x.codes, x.room
	pattern := uint64(codes[0]&byNewline) * ones
	var odd uint64
	for ; ; width += 8 {
		word := binary.LittleEndian.Uint64(codes[width : width+8])
		if width < MaxCells {
			binary.LittleEndian.PutUint64(cells[width:width+8], word&rankBits)
		}
		newlines := word & (word << 1) & (0x80 * ones)
		if newlines == 0 {
			odd |= word ^ pattern
			continue
		}
		// Of the code that ends the line, only the special bit is held to the pattern.
		odd |= (word ^ pattern) & ((newlines ^ (newlines - 1)) >> 2)
		return width + bits.TrailingZeros64(newlines)/8 + 1, odd&otherBits == 0
	}
}

// unpackSpaced is unpackEven for a blank line, or a row with spaces to spare.
func (x *Lexer) unpackSpaced(codes []byte) (width int, ok bool) {
	cells := x.room[:len(codes)]
	for _, code := range codes {
		if code >= byNewline {
			code -= byNewline
		}
		if code > nothing {
			return 0, false
		}
		cells[width] = code
		width += int(1 - code/nothing)
	}
	return width, true
}

// appendRow appends the ranks in the room, unless they count up, as column labels do.
func (x *Lexer) appendRow(width int, sep byte) bool {
	if x.countsUp(x.room[:width]) {
		return false
	}
	l := x.appendLine(Row)
	l.Sep, l.Width, l.Used = sep, width, width
	l.Value, l.NumberFirst = x.Notation.number(x.room[0]), true
	l.Cells = x.takeCells(width)
	x.context.sawRow(l)
	return true
}

func (x *Lexer) countsUp(ranks []byte) bool {
	// One test of the first two ranks turns most rows away: 0 1 and 1 2 are ranks 0 1 and 1 2 as tiles, and 0 2 and 2 3 as exponents.
	if len(ranks) < 2 || ranks[1] != [4]byte{1 + byte(x.Notation), 2, 3 * byte(x.Notation)}[min(ranks[0], 3)] {
		return false
	}
	first := x.Notation.number(ranks[0])
	for i, rank := range ranks {
		if x.Notation.number(rank) != first+i {
			return false
		}
	}
	return first <= 1
}

// appendSize appends a line with a size that is no tile.
func (x *Lexer) appendSize(size int) {
	if x.sizeDetails[size] == nil {
		x.sizeDetails[size] = &Detail{first: badCell{flaw: notAPower, column: 1, text: strconv.Itoa(size)}}
	}
	x.room[0] = 0
	x.appendRow(1, 0)
	l := &x.lines[len(x.lines)-1]
	l.Value, l.Detail = size, x.sizeDetails[size]
}

func (x *Lexer) appendBlank() {
	if x.context.gap < MaxGap {
		x.context.gap++
		x.appendLine(Blank)
	}
}

// appendLine fills a line in where it lies, which is quicker than copying one there.
func (x *Lexer) appendLine(kind Kind) *Line {
	x.lines = append(x.lines, Line{})
	l := &x.lines[len(x.lines)-1]
	l.Kind, l.At, l.Detail = kind, x.LineNumber, NoDetail
	return l
}
