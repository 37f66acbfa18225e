package npy

import (
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

const chunkBoards = 2048 // at most

// chunk is some whole boards of one array. Chunks may be decoded side by side.
type chunk struct {
	stored  []byte // with room for a word's load at the last cell
	boards  []board.Board
	faults  map[int]*fault.Fault // by the index in boards
	decoder decoder
	left    int // how many boards of the array follow the chunk, or 0 if the array is cut off
}

// fill waits for one of the boards that are left, and takes as many whole boards as have come.
func (c *chunk) fill(in *buffer, l *layout, left int) {
	size := l.boardSize()
	room := min(left, chunkBoards, bufferSize/size) * size
	c.stored = slices.Grow(c.stored[:0], room+wordRoom)
	c.stored = in.takeInto(c.stored[:room], size)
	c.left = left - len(c.stored)/size
	if len(c.stored) == 0 {
		c.left = 0
	}
}

// decode makes boards of the stored cells.
func (c *chunk) decode(l *layout) {
	if c.decoder.cellFormat != l.cellFormat {
		c.decoder = decoder{cellFormat: l.cellFormat}
	}
	var room [packed.MaxSide * packed.MaxSide]byte
	ranks, size := room[:l.rows*l.cols], l.boardSize()
	c.boards = slices.Grow(c.boards[:0], len(c.stored)/size)[:len(c.stored)/size]
	c.faults = nil
	for i := range c.boards {
		stored := c.stored[i*size:]
		if l.byColumns {
			stored = transpose(stored, l.rows, l.cols)
		}
		if bad, f := c.decoder.decode(ranks, stored); f != nil {
			c.fail(i, f.At(bad/l.cols+1, bad%l.cols+1))
			continue
		}
		b, err := packed.New(l.rows, l.cols, ranks)
		if err != nil {
			c.fail(i, fault.OfBoard(l.rows, l.cols))
		}
		c.boards[i] = board.Board(b)
	}
}

func (c *chunk) fail(index int, f *fault.Fault) {
	if c.faults == nil {
		c.faults = map[int]*fault.Fault{}
	}
	c.faults[index] = f
}

// transpose returns a board's cells row by row, given them column by column.
func transpose(stored []byte, rows, cols int) []byte {
	size := len(stored) / (rows * cols)
	byRows := make([]byte, 0, len(stored)+wordRoom)
	for row := range rows {
		for col := range cols {
			byRows = append(byRows, stored[(col*rows+row)*size:][:size]...)
		}
	}
	return byRows
}
