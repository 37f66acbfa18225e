package input

import (
	"math/bits"
	"unicode/utf8"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// quickJSON reads the boards that programs write, with no allocation but for an
// id. It gives up on anything else, and never says why.
type quickJSON struct {
	text  []byte
	at    int
	cells *[maxCells]byte
	record
}

func (q *quickJSON) parse() bool {
	if !q.take('{') {
		return q.rows() && q.ended()
	}
	for hasRows := false; ; {
		var ok bool
		switch {
		case q.key(`"rows"`):
			ok, hasRows = !hasRows && q.rows(), true
		case q.key(`"id"`):
			ok = q.id == "" && q.readID()
		case q.key(`"expected"`) && !q.expect:
			q.expected, ok = q.number()
			q.expect = true
		}
		if !ok || !q.take(',') {
			return ok && hasRows && q.take('}') && q.ended()
		}
	}
}

func skipSpaces(text []byte, at int) int {
	for at < len(text) && text[at] <= ' ' && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r') {
		at++
	}
	return at
}

func (q *quickJSON) ended() bool { return skipSpaces(q.text, q.at) == len(q.text) }

func (q *quickJSON) take(c byte) bool {
	if q.at = skipSpaces(q.text, q.at); q.at == len(q.text) || q.text[q.at] != c {
		return false
	}
	q.at++
	return true
}

// key takes a key, its colon, and the spaces around them, or nothing.
func (q *quickJSON) key(quoted string) bool {
	at := skipSpaces(q.text, q.at)
	end := at + len(quoted)
	if end >= len(q.text) || q.text[end] != ':' || string(q.text[at:end]) != quoted {
		return false
	}
	q.at = skipSpaces(q.text, end+1)
	return true
}

func (q *quickJSON) number() (int, bool) {
	value, n := leadingNumber(q.text[q.at:])
	ok := n == 1 || n > 1 && q.text[q.at] != '0' && value <= packed.MaxSum
	q.at += n
	return value, ok
}

func (q *quickJSON) readID() bool {
	start := q.at
	if q.take('"') {
		for q.at < len(q.text) && q.text[q.at] >= ' ' && q.text[q.at] != '"' && q.text[q.at] != '\\' {
			q.at++
		}
		if q.at == len(q.text) || q.text[q.at] != '"' {
			return false
		}
		q.at++
	} else if _, ok := q.number(); !ok {
		return false
	}
	q.id = string(q.text[start:q.at])
	return len(q.id) <= maxID && utf8.ValidString(q.id)
}

func (q *quickJSON) rows() bool {
	if !q.take('[') {
		return false
	}
	rows, cols := 0, 0
	for more := true; more; more = q.take(',') {
		if rows == packed.MaxSide || !q.take('[') {
			return false
		}
		n := q.row(q.cells[rows*cols:][:packed.MaxSide])
		if n == 0 || rows > 0 && n != cols {
			return false
		}
		rows, cols = rows+1, n
	}
	b, err := packed.New(rows, cols, q.cells[:rows*cols])
	q.board = board.Board(b)
	return err == nil && q.take(']')
}

// row reads tiles and the bracket after them, and returns how many, or 0.
func (q *quickJSON) row(cells []byte) int {
	text, at := q.text, q.at
	for n := range cells {
		at = skipSpaces(text, at)
		start, value := at, uint64(0)
		for ; at < len(text) && text[at]-'0' <= 9; at++ {
			value = 10*value + uint64(text[at]-'0')
		}
		// Up to 15 digits are under 2^53, and JSON allows no zero before them.
		if digits := at - start; uint(digits-1) >= 15 || value&(value-1) != 0 || digits > 1 && text[start] == '0' {
			return 0
		}
		cells[n] = uint8(bits.Len64(value))
		if at = skipSpaces(text, at); at < len(text) && text[at] == ']' {
			q.at = at + 1
			return n + 1
		}
		if at == len(text) || text[at] != ',' {
			return 0
		}
		at++
	}
	return 0
}
