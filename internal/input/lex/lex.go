// Package lex says what each line of text is: a row of tiles, a title, an
// expected answer, and so on. How lines add up to boards is its caller's business.
//
// Lines of clean tiles are made from the codes of tokens.go alone, in clean.go, and any other
// line goes to classify.go and array.go. The package reads nothing but the text that it is given.
package lex

import (
	"bytes"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

// MaxGap is how many blank lines and rules in a row are handed out. Any more would mean the same.
const MaxGap = 16

// Pause is where Append stops early, so that a short cut can be tried there.
type Pause uint8

// The places to pause.
const (
	Never Pause = iota
	BeforeSizes
	AfterGaps
)

// Lexer classifies lines. The zero value is ready.
type Lexer struct {
	Notation      Notation
	TabsAreSpaces bool
	OneMove       bool // the input is for the move command, so a judge's output is no expected answer
	Pause         Pause
	LineNumber    int // of the latest line

	codes  []byte // of the lines to come
	text   []byte // follows the codes only as far as it is needed
	behind int    // by so many lines

	lines   []Line // what Append returns
	limit   int    // the length of lines at which Append stops
	room    []byte // for the cells of the lines to come; it is never used twice
	roomFor int    // how many cells the latest room was made for

	array   array
	context context

	fields      []string
	lastDetail  *Detail
	whole       []byte                      // the cells of a short cut
	patterns    [packed.MaxSide + 1]pattern // the latest for each width
	sizeDetails [packed.MaxSide + 1]*Detail // of the size lines that are no tile
}

// Start sets the lexer to the first of b's lines.
func (x *Lexer) Start(b *Block) { x.codes, x.text, x.behind = b.codes, b.text, -1 }

// More reports whether the block has another line.
func (x *Lexer) More() bool { return len(x.codes) > 0 || x.array.unread != "" }

// Append classifies about n lines, or the rest of the block. An array gives a line for
// each of its rows. A line of JSON among arrays comes last, so that Raw can return it.
func (x *Lexer) Append(lines []Line, n int) []Line {
	x.lines, x.limit = lines, len(lines)+n
	if x.array.unread != "" {
		x.scanArrays(x.array.unread)
	}
	for len(x.codes) > 0 && len(x.lines) < x.limit {
		x.behind++
		x.LineNumber++
		if !x.lexClean() {
			x.lexText(x.Raw())
		}
		if x.Pause != Never && x.pauses() {
			break
		}
	}
	return x.lines
}

func (x *Lexer) pauses() bool {
	if x.Pause == AfterGaps {
		return x.context.gap > 0
	}
	side, _ := x.nextSize()
	return side > 0
}

// Refuse appends a fault in the place of a line that is in no block.
func (x *Lexer) Refuse(lines []Line, f *fault.Fault) []Line {
	x.LineNumber++
	x.lines = lines
	x.endArray()
	x.emit(damaged(f))
	x.emit(Line{Kind: EndOfArray, Detail: NoDetail}) // the next line may never come, so no board must wait for it
	return x.lines
}

// End appends what the end of the text brings: the fault of an array that is still open.
func (x *Lexer) End(lines []Line) []Line {
	x.lines = lines
	x.endArray()
	return x.lines
}

// Raw returns the text of the latest line.
func (x *Lexer) Raw() []byte {
	for ; x.behind > 0; x.behind-- {
		x.text = x.text[bytes.IndexByte(x.text, '\n')+1:]
	}
	return x.text[:bytes.IndexByte(x.text, '\n')]
}

// Classify says what a line is by itself. A line that has a part in an array is a Row.
func Classify(raw []byte) Line {
	x := Lexer{limit: 1}
	x.lexText(raw)
	if x.array.claimed {
		return Line{Kind: Row, Detail: NoDetail}
	}
	return x.lines[0]
}

// mostRoom is how many cells share an allocation. Room doubles up to here, so that a small input touches little memory.
const mostRoom = 32 << 10

// reserve makes room for n cells.
func (x *Lexer) reserve(n int) {
	if len(x.room) < n {
		x.roomFor = max(min(2*x.roomFor, mostRoom), n)
		x.room = make([]byte, x.roomFor)
	}
}

// takeCells hands out the first n cells of the room.
func (x *Lexer) takeCells(n int) []byte {
	cells := x.room[:n]
	x.room = x.room[n:]
	return cells
}

// share returns a Detail that a line can keep. Neighbouring lines often have the same.
func (x *Lexer) share(d Detail) *Detail {
	if d == *NoDetail {
		return NoDetail
	}
	if x.lastDetail == nil || d != *x.lastDetail {
		x.lastDetail = new(d)
	}
	return x.lastDetail
}

// damaged returns a row that fits no board.
func damaged(f *fault.Fault) Line {
	return Line{Kind: Row, Width: 1, Used: 1, Cells: []byte{0}, Detail: &Detail{Fault: f}}
}
