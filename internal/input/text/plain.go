package text

import (
	"bytes"
	"sync"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/plain"
	"github.com/tilemax/tilemax/internal/input/source"
)

// readPlainLines takes plain boards for as long as they come. The first board of an input has checks of its own.
func (r *reader) readPlainLines() {
	for r.boards > 0 && r.holdsNothing() {
		r.plainBoards()
		if !r.text.Done() {
			return
		}
		if r.offered != r.layout && !r.cases {
			r.offered = r.layout
			r.Offer(r.readAhead(r.layout))
		}
		r.Pause()
		if !r.load() {
			return
		}
	}
}

// plainBoards takes plain boards and blank lines from the text at hand, with the same result as step.
func (r *reader) plainBoards() {
	for !r.text.Done() {
		if r.text.Blank() {
			r.Line++
			r.afterBoard = false
		} else if !r.plainBoard() {
			return
		}
	}
}

func (r *reader) plainBoard() bool {
	var ranks []byte
	rows, cols, height := r.Rows, r.Cols, r.Rows
	switch {
	case r.form == sized:
		rows, ranks = r.text.Sized()
		cols, height = rows, rows+1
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
		r.boards++
	}
	r.Line += height
	r.afterBoard = r.form != grids || r.Rows > 0
	return true
}

// spareTexts keeps the memory of the readers that work ahead.
var spareTexts = sync.Pool{New: func() any { return new(plain.Text) }}

// readAhead returns the function by which other goroutines read later lines in a layout.
// It starts at the first plain board, and ends with the last board that needs no line beyond those given.
func (r *reader) readAhead(l layout) collect.ReadAhead {
	const mostSkipped = 80 // lines; a board with its gaps and its title has fewer
	return func(text []byte, ahead *collect.Ahead) {
		spare := spareTexts.Get().(*plain.Text)
		other := reader{state: state{layout: l, boards: 1}}
		other.lines = lines{Input: collect.Input{Options: r.Options, Window: new(source.Window), Out: &ahead.List}, text: *spare}
		other.text.Load(text, r.Notation())
		defer func() {
			*spare = other.text
			spareTexts.Put(spare)
		}()
		for skipped := 0; other.boards == 1; skipped++ {
			if skipped == mostSkipped || other.text.Done() {
				return
			}
			if !other.plainBoard() {
				ahead.From += len(other.text.Line()) + 1
			}
		}
		end := other.readToLastRest(ahead)
		ahead.To = plain.StartOfLast(text, bytes.Count(text[ahead.From:], []byte{'\n'})-ahead.Height)
		ahead.Join = func() bool {
			if r.layout != l {
				return false
			}
			end.boards += r.boards - 1
			r.state = end
			return true
		}
	}
}

// readToLastRest reads to the end of the text, and then goes back to the last place where it held no line.
func (r *reader) readToLastRest(ahead *collect.Ahead) (end state) {
	var list collect.List
	for !r.ended {
		if r.holdsNothing() {
			r.plainBoards()
			end, list, ahead.Height = r.state, ahead.List, r.Line
		}
		if r.peek(0).Kind == lex.End || r.next() != nil {
			break
		}
	}
	ahead.List = list
	return end
}
