package packed

import (
	"encoding/binary"
	"math/bits"
	"strconv"
)

type spelling struct {
	digits uint64 // the first in the low byte
	length int
}

// spellings has, by rank, the tiles of up to eight digits. One store writes such a tile.
var spellings = func() (all [28]spelling) {
	for rank := range all {
		var word [8]byte
		length := copy(word[:], strconv.Itoa(Tile(uint8(rank))))
		all[rank] = spelling{binary.LittleEndian.Uint64(word[:]), length}
	}
	return all
}()

func (s *spelling) appendTo(text []byte) []byte {
	return binary.LittleEndian.AppendUint64(text, s.digits)[:len(text)+s.length]
}

// AppendNumber appends a number in decimal, and is quickest for a tile.
func AppendNumber(text []byte, n int) []byte {
	rank := bits.Len(uint(n))
	if rank < len(spellings) && n&(n-1) == 0 {
		return spellings[rank].appendTo(text)
	}
	return strconv.AppendInt(text, int64(n), 10)
}

// AppendRow appends a row's tiles with a separator between them.
func (b Board) AppendRow(text []byte, r int, separator byte) []byte {
	for c := range int(b.cols) {
		rank := b.At(r, c)
		if int(rank) < len(spellings) {
			text = spellings[rank].appendTo(text)
		} else {
			text = strconv.AppendInt(text, int64(Tile(rank)), 10)
		}
		text = append(text, separator)
	}
	return text[:len(text)-1]
}

// AppendRows appends every row as a line.
func (b Board) AppendRows(text []byte, separator byte) []byte {
	for r := range int(b.rows) {
		text = append(b.AppendRow(text, r, separator), '\n')
	}
	return text
}

// AppendJSON appends the rows as an array of arrays.
func (b Board) AppendJSON(text []byte) []byte {
	text = append(text, '[')
	for r := range int(b.rows) {
		text = append(b.AppendRow(append(text, '['), r, ','), "],"...)
	}
	return append(text[:len(text)-1], ']')
}

// AppendText appends the size line, such as "4" or "3x5", and the rows.
func (b Board) AppendText(text []byte, separator byte) []byte {
	text = strconv.AppendInt(text, int64(b.rows), 10)
	if b.rows != b.cols {
		text = strconv.AppendInt(append(text, 'x'), int64(b.cols), 10)
	}
	return b.AppendRows(append(text, '\n'), separator)
}
