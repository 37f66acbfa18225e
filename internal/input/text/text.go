// Package text reads boards from plain text and spreadsheets. It decides their layout once,
// from the opening lines, and then reads every board strictly in that layout.
package text

import (
	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
)

var (
	errMoveInput  = fault.New(fault.MoveInput, "this is input for `tilemax move`")
	errLoneNumber = fault.New(fault.LoneNumber, "a lone number follows a board; if it is the expected answer, write `=>` before it")
	errArrowBoard = fault.New(fault.BadAnswer, "a board follows `=>`, where one number belongs")
	errComments   = fault.New(fault.OnlyComments, "no board was found: every line is a comment").OutsideBoards()
)

// state is all that a reader carries from one board to the next.
type state struct {
	layout
	boards     int  // good or bad
	afterBoard bool // the line before was a board's last row
}

type reader struct {
	lines
	state
	cases   bool       // the input of the move command is wanted
	offered layout     // the layout in which other goroutines read ahead
	rows    []lex.Line // of the board at hand
	owed    int        // how many rows of a bad board have not been dropped
}

// Read reads boards, or else the cases of the move command, to the end of the input or up to a refusal of its layout.
func Read(in collect.Input, cases bool) {
	r := &reader{lines: lines{Input: in}, cases: cases}
	f := r.decide()
	for f == nil && r.peek(0).Kind != lex.End {
		f = r.next()
		if f == nil {
			r.readPlainLines()
		}
	}
	if f == nil {
		f = r.checkCount()
	}
	if f != nil {
		r.Out.Fail(f, 0)
	}
}

// next takes a step, and goes on after a bad board. It returns the fault that ends the input, if there is one.
func (r *reader) next() *fault.Fault {
	r.owed = 0
	f := r.step()
	if f == nil || isRefusal(f) {
		return f
	}
	r.Out.Fail(f, 0)
	r.boards++
	if r.form == commands {
		r.Out.Note().Case = r.boards
	}
	r.countAt, r.afterBoard = 0, false // the boards can no longer be counted for sure
	r.skipBadBoard()
	return nil
}

// isRefusal tells the faults that leave the layout in doubt.
func isRefusal(f *fault.Fault) bool {
	return f.Kind == fault.TwoReadings || f.Kind == fault.TableOrBoard || f.Kind == fault.MoveInput
}

// step reads one board, or drops lines that hold none. A bad cell only spoils
// its board. The fault that step returns is of lines that do not fit the layout.
func (r *reader) step() *fault.Fault {
	r.resolveDoubt(0)
	l := r.peek(0)
	switch {
	case r.boards == 0 && l.At == r.countAt:
		r.drop(1)
		return nil
	case r.isHeader(l):
		r.dropHeader()
		return nil
	case l.Kind == lex.Command && r.form == commands:
		return r.sizedBoard()
	case l.Kind == lex.Command, l.Kind == lex.Direction && !r.cases:
		r.drop(1)
		r.owed = l.Value
		return errMoveInput.OnLine(l.At)
	case r.form == sized && r.startsRectangle(0):
		return r.sizedBoard()
	case l.Kind != lex.Row, l.Empty() && r.form != grids && r.form != trailing:
		r.between()
		return nil
	}
	switch r.form {
	case grids:
		return r.grid()
	case flat:
		return r.flatBoard()
	case oneLine:
		return r.oneLineBoard()
	case trailing:
		return r.trailingCase()
	}
	if r.form == sized && l.Lone() {
		return r.sizedBoard()
	}
	return r.strayRow()
}

// between takes a line that is no part of a board.
func (r *reader) between() {
	l := r.peek(0)
	r.drop(1)
	r.afterBoard = false
	switch {
	case l.Kind != lex.Answer && l.Kind != lex.Heading:
	case r.cases:
		r.skipOutput()
	case l.Fault != nil:
		r.Out.Fail(l.Fault.OutsideBoards(), l.At)
	case l.Kind == lex.Answer:
		r.Out.Expect(l.Value, l.At)
	case r.boards > 0:
		r.readAnswer()
	}
}

// readAnswer takes the number under a heading such as "Sample Output 1".
func (r *reader) readAnswer() {
	i := r.past(0, func(l *lex.Line) bool { return isSpace(l) || l.Kind == lex.Comment })
	l := r.peek(i)
	switch {
	case l.Lone():
		r.Out.Expect(l.Value, l.At)
		r.drop(i + 1)
	case l.Kind == lex.Row:
		r.Out.Fail(errArrowBoard.OutsideBoards(), l.At)
		r.drop(r.past(i, ofSeveralCells))
	}
}

// resolveDoubt makes a row of a line such as "* 8 *", unless it stands alone, or above a whole board.
// Else a board with a sign for its empty cells would pass for decoration, and vanish.
func (r *reader) resolveDoubt(i int) {
	l := r.peek(i)
	if !l.Doubtful || l.Kind == lex.Row || r.isHeader(l) {
		return
	}
	if r.IsFlat(l.Width) {
		l.Kind = lex.Row
		return
	}
	height, _ := r.shape(l)
	alike := func(next *lex.Line) bool {
		return next.Width == l.Width && (next.Doubtful || ofSeveralCells(next) || next.InSheet())
	}
	below := r.past(i+1, alike) - (i + 1)
	if below > 0 && (below != height || r.peek(i+1).Doubtful) {
		l.Kind = lex.Row
	}
}

// add adds the board that r.rows make.
func (r *reader) add(cols, line int, declared bool) {
	b, f := r.Build(r.rows, cols, declared)
	r.Out.Add(b, f, line)
	r.boards++
	r.afterBoard = true
}

// skipBadBoard drops the rows that are left of a board which does not fit the layout.
func (r *reader) skipBadBoard() {
	if r.form == flat || r.form == oneLine {
		return
	}
	for ; ; r.drop(1) {
		l := r.peek(0)
		switch {
		case l.Kind == lex.End, l.Kind == lex.Command, r.form == sized && r.startsSizedBoard(r.owed):
			return
		case r.form == trailing && isDirection(l):
			r.drop(1)
			return
		case l.Kind == lex.Row && (r.owed > 0 || !l.Empty()):
			r.owed--
		case r.owed <= 0:
			return
		}
	}
}

func (r *reader) checkCount() *fault.Fault {
	if r.countAt == 0 || r.boards == r.count {
		return nil
	}
	verb := "were"
	if r.count == 1 {
		verb = "was"
	}
	f := fault.New(fault.WrongCount, "%s %s announced and %d found", fault.Plural(r.count, "board"), verb, r.boards)
	return f.Counts(r.boards, r.count).OnLine(r.countAt).OutsideBoards()
}
