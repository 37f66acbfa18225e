package input

import (
	"errors"
	"fmt"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

var (
	errNoSize    = errors.New("this row has no size line before it, or is one too many for the board above")
	errNoCommand = errors.New("a case starts with a line such as `4 left`; for plain boards, give --moves")
)

// sized reads boards that each follow a size line, perhaps with a count before them all.
type sized struct {
	reading
	counted  bool
	commands bool // the size lines are like "4 left", and the count may be left out

	begun          bool     // a line of numbers has been read
	count, countAt int      // countAt is 0 if there is no count
	title          lex.Line // the first text after the first number
	titleAt        int

	open       bool // a size line has been read, and not all its rows
	header     lex.Line
	start      int
	rows, cols int
	have       int
	cells      []byte
	dashed     bool // one of them may be a rule, so the board waits to see that no row is left over

	// After a fault, rows are skipped, and owed counts down those that the bad
	// board lacks. A lone number among them may start the next board or be a
	// short row, so it is excused if no board of its size follows.
	skipping, excused bool
	owed              int
	inOutput          bool // the rows under a heading are a judge's output
}

func (s *sized) push(l *lex.Line, at int) {
	if s.open && s.dashed && s.have == s.rows {
		if l.Kind == lex.Row && !l.Lone() && !l.Empty() {
			s.abandon(s.start, errDashes, 0)
		} else if l.Kind != lex.Rule {
			s.closeBoard()
		}
	}
	if !s.open || !s.inside(l, at) {
		s.between(l, at)
	}
}

// takeSquare is a short cut through push for a whole, clean board. It reports whether one came next.
func (s *sized) takeSquare(lexer *lex.Lexer) bool {
	if s.open || s.skipping || s.commands || s.opts.Rows > 0 || !s.lastGood {
		return false
	}
	side, cells := lexer.Square()
	if side > 0 {
		s.board(s.line+1, side, side, cells, 0)
		s.line += 1 + side
	}
	return side > 0
}

// inside takes a line of an open board. It returns false if the board broke off before the line.
func (s *sized) inside(l *lex.Line, at int) bool {
	if l.Kind == lex.Blank || l.Kind == lex.Rule || l.OnlyMarks() && !l.Fits(s.cols) ||
		l.Empty() && l.Sep == '\t' && l.Width < s.cols {
		return true
	}
	switch {
	case l.Kind == lex.Command && !s.commands:
		s.abandon(at, errMoveInput, l.Value)
	case s.have == 0 && !s.checkHeader(l):
		return false
	case l.Fits(s.cols) && l.BadTile() == nil:
		s.addRow(l)
	case l.Kind != lex.Row:
		s.abandon(at, brokenOff(l, s.have, s.rows), s.rows-s.have)
		return false
	case l.Fits(s.cols):
		s.excused = false
		if l.Lone() && s.cols > 1 { // "3,,," may start the next board
			s.abandon(at, l.BadTile(), s.rows-s.have)
			return false
		}
		s.abandon(at, l.BadTile(), s.rows-s.have-1)
	case l.Lone():
		s.abandon(at, misfit(l, s.cols), s.rows-s.have)
		return false
	default:
		s.owed--
		s.abandon(at, misfit(l, s.cols), s.rows-s.have-1)
	}
	return true
}

// checkHeader judges a size line by the line after it, which is nil at the end
// of the file. It reports whether the board is still open.
func (s *sized) checkHeader(next *lex.Line) bool {
	rowFollows := next != nil && next.Kind == lex.Row && (next.Fits(s.cols) || !next.Lone())
	switch err := s.checkSize(s.rows, s.cols); {
	case s.header.Kind == lex.Rectangle && next != nil && !rowFollows && next.Kind != lex.Answer:
		s.open = false // it was a title
	case s.header.Kind == lex.Row && s.boards > 0 && !rowFollows && lex.IsTile(s.rows):
		s.abandon(s.start, fmt.Errorf("%w; if it is a size, %w", errLoneNumber, brokenOff(next, 0, s.rows)), 0)
	case err != nil:
		s.abandon(s.start, err, 0)
	}
	return s.open
}

func (s *sized) addRow(l *lex.Line) {
	s.cells = append(s.cells, l.Cells[:s.cols]...)
	if l.Width > s.cols {
		s.rank = weak
	}
	s.have, s.owed, s.dashed = s.have+1, s.owed-1, s.dashed || l.Dashes()
	if s.have == s.rows && !s.dashed {
		s.closeBoard()
	}
}

func (s *sized) closeBoard() {
	s.open, s.excused, s.owed = false, false, 0
	s.board(s.start, s.rows, s.cols, s.cells, s.header.Move)
}

// abandon gives up the open board, which lacks owed rows.
func (s *sized) abandon(at int, cause error, owed int) {
	s.open, s.skipping, s.countAt = false, true, 0 // boards can no longer be counted for sure
	if !s.excused || s.owed < 0 {
		s.owed = owed
		s.badBoard(at, cause)
	}
	s.excused = false
}

// between takes a line outside any board.
func (s *sized) between(l *lex.Line, at int) {
	switch {
	case s.commands && (l.Kind == lex.Heading || l.Kind == lex.Answer):
		s.inOutput = s.begun
	case l.Kind == lex.Answer:
		s.skipping, s.owed = false, 0
		s.answer(l, at)
	case l.Kind == lex.Command && s.commands:
		s.owed, s.inOutput = 0, false
		s.openBoard(l, at)
	case l.Kind == lex.Command:
		s.begun = true
		s.abandon(at, errMoveInput, l.Value)
	case l.Kind == lex.Row && s.inOutput, l.Doubtful && s.owed <= 0:
	case l.Kind == lex.Row && s.owed > 0 && (!l.Lone() || s.commands || l.Fits(s.cols) && (s.cols == 1 || !l.OddFirst)):
		s.owed--
	case l.Empty() || l.Kind != lex.Row && (l.Kind != lex.Rectangle || s.commands):
		s.skipping = s.owed > 0
		if s.begun && s.titleAt == 0 && l.Fault != nil {
			s.title, s.titleAt = *l, at
		}
	case !s.begun && l.Lone() && (s.counted || s.commands):
		s.begun, s.count, s.countAt = true, l.Value, at
	case !s.begun && s.counted:
		s.begun, s.unfit = true, true
		s.abandon(at, errors.New("the first number must be the count of boards, on a line by itself"), 0)
	case !s.commands && (l.Lone() || l.Kind == lex.Rectangle):
		s.openBoard(l, at)
	case !s.skipping:
		s.strayRow(l, at)
	}
}

func (s *sized) strayRow(l *lex.Line, at int) {
	s.begun, s.unfit = true, !s.begun
	switch {
	case s.counted && s.boards == 0 && s.titleAt > 0: // so the count was a size
		s.abandon(s.titleAt, brokenOff(&s.title, 0, s.count), 0)
	case l.Fault != nil:
		s.abandon(at, l.Fault, 0)
	case s.commands:
		s.abandon(at, errNoCommand, 0)
	default:
		s.abandon(at, errNoSize, 0)
	}
}

func (s *sized) openBoard(l *lex.Line, at int) {
	s.begun, s.open, s.header, s.start, s.have, s.cells = true, true, *l, at, 0, s.cells[:0]
	s.skipping, s.dashed, s.excused, s.owed = false, false, s.owed > 0, s.owed-1
	s.rows, s.cols = l.Value, l.Value
	if l.Kind == lex.Rectangle {
		s.cols = l.Width
		return // it may yet be a title
	}
	// The count is told at the end, when it is known how far off it is.
	s.wrong = s.wrong || s.countAt > 0 && s.boards >= s.count
	// The first size waits for the next line, which may show it to be a count or a tile.
	if err := packed.CheckSize(s.rows, s.cols); err != nil && s.boards > 0 && !s.commands {
		s.abandon(at, fmt.Errorf("%w; if it is a size, %w", errLoneNumber, err), 0)
	}
}

func (s *sized) end(at int) {
	s.push(&lex.Line{}, at) // a dashed board may be waiting
	if s.open {
		if s.have > 0 || s.checkHeader(nil) {
			s.abandon(at, brokenOff(nil, s.have, s.rows), 0)
		}
	} else if s.countAt > 0 && s.boards != s.count {
		verb := "were"
		if s.count == 1 {
			verb = "was"
		}
		s.fail(s.countAt, fmt.Errorf("%s %s announced and %d found", plural(s.count, "board"), verb, s.boards))
	}
}
