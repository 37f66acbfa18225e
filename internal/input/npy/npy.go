// Package npy reads boards from numpy's .npy format, in parts that can be decoded side by side.
// Arrays may follow each other, as repeated calls of np.save leave them.
package npy

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/source"
)

// array is how an array divides into boards.
type array struct {
	dtype
	boards, rows, cols int
	fortran            bool  // each cell of the board has a run of its own, which holds that cell of every board
	shape              []int // as the header gives it
	byColumns          bool  // the cells of a board are in the order of its columns
}

// Cutter cuts a file into parts.
type Cutter struct {
	In      *source.Content
	Options *collect.Options
	array
	left, done int // how many boards of the array have not been cut, and how many of the file have
}

// Cut moves up to so many boards to a span. It returns io.EOF at the end. Any other
// error ends the file too: a *fault.Fault refuses an array, and the rest are failures to read.
func (c *Cutter) Cut(s *source.Span, boards int) (p Part, err error) {
	for c.left == 0 && err == nil {
		err = c.nextArray()
	}
	if f, ok := errors.AsType[*fault.Fault](err); ok && c.done > 0 {
		return p, f.OnLine(c.done + 1)
	} else if err != nil {
		return p, err
	}
	size := c.rows * c.cols * c.size
	boards = min(boards, c.left, source.MaxSpan/size)
	if c.fortran {
		err = c.pickCells(s, boards)
	} else {
		boards, err = c.In.Take(s, size, boards)
	}
	if errors.Is(err, io.EOF) {
		return p, fault.New(fault.BadNPY, "the .npy file is cut off after %d of %s", c.boards-c.left, fault.Plural(c.boards, "board")).OnLine(c.done + 1)
	}
	p = Part{c.array, c.done}
	p.boards = boards
	c.left -= boards
	c.done += boards
	return p, err
}

// pickCells adds to a span a piece of each cell's run. The content stays at the array's start until its last boards.
func (c *Cutter) pickCells(s *source.Span, boards int) error {
	cells, size, all := int64(c.rows*c.cols), int64(c.size), int64(c.boards)
	if (c.In.File.Size()-c.In.Used())/cells/size < all {
		return io.EOF
	}
	for cell := range cells {
		c.In.Pick(s, (cell*all+all-int64(c.left))*size, boards*c.size)
	}
	if boards == c.left {
		c.In.Skip(cells * all * size)
	}
	return nil
}

// nextArray reads a header, and sees how its array divides into boards.
func (c *Cutter) nextArray() error {
	if _, err := c.In.Peek(1); err != nil {
		return err
	}
	h, err := readHeader(c.In)
	if err != nil {
		return err
	}
	opts, dimensions := c.Options, len(h.shape)
	if dimensions < 1 || dimensions > 3 {
		return fault.New(fault.BadNPY, "the array has %d dimensions: reshape it to boards x rows x columns", dimensions)
	}
	shape := append([]int{1, 1}, h.shape...)[dimensions-1:]
	a := array{dtype: h.dtype, boards: shape[0], rows: shape[1], cols: shape[2], byColumns: h.fortran}
	f := opts.CheckSize(a.rows, a.cols)
	switch {
	case dimensions == 3:
	case opts.Rows > 0 && a.cols == opts.Rows*opts.Cols:
		a, f = array{dtype: h.dtype, boards: a.rows, rows: opts.Rows, cols: opts.Cols}, nil
	case dimensions == 1, a.cols == 1 && f != nil:
		f = fault.New(fault.BadNPY, "the array is one list of numbers: reshape it to boards x rows x columns, "+
			"and if each number is a board packed into 64 bits, unpack it first, as docs/recipes.md shows")
		if h.kind != 'u' || h.size < 8 { // the count of packed boards may be a square by chance
			f = opts.OrFlat(f, a.cols)
		}
	case c.done == 0 && opts.CheckTable(a.rows, a.cols) != nil:
		f = opts.CheckTable(a.rows, a.cols)
	case f != nil:
		f = opts.OrFlat(f, a.cols)
	}
	a.fortran = h.fortran && a.boards > 1
	if f == nil && a.fortran && c.In.File == nil {
		f = fault.New(fault.BadNPY, "Fortran order is read only from a regular file that is not compressed: name one, or save np.ascontiguousarray(boards)")
	}
	if f != nil {
		return f
	}
	c.array, c.left = a, a.boards
	return nil
}

// Magic starts every array. A version, the header's length, the header and the cells follow.
const Magic = "\x93NUMPY"

// The header is a Python literal, such as {'descr': '<i8', 'fortran_order': False, 'shape': (1000, 4, 4), }.
var (
	descrEntry = lex.Pattern(`['"]descr['"]\s*:\s*(?:['"]([^'"]*)['"]|[\[(])`)
	orderEntry = lex.Pattern(`['"]fortran_order['"]\s*:\s*(True|False)`)
	shapeEntry = lex.Pattern(`['"]shape['"]\s*:\s*\(((?:\s*\d{1,18}L?\b\s*,?)*)\s*\)`) // Python 2 wrote "4L"

	numberTypes = []string{"i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"}
	otherTypes  = map[string]string{
		"": "a structured array", "V": "a structured array", "O": "an object array", "b": "an array of booleans",
		"c": "an array of complex numbers", "S": "an array of strings", "U": "an array of strings", "f": "an array of long doubles",
	}
)

// readHeader reads from the magic string to the first cell.
func readHeader(in *source.Content) (array, error) {
	start := make([]byte, len(Magic)+4)
	n, err := io.ReadFull(in, start)
	version, length := start[len(Magic)], binary.LittleEndian.Uint16(start[len(Magic)+2:])
	if !strings.HasPrefix(Magic, string(start[:min(n, len(Magic))])) {
		return array{}, fault.New(fault.BadNPY, "what follows the array is not another .npy array")
	}
	text := make([]byte, int(length)+2*min(int(version)/2, 1)) // from version 2 on, the length has two more bytes
	if err == nil {
		_, err = io.ReadFull(in, text)
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return array{}, fault.New(fault.BadNPY, "the .npy file is cut off inside its header")
	case err != nil:
		return array{}, err
	case version < 1 || version > 3 || version > 1 && string(text[:2]) != "\x00\x00":
		return array{}, fault.New(fault.BadNPY, "this .npy header is not read: the limits are version 3 and 64 KiB")
	}
	return parseHeader(string(text))
}

func parseHeader(text string) (h array, err error) {
	descr, order, shape := descrEntry().FindStringSubmatch(text), orderEntry().FindStringSubmatch(text), shapeEntry().FindStringSubmatch(text)
	if descr == nil || order == nil || shape == nil {
		return h, fault.New(fault.BadNPY, "the .npy header is damaged: it must give descr, fortran_order and shape")
	}
	h.fortran = order[1] == "True"
	for length := range strings.FieldsFuncSeq(shape[1], func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(length) // the pattern allows only numbers that fit
		h.shape = append(h.shape, n)
	}
	code := strings.TrimLeft(descr[1], "<>|=")
	switch name := otherTypes[strings.TrimRight(code, "0123456789")]; {
	case slices.Contains(numberTypes, code):
		h.dtype = dtype{kind: code[0], size: int(code[1] - '0'), bigEndian: descr[1][0] == '>'}
		return h, nil
	case name != "" && code != "b" && code != "f": // alone, those letters are int8 and float32
		return h, fault.New(fault.BadNPY, "this is %s: save only the boards, with .astype(int)", name)
	}
	return h, fault.InCell(fault.BadNPY, `the dtype %q is not spelled as np.save spells numbers, such as "<i8": save np.load(file).astype(int) again`, descr[1])
}
