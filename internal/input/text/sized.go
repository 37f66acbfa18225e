package text

import (
	"cmp"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
)

var (
	errNoSize    = fault.New(fault.NoSize, "this row has no size line before it, or is one too many for the board above")
	errNoCount   = fault.New(fault.NoSize, "the first number must be the count of boards, on a line by itself")
	errNoCommand = fault.New(fault.BadCase, "a case starts with a line such as `4 left`; for plain boards, give --moves")
)

// sizeLines is a form whose boards each follow a line that gives their size.
type sizeLines uint8

const (
	eachSized sizeLines = iota
	counted             // a count comes before all the boards
	commands            // the size lines are like "4 left", and a count may come first
)

type sizedMemory struct {
	begun          bool // a line of numbers has been read
	inOutput       bool // the rows under a heading are a judge's output
	badCols        int  // the width of the latest bad board
	count, countAt int  // countAt is 0 if there is no count
	textAfterCount *fault.Fault
}

func (style sizeLines) read(b *block, m *memory) step {
	l := b.line(0)
	switch {
	case l.Kind == lex.EndOfInput:
		return checkCount(m)
	case style == commands && (l.Kind == lex.Heading || l.Kind == lex.Answer):
		m.inOutput = m.begun
		return skip(1, isOutput)
	case l.Kind == lex.Command && style == commands:
		m.inOutput = false
		return style.readBoard(b, m)
	case l.Kind == lex.Command:
		return m.abandon(1, errMoveInput.OnLine(l.At), l.Value)
	case l.Kind == lex.Row && m.inOutput:
		return skip(1, isOutput)
	case l.Kind == lex.Row && m.owed > 0 && (style == commands || isOwed(b, m)):
		m.owed--
		return skip(1, ofBadBoard)
	case l.Empty(), isDecoration(b), l.Kind != lex.Row && (l.Kind != lex.Rectangle || style == commands):
		if m.countAt > 0 && m.boards == 0 && m.textAfterCount == nil && isText(l) {
			m.textAfterCount = brokenOff(l, 0, m.count)
		}
		if m.countAt > 0 && m.boards == 0 && resemblesRow(l, m.count) && !b.line(nextInBoard(b, 1, 0)).Lone() {
			b.reject(m.fit) // the count was a size
		}
		return between(b, m)
	case !m.begun && l.Lone() && style != eachSized:
		m.begun, m.count, m.countAt = true, l.Value, l.At
		return skip(1, isCount)
	case !m.begun && style == counted:
		m.fit = startsWrong
		return m.abandon(1, errNoCount.OnLine(l.At), 0)
	case style != commands && (l.Lone() || l.Kind == lex.Rectangle):
		return style.readBoard(b, m)
	case m.skipping:
		return skip(1, ofBadBoard)
	}
	return style.strayRow(l, m)
}

// resemblesRow reports whether a line that is skipped between boards would be a row inside a board so wide.
func resemblesRow(l *lex.Line, cols int) bool {
	return l.Shape.Placeholder && l.Shape.Width == cols || l.Doubtful && !l.Dashes() && l.Fits(cols)
}

func checkCount(m *memory) step {
	if m.countAt == 0 || m.boards == m.count {
		return step{final: true}
	}
	verb := "were"
	if m.count == 1 {
		verb = "was"
	}
	f := fault.New(fault.WrongCount, "%s %s announced and %d found", fault.Plural(m.count, "board"), verb, m.boards)
	s := failure(0, f.Counts(m.boards, m.count).OnLine(m.countAt).OutsideBoards())
	s.final = true
	return s
}

func (style sizeLines) strayRow(l *lex.Line, m *memory) step {
	if !m.begun {
		m.fit = startsWrong
	}
	f := errNoSize.OnLine(l.At)
	switch {
	case style == counted && m.boards == 0 && m.textAfterCount != nil: // so the count was a size
		f = m.textAfterCount
	case l.Bad() && l.Flaw(1).Kind != fault.NotATile:
		f = l.Flaw(1)
	case style == commands:
		f = errNoCommand.OnLine(l.At)
	}
	return m.abandon(1, f, 0)
}

// abandon gives up a board that lacks owed rows.
func (m *memory) abandon(used int, f *fault.Fault, owed int) step {
	m.begun, m.skipping, m.owed = true, true, owed
	m.countAt = 0 // boards can no longer be counted for sure
	return m.badBoard(used, f)
}

// isOwed reports whether the first row belongs to the bad board before it. A lone number may be a short row
// of that board, or the size of the next. It is a size if its board follows, or more rows than the bad board lacks.
func isOwed(b *block, m *memory) bool {
	l := b.line(0)
	if !l.Lone() || l.Fits(m.badCols) && (m.badCols == 1 || !l.OddFirst()) {
		return true
	}
	size, fitting := l.Value, 0
	for i, rows := 0, 0; rows < m.owed; rows++ {
		i = nextInBoard(b, i+1, size)
		next := b.line(i)
		if next.Fits(size) {
			fitting++
		} else if next.Kind != lex.Row || next.Lone() {
			return true
		}
		if fitting == size {
			return false
		}
	}
	return false
}

// nextInBoard returns the index of the first line from i on that is no decoration of a board so wide.
func nextInBoard(b *block, i, cols int) int {
	for ; ; i++ {
		l := b.line(i)
		if l.Kind == lex.Row && !l.Doubtful && l.Used > 0 { // as most lines are
			return i
		}
		isRule := l.Kind == lex.Rule && !isUnreadableRow(b, i, cols) || l.OnlyMarks() && !l.Fits(cols)
		isIndent := l.Empty() && l.Sep == '\t' && l.Width < cols
		if l.Kind != lex.Blank && !isRule && !isIndent {
			return i
		}
	}
}

// readBoard reads a size line and its board.
func (style sizeLines) readBoard(b *block, m *memory) step {
	header := b.line(0)
	rows, cols := header.Value, header.Value
	if header.Kind == lex.Rectangle {
		cols = header.Width
	} else if m.countAt > 0 && m.boards >= m.count {
		b.reject(m.fit) // the fault is told at the end, when it is known how far off the count is
	}
	m.begun, m.skipping, m.owed, m.badCols = true, false, 0, cols
	if b.Rows > 0 {
		m.rank = weak // --size makes a row of "4,,,"
	}
	// The first size waits for the next line, which may show it to be a count or a tile.
	followsBoard := header.Kind == lex.Row && m.boards > 0
	if f := fault.CheckSize(rows, cols); f != nil && followsBoard {
		return m.abandon(1, ifSize(f).OnLine(header.At), 0)
	}
	firstRow := firstRowOf(b, rows, cols)
	next := b.line(firstRow)
	rowFollows := next.Kind == lex.Row && (next.Fits(cols) || !next.Lone()) || next.Shape.Placeholder && next.Shape.Width == cols ||
		header.Kind == lex.Row && isUnreadableRow(b, firstRow, cols)
	f := b.CheckSize(rows, cols)
	switch {
	case b.starved:
		return step{}
	case next.Kind == lex.Command && style != commands:
	case header.Kind == lex.Rectangle && !rowFollows && next.Kind != lex.Answer && next.Kind != lex.EndOfInput:
		return between(b, m)
	case followsBoard && !rowFollows && lex.IsTile(rows):
		return m.abandon(1, ifSize(brokenOff(next, 0, rows)).OnLine(header.At), 0)
	case f != nil:
		return m.abandon(1, f.OnLine(header.At), 0)
	}
	return style.readRows(b, m, firstRow, rows, cols)
}

// firstRowOf returns the index of the first row under a size line. Lines such as "* * *" are rules if the board is whole without them.
func firstRowOf(b *block, rows, cols int) int {
	first := nextInBoard(b, 1, cols)
	below := b.pastRules(first)
	for i := 0; below > first && i < rows; i++ {
		if l := b.line(below + i); !l.Fits(cols) || l.Lone() && l.Sep == 0 {
			return first
		}
	}
	return below
}

// ifSize is the fault of a lone number after a board, given its fault as a size.
func ifSize(f *fault.Fault) *fault.Fault {
	return errLoneNumber.Advise("; if it is a size, " + f.Error())
}

// readRows reads on past a bad cell, so that one board has one fault.
func (style sizeLines) readRows(b *block, m *memory, firstRow, rows, cols int) step {
	var badCell *fault.Fault
	cells, dashed, i := b.cells[:0], false, firstRow-1
	for have := range rows {
		i = nextInBoard(b, i+1, cols)
		l := b.line(i)
		switch {
		case l.Fits(cols) && !l.Bad():
			cells = append(cells, l.Cells[:cols]...)
			dashed = dashed || l.Dashes()
			if l.Width > cols {
				m.rank = weak
			}
		case b.starved:
			return step{}
		case l.Kind == lex.Command && style != commands:
			return m.abandon(i+1, cmp.Or(badCell, errMoveInput.OnLine(l.At)), l.Value)
		case l.Lone() && cols > 1: // it may start the next board
			return m.abandon(i, cmp.Or(badCell, misfit(l, have+1, cols)), rows-have)
		case l.Fits(cols), isUnreadableRow(b, i, cols):
			badCell = cmp.Or(badCell, l.Flaw(have+1))
			b.reject(m.fit)
		case l.Kind != lex.Row:
			return m.abandon(i, cmp.Or(badCell, brokenOff(l, have, rows)), rows-have)
		default:
			return m.abandon(i+1, cmp.Or(badCell, misfit(l, have+1, cols)), rows-have-1)
		}
	}
	b.cells = cells
	header := b.line(0)
	if badCell != nil {
		return m.abandon(i+1, badCell, 0)
	}
	if dashed && rowIsLeftOver(b, i+1) {
		return m.abandon(i+1, errDashes.OnLine(header.At), 0)
	}
	s := skip(i+1, isSize)
	m.pack(&s.entry, header.At, rows, cols, cells)
	s.move, s.spaced = header.Move, cols > 1 && b.line(i).Sep == 0
	return s
}

// rowIsLeftOver reports whether a row touches the board before line i, so that one of the board's rows may be a rule.
func rowIsLeftOver(b *block, i int) bool {
	l := b.line(b.pastRules(i))
	return l.Kind == lex.Row && !l.Lone() && !l.Empty()
}
