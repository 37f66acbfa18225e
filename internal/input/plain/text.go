// Package plain is the quick way through lines of digits and separators, which make up nearly
// every large input. It takes a whole board if the board comes next and is plain, and else takes nothing.
package plain

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// Text is whole lines and their codes. The ranks that its methods return are valid until the next call.
type Text struct {
	text, codes []byte // of the lines that have not been taken
	all         []byte // the codes of all the lines
	behind      int    // lines whose codes have been taken, but not yet their text
	notation    lex.Notation
	patterns    [packed.MaxSide + 1][]byte // by the number of columns: the codes of empty rows with one delimiter after each cell
	ranks       [packed.MaxSide*packed.MaxSide + 8]byte
}

// Load begins on lines that each end with LF.
func (t *Text) Load(lines []byte, notation lex.Notation) {
	t.text, t.behind, t.notation = slices.Grow(lines, overhang), 0, notation
	t.all = tokenize(t.all, t.text, notation)
	t.codes = t.all
}

// Done reports whether every line has been taken.
func (t *Text) Done() bool { return len(t.codes) == 0 }

// Rest returns the lines that have not been taken. It looks for their start from the nearer end.
func (t *Text) Rest() []byte {
	if t.behind > len(t.codes) {
		start := len(t.text)
		for _, code := range t.codes {
			if code >= byNewline {
				start = bytes.LastIndexByte(t.text[:start-1], '\n') + 1
			}
		}
		t.text, t.behind = t.text[start:], 0
	}
	for ; t.behind > 0; t.behind-- {
		t.text = t.text[bytes.IndexByte(t.text, '\n')+1:]
	}
	return t.text
}

// Line takes the next line as text, without its end.
func (t *Text) Line() (line []byte) {
	line, t.text, _ = bytes.Cut(t.Rest(), []byte{'\n'})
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

// Sized takes a size line, such as "4" or "3x5", and its rows, if the size passes a check.
func (t *Text) Sized(check func(rows, cols int) *fault.Fault) (rows, cols int, ranks []byte) {
	code, sizeCodes := t.codes[0], 1
	if code < special && t.codes[1] == blankLine { // a space ends the line
		code, sizeCodes = code|byNewline, 2
	}
	switch code ^= byNewline; {
	case code < special:
		rows, cols = numberOf(code, t.notation), numberOf(code, t.notation)
	case code > unknown && code < byComma:
		rows, cols = int(code-sizeBase), int(code-sizeBase)
	case code == unknown && t.Rest()[0]-'1' < 9:
		rows, cols, _ = packed.ParseSize(string(t.text[:bytes.IndexByte(t.text, '\n')]))
	}
	if cols < 2 || check(rows, cols) != nil {
		return 0, 0, nil
	}
	ranks, n := t.unpack(t.codes[sizeCodes:], rows, cols)
	if ranks != nil {
		t.pass(sizeCodes+n, 1+rows)
	}
	return rows, cols, ranks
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

// unpack returns the ranks of plain rows, and how many codes the rows have.
func (t *Text) unpack(codes []byte, rows, cols int) (ranks []byte, n int) {
	cells := rows * cols
	if cells > len(codes) || codes[0] >= byNewline {
		return nil, 0
	}
	delimiter, pattern := codes[0]&byNewline, &t.patterns[min(cols, packed.MaxSide)]
	if len(*pattern) != cells+8 || (*pattern)[0] != delimiter {
		row := append(bytes.Repeat([]byte{delimiter}, cols-1), byNewline)
		*pattern = append(bytes.Repeat(row, rows), make([]byte, 8)...)
	}
	ranks = t.ranks[:cells+8]
	if unmask(ranks, codes[:cells+8], *pattern) {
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
