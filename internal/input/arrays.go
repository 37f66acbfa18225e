package input

import (
	"cmp"
	"errors"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

var errNotInArray = errors.New("this row is in no array: one file keeps to one form")

// arrays reads boards in brackets, which show where each ends, so that it may be any rectangle.
type arrays struct {
	reading
	start, rows, cols int
	cells             []byte
}

func (a *arrays) push(l *lex.Line, at int) {
	switch {
	case l.InArray:
		a.addRow(l, at)
	case l.Kind == lex.End:
		if err := a.checkSize(a.rows, a.cols); err != nil {
			a.spoil(a.start, err)
		} else if !a.bad {
			a.board(a.start, a.rows, a.cols, a.cells, 0)
		}
		a.rows, a.bad = 0, false
	case l.Kind == lex.Answer:
		a.answer(l, at)
	case l.Kind == lex.Command, l.Kind == lex.Row && !l.Empty() && !l.Doubtful:
		a.badBoard(at, cmp.Or(l.Fault, errNotInArray))
	}
}

func (a *arrays) addRow(l *lex.Line, at int) {
	if a.rows++; a.rows == 1 {
		a.start, a.cols, a.cells, a.absent = at, l.Width, a.cells[:0], false
	}
	switch err := packed.CheckSize(a.rows, a.cols); {
	case l.BadTile() != nil:
		a.spoil(at, l.BadTile())
	case l.Width != a.cols:
		a.spoil(at, misfit(l, a.cols))
	case err != nil:
		a.spoil(at, err)
	default:
		a.cells = append(a.cells, l.Cells...)
	}
}
