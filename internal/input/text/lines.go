package text

import (
	"strings"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/plain"
	"github.com/tilemax/tilemax/internal/input/source"
)

const (
	mostHeld = 512      // how many lines a reader can look ahead
	longLine = 16 << 10 // a line that is held keeps no more bytes alive
)

// lines is the classified lines to come. Blank lines and rules that follow each other count as one.
type lines struct {
	collect.Input
	text   plain.Text
	arrays lex.Arrays
	held   []lex.Line // those that have been looked at
	first  int        // the index in held of the next line, which only a trial leaves above 0
	trying bool       // a trial will put back the lines that are dropped
	ended  bool       // the end of the text has been seen
}

// peek returns the line so far ahead.
func (q *lines) peek(i int) *lex.Line {
	for q.first+i >= len(q.held) {
		if len(q.held) >= mostHeld || !q.read() {
			return &lex.Line{Kind: lex.End, At: q.Line}
		}
	}
	return &q.held[q.first+i]
}

// drop passes over lines that have been looked at.
func (q *lines) drop(n int) {
	q.first += n
	if !q.trying {
		q.held, q.first = q.held[q.first:], 0
	}
}

// past returns the index of the first line, from i on, that fails a test.
func (q *lines) past(i int, test func(*lex.Line) bool) int {
	for test(q.peek(i)) {
		i++
	}
	return i
}

// holdsNothing reports whether the next line is still plain text.
func (q *lines) holdsNothing() bool { return len(q.held) == 0 && !q.trying && !q.arrays.Open() }

// read works on the text, which may add to the lines held, and reports false at its end.
func (q *lines) read() bool {
	if l, ok := q.arrays.Next(); ok {
		q.hold(l)
		return true
	}
	if q.text.Done() {
		return q.load()
	}
	raw := q.text.Line()
	q.Line++
	line := lex.Plain(raw)
	if q.Format == "text" {
		line = strings.ReplaceAll(line, "\t", " ")
	}
	if q.arrays.Open() || strings.ContainsAny(line, "[{(") {
		q.arrays.Notation = q.Notation()
		q.arrays.Feed(line, q.Line)
		return true
	}
	l := lex.Classify(line, q.Notation())
	l.At = q.Line
	for i := 0; i < len(l.Words) && len(raw) > longLine; i++ {
		l.Words[i] = fault.Clip(l.Words[i])
	}
	q.hold(l)
	return true
}

// load is read for text that has been used up.
func (q *lines) load() bool {
	text, tooLong := q.Lines()
	switch {
	case tooLong:
		q.Line++
		q.hold(lex.Line{Kind: lex.Row, At: q.Line, Fault: source.ErrLongLine})
	case text != nil:
		q.text.Load(text, q.Notation())
	default:
		open := q.arrays.Open()
		q.arrays.Close()
		q.ended = true
		return open
	}
	return true
}

func (q *lines) hold(l lex.Line) {
	if l.Empty() && q.Format == "padded" {
		l = lex.Line{Kind: lex.Blank, At: l.At}
	}
	if len(q.held) == q.first || !isGap(&l) || !isGap(&q.held[len(q.held)-1]) {
		q.held = append(q.held, l)
	}
}

// isGap is true of the lines that may stand inside a board.
func isGap(l *lex.Line) bool {
	return l.Kind == lex.Blank || l.Kind == lex.ArrayEnd || l.Kind == lex.Rule && !l.Doubtful
}

// isSpace is true of the lines that say nothing between boards.
func isSpace(l *lex.Line) bool { return isGap(l) || l.Kind == lex.Rule || l.Empty() }

// isText is isSpace with titles and comments.
func isText(l *lex.Line) bool { return isSpace(l) || l.Kind == lex.Title || l.Kind == lex.Comment }

// hasCells is true of a row, unless it is a spreadsheet's empty row.
func hasCells(l *lex.Line) bool { return l.Kind == lex.Row && !l.Empty() }

// isNumber is true of a lone number that can be no row of a spreadsheet.
func isNumber(l *lex.Line) bool { return l.Lone() && l.Width == 1 }

// ofSeveralCells is true of a row that can be neither a size nor a count.
func ofSeveralCells(l *lex.Line) bool { return hasCells(l) && !l.Lone() }
