package text

import (
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// alike is the first lines of a block that have one shape, up to the height of a board.
// A line such as "* 8 *" may be a title by itself, but several such lines are a board that cannot be read.
type alike struct {
	rows     int  // how many such lines there are
	lines    int  // the rows and the gaps between them
	numbered int  // how many of the rows have a number
	mixed    bool // a row has a filler after a number
}

func findAlike(b *block) (a alike) {
	shape := b.line(0).Shape
	mayBeMarked := shape.Placeholder && shape.Numbered && b.line(0).Kind != lex.Rectangle
	for i := 0; shape.Width > 0 && a.rows < heightOf(b, shape); i++ {
		l := b.line(i)
		if l.IsGap() {
			continue
		}
		marked := mayBeMarked && l.Doubtful && l.Width == shape.Width && l.Sep == b.line(0).Sep // "_ _" under "x 2"
		if !l.Shape.Resembles(&shape) && !marked {
			break
		}
		a.rows++
		a.lines = i + 1
		if l.Shape.Numbered {
			a.numbered++
		}
		a.mixed = a.mixed || l.Shape.Mixed
	}
	return a
}

// heightOf is the number of rows of a board whose rows have a shape.
func heightOf(b *block, shape lex.Shape) int {
	if shape.Width == b.Cols {
		return b.Rows
	}
	return min(shape.Width, packed.MaxSide)
}

// unreadable returns how many lines the board takes, if the lines can only be a board, and else 0.
func (a alike) unreadable(b *block) (lines int) {
	shape := b.line(0).Shape
	if a.rows == 0 || shape.Worded {
		return 0
	}
	if isFlatBoard(b, shape) {
		return 1
	}
	height, touching := heightOf(b, shape), a.lines == a.rows
	switch {
	case a.numbered == 0 && b.Cols > 0 && shape.Width != b.Cols, a.mayBeFrames(b), a.rows > 1 && headsSquare(b, height):
		return 0
	case a.rows == height && height > 1 && (shape.Placeholder || a.mixed) && (touching || a.numbered > 0):
		return a.lines
	case !shape.Placeholder || a.numbered == 0 || !touching || a.rows == 1 || shape.Width == 2:
		return 0
	}
	below := 0
	for below < height && mayContinue(b.line(0), b.line(a.rows+below)) {
		below++
	}
	beforeBoard := below == height && (b.Rows == 0 || !b.line(a.rows+below).Fits(shape.Width) || b.line(a.rows+below).Dashes())
	isBanner := below == 0 && (a.numbered == 1 || b.line(a.rows).Kind == lex.Row) // "* * *" above "* 2 *"
	if beforeBoard || isBanner {
		return 0
	}
	return min(a.rows+below, height)
}

// headsSquare reports whether a whole square of rows touches the first line, which is then a title, as "- 3 -" is above "_ 2 _".
func headsSquare(b *block, side int) bool {
	for i := 1; i <= side; i++ {
		if b.Rows > 0 || !b.line(i).Fits(side) {
			return false
		}
	}
	return !b.line(side + 1).Fits(side)
}

// mayContinue reports whether next could be a row of the same board as a line that resembles a row.
func mayContinue(l, next *lex.Line) bool {
	return next.Fits(l.Shape.Width) && next.Sep == l.Sep && !next.Header.Counts || next.Shape.Resembles(&l.Shape)
}

// mayBeFrames reports whether the lines are like "* *" twice, above a row: one frame may end there, and the next begin.
func (a alike) mayBeFrames(b *block) bool {
	l := b.line(0)
	return l.Kind == lex.Rule && a.numbered == 0 && a.lines == mostRules && heightOf(b, l.Shape) == mostRules &&
		b.line(a.lines).Kind == lex.Row
}

// isFlatBoard reports whether a line of this shape has the cells of a whole board of the given size.
func isFlatBoard(b *block, shape lex.Shape) bool {
	return b.Rows > 1 && b.Cols > 1 && shape.Width == b.Rows*b.Cols && shape.Filler != "#" && !shape.Worded &&
		(shape.Numbered || b.line(0).Kind == lex.Title)
}

// mayBeFirstRow reports whether a title such as "* 8 *" may be a row of boards that --size parts, with nothing between them.
func mayBeFirstRow(b *block) bool {
	shape := b.line(0).Shape
	return shape.Placeholder && shape.Width == b.Cols && b.line(1).Fits(b.Cols)
}

// mayBeDrawnBoard reports whether the first line is like "[ ][2][ ]", and so is the next line that is no rule.
func mayBeDrawnBoard(b *block) bool {
	return b.line(0).TilesAndSigns && b.line(b.pastRules(1)).TilesAndSigns
}

func unreadableBoard(b *block, m *memory, lines int) step {
	if m.skipping && m.owed > 0 {
		m.owed = max(m.owed-lines, 0)
		return skip(lines, ofBadBoard)
	}
	l := b.line(0)
	f := l.Flaw(1)
	switch {
	case l.Kind == lex.Comment:
		f = fault.InCell(fault.NotANumber, "%q is not a number, and starts a comment", "#").At(1, 1).OnLine(l.At)
	case f == nil:
		f = fault.InCell(fault.NotANumber, "%q is not a number", l.Shape.Filler).OnLine(l.At)
	case isFlatBoard(b, l.Shape):
		f = inFlatBoard(f, b.Cols)
	}
	s := m.badBoard(lines, f)
	s.kind = commonFaultEntry
	return s
}

// isUnreadableRow reports whether a line of text inside a board is a row with a placeholder, such as "* 8 *".
func isUnreadableRow(b *block, i, cols int) bool {
	l := b.line(i)
	if l.Kind == lex.Title && l.NumberFirst && l.Width == cols && l.Bad() { // "2 two"
		return true
	}
	if l.Kind == lex.Row || !l.Shape.Placeholder || l.Shape.Width != cols || !l.Bad() {
		return false
	}
	return l.Kind == lex.Title || b.line(i+1).Shape.Resembles(&l.Shape)
}
