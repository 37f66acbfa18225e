package npy

import (
	"context"
	"iter"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/ordered"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	chunkBoards = 2048
	manyBoards  = 8 * chunkBoards // an array with fewer is not worth starting goroutines for
	maxWorkers  = 4               // more would only wait for the goroutine that takes their chunks
)

// chunk is some whole boards of one array. Chunks may be decoded side by side.
type chunk struct {
	stored  []byte // with room for a word's load at the last cell
	boards  []board.Board
	faults  map[int]*fault.Fault // by the index in boards
	decoder decoder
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

// storedBoards yields the bytes of an array's boards, as many whole boards at a time as have come.
func (r *reader) storedBoards(l *layout) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		size := l.boardSize()
		for left := l.boards; left > 0 && r.in.has(size); {
			n := min(left, r.in.atHand()/size, chunkBoards)
			stored, _ := r.in.take(n * size)
			if !yield(stored) {
				return
			}
			left -= n
		}
	}
}

// chunks yields an array's boards, decoded. A chunk is valid until the next is yielded.
func (r *reader) chunks(l *layout) iter.Seq[*chunk] {
	if r.out.Workers > 1 && l.boards >= manyBoards {
		return r.chunksSideBySide(l)
	}
	return func(yield func(*chunk) bool) {
		for stored := range r.storedBoards(l) {
			r.chunk.stored = stored
			r.chunk.decode(l)
			if !yield(&r.chunk) {
				return
			}
		}
	}
}

// chunksSideBySide leaves the caller's goroutine only the delivery, so that it can feed many solvers.
func (r *reader) chunksSideBySide(l *layout) iter.Seq[*chunk] {
	const window = 2 * maxWorkers
	copies := func(yield func(*chunk) bool) {
		ring := make([]chunk, window+1) // one chunk is being filled while the window is full
		i := 0
		for stored := range r.storedBoards(l) {
			c := &ring[i%len(ring)]
			c.stored = append(slices.Grow(c.stored[:0], len(stored)+wordRoom), stored...)
			if !yield(c) {
				return
			}
			i++
		}
	}
	decodeRun := func(_ context.Context, run *ordered.Run[*chunk, struct{}]) {
		for _, c := range run.In {
			c.decode(l)
		}
	}
	return func(yield func(*chunk) bool) {
		for c := range ordered.Map(context.Background(), min(r.out.Workers, maxWorkers), window, copies, decodeRun) {
			if !yield(c) {
				return
			}
		}
	}
}
