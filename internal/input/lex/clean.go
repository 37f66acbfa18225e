package lex

import (
	"encoding/binary"
	"math/bits"
	"strconv"

	"github.com/tilemax/tilemax/internal/packed"
)

// The bits of eight codes that hold ranks, and the other bits.
const (
	rankBits  = (special - 1) * ones
	otherBits = (byNewline | special) * ones
)

// size returns the number of a line that has one code, if the number could be a side, and else 0.
func (x *Lexer) size(code byte) int {
	value := int(code) - byNewline
	switch {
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

// countingStarts are the ranks of "0 1" and "1 2" in each notation, as two bytes.
var countingStarts = [2][2]uint16{Tiles: {0x0100, 0x0201}, Exponents: {0x0200, 0x0302}}

// countsUp reports whether a row's numbers count from 0 or from 1.
func (x *Lexer) countsUp(ranks []byte) bool {
	if len(ranks) < 2 {
		return false
	}
	start, counting := binary.LittleEndian.Uint16(ranks), &countingStarts[x.Notation&1]
	if start != counting[0] && start != counting[1] {
		return false
	}
	first := x.Notation.number(ranks[0])
	for i, rank := range ranks {
		if x.Notation.number(rank) != first+i {
			return false
		}
	}
	return true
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
