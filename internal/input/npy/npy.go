// Package npy reads boards from numpy's .npy format, in parts that can be decoded side by side.
// Arrays may follow each other, as repeated calls of np.save leave them.
package npy

import (
	"errors"
	"io"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/source"
)

// unpack is the way on for boards that are packed into one number each.
const unpack = "if each number is a 4x4 board packed into 64 bits, unpack it to 16 exponents first, as docs/recipes.md shows"

// Cutter cuts a file into parts.
type Cutter struct {
	In      *source.Content
	Options *collect.Options
	array   array
	left    int // how many boards of the array have not been cut
	done    int // how many boards of the file have
}

// array is how an array divides into boards.
type array struct {
	dtype              dtype
	boards, rows, cols int
	fortran            bool // each cell of the board has a run of its own, which holds that cell of every board
	byColumns          bool // the cells of a board are in the order of its columns
}

// Cut moves up to so many boards to a span, and describes them in p. It returns io.EOF at the end.
// Any other error ends the file too: a *fault.Fault refuses an array, and the rest are failures to read.
func (c *Cutter) Cut(s *source.Span, p *Part, boards int) error {
	for c.left == 0 {
		if _, err := c.In.Peek(1); err != nil {
			return err
		}
		if err := c.nextArray(); err != nil {
			if f, ok := errors.AsType[*fault.Fault](err); ok && c.done > 0 {
				return f.OnLine(c.done + 1)
			}
			return err
		}
	}
	a := &c.array
	size := a.rows * a.cols * a.dtype.size
	boards = min(boards, c.left, source.MaxSpan/size)
	var err error
	if a.fortran {
		err = c.pickCells(s, boards)
	} else {
		boards, err = c.In.Take(s, size, boards)
	}
	if errors.Is(err, io.EOF) {
		return fault.New(fault.BadNPY, "the .npy file is cut off after %d of %s", a.boards-c.left, fault.Plural(a.boards, "board")).OnLine(c.done + 1)
	}
	if err == nil {
		p.array, p.opts, p.before, p.boards = *a, c.Options, c.done, boards
		c.left -= boards
		c.done += boards
	}
	return err
}

// pickCells adds to a span a piece of each cell's run. The content stays at the array's start until its last boards.
func (c *Cutter) pickCells(s *source.Span, boards int) error {
	a := &c.array
	cells, size := int64(a.rows*a.cols), int64(a.dtype.size)
	if c.In.Left()/cells/size < int64(a.boards) {
		return io.EOF
	}
	for cell := range cells {
		c.In.Pick(s, (cell*int64(a.boards)+int64(a.boards-c.left))*size, boards*a.dtype.size)
	}
	if boards < c.left {
		return nil
	}
	return c.In.Skip(cells * int64(a.boards) * size)
}

// nextArray reads a header, and sees how its array divides into boards.
func (c *Cutter) nextArray() error {
	h, err := readHeader(c.In)
	if err != nil {
		return err
	}
	a, shape, opts := array{dtype: h.dtype, boards: 1}, h.shape, c.Options
	isFlat := len(shape) > 0 && len(shape) < 3 && opts.Rows > 0 && shape[len(shape)-1] == opts.Rows*opts.Cols
	switch {
	case isFlat:
		a.rows, a.cols = opts.Rows, opts.Cols
		if len(shape) == 2 {
			a.boards = shape[0]
		}
	case len(shape) == 1, len(shape) == 2 && shape[1] == 1 && h.dtype.size == 8 && opts.CheckSize(shape[0], 1) != nil:
		return oneDimension(shape[0], h.dtype)
	case len(shape) == 2 && c.done == 0 && opts.MayBeTable(shape[1]):
		return collect.TableOrBoard(shape[0], shape[1])
	case len(shape) == 2:
		a.rows, a.cols = shape[0], shape[1]
	case len(shape) == 3:
		a.boards, a.rows, a.cols = shape[0], shape[1], shape[2]
	default:
		return fault.New(fault.BadNPY, "the array has %d dimensions: reshape it to boards x rows x columns", len(shape))
	}
	if f := opts.CheckSize(a.rows, a.cols); f != nil {
		if len(shape) == 2 {
			return collect.OrFlat(f, ";", a.cols)
		}
		return f
	}
	a.fortran = h.fortran && a.boards > 1 && a.rows*a.cols > 1
	a.byColumns = h.fortran && !isFlat
	if a.fortran && !c.In.InFile() {
		return fault.New(fault.BadNPY, "an array in Fortran order is read only from a regular file that is not compressed: "+
			"name such a file, or save np.ascontiguousarray(boards)")
	}
	c.array, c.left = a, a.boards
	return nil
}

// oneDimension is the refusal of an array that has no rows.
func oneDimension(length int, t dtype) *fault.Fault {
	f := fault.New(fault.BadNPY, "the array is one flat row of %s: reshape it to boards x rows x columns", fault.Plural(length, "number"))
	if t.size == 8 && t.kind != 'f' {
		f = f.Advise("; " + unpack)
	}
	if t.size == 8 && t.kind == 'u' { // as packed boards are, whose count may be a square by chance
		return f
	}
	return collect.OrFlat(f, "; or", length)
}
