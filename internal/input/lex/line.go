// Package lex says what a line of text is, from that line alone, and finds the rows of
// arrays in a program's notation. It knows nothing of the form that a file has.
package lex

import (
	"slices"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

// maxWords is the most words kept of a line: a size or a label, and the largest board.
const maxWords = 1 + packed.MaxSide*packed.MaxSide

// Kind is what a line is, whatever form the file has.
type Kind uint8

// The kinds of line.
const (
	End       Kind = iota // no line: the input, or as much of it as can be seen, has ended
	Blank                 // nothing but spaces
	Rule                  // a frame, or any other line with no letter or digit
	Comment               // text after "#" or "//"
	Title                 // text that is safe to skip
	Row                   // cells, or what looks too much like cells to skip; one number may be a size or a count
	Heading               // "Sample Output 1", whose answer is on the next line
	Answer                // "=> 16"
	Rectangle             // "3x5"
	Command               // "4 left"
	Direction             // "L"
	ArrayEnd              // no line, but the bracket that closes the rows of a board
)

// Line is a classified line, or a row of an array.
type Line struct {
	Kind     Kind
	Sep      byte // what parts the cells, or 0 for spaces
	Move     board.Direction
	Indented bool
	Doubtful bool // the line is a title or a rule by itself, but has the shape of a row: "* 8 *", "-- -- --"

	At    int // the line's number
	Depth int // how many brackets are around the row
	Value int // the first number; for a Rectangle the rows, with the columns in Width

	//	2,,4,,    Width 5, Used 3
	Width, Used int
	Words       []string     // the cells as they are written
	WordsAt     []int        // the line of each word, in an array
	Fault       *fault.Fault // what is wrong with a Row or an Answer as a whole
}

// Damaged returns a row that stands for a fault.
func Damaged(f *fault.Fault) Line { return Line{Kind: Row, Fault: f} }

// InSheet reports whether the line is a row of a spreadsheet, where a blank cell may also lie outside any board.
func (l *Line) InSheet() bool {
	return l.Kind == Row && l.Depth == 0 && l.Sep != 0 && l.Sep != '|' && l.Fault == nil
}

// Empty reports whether the line is a spreadsheet's row with nothing in it.
func (l *Line) Empty() bool { return l.InSheet() && l.Used == 0 }

// Lone reports whether the line is one number, perhaps with blank cells after it.
func (l *Line) Lone() bool {
	return l.Kind == Row && l.Used == 1 && l.Depth == 0 && l.Fault == nil && isNumber(l.Words[0])
}

// Fits reports whether the line has so many cells, not counting blank cells after them.
func (l *Line) Fits(cols int) bool { return l.Fault == nil && l.Used <= cols && cols <= l.Width }

// Only reports whether the line has words, and each is the given one.
func (l *Line) Only(word string) bool {
	return len(l.Words) > 0 && !slices.ContainsFunc(l.Words, func(other string) bool { return other != word })
}

// WithoutLabel returns the row that follows the line's first cell.
func (l Line) WithoutLabel() Line {
	if len(l.Words) > 0 {
		l.Width, l.Used, l.Words = l.Width-1, max(l.Used-1, 0), l.Words[1:]
	}
	return l
}

// Header is how a line reads as the column labels of a table. The zero value is a line that cannot.
//
//	,0,1,2,,    Corner, 3 Labels that Count from First 0
type Header struct {
	Labels int  // how many, without the corner
	Corner bool // a cell stands above the row labels
	Counts bool // the labels are numbers in order, and else names
	First  int  // the number that the labels count from: 0 or 1
}

// Header reads the line as column labels.
func (l *Line) Header() Header {
	if l.Kind != Row && l.Kind != Title || l.Depth > 0 || l.Used < 2 || l.Used > len(l.Words) {
		return Header{}
	}
	var h Header
	labels := l.Words[:l.Used]
	if l.Only(labels[0]) { // Markdown needs a header, which may be blank; "x x x" is a row
		if labels[0] == "" {
			h.Labels = len(labels)
		}
		return h
	}
	if labels[0] == "" || isName(labels[0]) && isNumber(labels[1]) {
		labels, h.Corner = labels[1:], true
	}
	h.Labels = len(labels)
	h.First, h.Counts = ParseNumber(labels[0])
	for i, label := range labels {
		value, isNumber := ParseNumber(label)
		if h.Counts && (!isNumber || value != h.First+i) || !h.Counts && !isName(label) {
			return Header{}
		}
	}
	if h.Labels < 2 || h.First < 0 || h.First > 1 {
		return Header{}
	}
	return h
}

// isName reports whether a cell could name a row or a column.
func isName(word string) bool { return strings.ContainsFunc(word, isLetter) && !isCellLike(word) }
