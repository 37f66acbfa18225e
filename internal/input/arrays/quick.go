package arrays

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// The functions here read the plain records that make up a large batch, several
// times as fast as the decoder. Each returns where its part
// of the text ends, or 0 for anything else, and never says why.

func (p *parser) parseQuickly(text []byte) (at int) {
	p.record = record{}
	at = take(text, 0, '{')
	if at == 0 {
		return p.quickRows(text, 0, p.declared)
	}
	for hasRows := false; at > 0; at = take(text, at, ',') {
		const rows, id, expected = `"rows":`, `"id":`, `"expected":`
		at = skipSpaces(text, at)
		switch {
		case !hasRows && bytes.HasPrefix(text[at:], []byte(rows)):
			at, hasRows = p.quickRows(text, at+len(rows), true), true
		case p.id == "" && bytes.HasPrefix(text[at:], []byte(id)):
			at = p.quickID(text, skipSpaces(text, at+len(id)))
		case !p.expect && bytes.HasPrefix(text[at:], []byte(expected)):
			p.expected, at = quickNumber(text, skipSpaces(text, at+len(expected)))
			p.expect = true
		default:
			return 0
		}
		if at == 0 {
			return 0
		}
		if end := take(text, at, '}'); end > 0 && hasRows {
			return end
		}
	}
	return 0
}

func skipSpaces(text []byte, at int) int {
	for at < len(text) && text[at] <= ' ' && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r') {
		at++
	}
	return at
}

func take(text []byte, at int, sign byte) int {
	at = skipSpaces(text, at)
	if at == len(text) || text[at] != sign {
		return 0
	}
	return at + 1
}

func quickNumber(text []byte, at int) (value, end int) {
	value, n := lex.LeadingNumber(text[at:])
	if n == 0 || n > 1 && text[at] == '0' || value > packed.MaxSum {
		return 0, 0
	}
	return value, at + n
}

func (p *parser) quickID(text []byte, start int) int {
	_, end := quickNumber(text, start)
	if at := take(text, start, '"'); at > 0 {
		length := bytes.IndexFunc(text[at:], func(r rune) bool { return r < ' ' || r == '"' || r == '\\' || r == utf8.RuneError })
		end = take(text[:at+length+1], at+max(length, 0), '"')
	}
	if end == 0 || end-start > maxID {
		return 0
	}
	p.id = string(text[start:end])
	return end
}

// quickRows reads an array of rows, or the cells of a flat board.
func (p *parser) quickRows(text []byte, at int, declared bool) int {
	rows, cols, end := p.Rows, p.Cols, 0
	if inner := take(text, at, '['); take(text, inner, '[') == 0 {
		var n int
		if n, end = p.quickRow(text, at, p.cells[:]); !p.IsFlat(n) {
			return 0
		}
	} else {
		rows = 0
		for at = inner; at > 0 && rows < packed.MaxSide; at = take(text, end, ',') {
			var n int
			n, end = p.quickRow(text, at, p.cells[rows*cols:][:packed.MaxSide])
			if end == 0 || rows > 0 && n != cols {
				return 0
			}
			rows, cols = rows+1, n
		}
		end = take(text, end, ']')
	}
	b, f := p.Pack(rows, cols, p.cells[:rows*cols], declared)
	if f != nil {
		return 0
	}
	p.board = b
	return end
}

// quickRow finds a cell's length and value in one word, since a branch on its digits would often be mispredicted.
func (p *parser) quickRow(text []byte, at int, cells []byte) (n, end int) {
	const ones = 0x0101010101010101
	notation := p.Notation()
	for at = take(text, at, '['); at > 0 && n < len(cells); at++ {
		at = skipSpaces(text, at)
		if at+8 > cap(text) {
			break
		}
		word := binary.LittleEndian.Uint64(text[at:at+8]) ^ '0'*ones
		digits := bits.TrailingZeros64((word+0x76*ones|word)&(0x80*ones)) / 8
		pairs := word << ((64 - 8*digits) & 63) * (1 + 10<<8) >> 8 & 0x00ff00ff00ff00ff
		halves := pairs * (1 + 100<<16) >> 16 & 0x0000ffff0000ffff
		rank, isCell := notation.Rank(int(halves * (1 + 10000<<32) >> 32))
		at += digits
		if !isCell || digits&7 == 0 || at >= len(text) || bits.ReverseBytes16(uint16(word)) < 10 { // JSON allows no zero before a digit
			break
		}
		cells[n] = rank
		n++
		if text[at] != ',' {
			return n, take(text, at, ']')
		}
	}
	return 0, 0
}
