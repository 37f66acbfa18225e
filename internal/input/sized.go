package input

import (
	"errors"
	"fmt"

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

	begun          bool // a line of numbers has been read
	count, countAt int  // countAt is 0 if there is no count
	title          line // the first text after the first number
	titleAt        int

	open       bool // a size line has been read, and not all its rows
	header     line
	start      int
	rows, cols int
	have       int
	cells      []byte

	// After a fault, rows are skipped, and owed counts down those that the bad
	// board lacks. A lone number among them may start the next board or be a
	// short row, so it is excused if no board of its size follows.
	skipping, excused bool
	owed              int
	inOutput          bool // the rows under a heading are a judge's output
}

func (s *sized) push(l *line, cells []byte, at int) {
	if !s.open || !s.inside(l, cells, at) {
		s.between(l, at)
	}
}

// takeClean is a short cut through push for whole, clean boards. The first of
// lines is numbered at. It returns how many it took.
func (s *sized) takeClean(lines []line, cells []byte, at int) (taken int) {
	if s.open || s.skipping || s.commands || s.opts.Rows > 0 || !s.lastGood {
		return 0
	}
	for taken < len(lines) && !s.stopped {
		side := lines[taken].value
		if !lines[taken].lone() || side < 1 || side > packed.MaxSide || taken+side >= len(lines) {
			break
		}
		rows := lines[taken+1:][:side]
		for i := range rows {
			if l := &rows[i]; l.kind != row || int(l.width) != side || l.used == 0 || l.oddFirst || l.fault != nil {
				return taken
			}
		}
		s.board(at+taken, side, side, cells[rows[0].at:][:side*side], 0)
		taken += 1 + side
	}
	return taken
}

// inside takes a line of an open board. It returns false if the board broke off before the line.
func (s *sized) inside(l *line, cells []byte, at int) bool {
	if l.kind == blank || l.empty() && l.sep == '\t' && int(l.width) < s.cols {
		return true
	}
	switch {
	case l.kind == command && !s.commands:
		s.abandon(at, errMoveInput, l.value)
	case s.have == 0 && !s.checkHeader(l):
		return false
	case l.fits(s.cols) && l.badTile() == nil:
		s.addRow(l, cells)
	case l.kind != row:
		s.abandon(at, brokenOff(l, s.have, s.rows), s.rows-s.have)
		return false
	case l.fits(s.cols):
		s.excused = false
		if l.lone() && s.cols > 1 { // "3,,," may start the next board
			s.abandon(at, l.badTile(), s.rows-s.have)
			return false
		}
		s.abandon(at, l.badTile(), s.rows-s.have-1)
	case l.lone():
		s.abandon(at, l.misfit(s.cols), s.rows-s.have)
		return false
	default:
		s.owed--
		s.abandon(at, l.misfit(s.cols), s.rows-s.have-1)
	}
	return true
}

// checkHeader judges a size line by the line after it, which is nil at the end
// of the file. It reports whether the board is still open.
func (s *sized) checkHeader(next *line) bool {
	rowFollows := next != nil && next.kind == row && (next.fits(s.cols) || !next.lone())
	switch err := s.checkSize(s.rows, s.cols); {
	case s.header.kind == rectangle && next != nil && !rowFollows && next.kind != answer:
		s.open = false // it was a title
	case s.header.kind == row && s.boards > 0 && !rowFollows && isTile(s.rows):
		s.abandon(s.start, fmt.Errorf("%w; if it is a size, %w", errLoneNumber, brokenOff(next, 0, s.rows)), 0)
	case err != nil:
		s.abandon(s.start, err, 0)
	}
	return s.open
}

func (s *sized) addRow(l *line, cells []byte) {
	s.cells = append(s.cells, cells[:s.cols]...)
	s.weak = s.weak || int(l.width) > s.cols
	s.have, s.owed = s.have+1, s.owed-1
	if s.have == s.rows {
		s.open, s.excused, s.owed = false, false, 0
		s.board(s.start, s.rows, s.cols, s.cells, s.header.move)
	}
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
func (s *sized) between(l *line, at int) {
	switch {
	case s.commands && (l.kind == heading || l.kind == answer):
		s.inOutput = s.begun
	case l.kind == answer:
		s.skipping, s.owed = false, 0
		s.answer(l, at)
	case l.kind == command && s.commands:
		s.owed, s.inOutput = 0, false
		s.openBoard(l, at)
	case l.kind == command:
		s.begun = true
		s.abandon(at, errMoveInput, l.value)
	case l.kind == row && s.inOutput:
	case l.kind == row && s.owed > 0 && (!l.lone() || s.commands || l.fits(s.cols) && (s.cols == 1 || !l.oddFirst)):
		s.owed--
	case l.empty() || l.kind != row && (l.kind != rectangle || s.commands):
		if s.skipping = s.owed > 0; s.begun && s.titleAt == 0 && l.fault != nil {
			s.title, s.titleAt = *l, at
		}
	case !s.begun && l.lone() && (s.counted || s.commands):
		s.begun, s.count, s.countAt = true, l.value, at
	case !s.begun && s.counted:
		s.begun, s.unfit = true, true
		s.abandon(at, errors.New("the first number must be the count of boards, on a line by itself"), 0)
	case !s.commands && (l.lone() || l.kind == rectangle):
		s.openBoard(l, at)
	case !s.skipping:
		s.strayRow(l, at)
	}
}

func (s *sized) strayRow(l *line, at int) {
	s.begun, s.unfit = true, !s.begun
	switch {
	case s.counted && s.boards == 0 && s.titleAt > 0: // so the count was a size
		s.abandon(s.titleAt, brokenOff(&s.title, 0, s.count), 0)
	case l.fault != nil:
		s.abandon(at, l.fault, 0)
	case s.commands:
		s.abandon(at, errNoCommand, 0)
	default:
		s.abandon(at, errNoSize, 0)
	}
}

func (s *sized) openBoard(l *line, at int) {
	s.begun, s.open, s.header, s.start, s.have, s.cells = true, true, *l, at, 0, s.cells[:0]
	s.skipping, s.excused, s.owed = false, s.owed > 0, s.owed-1
	if s.rows, s.cols = l.value, l.value; l.kind == rectangle {
		s.cols = int(l.width)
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
