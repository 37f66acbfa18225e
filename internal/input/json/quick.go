package json

import (
	"bytes"
	"math/bits"
	"unicode/utf8"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// The functions here read the plain records that make up a large batch, several
// times as fast as the decoder (see BenchmarkJSON). Each returns where its part
// of the text ends, or 0 for anything else, and never says why.

func (p *parser) parseQuickly(text []byte) (at int) {
	p.record = record{}
	at = take(text, 0, '{')
	if at == 0 {
		return p.quickRows(text, 0, p.column > 0)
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

func (p *parser) quickID(text []byte, start int) (at int) {
	at = take(text, start, '"')
	if at > 0 {
		for at < len(text) && text[at] >= ' ' && text[at] != '"' && text[at] != '\\' {
			at++
		}
		at = take(text[:min(at+1, len(text))], at, '"')
	} else {
		_, at = quickNumber(text, start)
	}
	if at == 0 || at-start > maxID || !utf8.Valid(text[start:at]) {
		return 0
	}
	p.id = string(text[start:at])
	return at
}

// quickRows reads an array of rows, or the cells of a flat board.
func (p *parser) quickRows(text []byte, at int, declared bool) int {
	if p.opts.Rows > 1 {
		if n, end := p.quickRow(text, at, p.cells[:]); p.opts.IsFlat(n) {
			return p.pack(p.opts.Rows, p.opts.Cols, declared, end)
		}
	}
	rows, cols := 0, 0
	for sign := byte('['); ; sign = ',' {
		at = skipSpaces(text, at)
		if at == len(text) || text[at] != sign || rows == packed.MaxSide {
			break
		}
		var n int
		n, at = p.quickRow(text, at+1, p.cells[rows*cols:][:packed.MaxSide])
		if n == 0 || rows > 0 && n != cols {
			return 0
		}
		rows, cols = rows+1, n
	}
	return p.pack(rows, cols, declared, take(text, at, ']'))
}

// pack makes the board of p.cells, and returns end, or 0 if the board is bad.
func (p *parser) pack(rows, cols int, declared bool, end int) int {
	var f *fault.Fault
	p.board, f = p.opts.Pack(rows, cols, p.cells[:rows*cols], declared)
	if f != nil {
		return 0
	}
	return end
}

func (p *parser) quickRow(text []byte, at int, cells []byte) (n, end int) {
	at = skipSpaces(text, at)
	if at == len(text) || text[at] != '[' {
		return 0, 0
	}
	exponents := p.opts.Exponents
	for n := range cells {
		at = skipSpaces(text, at+1)
		start, value := at, uint64(0)
		for ; at < len(text) && text[at]-'0' <= 9; at++ {
			value = 10*value + uint64(text[at]-'0')
		}
		// Up to 15 digits are under 2^53, and JSON allows no zero before them.
		if digits := at - start; uint(digits-1) >= 15 || digits > 1 && text[start] == '0' {
			break
		}
		if exponents && value <= lex.MaxExponent {
			value = 1 << value &^ 1
		} else if exponents || value&(value-1) != 0 {
			break
		}
		cells[n] = uint8(bits.Len64(value))
		at = skipSpaces(text, at)
		if at < len(text) && text[at] == ']' {
			return n + 1, at + 1
		}
		if at == len(text) || text[at] != ',' {
			break
		}
	}
	return 0, 0
}
