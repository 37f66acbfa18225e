package text

import (
	"cmp"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

var oneGap = use("--input-format grids", "one empty row parts the boards, and any other is a row")

// shape returns the size of the bare grid that starts with a row.
func (r *reader) shape(first *lex.Line) (height, cols int) {
	side := cmp.Or(r.indexed, first.Width)
	return cmp.Or(r.Rows, side), cmp.Or(r.Cols, side)
}

// cellsOf returns a row without its label, if rows have labels.
func (r *reader) cellsOf(l *lex.Line) lex.Line {
	switch {
	case r.indexed == 0:
		return *l
	case !l.Fits(r.indexed+1) || l.Words[0] == "":
		return lex.Line{Kind: lex.Row, At: l.At, Fault: fault.New(fault.BadLabel, "this row does not fit the table's header: it needs a label, and a cell for each column")}
	}
	return l.WithoutLabel()
}

// gather puts into r.rows up to so many rows of a width, from line i on, and passes over the gaps between them.
// It returns the index of the next line, and whether there was a gap, or a row that may be a rule.
func (r *reader) gather(i, height, cols int) (next int, loose bool) {
	for r.rows = r.rows[:0]; len(r.rows) < height; i++ {
		l := r.peek(i)
		row := r.cellsOf(l)
		isRule := len(r.rows) == 1 && isMarkdownRule(l) && r.past(i, isRow) == i+height
		if row.Fits(cols) && !isRule && (l.Kind == lex.Row || l.Doubtful || r.indexed > 0) && (r.indexed == 0 || !r.isHeader(l)) {
			r.rows = append(r.rows, row)
		} else if !isSpace(l) && !isRule {
			break
		}
		loose = loose || l.Kind == lex.Gap || isRule
	}
	return i, loose
}

// grid reads a bare grid. In a spreadsheet it must find out which of the empty rows above the first tile belong to the grid.
func (r *reader) grid() *fault.Fault {
	fixed := r.emptyRows == "grids" || r.emptyRows == "stacked"
	switch empty := r.peek(0).Empty(); {
	case empty && r.Rows > 0 && r.emptyRows == "": // --size lets grids touch, so the first empty row must show what it is
		parted, stacked := reading{r.layout, oneGap}, reading{r.layout, use("--input-format stacked", "every empty row is part of a board")}
		parted.emptyRows, stacked.emptyRows = "parted", "stacked"
		return r.choose(parted, stacked)
	case empty && r.Out.AfterBoard && r.emptyRows != "stacked":
		r.between()
		return nil
	}
	spare := r.past(0, (*lex.Line).Empty)
	first := r.peek(spare)
	switch {
	case spare == mostHeld && fixed:
		return twoReadings(r.peek(0).At, "delete these empty rows if they end the sheet", "write 0 in them if they are boards")
	case spare > 0 && fixed && (first.InSheet() || first.Kind == lex.Answer):
		first, spare = r.peek(0), 0
	case spare > 0 && (!first.InSheet() || r.indexed > 0 || r.isHeader(first)):
		r.drop(spare)
		return nil
	case r.Out.Found > 0 && isNumber(first) && r.Cols != 1:
		r.drop(1)
		return errLoneNumber.OnLine(first.At)
	}
	height, cols := r.shape(first)
	starts := r.starts(spare, height, cols)
	if side := r.narrowSide(spare); side > 0 && len(starts) > 0 && r.Format != "padded" {
		wide, narrow := use(collect.SizeFlag(cols, cols), "the boards fill the sheet"), use(collect.SizeFlag(side, side), "the blank cells around the tiles are no cells")
		return twoReadings(first.At, wide, narrow)
	} else if side > 0 {
		starts, height, cols = []int{spare}, side, side
	}
	if r.Out.Found == 0 && r.CheckTable(1, cols) != nil && new(r.cellsOf(first)).NoRow(1) == nil {
		return r.CheckTable(r.past(spare, isRow)-spare, cols).OnLine(first.At)
	}
	switch {
	case len(starts) == 0:
		r.drop(spare)
		return r.noGrid(height, cols)
	case len(starts) > 1:
		return twoReadings(first.At, oneGap, "write 0 in a cell of each empty row that belongs to a board")
	}
	next, _ := r.gather(starts[0], height, cols)
	r.drop(next)
	if r.Out.Found == 0 && height == 4 && r.Rows == 0 && r.countAt == 0 && isDirection(r.peek(0)) {
		return errMoveInput.OnLine(r.peek(0).At)
	}
	r.add(cols, r.rows[0].At, false)
	return nil
}

// starts returns each line, up to the first that is no empty row, from which on the lines make a whole grid.
// A gap must follow the grid, unless a size or a count lets grids touch, and nothing else is in doubt.
func (r *reader) starts(spare, height, cols int) (starts []int) {
	for start := max(spare-height+1, 0); start <= spare && height <= packed.MaxSide; start++ {
		next, loose := r.gather(start, height, cols)
		mayTouch := (r.Rows > 0 || r.countAt > 0 || r.Format == "stacked") && !loose && spare == 0
		if len(r.rows) == height && (mayTouch || !isRow(r.peek(next)) || r.isHeader(r.peek(next)) || r.peek(next).Fault != nil) {
			starts = append(starts, start)
		}
	}
	return starts
}

// narrowSide returns the side of the square that the rows of a sheet fill from line i on, if the sheet is wider, and else 0.
func (r *reader) narrowSide(i int) int {
	if first := r.peek(i); !isRow(first) || r.Rows > 0 || r.indexed > 0 || first.Used == first.Width {
		return 0
	}
	side, used := r.past(i, isRow)-i, 0
	for row := range side {
		used = max(used, r.peek(i+row).Used)
	}
	if side < 2 || side >= r.peek(i).Width || used != side {
		return 0
	}
	return side
}

// noGrid says why the rows up to the next gap make no grid, and drops them. It advises a size only if their cells are sound.
func (r *reader) noGrid(height, cols int) *fault.Fault {
	first, l := r.cellsOf(r.peek(0)), r.peek(0)
	for r.rows = r.rows[:0]; len(r.rows) <= packed.MaxSide && l.Kind == lex.Row && new(r.cellsOf(l)).Fits(cols) && (len(r.rows) < height || isRow(l)); l = r.peek(0) {
		r.rows = append(r.rows, r.cellsOf(l))
		r.drop(r.past(1, func(next *lex.Line) bool { return l.Sep == '|' && isGap(next) }))
	}
	have := len(r.rows)
	r.owed = 1 - have // even a first row that does not fit must go
	if have < height && (l.Kind == lex.Row || r.Rows > 0 || r.Out.Found > 0 || isRow(r.peek(1)) && l.Kind == lex.Title) || have <= packed.MaxSide && isRow(l) {
		return cmp.Or(first.NoRow(1), r.brokenOff(height, cols, first.At))
	}
	_, f := (&collect.Options{Exponents: r.Exponents}).Build(r.rows[:min(have, packed.MaxSide)], cols, true)
	square, whole := collect.SizeFlag(cols, cols), collect.SizeFlag(have, cols)
	notSquare := fault.New(fault.NotSquare, "%s of %d", fault.Plural(have, "row"), cols).Counts(have, cols).OnLine(first.At)
	switch {
	case f != nil && f.Kind == fault.NotATile && cols > 16:
		return notABoard(cols).OnLine(first.At)
	case f != nil:
		return cmp.Or(first.NoRow(1), f.OnLine(cmp.Or(f.Line, first.At)))
	case have > packed.MaxSide:
		return r.OrFlat(notSquare.Advise(" or more, and the limit is 32: use `%s` if the boards touch", square), cols)
	case have == 2*cols:
		return notSquare.Advise(": use `%s` for two boards, or `%s` for one", square, whole)
	case have%cols == 0:
		return notSquare.Advise(": use `%s` for several boards, or `%s` for one", square, whole)
	}
	return notSquare.Advise(": a grid with no size line must be square; use `%s` only if no row is lost, and no line or column holds labels", whole)
}

func notABoard(cells int) *fault.Fault {
	return fault.New(fault.NotABoard, "%d cells are no board; keep only the board's columns", cells).Counts(cells, 0)
}

// flatBoard reads a line that is a whole board.
func (r *reader) flatBoard() *fault.Fault {
	row, cells := r.cellsOf(r.peek(0)), r.Rows*r.Cols
	r.drop(1)
	switch {
	case row.Fits(cells):
		r.rows = append(r.rows[:0], row)
		r.add(cells, row.At, false)
		return nil
	case row.Used > cells:
		return notABoard(row.Used).OnLine(row.At)
	}
	f := fault.New(fault.NotABoard, "the line has %s, and a %dx%d board has %d", fault.Plural(row.Width, "cell"), r.Rows, r.Cols, cells)
	return cmp.Or(row.NoRow(1), f.Counts(row.Width, cells).OnLine(row.At))
}

// startsRectangle reports whether line i is a size such as "3x5". With no row under it, it is a title.
func (r *reader) startsRectangle(i int) bool {
	if r.peek(i).Kind != lex.Rectangle || r.Cases || r.isBare() {
		return false
	}
	next := r.peek(r.past(i+1, isGap))
	return next.Kind == lex.End || next.Kind == lex.Row && (next.Fits(r.peek(i).Width) || !next.Lone())
}

// sizedBoard reads a size line, or a line such as "4 left", and its rows.
func (r *reader) sizedBoard() *fault.Fault {
	size := r.peek(0)
	r.drop(1)
	height, cols := size.Value, size.Value
	if size.Kind == lex.Rectangle {
		cols = size.Width
	}
	if size.Kind == lex.Row && r.Out.Found > 0 && lex.Tiles.Allows(size.Words[0]) {
		if next := r.peek(r.past(0, isGap)); !next.Fits(cols) && !isRow(next) {
			return errLoneNumber.OnLine(size.At)
		}
	}
	if f := r.CheckSize(height, cols); f != nil {
		return f.OnLine(size.At)
	}
	next, _ := r.gather(0, height, cols)
	r.drop(next)
	if len(r.rows) < height {
		r.owed = height - len(r.rows)
		return r.brokenOff(height, cols, size.At)
	}
	// If the first row is a gap or a rule after all, the board's last row is left over.
	if (r.rows[0].Empty() || r.rows[0].Only("-")) && isRow(r.peek(0)) && !r.peek(0).Lone() {
		return r.strayRow()
	}
	r.add(cols, size.At, true)
	if size.Kind == lex.Command {
		note := r.Out.Note()
		note.Move, note.Case = size.Move, r.Out.Found
	}
	return nil
}

// brokenOff says why the next line is not the row that r.rows lack, for a board that starts on a line.
func (r *reader) brokenOff(height, cols, line int) *fault.Fault {
	have, l, what := len(r.rows), r.peek(0), "board"
	switch {
	case l.Kind == lex.Row:
		return r.Misfit(new(r.cellsOf(l)), have+1, cols)
	case l.Kind == lex.Command && !r.Cases:
		return errMoveInput.OnLine(l.At)
	case l.Kind == lex.Title && l.NoRow(have+1) != nil:
		return l.NoRow(have + 1).Advise(": text inside a board")
	case l.Kind == lex.End:
		what = "input"
	}
	if have > 0 {
		line = r.rows[have-1].At
	}
	return fault.New(fault.MissingRows, "the %s ends after %d of %s", what, have, fault.Plural(height, "row")).Counts(have, height).OnLine(line)
}

// strayRow is the fault of a row where a size line is due.
func (r *reader) strayRow() *fault.Fault {
	l := r.peek(0)
	r.drop(1)
	if r.Cases {
		return fault.New(fault.BadCase, "a case starts with a line such as `4 left`; for plain boards, give --moves").OnLine(l.At)
	}
	return cmp.Or(l.NoRow(1), fault.New(fault.NoSize, "this row has no size line before it, or is one too many for the board above").OnLine(l.At))
}

// isOneLine reports whether line i is a size and all its tiles, with no other row after it.
func (r *reader) isOneLine(i int) bool {
	l := r.peek(i)
	return l.Kind == lex.Row && l.Used > 1 && r.CheckSize(l.Value, l.Value) == nil && l.Width == 1+l.Value*l.Value &&
		(r.Format == "sized" || r.peek(r.past(i+1, isText)).Kind != lex.Row)
}

// oneLine reads such a line.
func (r *reader) oneLine(i int) *fault.Fault {
	l, opts := r.peek(i), *r.Options
	if l.Value < 3 && r.Format != "sized" && !r.Earlier {
		asSized, asRow := use("--input-format sized", "the line is a size and its tiles"), use(collect.SizeFlag(1, l.Width), "it is one row")
		return twoReadings(l.At, asSized, asRow)
	}
	opts.Rows, opts.Cols = l.Value, l.Value
	b, f := opts.Build([]lex.Line{l.WithoutLabel()}, l.Width-1, true)
	r.Out.Add(b, f, l.At)
	r.drop(i + 1)
	r.form = sized
	return nil
}

// decideCases sets the layout of input for the move command, given the index of its first line with numbers.
func (r *reader) decideCases(i int) {
	first := r.peek(i)
	if first.Lone() && (first.Width < 4 || !r.try(layout{form: trailing}, 1).fits) {
		r.count, r.countAt = first.Value, first.At
		first = r.peek(r.past(i+1, isText))
	}
	r.form = commands
	if first.Kind == lex.Row && first.Fits(4) {
		r.form = trailing
	}
}

// kattisMoves are the directions by their numbers on Kattis.
var kattisMoves = [...]board.Direction{board.Left, board.Up, board.Right, board.Down}

func isDirection(l *lex.Line) bool { return l.Kind == lex.Direction || l.Lone() && uint(l.Value) < 4 }

// trailingCase reads four rows and their direction.
func (r *reader) trailingCase() *fault.Fault {
	const side = 4
	first := r.peek(0)
	next, _ := r.gather(0, side, side)
	r.drop(r.past(next, isGap))
	l := r.peek(0)
	r.owed = 1
	switch {
	case len(r.rows) < side:
		return r.brokenOff(side, side, first.At)
	case !isDirection(l):
		return fault.New(fault.BadCase, "4 rows must be followed by a direction: 0 to 3, a letter or a word; for plain boards, give --moves").OnLine(l.At)
	}
	r.drop(1)
	r.add(side, first.At, true)
	r.Out.Note().Move = l.Move
	if l.Kind == lex.Row {
		r.Out.Note().Move = kattisMoves[l.Value]
	}
	return nil
}
