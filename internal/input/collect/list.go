package collect

import (
	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/source"
)

var (
	errStrayAnswer = fault.New(fault.StrayAnswer, "an expected answer needs a board before it").OutsideBoards()
	errTwoAnswers  = fault.New(fault.TwoAnswers, "the board has two expected answers").OutsideBoards()
)

// Note is what few boards have: an id, keys, an error or an expected answer.
type Note struct {
	// Index is the board's place in the list. An expected answer follows its
	// board's own note, and has -1 if that board ended the list before.
	Index int
	Item
}

// Last is what came last in an input, which decides what an expected answer means.
type Last uint8

// The values of Last.
const (
	Nothing Last = iota
	aBoard
	anAnswer
	aFault
)

// List is the boards of a part of an input. A reader adds a *fault.Fault itself as a note's Err.
type List struct {
	Boards []board.Board // the zero Board stands in the place of each error
	Notes  []Note        // by rising Index
	Lines  []int         // where each board starts
	Last   Last
}

// Add adds a board that starts on a line, or else a fault, which is on that line too unless it has its own.
func (l *List) Add(b board.Board, f *fault.Fault, line int) {
	if f != nil {
		l.Fail(f, line)
		return
	}
	l.Boards = append(l.Boards, b)
	l.Lines = append(l.Lines, line)
	l.Last = aBoard
}

// Fail is Add for a fault.
func (l *List) Fail(f *fault.Fault, line int) {
	if f.Line == 0 {
		f = f.OnLine(line)
	}
	l.Boards = append(l.Boards, board.Board{})
	l.Lines = append(l.Lines, f.Line)
	l.Last = aFault
	l.Note().Err = f
}

// Note returns the note of the latest board, which it adds if there is none.
func (l *List) Note() *Note {
	index := len(l.Boards) - 1
	if len(l.Notes) == 0 || l.Notes[len(l.Notes)-1].Index != index {
		l.Notes = append(l.Notes, Note{Index: index, Item: Item{Board: l.Boards[index], Line: l.Lines[index]}})
	}
	return &l.Notes[len(l.Notes)-1]
}

// Expect adds the expected answer of the latest board. The answer of a bad board is left out.
func (l *List) Expect(answer, line int) {
	switch l.Last {
	case Nothing:
		l.Fail(errStrayAnswer, line)
	case anAnswer:
		l.Fail(errTwoAnswers, line)
	case aBoard:
		l.Notes = append(l.Notes, Note{Index: len(l.Boards) - 1, Item: Item{Expect: true, Expected: answer, Line: line}})
		l.Last = anAnswer
	}
}

// Append adds a list whose lines count from 0 after the given line.
func (l *List) Append(other *List, line int) {
	for _, note := range other.Notes {
		note.Index += len(l.Boards)
		note.Line += line
		l.Notes = append(l.Notes, note)
	}
	l.Boards = append(l.Boards, other.Boards...)
	for _, at := range other.Lines {
		l.Lines = append(l.Lines, line+at)
	}
	l.Last = other.Last
}

// Reset empties the list, and keeps its memory.
func (l *List) Reset() {
	clear(l.Notes)
	*l = List{Boards: l.Boards[:0], Notes: l.Notes[:0], Lines: l.Lines[:0]}
}

// Ahead is a stretch of whole lines that was read before the text above it. It stands only if
// the reader of that text comes to rest, between two boards, exactly where the stretch starts.
type Ahead struct {
	List
	From, To int         // the stretch, in the bytes that were given
	Height   int         // how many lines it has
	Join     func() bool // asks the resting reader whether it would have read the same, and if so moves it past the stretch
}

// ReadAhead fills in a stretch from lines that each end with LF, or leaves its Join nil. Any goroutine may call it.
type ReadAhead func(lines []byte, ahead *Ahead)

// Input is what a reader of text works with.
type Input struct {
	*Options
	*source.Window
	Out   *List
	Offer func(ReadAhead) // tells the other goroutines how to read ahead
}
