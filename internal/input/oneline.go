package input

import (
	"errors"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

var errNotSole = errors.New("a size and its tiles on one line make a board only when it is the file's sole line of numbers")

// oneLine reads a file whose only numbers are a size and all the tiles, on one line.
type oneLine struct {
	reading
	start, side int
	cells       []byte
	expected    lex.Line // the board is in doubt until the end, and its answer with it
	answerAt    int
}

func isOneLine(l *lex.Line) bool {
	return !l.Wrapped && l.Value >= 1 && l.Value <= packed.MaxSide && l.Width == 1+l.Value*l.Value
}

func (o *oneLine) push(l *lex.Line, at int) {
	switch {
	case o.wrong:
		if l.Kind == lex.Row && !l.Empty() {
			o.badBoard(at, errNotSole)
		}
	case l.Kind == lex.Rectangle && l.Value == 1: // the line to come is that board's only row
		o.unfit, o.wrong = true, true
	case l.Kind == lex.Command:
		o.badBoard(at, errMoveInput)
	case l.Kind == lex.Answer && o.start > 0 && o.answerAt == 0:
		o.expected, o.answerAt = *l, at
	case l.Kind == lex.Answer:
		o.fail(at, errStrayAnswer)
	case l.Kind != lex.Row || l.Empty() || l.Doubtful:
	case o.start > 0:
		o.badBoard(o.start, errNotSole)
		o.badBoard(at, errNotSole)
	case !isOneLine(l) || o.checkSize(l.Value, l.Value) != nil:
		o.unfit, o.wrong = true, true
	case l.Fault != nil:
		o.badBoard(at, l.Fault)
	default:
		o.start, o.side = at, l.Value
		o.cells = append(o.cells, l.Cells[1:l.Width]...)
	}
}

func (o *oneLine) end(int) {
	if o.start == 0 || o.wrong {
		o.wrong = true
		return
	}
	o.board(o.start, o.side, o.side, o.cells, 0)
	if o.answerAt > 0 {
		o.answer(&o.expected, o.answerAt)
	}
}
