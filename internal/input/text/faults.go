package text

import (
	"fmt"
	"math"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// The faults that several forms have.
var (
	errMoveInput  = fault.New(fault.MoveInput, "this is input for `tilemax move`, with no --moves")
	errLoneNumber = fault.New(fault.LoneNumber, "a lone number follows a board; if it is the expected answer, write `=>` before it")
	errDashes     = fault.New(fault.TwoReadings, "a line of `-` may be a rule or an empty row: delete the rules, and put a blank line after each board")
)

// keepColumns is the advice for a table that has more than a board in each line.
const keepColumns = "; keep only the board's columns"

// brokenOff is the fault of a board that ends at l, with rows missing.
func brokenOff(l *lex.Line, have, rows int) *fault.Fault {
	after := fmt.Sprintf("after %d of %s", have, fault.Plural(rows, "row"))
	f := fault.New(fault.MissingRows, "the board ends %s", after)
	switch {
	case l.Kind == lex.EndOfInput:
		f = fault.New(fault.MissingRows, "the input ends %s", after)
	case isText(l):
		f = fault.New(fault.MissingRows, "%w: text inside a board, %s", l.Flaw(0).Err, after)
	}
	return f.Counts(have, rows).OnLine(l.At)
}

// isText reports whether a line that is no row has words, which a message can quote.
func isText(l *lex.Line) bool {
	return l.Kind != lex.Row && l.Kind != lex.Answer && l.Kind != lex.Rule && l.Bad()
}

// misfit says why l cannot be the given row of a board so wide. A wrong width
// comes before a number that is no tile, which may belong to no board at all.
func misfit(l *lex.Line, row, cols int) *fault.Fault {
	f := l.Flaw(row)
	if f != nil && (l.Fits(cols) || f.Kind != fault.NotATile && f.Kind != fault.NotAnExponent) {
		return f
	}
	width := widthOf(l, cols)
	f = fault.New(fault.RowWidth, "the row has %s, and the board is %d wide", fault.Plural(width, "tile"), cols)
	return f.Counts(width, cols).At(row, 0).OnLine(l.At)
}

// widthOf leaves out the blank cells after a row that is too long even without them.
func widthOf(l *lex.Line, cols int) int {
	if l.Used > cols {
		return l.Used
	}
	return l.Width
}

// inFlatBoard moves the fault of a cell in a line to its place in the board that the line holds.
func inFlatBoard(f *fault.Fault, cols int) *fault.Fault {
	if f.Column == 0 {
		return f
	}
	cell := f.Column - 1
	return f.At(cell/cols+1, cell%cols+1)
}

// sideOf returns the side of the largest square board that so many cells can fill, and the cells left over.
func sideOf(cells int) (side, extra int) {
	side = min(int(math.Sqrt(float64(cells))), packed.MaxSide)
	return side, cells - side*side
}

func sizeFlag(rows, cols int) string {
	if rows == cols {
		return fmt.Sprintf("--size %d", rows)
	}
	return fmt.Sprintf("--size %dx%d", rows, cols)
}

// orFlat adds the advice for rows that have the cells of a square board, if they have.
func orFlat(f *fault.Fault, lead string, cols int) *fault.Fault {
	side, extra := sideOf(cols)
	if side < 2 || extra > 0 {
		return f
	}
	return f.Advise(fmt.Sprintf("%s `%s` if each line is a whole board", lead, sizeFlag(side, side)), sizeFlag(side, side))
}
