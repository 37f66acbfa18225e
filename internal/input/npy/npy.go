// Package npy reads boards from numpy's .npy format, each board as soon as it has come and in flat
// memory. Arrays may follow each other, as repeated calls of np.save leave them.
// The package reads only the stream that it is given.
package npy

import (
	"errors"
	"fmt"
	"io"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/sink"
)

type reader struct {
	in     *buffer
	out    *sink.Sink
	boards int // so far, in all arrays
	chunk  chunk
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
	if out.Stopped() { // another goroutine may still be using r
		return nil
	}
	if err := arrays.in.err; err != nil && !errors.Is(err, io.EOF) {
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
	before := r.boards
	for c := range r.chunks(&l) {
		r.send(c)
		if r.out.Stopped() {
			return nil
		}
	}
	if done := r.boards - before; done < l.boards {
		return fault.New(fault.BadNPY, "the .npy file is cut off after %d of %s", done, fault.Plural(l.boards, "board")).OnLine(r.boards + 1)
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

func (r *reader) send(c *chunk) {
	for i := 0; i < len(c.boards) && !r.out.Stopped(); i++ {
		r.boards++
		if c.faults != nil && c.faults[i] != nil {
			r.out.Fail(c.faults[i].OnLine(r.boards))
		} else {
			r.out.SendBoard(&c.boards[i], r.boards)
		}
	}
}
