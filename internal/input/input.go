// Package input reads boards in the forms that people save them, and refuses
// what it would have to guess at. It opens the files that it is given, undoes
// their compression, and cuts them into blocks that can be parsed side by side.
//
//	source   bytes and spans             text   plain text and spreadsheets
//	lex      what a line is              plain  the quick way through plain rows
//	collect  options, boards and lists   arrays JSON, and arrays in code
//	fault    errors as fields            npy    numpy's files
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/npy"
	"github.com/tilemax/tilemax/internal/input/source"
	"github.com/tilemax/tilemax/internal/packed"
)

// Formats are the values of Options.Format.
var Formats = []string{"auto", "text", "csv", "tsv", "json", "jsonl", "sized", "counted", "grids", "stacked", "padded"}

type (
	// Options settle what a file leaves open.
	Options = collect.Options
	// Item is a board, an error in the place of one, or an expected answer.
	Item = collect.Item
	// Keys are what a JSON record holds beside its rows, id and expected answer.
	Keys = collect.Keys
	// Note is the Item of a board that has more than its cells, with its index in a Block.
	Note = collect.Note
)

// Check says what is wrong with the options, if anything.
func Check(o Options) error {
	if o.Format != "" && !slices.Contains(Formats, o.Format) {
		return fmt.Errorf("%q is not an input format: use %s", o.Format, strings.Join(Formats, ", "))
	}
	if o.Rows != 0 || o.Cols != 0 {
		return packed.CheckSize(o.Rows, o.Cols)
	}
	return nil
}

// Boards reads the named files in turn, where "-", or no name at all, is standard input. A board is
// yielded as soon as it is beyond doubt. A bad board is one item with an Err, and reading goes on after it.
func Boards(names []string, opts Options) iter.Seq[Item] {
	const boards = 1024
	return func(yield func(Item) bool) {
		c := NewCutter(names, opts)
		defer c.Close()
		for b := new(Block); c.Cut(b, boards); {
			b.Parse()
			c.Settle(b)
			for item := range b.Items() {
				if !yield(item) {
					return
				}
			}
		}
	}
}

// Read is like Boards, for one input that the caller has opened. Its errors carry the name.
func Read(name string, r io.Reader, opts Options) iter.Seq[Item] {
	opts.Open = func(string) (io.ReadCloser, error) { return io.NopCloser(r), nil }
	return Boards([]string{name}, opts)
}

// Open opens a file, or standard input for "-". It is what a nil Options.Open does.
func Open(name string) (io.ReadCloser, error) {
	if name == "-" {
		return os.Stdin, nil
	}
	return os.Open(name)
}

// Stat describes an input, where "-" is standard input.
func Stat(name string) (fs.FileInfo, error) {
	if name == "-" {
		return os.Stdin.Stat()
	}
	return os.Stat(name)
}

// Cutter cuts inputs into blocks. It never looks for a board: Parse reads on from the first board that
// it finds in a block, and Settle reads the seam before that board, to see that the board really starts there.
type Cutter struct {
	names  []string // of the inputs that have not been opened
	opts   Options
	file   *file       // the input that is being cut, or nil
	failed atomic.Bool // an input could not be read, so nothing follows
}

// NewCutter reads the named files in turn, where "-", or no name at all, is standard input.
func NewCutter(names []string, opts Options) *Cutter {
	if len(names) == 0 {
		names = []string{"-"}
	}
	if opts.Open == nil {
		opts.Open = Open
	}
	return &Cutter{names: names, opts: opts}
}

// Cut fills a block with what has arrived of the input, up to about so many boards, and reports false at the end.
// One goroutine calls it. A block never spans two files, and may turn out to have no board.
func (c *Cutter) Cut(b *Block, boards int) bool {
	if c.failed.Load() || c.file == nil && len(c.names) == 0 {
		return false
	}
	*b = Block{List: b.Emptied(), ahead: b.ahead.Emptied(), scratch: b.scratch, span: source.Span{Bytes: b.span.Bytes[:0], Pieces: b.span.Pieces[:0]}}
	if c.file == nil {
		b.err = c.openNext()
	}
	b.file = c.file
	if b.err == nil {
		b.err = c.file.cut(b, max(boards, 1))
	}
	if b.err != nil {
		c.file = nil
	}
	if isFailure(b.err) {
		c.names = nil
	}
	return true
}

// isFailure tells a failure to read from the end of an input, and from the refusal of an array.
func isFailure(err error) bool {
	_, refused := errors.AsType[*fault.Fault](err)
	return err != nil && !refused && !errors.Is(err, io.EOF)
}

func (c *Cutter) openNext() error {
	name := c.names[0]
	f := &file{name: name, opts: &c.opts}
	if name == "-" {
		f.name = "<stdin>"
	}
	c.names, c.file = c.names[1:], f
	f.startReader()
	f.close = f.stop
	stored, err := c.opts.Open(name)
	if err != nil {
		return err
	}
	f.close = func() {
		f.stop()
		if stored != os.Stdin {
			stored.Close()
		}
	}
	f.content, err = source.Open(stored)
	switch {
	case err != nil, c.opts.Format == "jsonl":
	case f.content.StartsWith("PK\x03\x04"):
		return errors.New("this is a zip archive: unpack it; save a workbook's sheet as CSV, and an array of an .npz file with np.save")
	case f.content.StartsWith(npy.Magic[:4]) && c.opts.Cases:
		return fault.New(fault.BadCase, "a .npy file holds no direction: for plain boards, give --moves")
	case f.content.StartsWith(npy.Magic[:4]):
		f.arrays = &npy.Cutter{In: f.content, Options: &c.opts}
	}
	return errors.Join(err, Check(c.opts))
}

// Settle completes a block that has been parsed. It is called for each block in the order
// of cutting, from any goroutine. It reads the text that Parse could not, which is little in a plain file.
func (c *Cutter) Settle(b *Block) {
	f := b.file
	if c.failed.Load() {
		b.List = b.Emptied()
		return
	}
	if f.arrays == nil {
		f.readText(b)
	}
	f.hasItems = f.hasItems || len(b.Boards) > 0
	switch {
	case isFailure(b.err):
		c.failed.Store(true)
		b.Fail(unreadable(b.err), f.window.Line+min(f.window.Line, 1))
		b.Note().Fatal = true
	case b.err != nil && !errors.Is(b.err, io.EOF):
		b.Fail(fault.From(b.err, fault.BadNPY), 0)
	case b.err != nil && !f.hasItems && c.opts.Format != "jsonl": // JSON Lines give one item a line, so none for none
		b.Fail(fault.New(fault.NoBoard, "no board was found").OutsideBoards(), 0)
	}
	for i := range b.Notes {
		note := &b.Notes[i]
		note.File = f.name
		if cause, ok := errors.AsType[*fault.Fault](note.Err); ok {
			note.Err = fmt.Errorf("%s: %w", f.place(note.Line), cause.OnLine(note.Line))
		}
	}
	if b.err != nil {
		f.close()
	}
}

// unreadable is the fault of an input that cannot be opened or decompressed.
func unreadable(err error) *fault.Fault {
	if path, ok := errors.AsType[*fs.PathError](err); ok && path.Op != "write" {
		err = path.Err // the name is in the message already
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("the compressed data is cut off: %w", err)
	}
	return fault.From(err, fault.Unreadable).OutsideBoards()
}

// Close closes the input that is being cut. It must follow every other call. Settle has closed the inputs before.
func (c *Cutter) Close() {
	if c.file != nil {
		c.file.close()
	}
}
