package input

import (
	"errors"
	"fmt"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

var (
	errMoveInput   = errors.New("this is input for `tilemax move`, with no --moves")
	errLoneNumber  = errors.New("a lone number follows a board; if it is the expected answer, write `=>` before it")
	errStrayAnswer = errors.New("an expected answer needs a board of its own before it")
	errDashes      = errors.New("a line of `-` may be a rule or an empty row: delete the rules, and put a blank line after each board")
)

// Ranks beside the usual 0.
const weak, strong = -1, 1

// form reads lines as one of the ways to lay boards out.
type form interface {
	// push takes the line numbered at.
	push(l *lex.Line, at int)
	// end takes the end of the file, after the line numbered at.
	end(at int)
	state() *reading
}

// reading is what a form has made of a file so far.
type reading struct {
	name string // the --input-format that picks the form
	*file

	chosen bool   // no other form is left, so items go straight out
	held   []Item // until then they wait here

	wrong  bool   // the file has a fault, if this is its form
	unfit  bool   // it does not even start like this form
	absent bool   // and has no sign of it, so that this form's errors would only puzzle
	rank   int    // of readings that fit, one gives way to any of a higher rank
	tie    error  // refuses the file if another form fits it too, whatever their ranks
	remark string // is added to the error of a grid that has the wrong number of rows

	boards     int  // good or bad
	lastGood   bool // the last of them was good
	answerable bool // and has had no expected answer yet
	bad        bool // the open board's error is out
}

func (r *reading) state() *reading { return r }

// end is all that a form needs which holds nothing back.
func (r *reading) end(int) { r.wrong = r.wrong || r.absent }

func (r *reading) emit(item *Item) {
	if r.chosen {
		r.send(item)
	} else {
		r.held = append(r.held, *item)
	}
}

// board emits the board that starts on line at.
func (r *reading) board(at, rows, cols int, cells []byte, move board.Direction) {
	b, err := packed.New(rows, cols, cells)
	if err != nil {
		r.badBoard(at, err)
		return
	}
	r.boards, r.lastGood, r.answerable = r.boards+1, true, true
	r.emit(&Item{Board: board.Board(b), File: r.file.name, Line: at, Move: move})
}

// badBoard emits an error in the place of a board.
func (r *reading) badBoard(at int, cause error) {
	r.boards, r.answerable = r.boards+1, true
	r.fail(at, cause)
}

// spoil is badBoard for a board that is still open, and so may have had its error.
func (r *reading) spoil(at int, cause error) {
	if !r.bad {
		r.bad = true
		r.badBoard(at, cause)
	}
}

func (r *reading) fail(at int, cause error) {
	r.wrong, r.lastGood = true, false
	r.emit(r.fault(at, cause))
}

// answer takes an expected answer. That of a bad board is dropped.
func (r *reading) answer(l *lex.Line, at int) {
	switch {
	case !r.answerable:
		r.fail(at, errStrayAnswer)
	case !r.lastGood:
	case l.Fault != nil:
		r.fail(at, l.Fault)
	default:
		r.emit(&Item{Expect: true, Expected: l.Value, File: r.file.name, Line: at})
	}
	r.answerable = false
}

// brokenOff says why a board ends at l, which is nil at the end of the file.
func brokenOff(l *lex.Line, have, rows int) error {
	after := fmt.Sprintf("after %d of %s", have, plural(rows, "row"))
	switch {
	case l == nil:
		return errors.New("the input ends " + after)
	case l.Kind == lex.Answer || l.Fault == nil:
		return errors.New("the board ends " + after)
	}
	return fmt.Errorf("%w: text inside a board, %s", l.Fault, after)
}

// misfit says why l is no row of a board so wide.
func misfit(l *lex.Line, cols int) error {
	if l.Fault != nil {
		return l.Fault
	}
	return fmt.Errorf("the row has %s, and the board is %d wide", plural(widthOf(l, cols), "tile"), cols)
}

// widthOf leaves out the blank cells after a row that is too long without them.
func widthOf(l *lex.Line, cols int) int {
	if l.Used > cols {
		return l.Used
	}
	return l.Width
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
