package input

import (
	"fmt"

	"github.com/tilemax/tilemax/internal/input/lex"
)

// flat reads a whole board from each row, as data sets hold them. It needs --size.
type flat struct{ reading }

func (f *flat) push(l *lex.Line, at int) {
	rows, cols := f.opts.Rows, f.opts.Cols
	fits := l.Fits(rows*cols) && !l.Empty()
	f.absent = f.absent && !fits && (l.Kind != lex.Row || 2*l.Used <= cols+rows*cols) // it is nearer to a row's length
	switch {
	case l.Kind == lex.Answer:
		f.answer(l, at)
	case f.boards == 0 && (l.Kind == lex.Rectangle || l.Kind == lex.Command):
		f.wrong = true
	case l.Kind != lex.Row, l.Empty(), l.Doubtful && !fits:
	case !fits && l.Fault == nil:
		f.badBoard(at, fmt.Errorf("the line has %s, and a %dx%d board has %d", plural(widthOf(l, rows*cols), "cell"), rows, cols, rows*cols))
	case l.BadTile() != nil:
		f.badBoard(at, l.BadTile())
	default:
		if l.Used <= cols { // it may be a row with blank cells to its right
			f.rank = weak
		}
		f.board(at, rows, cols, l.Cells[:rows*cols], 0)
	}
}
