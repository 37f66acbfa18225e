package collect

import (
	"bytes"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

var errTilesOrExponents = fault.New(fault.TilesOrExponents, "the board has a 1 and no cell over 32").
	Advise(": use `--exponents` if the cells are exponents, or `--exponents=false` if they are tiles", "--exponents", "--exponents=false")

// Pack makes a board of ranks. A board is declared if it has a size line or a "rows" key, and then a 1 is a tile.
func (o *Options) Pack(rows, cols int, ranks []byte, declared bool) (board.Board, *fault.Fault) {
	const rankOf1, rankOf32 = 1, 6
	if o.Rows > 0 && (rows != o.Rows || cols != o.Cols) {
		return board.Board{}, o.CheckSize(rows, cols)
	}
	b, err := packed.New(rows, cols, ranks)
	if err != nil {
		return board.Board{}, fault.OfBoard(rows, cols)
	}
	if !declared && !o.Tiles && !o.Exponents && !o.Earlier && b.Top() <= rankOf32 && bytes.IndexByte(ranks, rankOf1) >= 0 {
		return board.Board{}, errTilesOrExponents
	}
	return board.Board(b), nil
}

// Build is Pack for rows of so many words, or for one row that is a flat board.
// A fault has a line only if one row or cell is at fault.
func (o *Options) Build(rows []lex.Line, cols int, declared bool) (board.Board, *fault.Fault) {
	for i := range rows {
		if !rows[i].Fits(cols) {
			return board.Board{}, o.Misfit(&rows[i], i+1, cols)
		}
	}
	height, width := len(rows), cols
	if height == 1 && o.IsFlat(cols) {
		height, width = o.Rows, o.Cols
	}
	if f := o.CheckSize(height, width); f != nil {
		if o.Rows == 0 {
			f = OrFlat(f, ";", cols)
		}
		return board.Board{}, f
	}
	ranks := make([]byte, 0, height*width)
	for i := range rows {
		for c, word := range rows[i].Words[:cols] {
			rank, ok := o.Notation().ParseCell(word)
			if !ok {
				f := o.badCell(&rows[i], c).At(len(ranks)/width+1, len(ranks)%width+1)
				return board.Board{}, o.withAdvice(f, rows)
			}
			ranks = append(ranks, rank)
		}
	}
	return o.Pack(height, width, ranks, declared)
}

func (o *Options) badCell(l *lex.Line, column int) *fault.Fault {
	f := o.Notation().Flaw(l.Words[column])
	if l.WordsAt != nil {
		return f.OnLine(l.WordsAt[column])
	}
	return f.OnLine(l.At)
}

// Misfit says why l cannot be the given row of a board so wide.
func (o *Options) Misfit(l *lex.Line, row, cols int) *fault.Fault {
	if f := o.NoRow(l, row); f != nil {
		return f
	}
	width := l.Width
	if l.Used > cols {
		width = l.Used
	}
	f := fault.New(fault.RowWidth, "the row has %s, and the board is %d wide", fault.Plural(width, "tile"), cols)
	return f.Counts(width, cols).At(row, 0).OnLine(l.At)
}

// NoRow returns the fault of a line that can be no row of any board, for it has more than numbers. Else it returns nil.
func (o *Options) NoRow(l *lex.Line, row int) *fault.Fault {
	if l.Fault != nil {
		return l.Fault.OnLine(l.At)
	}
	if f := l.Unlabelled(); f != nil {
		return f.OnLine(l.At)
	}
	for c, word := range l.Words {
		if !o.Notation().Allows(word) && o.Notation().Flaw(word).Kind == fault.NotANumber {
			return o.badCell(l, c).At(row, c+1)
		}
	}
	return nil
}

// withAdvice names the other notation, if every cell of the board is a cell in that notation.
func (o *Options) withAdvice(f *fault.Fault, rows []lex.Line) *fault.Fault {
	other := lex.NotationOf(!o.Exponents)
	for i := range rows {
		if slices.ContainsFunc(rows[i].Words, func(word string) bool { return !other.Allows(word) }) {
			return f
		}
	}
	if o.Exponents {
		return f.Advise("; if the cells are tiles, use `--exponents=false`", "--exponents=false")
	}
	return f.Advise("; if the cells are exponents, use `--exponents`", "--exponents")
}
