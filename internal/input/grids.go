package input

import (
	"errors"
	"fmt"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// The forms of bare grids differ in what a spreadsheet's empty row, ",,,", means.
const (
	formGrids   = "grids"   // a row, but one after each grid parts it from the next
	formStacked = "stacked" // always a row: grids need nothing between them
	formPadded  = "padded"  // never a row, and a grid may be narrower than the sheet
)

// grids reads boards that have no size line.
type grids struct {
	reading

	start, have int // the open grid's first line, and its rows so far
	width, used int
	cells       []byte // rows of up to MaxSide cells

	bad      bool // the open grid's error is out
	skipping bool // rows cannot be told apart until the next gap
	joined   bool // a grid has just ended, with no gap after it yet
	gapDue   bool // an empty row here is a gap
	owed     int  // rows lacked by a grid that text broke off
}

func (g *grids) push(l *lex.Line, at int) {
	first4x4 := g.width == 4 && (g.boards == 0 && g.have == 4 || g.boards == 1 && g.have == 0)
	switch {
	case l.Kind == lex.Command, first4x4 && (l.Kind == lex.Direction || l.Lone() && l.Sep == 0 && l.Value <= 3):
		g.have, g.bad, g.skipping = 0, false, true
		g.badBoard(at, errMoveInput)
	case l.Kind == lex.Rectangle && g.boards == 0 && g.have == 0:
		g.unfit, g.wrong = true, true // a size line, unless this form is asked for
	case l.Kind == lex.Answer:
		g.close(l, at)
		g.answer(l, at)
	case l.Kind != lex.Row:
		g.close(l, at)
		g.gapDue = false
	case l.Empty() && g.isGap():
		g.close(&lex.Line{}, at)
		g.gapDue = false
	case g.skipping:
	case l.Lone() && l.Sep == 0 && g.opts.Cols != 1 && (g.have == 0 || g.have == g.height() && !g.bad):
		g.loneNumber(at)
	default:
		g.addRow(l, at)
	}
}

// height is the number of rows that the open grid should have.
func (g *grids) height() int {
	if g.opts.Rows > 0 {
		return g.opts.Rows
	}
	return g.width
}

func (g *grids) isGap() bool {
	return g.name == formPadded || g.name == formGrids && (g.gapDue || g.skipping || g.have > 0 && g.have >= g.height())
}

func (g *grids) loneNumber(at int) {
	g.close(&lex.Line{}, at)
	if g.unfit = g.boards == 0; g.unfit {
		g.badBoard(at, errors.New("a lone number is no grid: for a board of one cell, use --size 1"))
	} else {
		g.badBoard(at, fmt.Errorf("%w; if it is a size, the boards before it need one too", errLoneNumber))
	}
	g.skipping = true
}

func (g *grids) addRow(l *lex.Line, at int) {
	if g.have == 0 {
		g.start, g.width, g.used, g.cells = at, l.Width, 0, g.cells[:0]
		if g.opts.Cols > 0 {
			g.width = g.opts.Cols
		}
		g.unfit = g.boards == 0 && isOneLine(l) && (l.OddFirst || l.Used > packed.MaxSide)
		// Under --size, grids that touch are stacked, unless this form is asked for.
		g.wrong = g.wrong || g.joined && g.name != formStacked
	}
	if err := g.checkRow(l); err != nil && !g.bad {
		g.bad = true
		g.badBoard(at, err)
	}
	if !g.bad && g.have < packed.MaxSide {
		g.cells = append(g.cells, l.Cells[:min(g.width, packed.MaxSide)]...)
	}
	g.have, g.used, g.gapDue = g.have+1, max(g.used, l.Used), false
	switch {
	case g.have == g.height() && (g.opts.Rows > 0 || g.name == formStacked):
		g.close(&lex.Line{}, at)
		g.joined = true
	case g.have > packed.MaxSide && !g.bad:
		g.bad = true
		g.badBoard(g.start, fmt.Errorf("more than %d rows of %d, and the limit is %[1]d: use `--size %[2]d` if they are boards with nothing between them",
			packed.MaxSide, g.width))
	case g.have > g.height():
		g.wrong = true // the error waits until the rows are counted
	}
}

func (g *grids) checkRow(l *lex.Line) error {
	switch {
	case l.Fault != nil && !l.OddFirst:
		return l.Fault
	case !l.Fits(g.width) || g.opts.Cols == 0 && l.Width != g.width:
		return misfit(l, g.width)
	case g.name == formPadded && l.Used > packed.MaxSide:
		return packed.CheckSize(1, l.Used)
	case g.name != formPadded && g.width > packed.MaxSide:
		return packed.CheckSize(1, g.width)
	}
	return l.BadTile()
}

// close ends the open grid, if any, before l, which is nil at the end of the file.
func (g *grids) close(l *lex.Line, at int) {
	rows, cols, bad, owed := g.have, g.width, g.bad, g.owed
	if g.have, g.bad, g.skipping, g.joined = 0, false, false, false; rows == 0 {
		return
	}
	g.gapDue, g.owed = true, 0
	switch {
	case bad:
	case rows == g.height():
		g.pack(rows, cols)
	case g.name == formPadded && g.opts.Rows == 0 && rows == g.used && rows > 1:
		g.weak = true
		g.pack(rows, rows)
	case rows <= owed:
	case rows < g.height() && l != nil && l.Fault != nil:
		g.owed = g.height() - rows
		g.badBoard(at, fmt.Errorf("%w; %w", brokenOff(l, rows, g.height()), notSquare(rows, cols)))
	case g.opts.Rows > 0:
		g.badBoard(at, brokenOff(l, rows, g.height()))
	default:
		g.badBoard(g.start, notSquare(rows, cols))
	}
}

func notSquare(rows, cols int) error {
	shape := fmt.Sprintf("%s of %d", plural(rows, "row"), cols)
	switch {
	case rows == 2*cols:
		return fmt.Errorf("%s: use `--size %d` for two boards, or `--size %dx%[2]d` for one", shape, cols, rows)
	case rows%cols == 0:
		return fmt.Errorf("%s: use `--size %d` for %d boards, or `--size %dx%[2]d` for one", shape, cols, rows/cols, rows)
	}
	return fmt.Errorf("%s: a grid with no size line must be square, so use `--size %dx%d` if no row is lost or extra", shape, rows, cols)
}

func (g *grids) pack(rows, cols int) {
	if stride := len(g.cells) / rows; stride > cols {
		for r := range rows {
			copy(g.cells[r*cols:][:cols], g.cells[r*stride:])
		}
	}
	g.board(g.start, rows, cols, g.cells[:rows*cols], 0)
}

func (g *grids) end(at int) { g.close(nil, at) }
