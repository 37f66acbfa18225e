package lex

import (
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
)

// Kind is what a line is, whatever form the file has.
type Kind uint8

// The kinds of line.
const (
	Blank      Kind = iota
	Rule            // a frame, or any other line with no letter or digit
	Row             // numbers, or what looks too much like numbers to skip; one number may be a size or a count
	Title           // any other text
	Comment         // text after "#" or "//"
	Heading         // "Sample Output 1"
	Answer          // "=> 16"
	Rectangle       // "3x5"
	Command         // "4 left"
	Direction       // "L"
	EndOfArray      // no line, but the bracket that ends a board, or the like
	EndOfInput      // no line, and never made by the lexer: callers may use it to mark the end
)

// Line is a classified line. It holds none of the input's text but clipped
// copies, so a caller may keep many lines.
type Line struct {
	Kind        Kind
	Sep         byte // what parts a spreadsheet's cells, or 0 for spaces
	Wrapped     bool // the row is in brackets or between bars
	InArray     bool // the row is in the brackets of a board, which an EndOfArray closes
	Doubtful    bool // the row has a Mark, and may be a rule or a title: "- - -", "-- 2 --"
	NumberFirst bool // the first cell is a number
	unlabelled  bool // WithoutLabel has taken the first cell off
	Move        board.Direction

	At    int // the line's number
	Value int // the first number; for a Rectangle the rows, with the columns in Width

	//	2,,4,,    Width 5, Used 3
	Width, Used int
	Cells       []byte // the ranks of up to MaxCells cells; a bad cell has 0

	*Detail // never nil, and never changed
}

// Detail is what few lines have. All the other lines share NoDetail.
type Detail struct {
	Fault  *fault.Fault // what is wrong with the line as a whole
	Mark   string       // what shows a cell to be empty, if rules are made of the same sign, such as "-"
	Header Header
	Shape  Shape
	Label  Label

	TilesAndSigns bool // a title has tiles and signs alone, such as "[ ][2][ ]"
	NamesPacked   bool // a title has the word "board" and a hexadecimal number, which its Fault quotes

	first, later badCell // the first cell if it is bad, and the earliest bad cell after it
}

// NoDetail is the Detail of a blank line or a row of tiles.
var NoDetail = &Detail{}

// badCell is a cell that is no tile. Every title has such a cell, so the fault is made only on demand.
type badCell struct {
	flaw   flaw
	column int // from 1
	text   string
}

// Lone reports whether the line is one number, perhaps with blank cells after it.
func (l *Line) Lone() bool {
	return l.Kind == Row && l.Used == 1 && (!l.Bad() || l.OddFirst()) && l.Mark == "" && (!l.Wrapped || l.Width > 1)
}

// OddFirst reports whether the first cell is a number that is no tile, but may be a size.
func (l *Line) OddFirst() bool { return l.first.flaw != none && l.Value > 0 && !l.unlabelled }

// Empty reports whether the line is a spreadsheet's row with nothing in it.
func (l *Line) Empty() bool { return l.Kind == Row && l.Used == 0 }

// OnlyMarks reports whether a doubtful row has no tile, so that it is a rule if it is no row.
func (l *Line) OnlyMarks() bool { return l.Doubtful && slices.Max(l.Cells) == 0 }

// Dashes reports whether the line is like "- - -", which is as often a rule as an empty row.
func (l *Line) Dashes() bool { return l.OnlyMarks() && l.Mark[0] == '-' }

// Fits reports whether the line is a row of so many cells, not counting blank cells after them.
func (l *Line) Fits(cols int) bool { return l.Kind == Row && l.Used <= cols && cols <= l.Width }

// Bad reports whether the line has a Fault, or a cell that is no tile.
func (l *Line) Bad() bool {
	return l.Detail != NoDetail && (l.Fault != nil || l.first.flaw != none && !l.unlabelled || l.later.flaw != none)
}

// Flaw says why a line is Bad, taking it for the given row of a board. It is nil for any other line.
func (l *Line) Flaw(row int) *fault.Fault {
	cell := l.later
	switch {
	case !l.Bad():
		return nil
	case l.Fault != nil:
		return l.Fault.OnLine(l.At)
	case l.unlabelled:
		cell.column--
	case l.first.flaw != none && (l.Kind == Row || !l.first.flaw.isNumber() || cell.flaw == none): // of text, a word says most
		cell = l.first
	}
	return cell.flaw.fault(cell.text).At(row, cell.column).OnLine(l.At)
}

// StartsWithName reports whether the first cell could name a row, because it is a word and a number follows.
func (l *Line) StartsWithName() bool {
	return l.first.flaw == notANumber && isName(l.first.text) && l.Used > 1 &&
		(l.later.column != 2 || l.later.flaw.isNumber())
}

// WithoutLabel returns the row that follows the line's first cell.
func (l Line) WithoutLabel() Line {
	l.Kind, l.Doubtful, l.unlabelled = Row, false, true
	l.Width, l.Used, l.Cells = l.Width-1, max(l.Used-1, 0), l.Cells[1:]
	return l
}
