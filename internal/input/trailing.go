package input

import (
	"errors"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/lex"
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

func (t *trailing) push(l *lex.Line, at int) {
	move, isMove := l.Move, l.Kind == lex.Direction
	if l.Lone() && l.Value < len(kattisMoves) && (l.Sep == 0 || t.have == trailingSide) {
		move, isMove = kattisMoves[l.Value], true
	}
	switch {
	case t.skipping:
		t.skipping = !isMove && l.Kind != lex.Blank
	case l.Kind == lex.Blank, l.Kind == lex.Rule, l.Kind == lex.End:
	case l.Empty() && t.have == trailingSide, l.Doubtful && t.have%trailingSide == 0:
	case t.have == trailingSide && isMove:
		t.have = 0
		t.board(t.start, trailingSide, trailingSide, t.cells, move)
	case t.have == trailingSide:
		t.abandon(at, errNoDirection, !l.Lone())
	case t.have > 0 && l.Kind != lex.Row:
		t.abandon(at, brokenOff(l, t.have, trailingSide), !isMove)
	case l.Kind == lex.Heading || l.Kind == lex.Answer:
		t.output = min(t.boards, 1) * trailingSide
	case l.Kind == lex.Row && t.output > 0:
		t.output--
	case l.Kind == lex.Row || l.Kind == lex.Command || isMove && t.boards > 0:
		t.addRow(l, at, isMove)
	}
}

func (t *trailing) addRow(l *lex.Line, at int, isMove bool) {
	switch {
	case t.have == 0 && !l.Fits(trailingSide) && (l.Kind != lex.Row || l.Fault == nil):
		t.unfit = t.boards == 0 && (l.Lone() || l.Kind == lex.Command)
		t.abandon(at, errNotACase, !isMove)
	case !l.Fits(trailingSide):
		t.abandon(at, misfit(l, trailingSide), !isMove)
	case l.BadTile() != nil:
		t.abandon(at, l.BadTile(), true)
	default:
		if t.have++; t.have == 1 {
			t.start, t.cells = at, t.cells[:0]
		}
		t.cells = append(t.cells, l.Cells[:trailingSide]...)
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
