package input

import (
	"errors"

	"github.com/tilemax/tilemax/board"
)

// trailingSide is the side of every board at Kattis and Codetree.
const trailingSide = 4

var (
	errNoDirection = errors.New("4 rows must be followed by a direction: 0 left, 1 up, 2 right, 3 down, or L, R, U or D; for plain boards, give --moves")
	errNotACase    = errors.New("this is neither a line such as `4 left` nor a row of 4 tiles; for plain boards, give --moves")
)

// kattisMoves are the directions by their numbers.
var kattisMoves = [...]board.Direction{board.Left, board.Up, board.Right, board.Down}

// trailing reads one-move cases of four rows with the direction after them.
type trailing struct {
	reading
	start, have int
	cells       []byte
	skipping    bool // until the bad case's direction, or a blank line
	output      int  // rows still to come under a heading, which are a judge's output
}

func (t *trailing) push(l *line, cells []byte, at int) {
	move, isMove := l.move, l.kind == direction
	if l.lone() && l.value < len(kattisMoves) && (l.sep == 0 || t.have == trailingSide) {
		move, isMove = kattisMoves[l.value], true
	}
	switch {
	case t.skipping:
		t.skipping = !isMove && l.kind != blank
	case l.kind == blank, l.empty() && t.have == trailingSide:
	case t.have == trailingSide && isMove:
		t.have = 0
		t.board(t.start, trailingSide, trailingSide, t.cells, move)
	case t.have == trailingSide:
		t.abandon(at, errNoDirection, !l.lone())
	case t.have > 0 && l.kind != row:
		t.abandon(at, brokenOff(l, t.have, trailingSide), !isMove)
	case l.kind == heading || l.kind == answer:
		t.output = min(t.boards, 1) * trailingSide
	case l.kind == row && t.output > 0:
		t.output--
	case l.kind == row || l.kind == command || isMove && t.boards > 0:
		t.addRow(l, cells, at, isMove)
	}
}

func (t *trailing) addRow(l *line, cells []byte, at int, isMove bool) {
	switch {
	case t.have == 0 && !l.fits(trailingSide) && (l.kind != row || l.fault == nil):
		t.unfit = t.boards == 0 && (l.lone() || l.kind == command)
		t.abandon(at, errNotACase, !isMove)
	case !l.fits(trailingSide):
		t.abandon(at, l.misfit(trailingSide), !isMove)
	case l.badTile() != nil:
		t.abandon(at, l.badTile(), true)
	default:
		if t.have++; t.have == 1 {
			t.start, t.cells = at, t.cells[:0]
		}
		t.cells = append(t.cells, cells[:trailingSide]...)
	}
}

func (t *trailing) abandon(at int, cause error, skip bool) {
	t.have, t.skipping = 0, skip
	t.badBoard(at, cause)
}

func (t *trailing) end(at int) {
	if t.have == trailingSide {
		t.abandon(at, errNoDirection, false)
	} else if t.have > 0 {
		t.abandon(at, brokenOff(nil, t.have, trailingSide), false)
	}
}
