package input

import (
	"bytes"
	"iter"
	"unsafe"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/npy"
	"github.com/tilemax/tilemax/internal/input/source"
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

	// Text is cut anywhere, so the span starts and ends inside lines.
	head, lines, tail []byte
	ahead             collect.Ahead // what Parse has read of the whole lines
}

// Parse does the work that needs no other block. Blocks may be parsed side by side.
func (b *Block) Parse() {
	if err := b.span.Load(); err != nil {
		b.span.Reset()
		b.err = err
		return
	}
	text := b.span.Bytes
	if b.file.arrays != nil {
		b.part.Decode(text, &b.List)
		return
	}
	read := b.file.readAhead.Load()
	start, end := bytes.IndexByte(text, '\n')+1, bytes.LastIndexByte(text, '\n')+1
	b.head, b.lines, b.tail = text[:start], text[start:end], text[end:]
	if read == nil {
		return
	}
	if b.file.ends != nil && bytes.IndexByte(b.lines, '\r') >= 0 {
		b.lines = new(source.LineEnds).Append(b.lines[:0], b.lines)
	}
	(*read)(b.lines, &b.ahead)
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

// Memory is about how many bytes the block holds. Its large boards, ids and keys are taken to be as long as its text.
func (b *Block) Memory() int {
	const boardSize, noteSize = int(unsafe.Sizeof(board.Board{})) + 8, int(unsafe.Sizeof(Note{}))
	boards, notes := cap(b.Boards)+cap(b.ahead.Boards), cap(b.Notes)+cap(b.ahead.Notes)
	return cap(b.span.Bytes) + len(b.span.Bytes) + boards*boardSize + notes*noteSize
}
