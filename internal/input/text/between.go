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
	alike := findAlike(b)
	if lines := alike.unreadable(b); lines > 0 {
		return unreadableBoard(b, m, lines)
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
	case l.NamesPacked && isLooseTitle(b, m):
		s.notice = &notice{sink.SkippedNumber, l.At, "", "the line was skipped as a title: " + l.Fault.Error()}
	case l.Shape.Worded && alike.rows >= max(2, l.Shape.Width-1), l.Shape.Numbered && mayBeFirstRow(b),
		mayBeDrawnBoard(b), alike.mayBeFrames(b):
		s.notice = skippedTitle(l)
	case m.boards == 0 && len(m.openingWords) < mostOpeningWords:
		m.openingWords += l.Label.Words
	}
	return s
}

// isLooseTitle reports whether the first line heads no row. A file that ends there with no board gets an error instead.
func isLooseTitle(b *block, m *memory) bool {
	next := b.line(b.pastRules(1))
	return next.Kind != lex.Row && (next.Kind != lex.EndOfInput || m.boards > 0)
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
	least, most := max(packed.Tile(m.top), 2), packed.Tile(m.ceiling)
	return label.Likely || label.Number >= least && (label.Marked || label.Number <= most)
}

// mostRules is how many rules may touch, as where one frame ends and the next begins.
const mostRules = 2

// isDecoration reports whether a doubtful first line is a rule or a title, because too few lines like it follow. Else it is a row.
func isDecoration(b *block) bool {
	l := b.line(0)
	if !l.Doubtful {
		return false
	}
	rows, numbered := 1, !l.OnlyMarks()
	for i := 1; rows < max(l.Width, mostRules+1); i++ {
		next := b.line(i)
		switch {
		case next.IsGap() && !l.OnlyMarks():
			continue
		case !continues(l, next):
			aboveOtherRow := (next.Kind == lex.Row || next.Kind == lex.Command) && rows < l.Width
			return rows == 1 || !numbered && rows <= mostRules || aboveOtherRow
		case !next.Doubtful:
			return false
		}
		rows++
		numbered = numbered || !next.OnlyMarks()
	}
	return false
}

// continues reports whether next is as wide as a doubtful line, and has the same mark.
func continues(l, next *lex.Line) bool { return next.Fits(l.Width) && next.Mark == l.Mark }
