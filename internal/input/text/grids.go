package text

import (
	"cmp"
	"slices"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/packed"
)

// emptyRows is a form of bare grids, which have no size line. The three forms
// differ in what a spreadsheet's empty row, ",,,", means.
type emptyRows uint8

const (
	partingRows emptyRows = iota // it is a row, but one empty row after each grid parts the grid from the next
	boardRows                    // it is always a row, and grids need nothing between them
	paddingRows                  // it is never a row, and a grid may be narrower than the sheet
)

// gridFormats are the values of --input-format that ask for bare grids.
var gridFormats = []string{"grids", "stacked", "padded"}

type gridMemory struct {
	touching bool // nothing has come since the last grid but its answer
	first4x4 bool // the only board so far is 4x4, as in the input of Kattis
	headed   bool // a grid has had a name above each column
	lacking  int  // the rows that text has cut off the last grid
	// What marks such as "-" have turned out to be in this file.
	emptyMark, ruleMark string
	vacant              vacant
}

// joined reports whether nothing at all has come since the last grid.
func (m *memory) joined() bool { return m.touching && (m.latest == goodBoard || m.latest == badBoard) }

// vacant is grids of a spreadsheet's empty rows. They are boards only if a cell or an answer follows.
type vacant struct {
	boards, line, rows, cols int
	fault                    *fault.Fault
}

func (sheet emptyRows) read(b *block, m *memory) step {
	l := b.line(0)
	switch {
	case l.Kind == lex.Row && l.Used > 1 && !m.skipping:
	case l.Kind == lex.Command, m.first4x4 && m.boards == 1 && isDirection(l):
		m.skipping = true
		return m.badBoard(1, errMoveInput.OnLine(l.At))
	case l.Kind == lex.Rectangle && m.boards == 0 && !slices.Contains(gridFormats, b.Format): // the line gives a size
		m.fit = startsWrong
		b.reject(m.fit)
		return between(b, m)
	case l.Kind == lex.Answer && m.vacant.line > 0:
		return m.nextVacant()
	case l.Kind != lex.Row:
		return between(b, m)
	case l.Empty() && (sheet == paddingRows || sheet == partingRows && (m.touching || m.skipping)):
		m.passGap()
		return step{used: 1}
	case m.skipping:
		return skip(1, ofBadBoard)
	case isLoneNumber(b, l):
		return loneNumber(l, m)
	}
	if l.Doubtful && l.Mark != m.emptyMark && isTitleAboveRow(b) {
		return between(b, m)
	}
	if m.headed && l.Header.Counts && b.table == nil && sheet.isHeaded(b, m) {
		return skipHeader(l, m)
	}
	if m.vacant.line > 0 && startsFilled(b) {
		return m.nextVacant()
	}
	sheet.checkStart(b, m, l)
	g := grid{sheet: sheet, fit: m.fit, knownRule: m.ruleMark}
	whole := g.find(b, plan{emptyMark: m.emptyMark})
	m.emptyMark = g.emptyMark
	if !whole {
		return g.fail(b, m)
	}
	return g.deliver(b, m)
}

// isTitleAboveRow reports whether a doubtful first line is like "- 1 -", above a row of another width or that row's rule.
func isTitleAboveRow(b *block) bool {
	l := b.line(0)
	if b.Rows > 0 || l.OnlyMarks() {
		return false
	}
	next := b.line(1)
	if !next.OnlyMarks() {
		return next.Doubtful && next.Width != l.Width
	}
	if next.Width != l.Width || l.Width <= mostRules {
		return false
	}
	row := b.line(2)
	return row.Kind == lex.Row && !row.Doubtful && row.Used > 1 && row.Width != l.Width
}

// isHeaded reports whether the first line, which counts up, labels the columns of the grid under it.
func (sheet emptyRows) isHeaded(b *block, m *memory) bool {
	l := b.line(0)
	if l.Header.First != 0 || l.Header.Corner || b.Rows > 0 && !l.Bad() { // with --size, a board must not wait for one more row
		return false
	}
	g := grid{sheet: sheet, fit: m.fit, knownRule: m.ruleMark}
	return g.find(b, plan{start: 1, emptyMark: m.emptyMark}) && !g.cut && g.filled && g.width == l.Width && (l.Bad() || !g.inDoubt(b))
}

func skipHeader(l *lex.Line, m *memory) step {
	m.passGap()
	s := skip(1, isLabel)
	if !l.Bad() {
		s.notice = takenForLabels(l.At, "")
	}
	return s
}

// isDirection reports whether a line is how Kattis or Codetree give a move.
func isDirection(l *lex.Line) bool {
	return l.Kind == lex.Direction || l.Sep == 0 && l.Lone() && l.Value < len(kattisMoves)
}

func loneNumber(l *lex.Line, m *memory) step {
	m.skipping = true
	if m.boards > 0 {
		return m.badBoard(1, errLoneNumber.Advise("; if it is a size, the boards before it need one too").OnLine(l.At))
	}
	m.fit = max(m.fit, startsWrong)
	f := fault.New(fault.NotABoard, "a lone number is no grid").Counts(1, 0)
	return m.badBoard(1, f.Advise(": for a board of one cell, use --size 1", "--size 1").OnLine(l.At))
}

// checkStart rejects the form at a grid's first row, if that row shows another form to be meant.
func (sheet emptyRows) checkStart(b *block, m *memory, l *lex.Line) {
	switch {
	case m.boards == 0 && isOneLine(l) && (l.OddFirst() || l.Used > packed.MaxSide):
		m.fit = max(m.fit, startsWrong)
		b.reject(m.fit)
	case b.Rows > 0 && m.boards == 0 && l.InArray: // an array is one board
		b.reject(m.fit)
	case b.Rows > 0 && m.joined() && sheet != boardRows && !l.Doubtful: // grids that touch are stacked
		b.reject(m.fit)
	}
}

// find tries each plan in turn, and reports whether any gives a whole grid. Else g is the last attempt.
func (g *grid) find(b *block, plain plan) bool {
	g.gather(b, plain)
	if g.ending != atGap && g.hasEmptyHeading(b) {
		g.gather(b, plan{start: g.rows[0] + 1, emptyMark: g.emptyMark})
	}
	if !g.isWhole(b) && g.hasSpacedDecoration(b) {
		g.gather(b, plan{start: g.start, emptyMark: plain.emptyMark, separated: true})
	}
	if g.needsFewerRows(b) {
		first := g.rows[slices.IndexFunc(g.rows, func(i int) bool { return g.doubts(b.line(i)) })]
		g.rules = b.line(first).Mark
		g.gather(b, g.plan)
	}
	if g.needsFewerRows(b) {
		g.rules = anyMark
		g.gather(b, g.plan)
	}
	if !g.isWhole(b) && g.filled {
		g.cutAtGap(b)
	}
	return g.isWhole(b)
}

// cutAtGap ends the grid at a gap, if the rows after that gap look like the next grid.
func (g *grid) cutAtGap(b *block) {
	keep := g.aboveWidest
	switch g.ending {
	case unevenRow:
		framed := b.line(g.next).Sep == '|' && g.gap == ruleGap
		if len(g.rows) == 0 || g.gap <= g.widest || framed {
			return
		}
		keep = len(g.rows)
	case extraRow:
		if g.gap >= g.widest {
			return
		}
	case atGap:
		if keep < 2 || g.narrowest == g.widest || g.full() {
			return
		}
	}
	g.rows = g.rows[:keep]
	g.end = g.rows[keep-1] + 1
	g.ending, g.cut, g.used = atGap, true, 0
	for _, i := range g.rows {
		g.used = max(g.used, b.line(i).Used)
	}
}

// hasSpacedDecoration reports whether lines such as "- 1 -" stand above rows that have commas or bars.
// Lines of marks that are a whole board are no decoration.
func (g *grid) hasSpacedDecoration(b *block) bool {
	if !g.marked || g.full() && g.allMarks(b) {
		return false
	}
	for i := g.rows[0]; i <= g.next; i++ {
		l := b.line(i)
		if l.Kind == lex.Row && (l.Sep != 0 || !l.Doubtful) {
			return i > g.rows[0] && l.Sep != 0 && !l.Empty()
		}
	}
	return false
}

// needsFewerRows reports whether the doubtful rows are better taken for decoration.
func (g *grid) needsFewerRows(b *block) bool {
	return g.inDoubt(b) && (!g.isWhole(b) || g.hasKnownRule(b))
}

// hasKnownRule reports whether one of the rows was a rule around earlier grids.
func (g *grid) hasKnownRule(b *block) bool {
	return !g.allMarks(b) && g.anyRow(b, func(l *lex.Line) bool { return g.doubts(l) && l.OnlyMarks() && l.Mark == g.knownRule })
}

// deliver makes a step of a whole grid.
func (g *grid) deliver(b *block, m *memory) step {
	if b.starved {
		return step{}
	}
	first, rows, cols := b.line(g.rows[0]), len(g.rows), g.width
	if rows != g.height {
		cols, m.rank = rows, weak
	}
	if !g.filled {
		m.vacant = vacant{boards: m.vacant.boards + 1, line: cmp.Or(m.vacant.line, first.At), rows: rows, cols: cols, fault: m.vacant.fault}
		return g.complete(m, step{})
	}
	if m.vacant.line > 0 {
		return m.nextVacant()
	}
	if m.boards == 0 && rows == 4 && cols == 4 {
		m.first4x4 = true
		if g.end == g.next && isDirection(b.line(g.next)) {
			m.skipping = true
			return m.badBoard(g.next+1, errMoveInput.OnLine(b.line(g.next).At))
		}
	}
	var s step
	if first.Header.Counts && first.Header.First == 1 && b.Rows > 1 && !m.joined() && b.table == nil {
		if lines, isHeader := g.headsRows(b); isHeader {
			return m.badBoard(lines, errHeaderOrRow.OnLine(first.At))
		} else if lines == 0 {
			s.notice = &notice{sink.ColumnLabels, first.At, "", "the line counts up, and was read as a row; delete it if it holds column labels"}
		}
	}
	if g.title > 0 && b.Rows > 0 && b.line(g.title-1).Fits(cols) && len(g.ruleMark) == 1 {
		s.notice = skippedTitle(b.line(g.title - 1))
	}
	if g.marked {
		s.notice = cmp.Or(s.notice, g.ruleOrRow(b))
	}
	if g.title > 0 {
		s.dropped = isTitle
	}
	cells := b.cells[:0]
	for row, i := range g.rows {
		l := b.line(i)
		if l.Bad() {
			return g.complete(m, m.badBoard(0, l.Flaw(row+1)))
		}
		cells = append(cells, l.Cells[:cols]...)
	}
	b.cells = cells
	m.pack(&s.entry, first.At, rows, cols, cells)
	s.spaced = first.Sep == 0 && cols > 1
	return g.complete(m, s)
}

// ruleOrRow returns a notice if the first row may be a rule, because a rule with the same mark ends the grid.
func (g *grid) ruleOrRow(b *block) *notice {
	first, after := b.line(g.rows[0]), g.rows[len(g.rows)-1]+1
	if after >= g.end || !g.doubts(first) || !first.OnlyMarks() {
		return nil
	}
	rule := b.line(after)
	if !rule.OnlyMarks() || rule.Mark != first.Mark {
		return nil
	}
	return &notice{sink.RuleOrRow, first.At, "", "the line was read as an empty row, but the same mark makes a rule below; if the line is a rule, delete all the rules"}
}

// complete makes s take the grid's lines, and notes how the grid ended.
func (g *grid) complete(m *memory, s step) step {
	s.used = g.end
	m.touching = len(g.rows) > 0 && g.end == g.rows[len(g.rows)-1]+1
	m.lacking, m.almostRow = 0, nil
	m.headed = m.headed || m.names == g.width
	if g.ruleMark != "" && g.title == 0 {
		m.ruleMark = g.ruleMark
	}
	return s
}

// headsRows decides about a first row such as "1 2" by the rows that touch it: the row may be a
// header if the rest make whole boards without it. lines is 0 if both readings are left open.
func (g *grid) headsRows(b *block) (lines int, isHeader bool) {
	start, end := g.rows[0], g.end
	if end > g.rows[len(g.rows)-1]+1 { // a gap has ended the grid
		return end, false
	}
	for i := end; ; i++ {
		l := b.line(i)
		if !l.Fits(b.Cols) || g.doubts(l) || l.Empty() && g.sheet != boardRows {
			break
		}
		if !l.Empty() { // empty rows at the end never make a board
			end = i + 1
		}
	}
	rows := len(g.rows) + end - g.end
	repeated := rows > b.Rows+1 && b.line(start+b.Rows+1).Header.Counts
	if b.seen >= maxBlock || repeated && rows%b.Rows == 0 {
		return 0, false
	}
	return end, rows > b.Rows && (rows%b.Rows == 1 || repeated)
}

// startsFilled reports whether the first grid has a cell, as soon as that shows.
func startsFilled(b *block) bool {
	i := 0
	for b.line(i).Empty() && i+1 < b.height(b.line(0).Width) {
		i++
	}
	l := b.line(i)
	return l.Kind == lex.Row && !l.Empty() && !l.Doubtful
}

// nextVacant takes no line, and gives one of the vacant grids. A long run of boards
// is one entry, so that it can wait for the line that decides the form.
func (m *memory) nextVacant() step {
	var s step
	v := &m.vacant
	if v.boards > 0 {
		m.pack(&s.entry, v.line, v.rows, v.cols, make([]byte, v.rows*v.cols))
		v.boards--
		if v.boards > maxHeld/2 {
			s.repeats = v.boards
			m.boards += v.boards
			v.boards = 0
		}
	} else {
		s = m.badBoard(0, v.fault.OnLine(v.line))
		v.fault = nil
	}
	if v.boards == 0 && v.fault == nil {
		*v = vacant{}
	}
	return s
}
