package input

import (
	"cmp"
	"errors"
	"fmt"
	"math"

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
	openGrid

	start, lastAt int // the lines of the latest grid's first row, and of its last so far
	width, used   int
	cells         []byte // rows of up to MaxSide cells

	gapDue bool // an empty row here is a gap
	owed   int  // rows lacked by a grid that text broke off

	// Grids of a spreadsheet's empty rows wait here, and are dropped if no cell follows.
	vacant struct {
		boards, at, rows, cols int
		fault                  error
	}
}

// openGrid is what grids forgets at each gap.
type openGrid struct {
	have     int  // rows so far
	filled   bool // they are more than a spreadsheet's empty rows
	dashed   bool // one may be a rule, so only a gap shows that --size ends the grid
	unsure   bool // it may not end where it seems to, so no size is advised
	skipping bool // rows cannot be told apart until the next gap
	joined   bool // a grid has just ended, with no gap after it yet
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
		g.sendVacant()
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
	g.lastAt = at
	if !g.filled && (!l.Empty() || l.Wrapped) {
		g.sendVacant()
		g.filled = true
	}
	g.unsure = g.unsure || l.Doubtful || l.Empty() && l.Wrapped // these may be rules, or pad the rows of a frame
	g.dashed = g.dashed || l.Dashes() && g.opts.Rows > 0 && g.opts.Format != formStacked
	if g.have == 0 {
		g.start, g.width, g.used, g.cells = at, l.Width, 0, g.cells[:0]
		if g.opts.Cols > 0 {
			g.width = g.opts.Cols
		}
		g.unfit = g.boards == 0 && isOneLine(l) && (l.OddFirst || l.Used > packed.MaxSide)
		// Unless this form is asked for, grids that touch under --size are stacked, and an array is one board.
		g.wrong = g.wrong || g.joined && g.name != formStacked || l.InArray && g.opts.Rows > 0 && g.boards == 0
	}
	if err := g.checkRow(l); err != nil {
		g.spoil(at, err)
	}
	if !g.bad && g.have < packed.MaxSide {
		g.cells = append(g.cells, l.Cells[:min(g.width, packed.MaxSide)]...)
	}
	g.have, g.used, g.gapDue = g.have+1, max(g.used, l.Used), false
	switch {
	case g.dashed:
		if g.have > g.height() {
			g.spoil(g.start, errDashes)
		}
	case g.have == g.height() && (g.opts.Rows > 0 || g.name == formStacked):
		g.close(&lex.Line{}, at)
		g.joined = true
	case g.have > packed.MaxSide && !g.bad:
		g.spoil(g.start, fmt.Errorf("more than %d rows of %d, and the limit is %[1]d: use `--size %[2]d` if they are boards with nothing between them%s",
			packed.MaxSide, g.width, ifFlat(", or", g.width)))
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
		return fmt.Errorf("%w%s", packed.CheckSize(1, g.width), ifFlat("; use", g.width))
	}
	return l.BadTile()
}

// close ends the open grid, if any, before l, which is nil at the end of the file.
func (g *grids) close(l *lex.Line, at int) {
	if g.have > 0 {
		g.gapDue, g.owed = true, g.judge(l, at)
	}
	g.openGrid, g.bad = openGrid{}, false
}

// judge makes a board or an error of the open grid, and returns the rows that text cut off it.
func (g *grids) judge(l *lex.Line, at int) (owed int) {
	rows, whole := g.have, g.have == g.height()
	g.unsure = g.unsure || rows == 1 && l != nil && l.Kind == lex.Title
	switch v := &g.vacant; {
	case g.bad:
	case !g.filled && whole:
		v.boards, v.at, v.rows, v.cols = v.boards+1, cmp.Or(v.at, g.start), rows, g.width
	case !g.filled:
		v.fault, v.at = g.notSquare(), cmp.Or(v.at, g.start)
	case whole:
		g.pack(rows, g.width)
	case g.isNarrow():
		g.rank = weak
		g.pack(rows, rows)
	case rows <= g.owed:
	case rows < g.height() && l != nil && l.Fault != nil:
		g.badBoard(at, fmt.Errorf("%w; %w", brokenOff(l, rows, g.height()), g.notSquare()))
		return g.height() - rows
	case g.opts.Rows > 0:
		g.badBoard(at, fmt.Errorf("%w%s", brokenOff(l, rows, g.height()), g.remark))
	default:
		g.badBoard(g.start, g.notSquare())
	}
	return 0
}

// isNarrow reports whether the open grid is a square that is narrower than the sheet.
func (g *grids) isNarrow() bool {
	return g.name == formPadded && g.opts.Rows == 0 && g.have == g.used && g.have > 1
}

func (g *grids) sendVacant() {
	v := &g.vacant
	for range v.boards {
		g.board(v.at, v.rows, v.cols, make([]byte, v.rows*v.cols), 0)
	}
	if v.fault != nil {
		g.badBoard(v.at, v.fault)
	}
	v.boards, v.at, v.fault = 0, 0, nil
}

// notSquare advises a size only where that could read the whole file aright.
func (g *grids) notSquare() error {
	const rule = "a grid with no size line must be square"
	rows, cols, advice := g.have, g.width, rule
	switch {
	case g.boards > 0 || g.unsure || !g.filled || g.opts.Rows > 0 || g.remark != "" && rows+1 == cols:
	case rows == 2*cols:
		advice = fmt.Sprintf("use `--size %d` for two boards, or `--size %dx%[1]d` for one", cols, rows)
	case rows%cols == 0:
		advice = fmt.Sprintf("use `--size %d` for %d boards, or `--size %dx%[1]d` for one", cols, rows/cols, rows)
	default:
		advice = fmt.Sprintf("%s, so use `--size %dx%d` if no row is lost or extra", rule, rows, cols)
	}
	if advice != rule && (cols > 4 || rows == 1) {
		advice += ifFlat(", or", cols)
	}
	return fmt.Errorf("%s of %d: %s%s", plural(rows, "row"), cols, advice, g.remark)
}

// ifFlat is the advice for rows that have the cells of a square board, if they have.
func ifFlat(lead string, cols int) string {
	if side := int(math.Sqrt(float64(cols))); side > 1 && side*side == cols && side <= packed.MaxSide {
		return fmt.Sprintf("%s `--size %d` if each line is a whole board", lead, side)
	}
	return ""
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
