package text

import (
	"cmp"
	"fmt"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// fail makes a step of rows that are no whole grid.
func (g *grid) fail(b *block, m *memory) step {
	if b.starved {
		return step{}
	}
	if len(g.rows) == 0 && g.ending == atGap { // there was only decoration
		m.passGap()
		s := skip(g.end, isTitle)
		for i := g.title; g.title > 0 && i <= g.next; i++ {
			if shape := b.line(i).Shape; shape.Placeholder && shape.Width == b.line(g.title-1).Width { // "_ 8" above "* _"
				s.notice = skippedTitle(b.line(g.title - 1))
			}
		}
		return s
	}
	if !g.filled && g.ending == atGap {
		m.vacant.line = cmp.Or(m.vacant.line, b.line(g.rows[0]).At)
		m.vacant.fault = g.notSquare(b, m, true)
		return g.complete(m, step{})
	}
	if m.vacant.line > 0 {
		return m.nextVacant()
	}
	b.reject(m.fit)
	if g.ending == atGap && len(g.rows) <= m.lacking && g.firstFlaw(b) == nil {
		return g.complete(m, skip(0, ofBadBoard))
	}
	if g.cut {
		return g.complete(m, m.badBoard(0, g.shapeFault(b, m, &lex.Line{At: b.line(g.end-1).At + 1, Detail: lex.NoDetail})))
	}
	if g.ending == atGap {
		return g.failShort(b, m)
	}
	var f *fault.Fault
	if g.ending == unevenRow {
		f = cmp.Or(g.firstFlaw(b), misfit(b.line(g.next), len(g.rows)+1, cmp.Or(b.Cols, g.width)))
	} else if g.dashed(b) {
		f = errDashes.OnLine(b.line(g.rows[0]).At)
	}
	p := g.plan
	p.anyRows = true
	g.gather(b, p)
	if f == nil {
		f = g.shapeFault(b, m, b.line(g.next))
	}
	s := g.complete(m, m.badBoard(0, f))
	m.skipping = len(g.rows) > packed.MaxSide
	return s
}

// failShort is fail for rows that end at a line which is no row.
func (g *grid) failShort(b *block, m *memory) step {
	have, stop := len(g.rows), b.line(g.next)
	s := g.complete(m, m.badBoard(0, g.shapeFault(b, m, stop)))
	if isText(stop) && have < g.height {
		m.lacking = g.height - have
	}
	m.skipping = have > packed.MaxSide
	return s
}

// firstFlaw returns the fault of the first row that has a bad cell or a wrong width, or nil.
func (g *grid) firstFlaw(b *block) *fault.Fault {
	for row, i := range g.rows {
		if l := b.line(i); l.Bad() || !g.fits(b, l) {
			return misfit(l, row+1, g.width)
		}
	}
	return nil
}

// shapeFault is the fault of a grid that has the wrong number of rows, and stops at a line.
func (g *grid) shapeFault(b *block, m *memory, stop *lex.Line) *fault.Fault {
	first, have, cols := b.line(g.rows[0]), len(g.rows), g.width
	start := first.At
	flaw := g.firstFlaw(b)
	tooWide := cols > packed.MaxSide && (g.sheet != paddingRows || g.used > packed.MaxSide)
	var f *fault.Fault
	switch {
	case flaw != nil && have == 1 && b.Rows == 0 && isOneLine(first):
		return cmp.Or(oneLineFlaw(first), flaw)
	case g.hasExtraColumns(b, m, flaw != nil || tooWide):
		f = fault.New(fault.NotABoard, "%d cells are no board%s", cols, keepColumns).Counts(cols, 0).OnLine(start)
	case m.almostRow != nil && m.almostRow.Have == cols && have+1 == g.height:
		return m.almostRow
	case flaw != nil:
		return flaw
	case tooWide:
		f = orFlat(fault.CheckSize(1, cols), "; use", cols).OnLine(start)
	case have > packed.MaxSide:
		f = fault.New(fault.NotSquare, "more than %d rows of %d, and the limit is %[1]d", packed.MaxSide, cols).Counts(have, cols).OnLine(start)
		f = f.Advise(fmt.Sprintf(": use `%s` if they are boards with nothing between them", sizeFlag(cols, cols)), sizeFlag(cols, cols))
		f = orFlat(f, ", or", cols)
	case have < g.height && isText(stop):
		f = brokenOff(stop, have, g.height)
		if b.Rows == 0 {
			square := g.notSquare(b, m, have == 1 || stop.Shape.Width == cols)
			f = f.Advise("; "+square.Error(), square.Flags...)
		}
	case b.Rows > 0:
		f = brokenOff(stop, have, g.height)
	default:
		f = g.notSquare(b, m, false).OnLine(start)
	}
	if b.table.lostRow() && have+1 == g.height {
		f = f.Advise("; a line of numbers in order is taken for column labels")
		f.UnderLabels = true
	}
	return f
}

// hasExtraColumns reports whether the rows look like a log: a flat board in each line, and a few cells more.
func (g *grid) hasExtraColumns(b *block, m *memory, suspect bool) bool {
	side, extra := sideOf(g.width)
	nearlySquare := len(g.rows) >= g.width-1 && len(g.rows) <= g.width+1
	return b.Rows == 0 && side >= 3 && extra > 0 && extra <= side && !nearlySquare && (suspect || m.names == g.width)
}

// notSquare advises a size only where that size could read the whole file aright.
func (g *grid) notSquare(b *block, m *memory, unsure bool) *fault.Fault {
	const rule = "a grid with no size line must be square"
	rows, cols := len(g.rows), g.width
	f := fault.New(fault.NotSquare, "%s of %d: ", fault.Plural(rows, "row"), cols).Counts(rows, cols)
	square, whole := sizeFlag(cols, cols), sizeFlag(rows, cols)
	switch {
	case unsure || m.boards > 0 || b.Rows > 0 || g.isUnsure(b):
		return f.Advise(rule)
	case rows == 2*cols:
		f = f.Advise(fmt.Sprintf("use `%s` for two boards, or `%s` for one", square, whole), square, whole)
	case rows%cols == 0:
		f = f.Advise(fmt.Sprintf("use `%s` for %d boards, or `%s` for one", square, rows/cols, whole), square, whole)
	default:
		f = f.Advise(fmt.Sprintf("%s, so use `%s` if no row is lost or extra", rule, whole), whole)
	}
	if cols > 4 || rows == 1 {
		f = orFlat(f, ", or", cols)
	}
	return f
}

// isUnsure reports whether the grid may have other rows than it seems to have.
func (g *grid) isUnsure(b *block) bool {
	last := g.rows[len(g.rows)-1]
	spread := last-g.rows[0] >= len(g.rows)
	for i := g.rows[0]; i <= max(last, g.next-1) && !g.cut; i++ {
		if b.line(i).Kind == lex.Rule && b.line(i).Shape.Width == g.width { // "* * *"
			return true
		}
	}
	return g.padded || g.ruleMark != "" || g.anyRow(b, func(l *lex.Line) bool { return l.Doubtful }) ||
		g.cut && (spread || len(g.rows) == 1) || b.table.lostRow() && len(g.rows)+1 == g.width
}
