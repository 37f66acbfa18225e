package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync/atomic"

	"github.com/tilemax/tilemax/internal/input/arrays"
	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/npy"
	"github.com/tilemax/tilemax/internal/input/plain"
	"github.com/tilemax/tilemax/internal/input/source"
	"github.com/tilemax/tilemax/internal/input/text"
)

// Block is a piece of one input. It goes through Cut, Parse and Settle, and only then are its boards known.
// A Board, and what a Note refers to, stay valid for ever. The slices are used again by the block's next Cut.
type Block struct {
	collect.List
	Stored int64 // how many bytes of the input, as it is stored, the block has used up

	file *file
	span source.Span
	err  error    // why the input ends with this block: io.EOF, a refusal, or a failure to read
	part npy.Part // what the span holds, in a .npy file

	// Text is cut anywhere, so the span starts and ends inside lines. Parse has read lines[from:to].
	head, lines, tail []byte
	ahead             collect.List
	from, to, height  int
	scratch           plain.Text
}

// Parse does the work that needs no other block. Blocks may be parsed side by side.
func (b *Block) Parse() {
	if err := b.span.Load(); err != nil {
		b.err = err
		return
	}
	span, f := b.span.Bytes, b.file
	if f.arrays != nil {
		b.part.Decode(span, f.opts, &b.List)
		return
	}
	start, end := bytes.IndexByte(span, '\n')+1, bytes.LastIndexByte(span, '\n')+1
	b.head, b.lines, b.tail = span[:start], span[start:end], span[end:]
	if f.opts.Format != "jsonl" && bytes.IndexByte(b.lines, '\r') >= 0 {
		b.lines = new(source.LineEnds).Append(b.lines[:0], b.lines)
	}
	if read := f.readAhead.Load(); read != nil {
		b.from, b.to, b.height = (*read)(b.lines, &b.scratch, &b.ahead)
	}
}

// Item returns the board at an index with its place, and without its notes.
func (b *Block) Item(i int) Item {
	return Item{Board: b.Boards[i], File: b.file.name, Line: b.Lines[i]}
}

// Items yields the boards, errors and expected answers in order.
func (b *Block) Items() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		notes := b.Notes
		for i := -1; i < len(b.Boards); i++ {
			isBare := len(notes) == 0 || notes[0].Index != i || notes[0].Expect
			if i >= 0 && isBare && !yield(b.Item(i)) {
				return
			}
			for ; len(notes) > 0 && notes[0].Index == i; notes = notes[1:] {
				if !yield(notes[0].Item) {
					return
				}
			}
		}
	}
}

// Memory is about how many bytes the block's content takes. Its scratch, and its large boards and ids, are each taken to be as long as its text.
func (b *Block) Memory() int {
	const boardSize, noteSize = 40, 150
	return 3*len(b.span.Bytes) + (len(b.Boards)+len(b.ahead.Boards))*boardSize + (len(b.Notes)+len(b.ahead.Notes))*noteSize
}

// file is one input. Its reader of text is a coroutine, which Settle feeds with each block in turn.
type file struct {
	name    string
	opts    *Options
	close   func() // stops the reader, and closes the input
	content *source.Content
	arrays  *npy.Cutter           // nil for text
	latest  atomic.Pointer[Block] // that has been cut

	// Settle writes these, for Cut and Parse.
	readAhead atomic.Pointer[collect.ReadAhead]
	perBoard  atomic.Int64 // about how many bytes a board takes
	over      atomic.Bool  // the reader has returned, and wants no more text

	// Only Settle uses these.
	window   source.Window
	out      collect.List
	resume   func() (struct{}, bool) // lets the reader run until it needs more text
	stop     func()
	hasItems bool
}

func (f *file) startReader() {
	f.resume, f.stop = iter.Pull(func(yield func(struct{}) bool) {
		f.window.Wait = func() bool { return yield(struct{}{}) }
		in := collect.Input{Options: f.opts, Window: &f.window, Out: &f.out, Offer: func(read collect.ReadAhead) { f.readAhead.Store(&read) }}
		if in.Cases || !arrays.Read(in) {
			text.Read(in)
		}
		f.over.Store(true)
	})
}

// cut fills a block's span. An error ends the file.
func (f *file) cut(b *Block, boards int) (err error) {
	const leastBytes = 32 // of a board
	defer f.latest.Store(b)
	before := f.content.Used()
	switch {
	case f.over.Load():
		return io.EOF
	case f.arrays != nil:
		b.part, err = f.arrays.Cut(&b.span, boards)
	default:
		_, err = f.content.Take(&b.span, 1, int(min(int64(boards)*max(f.perBoard.Load(), leastBytes), source.MaxSpan)))
	}
	b.Stored = f.content.Used() - before
	return err
}

// readText gives the reader a block's text, but for the lines that were read ahead, if the reader pauses where they start.
func (f *file) readText(b *Block) {
	b.Tally = f.out.Tally
	f.out = b.List
	f.feed(b.head, b.lines[:b.from])
	f.resume()
	joined := b.to > 0 && f.window.Paused
	if joined {
		f.out.Append(&b.ahead, f.window.Line)
		f.window.Line += b.height
		b.from = b.to
	}
	f.feed(b.lines[b.from:], b.tail)
	moreIsAtHand := f.content != nil && f.content.File != nil || f.latest.Load() != b
	switch {
	case errors.Is(b.err, io.EOF): // else the stream may have broken off inside a number
		f.feed([]byte{'\n'})
		f.resume()
		f.stop()
	case !joined || !moreIsAtHand || len(f.window.Rest) > source.MaxSpan/16:
		f.resume() // else the start of a board waits for its end, and then takes the quick way
	}
	b.List, f.out = f.out, collect.List{Tally: f.out.Tally}
	f.perBoard.Store(int64(2 * len(b.span.Bytes) / max(2*len(b.Boards), 1))) // with no board, the next span is at least twice as long
}

func (f *file) feed(texts ...[]byte) {
	for i := 0; i < len(texts) && !f.over.Load(); i++ {
		f.window.Feed(texts[i], f.opts.Format == "jsonl")
	}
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
