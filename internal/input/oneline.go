package input

import (
	"errors"

	"github.com/tilemax/tilemax/internal/packed"
)

var errNotSole = errors.New("a size and its tiles on one line make a board only when it is the file's sole line of numbers")

// oneLine reads a file whose only numbers are a size and all the tiles, on one line.
type oneLine struct {
	reading
	start, side int
	cells       []byte
	expected    line // the board is in doubt until the end, and its answer with it
	answerAt    int
}

func isOneLine(l *line) bool {
	return !l.wrapped && l.value >= 1 && l.value <= packed.MaxSide && l.width == int32(1+l.value*l.value)
}

func (o *oneLine) push(l *line, cells []byte, at int) {
	switch {
	case o.wrong:
		if l.kind == row && !l.empty() {
			o.badBoard(at, errNotSole)
		}
	case l.kind == rectangle && l.value == 1: // the line to come is that board's only row
		o.unfit, o.wrong = true, true
	case l.kind == command:
		o.badBoard(at, errMoveInput)
	case l.kind == answer && o.start > 0 && o.answerAt == 0:
		o.expected, o.answerAt = *l, at
	case l.kind == answer:
		o.fail(at, errStrayAnswer)
	case l.kind != row || l.empty():
	case o.start > 0:
		o.badBoard(o.start, errNotSole)
		o.badBoard(at, errNotSole)
	case !isOneLine(l) || o.checkSize(l.value, l.value) != nil:
		o.unfit, o.wrong = true, true
	case l.fault != nil:
		o.badBoard(at, l.fault)
	default:
		o.start, o.side = at, l.value
		o.cells = append(o.cells, cells[1:l.width]...)
	}
}

func (o *oneLine) end(int) {
	if o.start == 0 || o.wrong {
		o.wrong = true
		return
	}
	if o.board(o.start, o.side, o.side, o.cells, 0); o.answerAt > 0 {
		o.answer(&o.expected, o.answerAt)
	}
}
