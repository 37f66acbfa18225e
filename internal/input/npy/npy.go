// Package npy reads boards from numpy's .npy format, a board at a time and in flat
// memory. Arrays may follow each other, as repeated calls of np.save leave them.
// The package reads only the stream that it is given.
package npy

import (
	"errors"
	"fmt"
	"io"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/packed"
)

type reader struct {
	in      *buffer
	out     *sink.Sink
	boards  int // so far, in all arrays
	decoder decoder
	ranks   [packed.MaxSide * packed.MaxSide]byte
}

// Read delivers the boards of r. A bad cell spoils only its board, but nothing is
// read after an array that is refused. The error is a failure of r itself.
func Read(r io.Reader, out *sink.Sink) error {
	out.NumberBoards()
	arrays := &reader{in: newBuffer(r), out: out}
	var refusal *fault.Fault
	for refusal == nil && !out.Stopped() && arrays.in.has(1) {
		refusal = arrays.readArray()
	}
	if err := arrays.in.err; err != nil && !errors.Is(err, io.EOF) && !out.Stopped() {
		return err
	}
	if refusal != nil {
		out.Fail(refusal)
	}
	return nil
}

// readArray returns a fault that ends the input, or nil.
func (r *reader) readArray() *fault.Fault {
	h, f := r.readHeader()
	if f != nil {
		return r.inNextArray(f)
	}
	l, f := layoutOf(h, &r.out.Options)
	if f != nil {
		return r.inNextArray(f)
	}
	if l.flatSide > 2 { // four columns are far likelier a 4-wide board than flat 2x2 boards
		flag := flatFlag(l.flatSide)
		r.out.Notify(sink.OneBoard, r.boards+1, flag, fmt.Sprintf("the array was read as one %dx%d board; `%s` reads each row as a board", l.rows, l.cols, flag))
	}
	if h.dtype != r.decoder.dtype {
		r.decoder = decoder{dtype: h.dtype, notation: lex.NotationOf(r.out.Exponents)}
	}
	for done := 0; done < l.boards && !r.out.Stopped(); done++ {
		r.boards++
		stored, whole := r.in.take(l.rows * l.cols * h.dtype.size)
		if !whole {
			return fault.New(fault.BadNPY, "the .npy file is cut off after %d of %s", done, fault.Plural(l.boards, "board")).OnLine(r.boards)
		}
		r.sendBoard(&l, stored)
	}
	return nil
}

// inNextArray places the fault of a whole array at the array's first board, unless that is the file's first.
func (r *reader) inNextArray(f *fault.Fault) *fault.Fault {
	if r.boards == 0 {
		return f
	}
	return f.OnLine(r.boards + 1)
}

func (r *reader) sendBoard(l *layout, stored []byte) {
	if l.byColumns {
		stored = transpose(stored, l.rows, l.cols)
	}
	ranks := r.ranks[:l.rows*l.cols]
	bad, f := r.decoder.decode(ranks, stored)
	if f != nil {
		r.out.Fail(f.At(bad/l.cols+1, bad%l.cols+1).OnLine(r.boards))
		return
	}
	b, err := packed.New(l.rows, l.cols, ranks)
	if err != nil {
		r.out.Fail(fault.OfBoard(l.rows, l.cols).OnLine(r.boards))
		return
	}
	r.out.Send(&sink.Item{Board: board.Board(b), Line: r.boards})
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
