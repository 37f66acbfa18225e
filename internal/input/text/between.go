package text

import (
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/packed"
)

var (
	errStrayAnswer = fault.New(fault.StrayAnswer, "an expected answer needs a board of its own before it").OutsideBoards()
	errTwoAnswers  = fault.New(fault.TwoAnswers, "the board has two expected answers: delete one, or make it a comment").OutsideBoards()
)

// mostOpeningWords bounds memory.openingWords.
const mostOpeningWords = 512

// between takes a line outside any board, in the same way for every form. It is the
// only way past a line of text, and it skips no line that belongs to an unreadable board.
func between(b *block, m *memory) step {
	l := b.line(0)
	switch l.Kind {
	case lex.EndOfInput:
		return step{final: true}
	case lex.Answer:
		return readAnswer(l, m)
	case lex.EndOfArray:
		m.passGap()
		return step{used: 1}
	}
	alike := countAlike(b)
	if rows := unreadableRows(b, alike); rows > 0 {
		return unreadableBoard(b, m, rows)
	}
	m.passGap()
	if l.Kind == lex.Comment {
		return skip(1, isComment)
	}
	s := skip(1, isTitle)
	m.names = l.Header.Labels
	if l.Shape.Placeholder && l.Shape.Numbered && l.Bad() {
		m.almostRow = l.Flaw(1).Counts(l.Shape.Width, 0)
	}
	switch {
	case mayBeAnswer(l.Label, m) && l.Kind == lex.Title:
		s.notice = &notice{sink.UnknownLabel, l.At, "", l.Label.NotCompared()}
	case l.Shape.Worded && alike >= max(2, l.Shape.Width-1), l.Shape.Numbered && mayBeFirstRow(b):
		s.notice = skippedTitle(l)
	case m.boards == 0 && len(m.openingWords) < mostOpeningWords:
		m.openingWords += l.Label.Words
	}
	return s
}

func skippedTitle(l *lex.Line) *notice {
	return &notice{sink.SkippedNumber, l.At, "", "the line was skipped as a title; if it is a row, write it with tiles alone, and 0 for an empty cell"}
}

// readAnswer takes an expected answer. The answer of a bad board is dropped.
func readAnswer(l *lex.Line, m *memory) step {
	before := m.latest
	m.owed = 0
	m.skipping = l.Fault != nil && l.Used > 1 // the rest of a board that stands for the answer
	switch before {
	case noBoard:
		return failure(1, errStrayAnswer.OnLine(l.At))
	case answeredBoard, answeredBadBoard:
		return failure(1, errTwoAnswers.OnLine(l.At))
	case badBoard:
		m.latest = answeredBadBoard
		return skip(1, ofBadBoard)
	}
	m.latest = answeredBoard
	if l.Fault != nil {
		return failure(1, l.Fault.OnLine(l.At).OutsideBoards())
	}
	return step{entry: entry{kind: answerEntry, expected: l.Value, line: l.At}, used: 1}
}

// mayBeAnswer reports whether a title's number may be the expected answer of the board before the title.
func mayBeAnswer(label lex.Label, m *memory) bool {
	if label.Words == "" || m.latest != goodBoard {
		return false
	}
	if label.Likely && label.Marked {
		return true
	}
	if strings.Contains(m.openingWords, label.Words) { // such titles number the boards
		return false
	}
	return label.Likely || label.Number > 1 && label.Number >= packed.Tile(m.top) && (label.Marked || label.Number <= packed.Tile(m.ceiling))
}

// countAlike counts the lines in a row that have the first line's shape, up to the height of a board.
func countAlike(b *block) int {
	shape := b.line(0).Shape
	if shape.Width == 0 {
		return 0
	}
	n := 1
	for n < heightOf(b, shape) && isAlike(b.line(n).Shape, shape) {
		n++
	}
	return n
}

func isAlike(a, b lex.Shape) bool { return a.Width == b.Width && a.Filler == b.Filler }

// heightOf is the number of rows of a board whose rows have a shape.
func heightOf(b *block, shape lex.Shape) int {
	if shape.Width == b.Cols {
		return b.Rows
	}
	return min(shape.Width, packed.MaxSide)
}

// unreadableRows counts the first lines, if they look like text but can only be a board. So many of them are alike.
func unreadableRows(b *block, alike int) int {
	shape := b.line(0).Shape
	if alike == 0 || shape.Worded {
		return 0
	}
	if isFlatBoard(b, shape) {
		return 1
	}
	var numbered, mixed bool
	for i := range alike {
		numbered = numbered || b.line(i).Shape.Numbered
		mixed = mixed || b.line(i).Shape.Mixed
	}
	height := heightOf(b, shape)
	whole := alike == height && height > 1
	switch {
	case whole && (shape.Placeholder || mixed):
		return height
	case !shape.Placeholder || !numbered || alike == 1 || shape.Width == 2:
		return 0
	}
	below := 0
	for below < height && (b.line(alike+below).Fits(shape.Width) || isAlike(b.line(alike+below).Shape, shape)) {
		below++
	}
	if below == height && b.Rows == 0 { // a whole board follows, so these lines are its title
		return 0
	}
	return min(alike+below, height)
}

// isFlatBoard reports whether a line of this shape has the cells of a whole board of the given size.
func isFlatBoard(b *block, shape lex.Shape) bool {
	return b.Rows > 1 && b.Cols > 1 && shape.Width == b.Rows*b.Cols && shape.Filler != "#" && !shape.Worded &&
		(shape.Numbered || b.line(0).Kind == lex.Title)
}

// mayBeFirstRow reports whether a title such as "* 8 *" may be a row of boards that --size parts, with nothing between them.
func mayBeFirstRow(b *block) bool {
	shape := b.line(0).Shape
	return shape.Placeholder && shape.Width == b.Cols && b.line(1).Fits(b.Cols)
}

func unreadableBoard(b *block, m *memory, rows int) step {
	if m.skipping && m.owed > 0 {
		m.owed = max(m.owed-rows, 0)
		return skip(rows, ofBadBoard)
	}
	l := b.line(0)
	f := l.Flaw(1)
	switch {
	case l.Kind == lex.Comment:
		f = fault.InCell(fault.NotANumber, "%q is not a number, and starts a comment", "#").At(1, 1).OnLine(l.At)
	case f == nil:
		f = fault.InCell(fault.NotANumber, "%q is not a number", l.Shape.Filler).OnLine(l.At)
	case isFlatBoard(b, l.Shape):
		f = inFlatBoard(f, b.Cols)
	}
	s := m.badBoard(rows, f)
	s.kind = commonFaultEntry
	return s
}

// isUnreadableRow reports whether a line of text inside a board is a row with a placeholder, such as "* 8 *".
func isUnreadableRow(b *block, i, cols int) bool {
	l := b.line(i)
	if l.Kind == lex.Row || !l.Shape.Placeholder || l.Shape.Width != cols || !l.Bad() {
		return false
	}
	return l.Kind == lex.Title || isAlike(b.line(i+1).Shape, l.Shape)
}

// isDecoration reports whether a doubtful first line stands alone, as a rule or a title does. Else it is a row.
func isDecoration(b *block) bool {
	l := b.line(0)
	if !l.Doubtful {
		return false
	}
	const mostRules = 2
	numbered, n := !l.OnlyMarks(), 1
	for ; n <= mostRules && (n == 1 || !numbered) && b.line(n).Kind == lex.Row && b.line(n).Mark == l.Mark; n++ {
		numbered = numbered || !b.line(n).OnlyMarks()
	}
	return n == 1 || n <= mostRules && !numbered
}
