package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/npy"
	"github.com/tilemax/tilemax/internal/input/source"
)

// The first four bytes of the files that are not text.
const zipMagic, npyMagic = "PK\x03\x04", "\x93NUM"

var errZip = errors.New("this is a zip archive: unpack it; save a workbook's sheet as CSV, and an array of an .npz file with np.save")

// Cutter cuts inputs into blocks. It never looks for a board: Parse reads on from the first board that
// it finds in a block, and Settle reads the seam before that board, to see that the board really starts there.
type Cutter struct {
	names  []string // of the inputs that have not been opened
	opts   Options
	cases  bool
	file   *file       // the input that is being cut, or nil
	failed atomic.Bool // an input could not be read, so nothing follows

	mu   sync.Mutex
	open map[*file]bool
}

// NewCutter reads the named files in turn, where "-", or no name at all, is standard input.
func NewCutter(names []string, opts Options) *Cutter {
	if len(names) == 0 {
		names = []string{"-"}
	}
	if opts.Open == nil {
		opts.Open = Open
	}
	return &Cutter{names: names, opts: opts, open: map[*file]bool{}}
}

// Cut fills a block with what has arrived of the input, up to about so many boards, and reports false at the end.
// One goroutine calls it. A block never spans two files, and may turn out to have no board.
func (c *Cutter) Cut(b *Block, boards int) bool {
	if c.failed.Load() || c.file == nil && len(c.names) == 0 {
		return false
	}
	b.Reset()
	b.span.Reset()
	b.ahead.Reset()
	*b = Block{List: b.List, span: b.span, ahead: collect.Ahead{List: b.ahead.List}}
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

func (c *Cutter) openNext() (err error) {
	name := c.names[0]
	f := newFile(name, &c.opts, c.cases)
	c.names, c.file = c.names[1:], f
	if err := Check(c.opts); err != nil {
		return err
	}
	stored, err := c.opts.Open(name)
	if err != nil {
		return err
	}
	f.closer = stored
	c.mu.Lock()
	c.open[f] = true
	c.mu.Unlock()
	f.content, err = source.Open(stored)
	switch {
	case err != nil, c.opts.Format == "jsonl":
		return err
	case f.content.StartsWith(zipMagic):
		return errZip
	case f.content.StartsWith(npyMagic) && c.cases:
		return fault.New(fault.BadCase, "a .npy file holds no direction: for plain boards, give --moves")
	case f.content.StartsWith(npyMagic):
		f.arrays = &npy.Cutter{In: f.content, Options: &c.opts}
	}
	return nil
}

// Settle completes a block that has been parsed. It is called for each block in the order
// of cutting, from any goroutine. It reads the text that Parse could not, which is little in a plain file.
func (c *Cutter) Settle(b *Block) {
	f := b.file
	if c.failed.Load() {
		b.Reset()
		return
	}
	f.settle(b)
	if isFailure(b.err) {
		c.failed.Store(true)
		b.Fail(unreadable(b.err), f.brokenLine())
		b.Note().Fatal = true
	}
	for i := range b.Notes {
		note := &b.Notes[i]
		note.File = f.name
		if cause, ok := errors.AsType[*fault.Fault](note.Err); ok {
			note.Err = fmt.Errorf("%s: %w", f.place(note.Line), cause.OnLine(note.Line))
		}
	}
	if b.err != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.closeFile(f)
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

// Close closes the inputs that have not been read to their end. No Parse or Settle may be running, or follow.
func (c *Cutter) Close() {
	c.failed.Store(true)
	c.mu.Lock()
	defer c.mu.Unlock()
	for f := range c.open {
		c.closeFile(f)
	}
}

func (c *Cutter) closeFile(f *file) {
	f.stop()
	if c.open[f] {
		f.closer.Close()
		delete(c.open, f)
	}
}
