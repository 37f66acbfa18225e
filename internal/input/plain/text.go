// Package plain is the quick way through lines of digits and separators, which make up nearly
// every large input. It takes a whole board if the board comes next and is plain, and else takes nothing.
package plain

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	blankLine = byNewline | nothing
	otherBits = (byNewline | special) * ones // the bits of eight codes that hold no rank
)

// Text is whole lines and their codes. The ranks that its methods return are valid until the next call.
type Text struct {
	text, codes []byte // of the lines that have not been taken
	all         []byte // the codes of all the lines
	behind      int    // lines whose codes have been taken, but not yet their text
	notation    lex.Notation
	patterns    [packed.MaxSide + 1]pattern // by the number of columns
	ranks       []byte
}

// Load begins on lines that each end with LF.
func (t *Text) Load(lines []byte, notation lex.Notation) {
	t.text, t.behind, t.notation = slices.Grow(lines, overhang), 0, notation
	t.all = tokenize(t.all, t.text, notation)
	t.codes = t.all
}

// Done reports whether every line has been taken.
func (t *Text) Done() bool { return len(t.codes) == 0 }

// rest returns the lines that have not been taken. It looks for their start from the nearer end.
func (t *Text) rest() []byte {
	if t.behind > len(t.codes) {
		lines := 0
		for _, code := range t.codes {
			lines += int(code / byNewline)
		}
		t.text, t.behind = t.text[StartOfLast(t.text, lines):], 0
	}
	for ; t.behind > 0; t.behind-- {
		t.text = t.text[bytes.IndexByte(t.text, '\n')+1:]
	}
	return t.text
}

// StartOfLast returns where the last n of some whole lines start.
func StartOfLast(lines []byte, n int) int {
	start := len(lines)
	for range n {
		start = bytes.LastIndexByte(lines[:start-1], '\n') + 1
	}
	return start
}

// Line takes the next line as text, without its end.
func (t *Text) Line() (line []byte) {
	line, t.text, _ = bytes.Cut(t.rest(), []byte{'\n'})
	t.codes = t.codes[t.width():]
	return line
}

// width counts the codes of the next line.
func (t *Text) width() int {
	return 1 + slices.IndexFunc(t.codes, func(code byte) bool { return code >= byNewline })
}

func (t *Text) pass(codes, lines int) {
	t.codes = t.codes[codes:]
	t.behind += lines
}

// Blank takes a line with nothing on it, and reports whether such a line came next.
func (t *Text) Blank() bool {
	blank := len(t.codes) > 0 && t.codes[0] == blankLine
	if blank {
		t.pass(1, 1)
	}
	return blank
}

// Sized takes a size line and that many rows, as the judges write them.
func (t *Text) Sized() (side int, ranks []byte) {
	if len(t.codes) < 2 {
		return 0, nil
	}
	code, sizeCodes := t.codes[0], 1
	if code < special && t.codes[1] == blankLine { // a space ends the line
		code, sizeCodes = code|byNewline, 2
	}
	switch code ^= byNewline; {
	case code < special:
		side = numberOf(code, t.notation)
	case code > unknown && code < byComma:
		side = int(code - sizeBase)
	}
	if side < 2 || side > packed.MaxSide {
		return 0, nil
	}
	ranks, n := t.unpack(t.codes[sizeCodes:], side, side)
	if ranks != nil {
		t.pass(sizeCodes+n, 1+side)
	}
	return side, ranks
}

// Square takes a grid with as many rows as columns, and the blank line after it.
func (t *Text) Square() (side int, ranks []byte) {
	for _, code := range t.codes[:t.width()] {
		if code&special == 0 {
			side++
		}
	}
	if side < 2 || side > packed.MaxSide {
		return 0, nil
	}
	ranks, n := t.unpack(t.codes, side, side)
	if ranks == nil || n == len(t.codes) || t.codes[n] != blankLine {
		return 0, nil
	}
	t.pass(n+1, side+1)
	return side, ranks
}

// Rows takes rows of two or more cells. If they are labelled, there is one row, and a number and a comma come before it.
func (t *Text) Rows(rows, cols int, labelled bool) []byte {
	label := 0
	if labelled {
		label = 1
		if len(t.codes) < 2 || t.codes[0] == byComma|nothing || t.codes[0]&byNewline != byComma || t.codes[1]&byNewline != byComma {
			return nil
		}
	}
	ranks, n := t.unpack(t.codes[label:], rows, cols)
	if ranks != nil {
		t.pass(label+n, rows)
	}
	return ranks
}

// pattern is the codes of rows with no tiles and one delimiter after each cell, with eight bytes to spare.
type pattern struct {
	rows, cols int
	codes      []byte
}

// unpack returns the ranks of plain rows, and how many codes the rows have.
func (t *Text) unpack(codes []byte, rows, cols int) (ranks []byte, n int) {
	cells := rows * cols
	if cells > len(codes) || codes[0] >= byNewline {
		return nil, 0
	}
	delimiter := codes[0] & byNewline
	p := &t.patterns[min(cols, packed.MaxSide)]
	if p.rows != rows || p.cols != cols || p.codes[0] != delimiter {
		row := append(bytes.Repeat([]byte{delimiter}, cols-1), byNewline)
		*p = pattern{rows, cols, append(bytes.Repeat(row, rows), make([]byte, 8)...)}
		t.ranks = slices.Grow(t.ranks[:0], len(p.codes))
	}
	ranks = t.ranks[:cells+8]
	if unmask(ranks, codes[:cells+8], p.codes) {
		return ranks[:cells], cells
	}
	return unpackSpaced(ranks[:cells+1], codes, cols)
}

// unmask takes the delimiters of a pattern off codes, and reports whether that leaves
// only ranks. All three slices have eight bytes to spare.
func unmask(ranks, codes, pattern []byte) bool {
	codes, pattern = codes[:len(ranks):len(ranks)], pattern[:len(ranks):len(ranks)]
	var all, word uint64
	last := len(ranks) - 8
	for i := 0; i < last; i += 8 {
		all |= word
		word = binary.LittleEndian.Uint64(codes[i:i+8]) ^ binary.LittleEndian.Uint64(pattern[i:i+8])
		binary.LittleEndian.PutUint64(ranks[i:i+8], word)
	}
	return (all|word<<(-last&7*8))&otherBits == 0
}

// unpackSpaced is unpack for rows with spaces to spare. ranks has one byte to spare.
func unpackSpaced(ranks, codes []byte, cols int) ([]byte, int) {
	cells, rowEnd := 0, cols
	for i, code := range codes {
		endsLine := code >= byNewline
		if endsLine {
			code -= byNewline
		}
		if code > nothing || cells > rowEnd {
			break
		}
		ranks[cells] = code
		cells += int(1 - code/nothing)
		switch {
		case !endsLine:
		case cells != rowEnd:
			return nil, 0
		case cells == len(ranks)-1:
			return ranks[:cells], i + 1
		default:
			rowEnd += cols
		}
	}
	return nil, 0
}
