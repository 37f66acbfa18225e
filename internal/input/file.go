package input

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"sync/atomic"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/json"
	"github.com/tilemax/tilemax/internal/input/npy"
	"github.com/tilemax/tilemax/internal/input/source"
	"github.com/tilemax/tilemax/internal/input/text"
)

var errNoBoard = fault.New(fault.NoBoard, "no board was found").OutsideBoards()

// file is one input. Its reader of text is a coroutine, which Settle feeds with each block in turn.
type file struct {
	name   string
	opts   *Options
	closer io.Closer

	// Cut uses these.
	content *source.Content
	arrays  *npy.Cutter // nil for text
	stored  int64       // how many stored bytes the blocks have used up

	// Settle writes these, for Cut and Parse.
	readAhead atomic.Pointer[collect.ReadAhead]
	perBoard  atomic.Int64 // about how many bytes a board takes
	over      atomic.Bool  // the reader has returned, and wants no more text

	// Only Settle uses these.
	window    source.Window
	ends      *source.LineEnds // nil if only LF ends a line
	out       collect.List
	resume    func() (struct{}, bool)
	stop      func()
	ended     bool
	inLine    bool // the text so far does not end with a line end
	boardless int  // how many bytes have come since a block had a board
}

func newFile(name string, opts *Options, cases bool) *file {
	const smallBoard = 40 // bytes
	f := &file{name: name, opts: opts}
	if name == "-" {
		f.name = "<stdin>"
	}
	if opts.Format != "jsonl" {
		f.ends = new(source.LineEnds)
	}
	f.perBoard.Store(smallBoard)
	f.resume, f.stop = iter.Pull(func(yield func(struct{}) bool) {
		f.window.Wait = func() bool { return !f.ended && yield(struct{}{}) }
		in := collect.Input{Options: opts, Window: &f.window, Out: &f.out, Offer: func(read collect.ReadAhead) { f.readAhead.Store(&read) }}
		if cases || !json.Read(in) {
			text.Read(in, cases)
		}
		f.over.Store(true)
	})
	return f
}

// cut fills a block's span. An error ends the file.
func (f *file) cut(b *Block, boards int) (err error) {
	switch {
	case f.over.Load():
		return io.EOF
	case f.arrays != nil:
		err = f.arrays.Cut(&b.span, &b.part, boards)
	default:
		_, err = f.content.Take(&b.span, 1, int(min(int64(boards)*f.perBoard.Load(), source.MaxSpan)))
	}
	b.Stored = f.content.Stored() - f.stored
	f.stored += b.Stored
	return err
}

// settle completes a block's list, but for a failure to read.
func (f *file) settle(b *Block) {
	if f.arrays == nil {
		f.readText(b)
	} else if len(b.Boards) > 0 {
		f.out.Last = b.Last
	}
	if refusal, ok := errors.AsType[*fault.Fault](b.err); ok {
		b.Fail(refusal, 0)
	} else if errors.Is(b.err, io.EOF) && f.out.Last == collect.Nothing && f.opts.Format != "jsonl" {
		b.Fail(errNoBoard, 0) // JSON Lines that are asked for by name give one item a line, so none for none
	}
}

// readText gives the reader a block's text, but for the stretch that was read ahead, if that stretch stands.
func (f *file) readText(b *Block) {
	b.Last = f.out.Last
	f.out = b.List
	ahead, lines := &b.ahead, b.lines
	f.feed(b.head)
	if ahead.Join != nil {
		f.feed(lines[:ahead.From])
		lines = lines[ahead.From:]
		if f.window.Paused() && ahead.Join() {
			f.out.Append(&ahead.List, f.window.Line)
			f.window.Line += ahead.Height
			lines = b.lines[ahead.To:]
		}
	}
	f.feed(lines)
	f.feed(b.tail)
	if errors.Is(b.err, io.EOF) { // a stream that breaks off may end inside a number
		if f.inLine {
			f.feed([]byte{'\n'})
		}
		f.ended = true
		f.resume()
	}
	b.List, f.out = f.out, collect.List{Last: f.out.Last}

	f.boardless += len(b.span.Bytes)
	f.perBoard.Store(int64(f.boardless/max(len(b.Boards), 1) + 1))
	if len(b.Boards) > 0 {
		f.boardless = 0
	}
}

// feed lets the reader run until it needs more text.
func (f *file) feed(text []byte) {
	if len(text) == 0 || f.over.Load() {
		return
	}
	f.inLine = text[len(text)-1] != '\n'
	f.window.Feed(text, f.ends)
	f.resume()
}

// brokenLine is the line in which a failure to read has come, or 0 if that is before the first.
func (f *file) brokenLine() int {
	if f.window.Line == 0 {
		return 0
	}
	return f.window.Line + 1
}

// place names a line, or in a .npy file the board of that number.
func (f *file) place(line int) string {
	switch {
	case line == 0:
		return f.name
	case f.arrays != nil:
		return fmt.Sprintf("%s: board %d (index %d)", f.name, line, line-1)
	}
	return fmt.Sprintf("%s:%d", f.name, line)
}
