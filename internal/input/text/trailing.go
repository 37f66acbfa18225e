package text

import (
	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
)

// trailingSide is the side of every board at Kattis and Codetree.
const trailingSide = 4

var (
	errNoDirection = fault.New(fault.BadCase, "4 rows must be followed by a direction: 0 left, 1 up, 2 right, 3 down, or L, R, U or D; for plain boards, give --moves")
	errNotACase    = fault.New(fault.BadCase, "this is neither a line such as `4 left` nor a row of 4 tiles; for plain boards, give --moves")
)

// kattisMoves are the directions by their numbers.
var kattisMoves = [...]board.Direction{board.Left, board.Up, board.Right, board.Down}

// readTrailing reads one-move cases of four rows with the direction after them.
func readTrailing(b *block, m *memory) step {
	l := b.line(0)
	switch {
	case l.Kind == lex.EndOfInput:
	case m.skipping: // until the bad case's direction, or a gap
		m.skipping = !isDirection(l)
		return skip(1, ofBadBoard)
	case l.Kind == lex.Heading || l.Kind == lex.Answer:
		m.outputRows = min(m.boards, 1) * trailingSide
		return skip(1, isOutput)
	case l.Kind == lex.Row && m.outputRows > 0 && !l.OnlyMarks():
		m.outputRows--
		return skip(1, isOutput)
	case isDecoration(b), isRuleAboveCase(b):
	case l.Kind == lex.Row || l.Kind == lex.Command || l.Kind == lex.Direction && m.boards > 0:
		return readTrailingCase(b, m)
	}
	return between(b, m)
}

// isRuleAboveCase reports whether the first line is like "- - - -", and the case has all its rows without that line.
func isRuleAboveCase(b *block) bool {
	if !b.line(0).OnlyMarks() {
		return false
	}
	rows, last := 0, 0
	for rows <= trailingSide {
		next := nextInCase(b, last+1, false)
		if !b.line(next).Fits(trailingSide) || b.line(next).Lone() {
			break
		}
		rows++
		last = next
	}
	return rows > trailingSide || rows == trailingSide && !b.line(last).OnlyMarks()
}

func readTrailingCase(b *block, m *memory) step {
	cells, i := b.cells[:0], 0
	for have := range trailingSide {
		i = nextInCase(b, i, false)
		if l := b.line(i); !l.Fits(trailingSide) || l.Bad() {
			return badCase(b, m, i, have)
		}
		cells = append(cells, b.line(i).Cells[:trailingSide]...)
		i++
	}
	b.cells = cells
	i = nextInCase(b, i, true)
	l := b.line(i)
	move := l.Move
	if l.Lone() && l.Value < len(kattisMoves) {
		move = kattisMoves[l.Value]
	} else if l.Kind != lex.Direction {
		return badCase(b, m, i, trailingSide)
	}
	s := step{used: i + 1}
	m.pack(&s.entry, b.line(0).At, trailingSide, trailingSide, cells)
	s.move = move
	return s
}

// nextInCase returns the index of the first line from i on that is no decoration.
func nextInCase(b *block, i int, afterRows bool) int {
	for ; ; i++ {
		l := b.line(i)
		if l.Kind != lex.Blank && l.Kind != lex.Rule && l.Kind != lex.EndOfArray && (!afterRows || !l.Empty() && !l.Doubtful) {
			return i
		}
	}
}

// badCase gives up a case at line i, after so many good rows.
func badCase(b *block, m *memory, i, have int) step {
	if b.starved {
		return step{}
	}
	l := b.line(i)
	m.skipping = !isDirection(l)
	f := misfit(l, have+1, trailingSide)
	switch {
	case have == trailingSide:
		f = errNoDirection.OnLine(l.At)
		m.skipping = !l.Lone()
	case have > 0 && l.Kind != lex.Row:
		f = brokenOff(l, have, trailingSide)
	case have == 0 && !l.Fits(trailingSide) && (l.Kind != lex.Row || f.Kind == fault.RowWidth):
		f = errNotACase.OnLine(l.At)
		if m.boards == 0 && (l.Lone() || l.Kind == lex.Command) {
			m.fit = startsWrong
		}
	}
	if l.Kind != lex.EndOfInput {
		i++
	}
	return m.badBoard(i, f)
}
