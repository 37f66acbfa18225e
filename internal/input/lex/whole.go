package lex

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/tilemax/tilemax/internal/packed"
)

// The functions here are short cuts past Append. Each takes a whole board if the board comes next
// and is clean, and else takes nothing. The cells that they return are valid until the next call.

// Square takes a size line and that many rows, as the judges write them. Else side is 0.
func (x *Lexer) Square() (side int, cells []byte) {
	if !x.betweenLines() {
		return 0, nil
	}
	side, sizeCodes := x.nextSize()
	if side == 0 {
		return 0, nil
	}
	cells, codes := x.unpackRows(x.codes[sizeCodes:], side, side)
	if codes == 0 {
		return 0, nil
	}
	x.pass(sizeCodes+codes, 1+side)
	return side, cells
}

// nextSize returns the number in the next line, if that is a size line, and how many codes the line has.
func (x *Lexer) nextSize() (side, codes int) {
	if len(x.codes) < 2 {
		return 0, 0
	}
	if x.codes[0] < special && x.codes[1] == blankLine { // a space ends the line
		return x.size(x.codes[0] | byNewline), 2
	}
	return x.size(x.codes[0]), 1
}

// Rows takes rows of two or more cells, and the blank line after them if that is asked for. Else cells is nil.
func (x *Lexer) Rows(rows, cols int, blankAfter bool) (cells []byte) {
	if !x.betweenLines() {
		return nil
	}
	cells, codes := x.unpackRows(x.codes, rows, cols)
	switch {
	case codes == 0 || x.countsUp(cells[:cols]):
		return nil
	case !blankAfter:
		x.pass(codes, rows)
	case codes < len(x.codes) && x.codes[codes] == blankLine:
		x.pass(codes+1, rows+1)
	default:
		return nil
	}
	return cells
}

// Blank takes a line with nothing on it, and reports whether such a line came next.
func (x *Lexer) Blank() bool {
	blank := x.betweenLines() && x.codes[0] == blankLine
	if blank {
		x.pass(1, 1)
	}
	return blank
}

const blankLine = byNewline | nothing

// betweenLines reports whether a line comes next, and means what it would mean alone.
func (x *Lexer) betweenLines() bool {
	return len(x.codes) > 0 && len(x.array.calls) == 0 && x.array.unread == "" && x.context.heading == ""
}

func (x *Lexer) pass(codes, lines int) {
	x.codes = x.codes[codes:]
	x.behind += lines
	x.LineNumber += lines
	x.context.gap = 0
}

// layout is how the codes of clean rows lie.
type layout struct {
	rows, cols int
	delimiter  byte
	trailing   bool // a space ends each row, and adds a code to it
}

// pattern is the codes of a board with no tiles, and eight bytes to spare.
type pattern struct {
	layout
	codes []byte
}

func (l layout) pattern() pattern {
	row := bytes.Repeat([]byte{l.delimiter}, l.cols)
	if l.trailing {
		row = append(row, blankLine)
	} else {
		row[l.cols-1] = byNewline
	}
	return pattern{l, append(bytes.Repeat(row, l.rows), make([]byte, 8)...)}
}

// unpackRows returns the cells of clean rows, and how many codes the rows have, or 0.
func (x *Lexer) unpackRows(codes []byte, rows, cols int) (cells []byte, n int) {
	if rows*cols > len(codes) {
		return nil, 0
	}
	l := layout{rows: rows, cols: cols, delimiter: codes[0] & byNewline, trailing: codes[cols-1] < byNewline}
	if l.delimiter == byNewline && cols > 1 || l.trailing && (l.delimiter != bySpace || rows*(cols+1) > len(codes) || codes[cols] != blankLine) {
		return nil, 0
	}
	p := &x.patterns[min(cols, packed.MaxSide)]
	if p.layout != l {
		*p = l.pattern()
		x.whole = slices.Grow(x.whole[:0], len(p.codes))
	}
	n = len(p.codes) - 8
	cells = x.whole[:n+8]
	if !unmask(cells, codes[:n+8], p.codes) {
		return nil, 0
	}
	for row := 0; l.trailing && row < rows; row++ {
		start := row * (cols + 1)
		if cells[start+cols] != 0 {
			return nil, 0
		}
		copy(cells[row*cols:], cells[start:start+cols])
	}
	return cells[:rows*cols], n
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
