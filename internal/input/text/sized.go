package text

import (
	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

var (
	errNoSize      = fault.New(fault.NoSize, "this row has no size line before it, or is one too many for the board above")
	errNotSole     = fault.New(fault.MixedForms, "a size and its tiles on one line make a board only when it is the file's sole line of numbers")
	errNoCommand   = fault.New(fault.BadCase, "a case starts with a line such as `4 left`; for plain boards, give --moves")
	errNoDirection = fault.New(fault.BadCase, "4 rows must be followed by a direction: 0 to 3, a letter or a word; for plain boards, give --moves")
)

// startsRectangle reports whether line i is a size such as "3x5". With no row under it, it is a title.
func (r *reader) startsRectangle(i int) bool {
	l := r.peek(i)
	if l.Kind != lex.Rectangle || r.cases || r.isBare() {
		return false
	}
	next := r.peek(r.past(i+1, isGap))
	return next.Kind == lex.End || next.Kind == lex.Row && (next.Fits(l.Width) || !next.Lone())
}

// startsSizedBoard reports whether the next line is a size. While a bad board is owed rows, it may also be a short row.
func (r *reader) startsSizedBoard(owed int) bool {
	l := r.peek(0)
	return r.startsRectangle(0) || l.Lone() && (owed <= 0 || l.Width == 1 && r.peek(r.past(1, isGap)).Fits(l.Value))
}

// sizedBoard reads a size line, or a line such as "4 left", and its rows.
func (r *reader) sizedBoard() *fault.Fault {
	size := r.peek(0)
	r.drop(1)
	height, cols := size.Value, size.Value
	if size.Kind == lex.Rectangle {
		cols = size.Width
	}
	if size.Kind == lex.Row && r.boards > 0 {
		next := r.peek(r.past(0, isGap))
		if !next.Doubtful && (next.Kind != lex.Row || next.Lone() && !next.Fits(cols)) && (lex.IsTile(cols) || cols > packed.MaxSide) {
			return errLoneNumber.OnLine(size.At)
		}
	}
	if f := r.CheckSize(height, cols); f != nil {
		return f.OnLine(size.At)
	}
	found := r.gather(0, height, cols)
	r.drop(found.next)
	if len(r.rows) < height {
		r.owed = height - len(r.rows)
		return r.brokenOff(height, cols, size.At)
	}
	// If the first row is a gap or a rule after all, the board's last row is left over.
	if (r.rows[0].Empty() || r.rows[0].Only("-")) && ofSeveralCells(r.peek(0)) {
		return r.strayRow()
	}
	r.add(cols, size.At, true)
	if size.Kind == lex.Command {
		r.Out.Note().Move = size.Move
		r.Out.Note().Case = r.boards
	}
	return nil
}

// brokenOff says why the next line is not the row that r.rows lack, for a board that starts on a line.
func (r *reader) brokenOff(height, cols, line int) *fault.Fault {
	have, l := len(r.rows), r.peek(0)
	switch {
	case l.Kind == lex.Row:
		return r.Misfit(l, have+1, cols)
	case l.Kind == lex.Command && !r.cases:
		return errMoveInput.OnLine(l.At)
	case l.Kind == lex.Title && len(l.Words) > 0:
		if f := r.NoRow(l, have+1); f != nil {
			return f.Advise(": text inside a board")
		}
	}
	what := "board"
	if l.Kind == lex.End {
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
	if f := r.NoRow(l, 1); f != nil {
		return f
	}
	if r.cases {
		return errNoCommand.OnLine(l.At)
	}
	return errNoSize.OnLine(l.At)
}

// isOneLine reports whether line i is a size and all its tiles, with no other row after it.
func (r *reader) isOneLine(i int) bool {
	l := r.peek(i)
	if l.Kind != lex.Row || l.Depth > 0 || l.Used < 2 || r.isBare() || r.CheckSize(l.Value, l.Value) != nil || l.Width != 1+l.Value*l.Value {
		return false
	}
	return r.Format == "sized" || !hasCells(r.peek(r.past(i+1, isText))) && !r.peek(i+1).Empty()
}

func (r *reader) decideOneLine(l *lex.Line) *fault.Fault {
	r.form = oneLine
	if l.Value >= 3 || r.Format == "sized" || r.Earlier {
		return nil
	}
	asSized := reading{flag: "--input-format sized", meaning: "the line is a size and its tiles"}
	return twoReadings(l.At, asSized, reading{flag: collect.SizeFlag(1, l.Width), meaning: "it is one row"})
}

func (r *reader) oneLineBoard() *fault.Fault {
	l := r.peek(0)
	r.drop(1)
	if r.boards > 0 {
		return errNotSole.OnLine(l.At)
	}
	opts := *r.Options
	opts.Rows, opts.Cols = l.Value, l.Value
	b, f := opts.Build([]lex.Line{l.WithoutLabel()}, l.Width-1, true)
	r.Out.Add(b, f, l.At)
	r.boards++
	return nil
}

// caseReadings returns the readings of input for the move command, given the index of its first line with numbers.
func (r *reader) caseReadings(i int) []reading {
	first := r.peek(i)
	plain := reading{layout{form: trailing}, "", "write 0 in the empty cells if this line is a row"}
	counted := reading{layout{form: trailing, count: first.Value, countAt: first.At}, "", "delete it if it is a count"}
	switch {
	case first.Kind == lex.Command, !first.Fits(4) && !first.Lone():
		return []reading{{layout: layout{form: commands}}}
	case !first.Lone():
		return []reading{plain}
	}
	next := r.peek(r.past(i+1, isText))
	if next.Kind != lex.Row || !next.Fits(4) {
		counted.form = commands
	} else if first.Fits(4) {
		return []reading{plain, counted}
	}
	return []reading{counted}
}

// kattisMoves are the directions by their numbers on Kattis.
var kattisMoves = [...]board.Direction{board.Left, board.Up, board.Right, board.Down}

func isDirection(l *lex.Line) bool {
	return l.Kind == lex.Direction || l.Lone() && l.Value >= 0 && l.Value < len(kattisMoves)
}

// trailingCase reads four rows and their direction.
func (r *reader) trailingCase() *fault.Fault {
	const side = 4
	first := r.peek(0)
	found := r.gather(0, side, side)
	if first.Empty() && (len(r.rows) < side || !isDirection(r.peek(r.past(found.next, isGap)))) {
		r.drop(1) // the empty row is a gap
		return nil
	}
	r.drop(found.next)
	if len(r.rows) < side {
		return r.brokenOff(side, side, first.At)
	}
	r.drop(r.past(0, isSpace))
	l := r.peek(0)
	if !isDirection(l) {
		return errNoDirection.OnLine(l.At)
	}
	r.drop(1)
	r.add(side, first.At, true)
	r.Out.Note().Move = l.Move
	if l.Kind == lex.Row {
		r.Out.Note().Move = kattisMoves[l.Value]
	}
	return nil
}

// skipOutput drops a judge's output, which a heading after a case has announced.
func (r *reader) skipOutput() {
	for l := r.peek(0); r.boards > 0; l = r.peek(0) {
		if l.Kind == lex.End || l.Kind == lex.Command || l.Kind == lex.Title && r.form == trailing {
			return
		}
		r.drop(1)
	}
}
