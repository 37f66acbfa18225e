package text

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
)

var (
	errNoLabel     = fault.New(fault.BadLabel, "this row does not fit the labels above it; a line of numbers in order is taken for column labels")
	errHeaderOrRow = twoReadings("delete this line if it holds column labels, or put a blank line after the first board if it is a row")
)

// table is the labels around a board, as pandas and console.table print them. It is never changed.
//
//	corner -> ,0,1,2  <- header
//	         0,2,0,0
//	index -> 1,0,0,4
//	         2,0,8,0
type table struct {
	lex.Header
	line      int
	sep       byte
	mayBeRow  bool // the header's cells could all be tiles
	indexed   bool // the rows start with a label
	named     bool // the labels are words
	mustCount bool // and only the count of those labels shows that they are labels
}

type tableMemory struct {
	table       *table       // the latest
	tableRows   int          // how many rows of it have been read
	unindexed   bool         // a table has had a header and no index
	tie         *fault.Fault // refuses the file if another form fits too, whatever their ranks
	headerOrRow *notice      // is given if another form fits too
}

// readTable takes the labels off a table, and lets the inner form read the rest. It does not fit a file with no labels.
func readTable(b *block, m *memory, inner *form) step {
	l := b.line(0)
	switch {
	case l.Kind == lex.EndOfInput && m.boards == 0:
		m.fit = noSign
	case l.InArray:
		m.fit = noSign
		return m.badBoard(1, errNotInArray.OnLine(l.At))
	case isHeader(l, m):
		return readHeader(l, m, inner)
	case isAboveTable(b, m, inner):
		return between(b, m)
	case m.tableRows == 0 && (l.Kind == lex.Row || m.table.isNamedRow(l)):
		first := firstSureRow(b)
		if !beginTable(b, m, first, inner) {
			m.fit, m.skipping = noSign, inner != flatForm
			m.tableRows++
			f := errNoLabel.OnLine(first.At)
			f.UnderLabels = m.table.Counts
			return m.badBoard(1, f)
		}
	}
	if b.starved {
		return step{}
	}
	b.table, b.view = m.table, b.stripped[:0]
	s := inner.read(b, m)
	if m.table == nil {
		return s
	}
	return checkRows(b, m, s)
}

// isAboveTable reports whether the first line, which could be a row, is a gap, a rule or a title above a table.
func isAboveTable(b *block, m *memory, inner *form) bool {
	l := b.line(0)
	switch {
	case l.Empty() && !l.Wrapped && m.tableRows == 0 && !m.table.counts():
		return true
	case !l.Empty() && (!l.Doubtful || l.NumberFirst), inner == flatForm && l.Fits(b.Rows*b.Cols):
		return false
	case m.table == nil:
		return l.Doubtful && b.line(1).Mark != l.Mark
	}
	if m.tableRows == 0 || b.Rows == 1 {
		return false
	}
	next := b.line(1).Header
	return next == m.table.Header || next.Counts && m.table.Counts && next.First == m.table.First
}

// firstSureRow returns the row that shows best what labels a table has. A rule or an empty row may stand before that row.
func firstSureRow(b *block) *lex.Line {
	const mostBefore = 2
	for i := range mostBefore + 1 {
		l := b.line(i)
		if l.Empty() || l.Doubtful && !l.NumberFirst || l.IsGap() {
			continue
		}
		if l.Kind == lex.Row {
			return l
		}
		break
	}
	return b.line(0)
}

func (t *table) counts() bool { return t != nil && t.Counts }

// lostRow reports whether a row of exponents may have been taken for the header.
func (t *table) lostRow() bool { return t.counts() && !t.indexed }

// isHeader does not take numbers in order for a header right under another header.
func isHeader(l *lex.Line, m *memory) bool {
	if l.Header.Labels == 0 || !l.Header.Counts {
		return l.Header.Labels > 0 && l.Kind == lex.Title
	}
	return !m.skipping && (m.tableRows > 0 || m.table == nil || !m.table.Counts && !m.table.Corner)
}

func readHeader(l *lex.Line, m *memory, inner *form) step {
	s := skip(1, isLabel)
	t := &table{Header: l.Header, line: l.At, sep: l.Sep, mayBeRow: l.Header.Counts && l.Kind == lex.Row && !l.Bad()}
	if !t.Counts && !t.Corner {
		t.Spare = 0
	}
	if t.mayBeRow && inner == flatForm && m.boards > 0 {
		s.notice = takenForLabels(t.line, "")
	}
	m.table, m.tableRows = t, 0
	m.passGap()
	return s
}

func takenForLabels(line int, flag string) *notice {
	remark := "the line counts up, and was taken for column labels"
	if flag != "" {
		remark += "; `" + flag + "` reads it as tiles"
	}
	return &notice{sink.ColumnLabels, line, flag, remark}
}

// width counts a line's cells without the blank cells that the whole table has on its right.
func (t *table) width(l *lex.Line) int {
	if l.Width > t.Spare && l.Used <= l.Width-t.Spare {
		return l.Width - t.Spare
	}
	return l.Width
}

// isNamedRow reports whether a line is a row of the table with a word for its label.
func (t *table) isNamedRow(l *lex.Line) bool {
	return t != nil && (l.Kind == lex.Row || l.Kind == lex.Title) && t.Labels > 0 && t.width(l) == t.Labels+1 && l.StartsWithName()
}

// beginTable settles by a table's first row whether the table has an index. It reports whether there are any labels.
func beginTable(b *block, m *memory, l *lex.Line, inner *form) bool {
	var t table
	if m.table != nil {
		t = *m.table
	}
	m.table = &t
	width := t.width(l)
	underHeader := t.Labels > 0 && width == t.Labels+1 && !l.OnlyMarks()
	inDoubt := t.mayBeRow && inner != flatForm && m.boards == 0 // a second table with the same labels is no chance
	m.rank, m.tie = strong, nil
	if (t.Counts || m.unindexed && width == t.Labels) && !t.Corner && !underHeader {
		m.unindexed = true
		if b.Exponents && inDoubt {
			m.tie = errHeaderOrRow
		}
		if t.mayBeRow {
			m.headerOrRow = takenForLabels(t.line, "")
		}
		if inner != flatForm {
			m.fit = resembles
		}
		return !t.mayBeRow || t.First == 0 && b.Rows != 1 && (l.Doubtful || width == t.Labels && l.Sep == t.sep)
	}
	t.indexed = true
	if !underHeader {
		t = table{indexed: true, mustCount: true}
		m.rank = weak
		return width > 2 && hasLabel(l, 0) && b.Rows == 0 && !b.Exponents
	}
	t.named = t.isNamedRow(l)
	t.mustCount = t.mayBeRow || !t.named && (!t.Counts && !t.Corner || t.First == 1 && !hasLabel(l, 0))
	if inDoubt && t.First == 1 && b.Rows == 0 {
		labels, cells := sizeFlag(t.Labels, t.Labels), sizeFlag(width, width)
		m.tie = twoReadings("use `%s` if the first row and column are labels, or `%s` if they are cells", labels, cells).Advise("", labels, cells)
	}
	if !t.mustCount || t.Counts || t.Corner {
		m.fit = resembles
	}
	return !t.mustCount || hasLabel(l, t.First)
}

func hasLabel(l *lex.Line, number int) bool { return l.NumberFirst && l.Value == number }

// isRow reports whether a line has cells of the table, and so has a label if the table is indexed.
func (t *table) isRow(l *lex.Line) bool {
	if l.Width == 1 { // a lone number has no label
		return false
	}
	return l.Kind == lex.Row && !l.Empty() && (!l.Doubtful || l.NumberFirst || !t.indexed && l.Sep != 0) || t.named && t.isNamedRow(l)
}

// strip returns a line without the table's labels and spare cells.
func (t *table) strip(l *lex.Line) lex.Line {
	row := *l
	if t != nil && t.indexed && l.Doubtful && !l.NumberFirst { // with no label, it is no row
		row.Kind, row.Doubtful = lex.Title, false
		if l.OnlyMarks() {
			row.Kind = lex.Rule
		}
		return row
	}
	if t == nil || !t.isRow(l) || !t.indexed && t.Spare == 0 {
		return row
	}
	row.Width = t.width(l)
	if t.indexed && row.Width > 1 {
		row = row.WithoutLabel()
	}
	row.Sep, row.Wrapped = cmp.Or(l.Sep, ','), true
	return row
}

// checkRows checks the labels of the rows that the inner form has read in step s.
func checkRows(b *block, m *memory, s step) step {
	t := m.table
	if len(b.lines) == 0 || b.lines[0].Kind != lex.Row && !t.isRow(&b.lines[0]) {
		return s
	}
	if t.indexed {
		if i, due := t.firstBadLabel(b, m); i >= 0 {
			return badLabel(b, m, s, i, due)
		}
	}
	if b.starved {
		return s
	}
	labelsAreTiles := true
	for i := range s.used {
		l := &b.lines[i]
		if !t.isRow(l) {
			continue
		}
		m.tableRows = t.rowNumber(l, m.tableRows)
		// The game has no 1. If this file has, the header may be a row.
		if t.indexed && !hasLabel(l, t.First+m.tableRows) || !t.indexed && t.mayBeRow && slices.Contains(l.Cells, 1) {
			m.rank = weak
		}
		labelsAreTiles = labelsAreTiles && !l.OddFirst()
		m.tableRows++
	}
	if s.kind == boardEntry && t.indexed && s.board.Side() == 1 && b.Rows == 0 { // "2 2" is no label and its board
		m.latest = badBoard
		return failure(s.used, errNoLabel.OnLine(s.line))
	}
	if s.kind == boardEntry {
		m.tableRows, m.fit = max(m.tableRows, 1), resembles
		s.dropped = isLabel
		s.notice = cmp.Or(s.notice, t.doubt(b, m, s.entry, labelsAreTiles))
	}
	return s
}

// rowNumber returns how many rows of the table are above a row. The count starts again with each board, if the labels do.
func (t *table) rowNumber(l *lex.Line, above int) int {
	if cols := t.width(l) - 1; t.mustCount && cols > 0 && above%cols == 0 && hasLabel(l, 0) {
		return 0
	}
	return above
}

// firstBadLabel looks at one board's rows, as far as the inner form has looked. It returns -1 if their labels are good.
func (t *table) firstBadLabel(b *block, m *memory) (index, due int) {
	number, rows, height := m.tableRows, 0, 0
	for i := range min(b.seen, len(b.lines)) {
		l := &b.lines[i]
		cols := t.width(l) - 1
		if !t.isRow(l) || cols < 1 {
			continue
		}
		if rows == 0 {
			height = b.height(cols)
		}
		if rows >= height || l.Header == t.Header && t.Counts {
			break
		}
		number = t.rowNumber(l, number)
		if !hasLabel(l, t.First+number) && (t.mustCount || !l.NumberFirst && !l.StartsWithName()) {
			return i, t.First + number
		}
		number++
		rows++
	}
	return -1, 0
}

// badLabel puts the fault of the label in line i in the place of step s, unless s has an earlier fault.
func badLabel(b *block, m *memory, s step, i, due int) step {
	if m.table.mustCount || m.table.mayBeRow {
		m.fit = noSign
	}
	if b.rejection.seen == 0 || b.rejection.seen > i {
		b.rejection = rejection{seen: i + 1, fit: m.fit}
	}
	l := &b.lines[i]
	m.tableRows += b.height(m.table.width(l) - 1)
	if i >= s.used || s.dropped == ofBadBoard && (s.fault == nil || s.fault.Column > 0 && s.line < l.At) {
		return s
	}
	m.latest = badBoard
	return failure(s.used, fault.New(fault.BadLabel, "the row's label should be %d", due).Counts(0, due).OnLine(l.At))
}

// doubt returns the notice for the first board of a file, if its labels could as well be tiles.
func (t *table) doubt(b *block, m *memory, e entry, labelsAreTiles bool) *notice {
	rows, cols := e.board.Size()
	switch {
	case m.boards > 1 || b.Rows > 0 || t.Corner:
	case t.indexed && t.mustCount && labelsAreTiles && !t.Counts && !t.Indented:
		flag := sizeFlag(rows, cols+1)
		return &notice{sink.RowLabels, e.line, flag, fmt.Sprintf("the first column was taken for row labels; `%s` reads it as tiles", flag)}
	case !t.indexed && t.mayBeRow && t.sep != ',': // with commas, this is just what pandas saves
		return takenForLabels(t.line, sizeFlag(rows+1, cols))
	}
	return nil
}
