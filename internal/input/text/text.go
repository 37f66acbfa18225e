// Package text reads boards from plain text and spreadsheets. It decides their layout once,
// from the opening lines, and then reads every board strictly in that layout.
package text

import (
	"cmp"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/plain"
)

var (
	errMoveInput  = fault.New(fault.MoveInput, "this is input for `tilemax move`").OutsideBoards()
	errLoneNumber = fault.New(fault.LoneNumber, "a lone number follows a board; if it is the expected answer, write `=>` before it")
)

type reader struct {
	collect.Input
	layout

	text   *plain.Text // the lines that have not been looked at
	held   []lex.Line  // those that have
	first  int         // the index in held of the next line, which only a trial leaves above 0
	trying bool        // a trial will put back the lines that are dropped

	rows []lex.Line // of the board at hand
	owed int        // how many rows of a bad board have not been dropped
}

// Read reads boards, or else the cases of the move command, to the end of the input or up to a refusal of its layout.
func Read(in collect.Input) {
	r := &reader{Input: in, text: new(plain.Text)}
	f := r.decide()
	r.Offer(readAhead(r.Options, r.layout))
	for f == nil && r.peek(0).Kind != lex.End {
		r.owed = 0
		f = r.step()
		if f != nil && !f.Outside {
			r.skipBadBoard(f)
			f = nil
		}
		if f == nil {
			r.readPlain()
		}
	}
	if f = cmp.Or(f, r.checkCount()); f != nil {
		r.Out.Fail(f, 0)
	}
}

// step reads one board, or drops lines that hold none. A bad cell only spoils its board. The fault that
// step returns is of lines that do not fit the layout. It is Outside if it leaves the layout in doubt.
func (r *reader) step() *fault.Fault {
	r.resolveDoubt(0)
	l := r.peek(0)
	switch {
	case l.At == r.countAt:
		r.drop(1)
	case r.isHeader(l):
		r.drop(r.pastHeader(0))
		r.Out.AfterBoard = false
	case !r.Cases && (l.Kind == lex.Command || l.Kind == lex.Direction):
		return errMoveInput.OnLine(l.At)
	case l.Kind == lex.Command, r.form == sized && (l.Lone() || r.startsRectangle(0)):
		return r.sizedBoard()
	case l.Kind == lex.Row && r.form == grids:
		return r.grid()
	case l.Kind == lex.Row && r.form == trailing && (!l.Empty() || isDirection(r.peek(4))):
		return r.trailingCase()
	case l.Kind != lex.Row, l.Empty():
		r.between()
	case r.form == flat:
		return r.flatBoard()
	default:
		return r.strayRow()
	}
	return nil
}

// between takes a line that is no part of a board, with what belongs to it.
func (r *reader) between() {
	l := r.peek(0)
	r.drop(1)
	switch {
	case l.Kind != lex.Answer && l.Kind != lex.Heading, l.Kind == lex.Heading && r.Out.Found == 0:
	case r.Cases: // a judge's output follows
		for l = r.peek(0); l.Kind != lex.End && l.Kind != lex.Command && (l.Kind != lex.Title || r.form == commands); l = r.peek(0) {
			r.drop(1)
		}
	case l.Kind == lex.Answer:
		r.Out.Expect(l.Value, l.At, l.Fault)
	default:
		r.drop(r.past(0, isSpace))
		if l = r.peek(0); l.Lone() {
			r.Out.Expect(l.Value, l.At, nil)
			r.drop(1)
		} else if l.Kind == lex.Row {
			r.Out.Fail(fault.New(fault.BadAnswer, "a board follows `=>`, where one number belongs").OutsideBoards(), l.At)
			r.drop(r.past(0, isRow))
		}
	}
	r.Out.AfterBoard = false
}

// resolveDoubt makes a row of a line such as "* 8 *", unless it stands alone, or above a whole board.
// Else a board with a sign for its empty cells would pass for decoration, and vanish.
func (r *reader) resolveDoubt(i int) {
	l := r.peek(i)
	if !l.Doubtful || l.Kind == lex.Row || r.isHeader(l) {
		return
	}
	height, _ := r.shape(l)
	alike := func(next *lex.Line) bool { return next.Width == l.Width && next.Kind == lex.Row }
	next := r.peek(r.past(i+1, isGap))
	if r.IsFlat(l.Width-min(r.indexed, 1)) || next.Doubtful && next.Width == l.Width || alike(r.peek(i+1)) && r.past(i+1, alike) != i+1+height {
		r.peek(i).Kind = lex.Row
	}
}

// add adds the board that r.rows make.
func (r *reader) add(cols, line int, declared bool) {
	b, f := r.Build(r.rows, cols, declared)
	r.Out.Add(b, f, line)
}

// skipBadBoard tells the fault of a board that does not fit the layout, and drops the rows that are left of it.
func (r *reader) skipBadBoard(f *fault.Fault) {
	r.Out.Fail(f, 0)
	r.countAt = 0 // the boards can no longer be counted for sure
	if r.form == commands {
		r.Out.Note().Case = r.Out.Found
	}
	for ; r.form != flat; r.drop(1) {
		l := r.peek(0)
		// While rows are owed, a lone number may be a short row. It is a size if a row of that width follows.
		isSize := r.form == sized && l.Lone() && (r.owed <= 0 || l.Width == 1 && r.peek(r.past(1, isGap)).Fits(l.Value))
		switch {
		case isSize, l.Kind == lex.End, l.Kind == lex.Command, l.Kind == lex.Rectangle, r.owed <= 0 && (l.Kind != lex.Row || l.Empty()):
			return
		case r.form == trailing && isDirection(l):
			r.drop(1)
			return
		case l.Kind == lex.Row, l.Doubtful:
			r.owed--
		}
	}
}

func (r *reader) checkCount() *fault.Fault {
	if r.countAt == 0 || r.Out.Found == r.count {
		return nil
	}
	f := fault.New(fault.WrongCount, "%d boards were announced and %d found", r.count, r.Out.Found)
	if r.count == 1 {
		f = fault.New(fault.WrongCount, "1 board was announced and %d found", r.Out.Found)
	}
	return f.Counts(r.Out.Found, r.count).OnLine(r.countAt).OutsideBoards()
}
