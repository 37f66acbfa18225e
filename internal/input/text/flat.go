package text

import (
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
)

// readFlat reads a whole board from each row, as data sets hold them. It needs --size.
func readFlat(b *block, m *memory) step {
	l, cells := b.line(0), b.Rows*b.Cols
	fits := l.Fits(cells) && !l.Empty()
	nearerToBoard := l.Kind == lex.Row && 2*l.Used > b.Cols+cells // than to a row
	hasSize := isOneLine(l) && l.Width == cells+1
	if fits || nearerToBoard && !hasSize {
		m.fit = resembles
	}
	switch {
	case m.boards == 0 && (l.Kind == lex.Rectangle || l.Kind == lex.Command):
		b.reject(m.fit)
		return between(b, m)
	case l.Kind != lex.Row, l.Empty(), !fits && isDecoration(b):
		return between(b, m)
	case !fits && l.Fault == nil:
		width := widthOf(l, cells)
		f := fault.New(fault.NotABoard, "the line has %s, and a %dx%d board has %d", fault.Plural(width, "cell"), b.Rows, b.Cols, cells)
		if width > cells {
			f = f.Advise(keepColumns)
		}
		return m.badBoard(1, f.Counts(width, cells).OnLine(l.At))
	case l.Bad():
		return m.badBoard(1, inFlatBoard(l.Flaw(1), b.Cols))
	}
	if l.Used <= b.Cols { // it may be a row with blank cells to its right
		m.rank = weak
	}
	s := step{used: 1}
	m.pack(&s.entry, l.At, b.Rows, b.Cols, l.Cells[:cells])
	s.spaced = l.Sep == 0
	return s
}
