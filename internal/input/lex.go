package input

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/tilemax/tilemax/internal/packed"
)

// separators gives a line's sep by the delimiter of its codes.
var separators = [4]byte{byComma >> 6: ',', byTab >> 6: '\t'}

// lex classifies every line of the block. Clean rows are made from their codes
// alone, and any other line goes to classify.
func (b *block) lex(tabsAreSpaces bool) {
	b.lines, b.cells = b.lines[:0], b.cells[:0]
	if b.tooLong {
		b.lines = append(b.lines, b.damaged(errLongLine))
		return
	}
	b.tokenize()
	b.lines = slices.Grow(b.lines, bytes.Count(b.text, []byte{'\n'}))
	text, textLine := b.text, 0 // text follows behind, as far as it is needed
	for codes := b.codes; len(codes) > 0; {
		b.cells = slices.Grow(b.cells, len(codes)+8)
		var width int
		if codes, width = b.lexEven(codes, tabsAreSpaces); width == 0 {
			return
		}
		if !b.lexSpaced(codes[:width]) {
			for ; textLine < len(b.lines); textLine++ {
				text = text[bytes.IndexByte(text, '\n')+1:]
			}
			b.lines = append(b.lines, b.classify(text[:bytes.IndexByte(text, '\n')], tabsAreSpaces))
		}
		codes = codes[width:]
	}
}

// lexEven takes rows whose tiles all have the same single delimiter between
// them, eight codes at a time. It returns the codes from the first other line
// on, and how many that line has.
func (b *block) lexEven(codes []byte, tabsAreSpaces bool) (rest []byte, width int) {
	lines, cells, at := b.lines[:cap(b.lines)], b.cells[:cap(b.cells)], len(b.cells)
	n := len(b.lines)
	for ; len(codes) > 0; n++ {
		delimiter := codes[0] & byNewline
		pattern := uint64(delimiter) * ones
		var odd uint64
		for width = 0; ; width += 8 {
			word := binary.LittleEndian.Uint64(codes[width : width+8])
			binary.LittleEndian.PutUint64(cells[at+width:at+width+8], word&((special-1)*ones))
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
		if odd&((byNewline|special)*ones) != 0 || tabsAreSpaces && delimiter == byTab {
			break
		}
		l := &lines[n]
		l.kind, l.sep, l.wrapped, l.oddFirst, l.move = row, separators[delimiter>>6], false, false, 0
		l.at, l.width, l.used, l.value = int32(at), int32(width), int32(width), packed.Tile(cells[at])
		if l.fault != nil {
			l.fault = nil // a store that is seldom needed, and costs a check for the collector
		}
		codes, at, width = codes[width:], at+width, 0
	}
	b.lines, b.cells = lines[:n], cells[:at]
	return codes, width
}

// lexSpaced takes a blank line, a size line, or a row with spaces to spare.
func (b *block) lexSpaced(codes []byte) bool {
	at := len(b.cells)
	l := line{kind: row, at: int32(at), width: 1, used: 1}
	if size := int(codes[0]&^byNewline) - sizeBase; size >= 3 {
		l.value, l.oddFirst = size, true
		b.lines, b.cells = append(b.lines, l), append(b.cells, 0)
		return true
	}
	cells, n := b.cells[at:at+len(codes)], 0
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
	if l.width, l.used, l.value = int32(n), int32(n), packed.Tile(cells[0]); n == 0 {
		l = line{}
	}
	b.lines, b.cells = append(b.lines, l), b.cells[:at+n]
	return true
}
