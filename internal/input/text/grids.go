package text

import (
	"fmt"
	"slices"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

var errNoLabel = fault.New(fault.BadLabel, "this row does not fit the table's header: it must have a label and a cell for each column")

// shape returns the size of the bare grid that starts with a row.
func (r *reader) shape(first *lex.Line) (height, cols int) {
	switch {
	case r.Rows > 0:
		return r.Rows, r.Cols
	case r.indexed > 0:
		return r.indexed, r.indexed
	}
	return first.Width, first.Width
}

// cellsOf returns a row without its label, if rows have labels.
func (r *reader) cellsOf(l *lex.Line) lex.Line {
	switch {
	case r.indexed == 0:
		return *l
	case !l.Fits(r.indexed+1) || l.Words[0] == "":
		return lex.Line{Kind: lex.Row, At: l.At, Fault: errNoLabel}
	}
	return l.WithoutLabel()
}

// gathered says where gather has stopped.
type gathered struct {
	next    int  // the index of the first line that was not taken
	gapAt   int  // the index of the first gap between two rows, or 0
	unusual bool // a gap or a doubtful row is among the lines
}

// gather puts into r.rows up to so many rows of a width, from line i on, and passes over the gaps between them.
func (r *reader) gather(i, height, cols int) (found gathered) {
	r.rows = r.rows[:0]
	for ; len(r.rows) < height; i++ {
		l := r.peek(i)
		row := r.cellsOf(l)
		isRule := len(r.rows) == 1 && isMarkdownRule(l) && r.past(i, hasCells) == i+height
		switch {
		case row.Fits(cols) && !isRule && (l.Kind == lex.Row || l.Doubtful || r.indexed > 0):
			r.rows = append(r.rows, row)
			found.unusual = found.unusual || l.Doubtful
		case isSpace(l) || isRule:
			found.unusual = true
			if found.gapAt == 0 {
				found.gapAt = i
			}
		default:
			return gathered{i, found.gapAt, found.unusual}
		}
	}
	found.next = i
	return found
}

// grid reads a bare grid, with the empty rows of a spreadsheet that stand above it.
func (r *reader) grid() *fault.Fault {
	first := r.peek(0)
	if first.Empty() && r.Rows > 0 && r.emptyRows == "" {
		return r.decideEmptyRows()
	}
	spare, line := r.dropEmptyRows()
	first = r.peek(0)
	switch {
	case first.Kind != lex.Row || r.isHeader(first):
		return nil
	case first.Depth > 1:
		return r.array()
	case r.boards > 0 && isNumber(first) && r.Cols != 1:
		r.drop(1)
		return errLoneNumber.OnLine(first.At)
	}
	height, cols := r.shape(first)
	if !first.InSheet() || r.indexed > 0 {
		spare = 0
	}
	tops := r.tops(spare, height, cols)
	if side := r.narrowSide(); side > 0 {
		if len(tops) > 0 && r.Format != "padded" && !r.writesZeros(side) {
			narrow := reading{flag: collect.SizeFlag(side, side), meaning: "the blank cells around the tiles are no part of the board"}
			return twoReadings(first.At, reading{flag: collect.SizeFlag(cols, cols), meaning: "the boards are as wide as the sheet"}, narrow)
		}
		tops, height, cols = []int{0}, side, side
	}
	switch {
	case r.boards == 0 && r.MayBeTable(cols) && r.NoRow(new(r.cellsOf(first)), 1) == nil:
		return collect.TableOrBoard(r.runOfRows(), cols).OnLine(first.At)
	case len(tops) == 0:
		return r.noGrid(height, cols)
	case len(tops) > 1:
		return twoReadings(line, reading{flag: "--input-format grids", meaning: "one empty row parts the boards, and any other is a row of a board"},
			reading{meaning: "write 0 in a cell of each empty row that belongs to a board"})
	}
	return r.takeGrid(tops[0], height, cols)
}

// takeGrid adds the grid that has so many empty rows above the next line.
func (r *reader) takeGrid(top, height, cols int) *fault.Fault {
	line := r.peek(0).At - top
	r.drop(r.gather(0, height-top, cols).next)
	if r.Rows == 0 && r.countAt == 0 && height == 4 && isDirection(r.peek(0)) && r.peek(0).Width < 2 && r.boards == 0 {
		return errMoveInput.OnLine(r.peek(0).At)
	}
	r.rows = slices.Insert(r.rows, 0, emptyRows(top, cols)...)
	r.add(cols, line, false)
	return nil
}

func emptyRows(n, cols int) []lex.Line {
	if n == 0 {
		return nil
	}
	return slices.Repeat([]lex.Line{{Kind: lex.Row, Width: cols, Words: make([]string, cols)}}, n)
}

// decideEmptyRows settles what empty rows mean where --size lets grids touch.
func (r *reader) decideEmptyRows() *fault.Fault {
	parted := reading{r.layout, "--input-format grids", "one empty row parts the boards"}
	stacked := reading{r.layout, "--input-format stacked", "every empty row is part of a board"}
	parted.emptyRows, stacked.emptyRows = "parted", "stacked"
	return r.choose(parted, stacked)
}

// dropEmptyRows returns how many of the empty rows that come next may belong to the grid under them, and the line of the first.
// Where the layout says which rows part the boards, enough empty rows make an empty board, unless they end the input.
func (r *reader) dropEmptyRows() (spare, line int) {
	first := r.peek(0)
	for ; r.peek(0).Empty(); spare++ {
		r.drop(1)
	}
	gap := 1
	if r.emptyRows == "stacked" {
		gap = 0
	}
	if r.afterBoard && spare > 0 {
		spare -= gap
		r.afterBoard = false
	}
	height, cols := r.shape(first)
	next := r.peek(0)
	for line = first.At; r.countsEmptyRows() && spare >= height && (next.Kind == lex.Row || next.Kind == lex.Answer); line += height + gap {
		r.rows = emptyRows(height, cols)
		r.add(cols, line, false)
		spare = max(spare-height-gap, 0)
	}
	return spare, first.At
}

func (r *reader) countsEmptyRows() bool { return r.emptyRows == "grids" || r.emptyRows == "stacked" }

// tops returns each number of the spare empty rows with which the next lines make a whole grid.
// A gap must follow the grid, unless a size or a count lets grids touch, and nothing else is in doubt.
func (r *reader) tops(spare, height, cols int) (tops []int) {
	least := 0
	if r.countsEmptyRows() {
		least = spare
	}
	for top := least; top <= min(spare, height-1) && height <= packed.MaxSide; top++ {
		found := r.gather(0, height-top, cols)
		mayTouch := (r.Rows > 0 || r.countAt > 0) && !found.unusual && (spare == 0 || r.emptyRows == "stacked")
		if len(r.rows) == height-top && (mayTouch || !r.touches(found.next)) {
			tops = append(tops, top)
		}
	}
	return tops
}

// touches reports whether line i is one more row of the grid above it.
func (r *reader) touches(i int) bool {
	l := r.peek(i)
	return hasCells(l) && !isNumber(l) && !r.isHeader(l) && l.Fault == nil
}

// narrowSide returns the side of the square that the next rows of a sheet fill, if the sheet is wider, and else 0.
func (r *reader) narrowSide() int {
	first := r.peek(0)
	if !first.InSheet() || r.Rows > 0 || r.indexed > 0 || first.Used == first.Width {
		return 0
	}
	side, used := r.runOfRows(), 0
	for i := range side {
		used = max(used, r.peek(i).Used)
	}
	if side < 2 || side >= first.Width || used > side || used < side && r.peek(side).Empty() {
		return 0
	}
	return side
}

// writesZeros reports whether the next rows spell out every cell of a square, and an empty one too. Blank cells are then no cells.
func (r *reader) writesZeros(side int) (zeros bool) {
	r.gather(0, side, side)
	for _, row := range r.rows {
		if slices.Contains(row.Words[:side], "") {
			return false
		}
		zeros = zeros || slices.Contains(row.Words, "0")
	}
	return zeros
}

// runOfRows counts the rows that come next with no gap, up to one more than a board can have.
func (r *reader) runOfRows() (n int) {
	for n <= packed.MaxSide && hasCells(r.peek(n)) && (n == 0 || !isNumber(r.peek(n))) {
		n++
	}
	return n
}

// noGrid says why the next rows make no grid, and drops those before the first gap.
func (r *reader) noGrid(height, cols int) *fault.Fault {
	first := r.peek(0)
	found := r.gather(0, packed.MaxSide+1, cols)
	if found.gapAt > 0 {
		found = r.gather(0, min(found.gapAt, len(r.rows)), cols)
	}
	for len(r.rows) > height && r.rows[len(r.rows)-1].Empty() {
		r.rows = r.rows[:len(r.rows)-1]
	}
	next, have := r.peek(found.next), len(r.rows)
	r.drop(max(found.next, 1))
	for i := range r.rows {
		if f := r.NoRow(&r.rows[i], i+1); f != nil {
			return f
		}
	}
	switch {
	case next.Kind == lex.Row && have <= packed.MaxSide && (have < height || !isNumber(next)):
		return r.Misfit(new(r.cellsOf(next)), have+1, cols)
	case r.Rows > 0 && have < height, next.Kind == lex.Title && have < height && hasCells(r.peek(1)):
		return r.brokenOff(height, cols, first.At)
	}
	return r.notSquare(cols).OnLine(first.At)
}

// notSquare is the fault of r.rows as a grid. It advises a size only if their cells are sound.
func (r *reader) notSquare(cols int) *fault.Fault {
	have := len(r.rows)
	opts := collect.Options{Exponents: r.Exponents, Tiles: true}
	_, f := opts.Build(r.rows[:min(have, packed.MaxSide)], cols, true)
	switch {
	case f != nil && f.Kind != fault.BadSize && cols > 16:
		return notABoard(cols)
	case f != nil:
		return f
	case have > packed.MaxSide:
		f = fault.New(fault.NotSquare, "more than %d rows of %d, and the limit is %[1]d", packed.MaxSide, cols)
		f = f.Advise(fmt.Sprintf(": use `%s` if the boards touch", collect.SizeFlag(cols, cols)), collect.SizeFlag(cols, cols))
		return collect.OrFlat(f, ", or", cols).Counts(have, cols)
	}
	f = fault.New(fault.NotSquare, "%s of %d: ", fault.Plural(have, "row"), cols).Counts(have, cols)
	square, whole := collect.SizeFlag(cols, cols), collect.SizeFlag(have, cols)
	switch {
	case have == 2*cols:
		return f.Advise(fmt.Sprintf("use `%s` for two boards, or `%s` for one", square, whole), square, whole)
	case have%cols == 0:
		return f.Advise(fmt.Sprintf("use `%s` for %d boards, or `%s` for one", square, have/cols, whole), square, whole)
	}
	return f.Advise(fmt.Sprintf("a grid with no size line must be square; use `%s` only if no row is lost, and no line or column holds labels", whole), whole)
}

func notABoard(cells int) *fault.Fault {
	return fault.New(fault.NotABoard, "%d cells are no board; keep only the board's columns", cells).Counts(cells, 0)
}

// array reads the rows of an array, up to its closing bracket.
func (r *reader) array() *fault.Fault {
	first := r.peek(0)
	r.rows = r.rows[:0]
	for ; r.peek(0).Depth > 1; r.drop(1) {
		if len(r.rows) <= packed.MaxSide {
			r.rows = append(r.rows, *r.peek(0))
		}
	}
	if r.boards == 0 && first.Depth == 2 && first.Fault == nil && r.MayBeTable(first.Width) {
		return collect.TableOrBoard(len(r.rows), first.Width).OnLine(first.At)
	}
	r.add(first.Width, first.At, false)
	return nil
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
	case r.NoRow(&row, 1) != nil:
		return r.NoRow(&row, 1)
	case row.Lone() && r.boards > 0:
		return errLoneNumber.OnLine(row.At)
	}
	f := fault.New(fault.NotABoard, "the line has %s, and a %dx%d board has %d", fault.Plural(row.Width, "cell"), r.Rows, r.Cols, cells)
	return f.Counts(row.Width, cells).OnLine(row.At)
}
