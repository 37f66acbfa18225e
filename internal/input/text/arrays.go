package text

import (
	"cmp"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
)

var errNotInArray = fault.New(fault.MixedForms, "this row is in no array: one file keeps to one form")

// readArray reads boards in brackets. The brackets show where a board ends, so it may be any rectangle.
func readArray(b *block, m *memory) step {
	l := b.line(0)
	switch {
	case l.Kind == lex.Row && m.skipping:
		return skip(1, ofBadBoard)
	case l.InArray:
		m.fit = resembles
		return readArrayRows(b, m)
	case l.Kind == lex.Command, l.Kind == lex.Row && !l.Empty() && !isDecoration(b):
		return m.badBoard(1, cmp.Or(l.Fault, errNotInArray).OnLine(l.At))
	}
	return between(b, m)
}

func readArrayRows(b *block, m *memory) step {
	first := b.line(0)
	var f *fault.Fault
	cells, rows, cols := b.cells[:0], 0, first.Width
	for l := first; l.InArray; l = b.line(rows) {
		rows++
		tooLarge := fault.CheckSize(rows, cols)
		switch {
		case f != nil:
		case l.Width != cols || l.Bad():
			f = misfit(l, rows, cols)
		case tooLarge != nil:
			f = tooLarge.OnLine(l.At)
		default:
			cells = append(cells, l.Cells...)
		}
		if tooLarge != nil {
			m.skipping = true
			return m.badBoard(rows, f)
		}
	}
	b.cells = cells
	if b.starved {
		return step{}
	}
	if wrongSize := b.CheckSize(rows, cols); f == nil && wrongSize != nil {
		f = wrongSize.OnLine(first.At)
	}
	if f != nil {
		return m.badBoard(rows, f)
	}
	s := step{used: rows}
	m.pack(&s.entry, first.At, rows, cols, cells)
	return s
}
