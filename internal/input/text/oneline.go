package text

import (
	"fmt"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/packed"
)

var errNotSole = fault.New(fault.MixedForms, "a size and its tiles on one line make a board only when it is the file's sole line of numbers")

func isOneLine(l *lex.Line) bool {
	return !l.Wrapped && l.Value >= 1 && l.Value <= packed.MaxSide && l.Width == 1+l.Value*l.Value
}

// readOneLine reads a file whose only numbers are a size and all the tiles, on one line.
func readOneLine(b *block, m *memory) step {
	l := b.line(0)
	switch {
	case l.Kind == lex.Rectangle && l.Value == 1 && m.boards == 0: // the line to come is that board's only row
		m.fit = startsWrong
		b.reject(m.fit)
		return between(b, m)
	case l.Kind == lex.Command:
		return m.badBoard(1, errMoveInput.OnLine(l.At))
	case l.Kind != lex.Row, l.Empty(), isDecoration(b):
		return between(b, m)
	case m.boards > 0:
		return m.badBoard(1, errNotSole.OnLine(l.At))
	case !isOneLine(l) || b.CheckSize(l.Value, l.Value) != nil:
		m.fit = startsWrong
		return m.badBoard(1, errNotSole.OnLine(l.At))
	}
	if f := oneLineFlaw(l); f != nil {
		return m.badBoard(1, f)
	}
	if anotherRowFollows(b) {
		return m.badBoard(1, errNotSole.OnLine(l.At))
	}
	s, side := skip(1, isSize), l.Value
	m.pack(&s.entry, l.At, side, side, l.Cells[1:])
	if !l.OddFirst() && l.Width <= packed.MaxSide && b.Rows == 0 {
		flag := sizeFlag(1, l.Width)
		remark := fmt.Sprintf("the line was read as a size and %s; `%s` reads one row", fault.Plural(side*side, "tile"), flag)
		s.notice = &notice{sink.SizeAndTiles, l.At, flag, remark}
	}
	return s
}

// oneLineFlaw returns the fault of a bad tile after the size, or nil.
func oneLineFlaw(l *lex.Line) *fault.Fault {
	tiles := l.WithoutLabel()
	if !tiles.Bad() {
		return nil
	}
	return inFlatBoard(tiles.Flaw(1), l.Value)
}

func anotherRowFollows(b *block) bool {
	for i := 1; b.line(i).Kind != lex.EndOfInput; i++ {
		if l := b.line(i); l.Kind == lex.Row && !l.Empty() && (!l.Doubtful || l.Mark == b.line(0).Mark && l.Sep == b.line(0).Sep) {
			return true
		}
	}
	return false
}
