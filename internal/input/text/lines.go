package text

import (
	"strings"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/plain"
	"github.com/tilemax/tilemax/internal/input/source"
)

// mostHeld is how many lines a reader can look ahead. Gaps that follow each other count as one line.
const mostHeld = 512

// peek returns the line so far ahead.
func (r *reader) peek(i int) *lex.Line {
	for r.first+i >= len(r.held) {
		if len(r.held) >= mostHeld || r.text.Done() && !r.load() {
			return &lex.Line{Kind: lex.End, At: r.Line}
		}
		if !r.text.Done() {
			r.holdLine()
		}
	}
	return &r.held[r.first+i]
}

// drop passes over lines that have been looked at.
func (r *reader) drop(n int) {
	r.first += n
	if !r.trying {
		r.held, r.first = r.held[r.first:], 0
	}
}

// past returns the index of the first line, from i on, that fails a test.
func (r *reader) past(i int, test func(*lex.Line) bool) int {
	for test(r.peek(i)) {
		i++
	}
	return i
}

// load waits for more lines, and reports false at the end of the input.
func (r *reader) load() bool {
	text, tooLong := r.Lines()
	r.text.Load(text, r.Notation())
	if tooLong {
		r.Line++
		r.held = append(r.held, lex.Line{Kind: lex.Row, At: r.Line, Fault: fault.ErrLongLine})
	}
	return len(text) > 0 || tooLong
}

func (r *reader) holdLine() {
	text := lex.Plain(r.text.Line())
	if r.Format == "text" {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	l := lex.Classify(text, r.Notation())
	if l.Empty() && r.Format == "padded" {
		l = lex.Line{Kind: lex.Gap}
	}
	r.Line++
	l.At = r.Line
	if len(r.held) == r.first || !isGap(&l) || !isGap(&r.held[len(r.held)-1]) {
		r.held = append(r.held, l)
	}
}

// isGap is true of the lines that may stand inside any board.
func isGap(l *lex.Line) bool { return l.Kind == lex.Gap && !l.Doubtful }

// isSpace is true of the lines that say nothing between boards.
func isSpace(l *lex.Line) bool { return l.Kind == lex.Gap || l.Empty() }

// isText is isSpace with titles and comments.
func isText(l *lex.Line) bool { return isSpace(l) || l.Kind == lex.Title || l.Kind == lex.Comment }

// isNumber is true of a lone number that can be no row of a spreadsheet.
func isNumber(l *lex.Line) bool { return l.Lone() && l.Width == 1 }

// isRow is true of a row that is neither empty nor such a number.
func isRow(l *lex.Line) bool { return l.Kind == lex.Row && !l.Empty() && !isNumber(l) }

// readPlain takes plain boards for as long as they come, and pauses between them.
func (r *reader) readPlain() {
	for r.Out.Found > 0 && len(r.held) == 0 { // the first board has checks of its own
		for r.plainBoard() {
		}
		if !r.text.Done() {
			return
		}
		r.Pause()
		if !r.load() {
			return
		}
	}
}

// plainBoard takes a plain board or a blank line from the text at hand, with the same result as step.
func (r *reader) plainBoard() bool {
	var ranks []byte
	rows, cols, height := r.Rows, r.Cols, r.Rows
	switch {
	case r.text.Done():
	case r.text.Blank():
		r.Line++
		r.Out.AfterBoard = false
		return true
	case r.form == sized:
		rows, cols, ranks = r.text.Sized(r.CheckSize)
		height = rows + 1
	case r.form == flat:
		ranks, height = r.text.Rows(1, rows*cols, r.indexed > 0), 1
	case r.form != grids || r.indexed > 0 || r.headerRanks != "" || cols == 1:
	case rows > 0:
		ranks = r.text.Rows(rows, cols, false)
	default:
		rows, ranks = r.text.Square()
		cols, height = rows, rows+1
	}
	if ranks == nil {
		return false
	}
	if string(ranks) != r.headerRanks {
		b, f := r.Pack(rows, cols, ranks, r.form == sized)
		r.Out.Add(b, f, r.Line+1)
	}
	r.Line += height
	r.Out.AfterBoard = height == rows
	return true
}

// readAhead returns the function by which other goroutines take the first plain board of some lines, and those that follow it.
func readAhead(opts *collect.Options, l layout) collect.ReadAhead {
	const mostSkipped = 40 // lines; a board with its gap has fewer
	return func(lines []byte, scratch *plain.Text, out *collect.List) (from, to, height int) {
		r := reader{Input: collect.Input{Options: opts, Window: new(source.Window), Out: out}, layout: l, text: scratch}
		r.text.Load(lines, r.Notation())
		for skipped := 0; len(out.Boards) == 0; skipped++ {
			if skipped == mostSkipped || r.text.Done() {
				return 0, 0, 0
			}
			from, r.Line = len(lines)-len(r.text.Rest()), 0
			if !r.plainBoard() {
				r.text.Line()
			}
		}
		for r.plainBoard() {
		}
		return from, len(lines) - len(r.text.Rest()), r.Line
	}
}
