package board

import "github.com/tilemax/tilemax/internal/packed"

// scanRows reads a valid board from JSON, and allocates only the board.
// It declines every other text without saying why.
func scanRows(data []byte) (b Board, ok bool) {
	var buffer [MaxSide * MaxSide]byte
	cells := buffer[:0]
	s := scanner{data: data}
	if !s.take('[') {
		return Board{}, false
	}
	rows, cols := 0, 0
	for more := true; more; more = s.take(',') {
		cells, ok = s.appendRow(cells)
		if rows == 0 {
			cols = len(cells)
		}
		rows++
		if !ok || len(cells) != rows*cols {
			return Board{}, false
		}
	}
	if !s.take(']') || !s.atEnd() {
		return Board{}, false
	}
	scanned, err := packed.New(rows, cols, cells)
	return Board(scanned), err == nil
}

// scanner is a place in a JSON text. Its methods pass over white space.
type scanner struct {
	data []byte
	next int
}

// appendRow reads an array of tiles, and appends their ranks, up to the capacity of cells.
func (s *scanner) appendRow(cells []byte) (_ []byte, ok bool) {
	if !s.take('[') {
		return cells, false
	}
	for more := true; more; more = s.take(',') {
		rank, ok := s.rank()
		if !ok || len(cells) == cap(cells) {
			return cells, false
		}
		cells = append(cells, rank)
	}
	return cells, s.take(']')
}

// rank reads one tile.
func (s *scanner) rank() (rank uint8, ok bool) {
	const mostDigits = 16 // of 2^53
	s.skipSpace()
	start := s.next
	var tile int64
	for ; s.next < len(s.data) && s.data[s.next]-'0' <= 9; s.next++ {
		tile = 10*tile + int64(s.data[s.next]-'0')
	}
	digits := s.next - start
	if digits == 0 || digits > mostDigits || digits > 1 && s.data[start] == '0' {
		return 0, false
	}
	rank, err := packed.Rank(tile)
	return rank, err == nil
}

// take passes over a character if it comes next.
func (s *scanner) take(want byte) bool {
	if s.atEnd() || s.data[s.next] != want {
		return false
	}
	s.next++
	return true
}

func (s *scanner) atEnd() bool {
	s.skipSpace()
	return s.next == len(s.data)
}

func (s *scanner) skipSpace() {
	const spaces uint64 = 1<<' ' | 1<<'\t' | 1<<'\n' | 1<<'\r'
	for s.next < len(s.data) && spaces>>s.data[s.next]&1 != 0 {
		s.next++
	}
}
