package lex

import (
	"slices"

	"github.com/tilemax/tilemax/board"
)

// Kind is what a line is, as far as it shows by itself.
type Kind uint8

// The kinds of line.
const (
	Blank     Kind = iota
	Row            // numbers, or what looks too much like them to skip; one number may be a size or a count
	Title          // any other text
	Comment        // a title that does not end a heading
	Rule           // a frame, or any other line with no letter or digit
	End            // no line, but the bracket that ends a board
	Heading        // "Sample Output 1"
	Answer         // "=> 16"
	Rectangle      // "3x5"
	Command        // "4 left"
	Direction      // "L"
)

// Line is a classified line.
type Line struct {
	Kind     Kind
	Sep      byte // what parts a spreadsheet's cells, or 0 for spaces
	Wrapped  bool // the row is in brackets or between bars
	OddFirst bool // the first number is no tile, but may be a size
	InArray  bool // the row is in the brackets of a board, which an End closes
	Doubtful bool // the row has a Mark, and may be a rule or a title: "- - -", "-- 2 --"
	notation Notation
	Move     board.Direction

	//	2,,4,,    Width 5, Used 3
	Width, Used int
	Cells       []byte // a row's ranks, up to MaxCells of them, until the next line is read

	Mark string // what shows a cell to be empty, if rules are made of it too, such as "-"

	Value int   // the first number; for a Rectangle the rows, with the columns in Width
	Back  int   // how many lines before this one the fault lies
	Fault error // what is wrong, apart from OddFirst; for text, why it is no row
}

// Damaged returns a row that fits no board.
func Damaged(fault error) Line {
	return Line{Kind: Row, Width: 1, Used: 1, Cells: []byte{0}, Fault: fault}
}

// Lone reports whether the line is one number, perhaps with blank cells after it.
func (l *Line) Lone() bool {
	return l.Kind == Row && l.Used == 1 && l.Fault == nil && l.Mark == "" && (!l.Wrapped || l.Width > 1)
}

// Empty reports whether the line is a spreadsheet's row with nothing in it.
func (l *Line) Empty() bool { return l.Kind == Row && l.Used == 0 }

// OnlyMarks reports whether a doubtful row has no tile, so that it is a rule if it is no row.
func (l *Line) OnlyMarks() bool { return l.Doubtful && slices.Max(l.Cells) == 0 }

// Dashes reports whether the line is like "- - -", which is as often a rule as an empty row.
func (l *Line) Dashes() bool { return l.OnlyMarks() && l.Mark[0] == '-' }

// Fits reports whether the line is a row of so many cells, not counting blank ones after them.
func (l *Line) Fits(cols int) bool { return l.Kind == Row && l.Used <= cols && cols <= l.Width }

// BadTile says why the row's cells are not all tiles, if they are not.
func (l *Line) BadTile() error {
	if l.OddFirst {
		_, err := l.notation.Rank(l.Value)
		return err
	}
	return l.Fault
}
