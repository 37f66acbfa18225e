// Package collect is what every reader of boards has in common: the options that it is given,
// the rules by which cells become a board, and the list that it fills. It reads nothing itself.
package collect

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/plain"
	"github.com/tilemax/tilemax/internal/input/source"
	"github.com/tilemax/tilemax/internal/packed"
)

// Options settle what a file leaves open. The zero value settles nothing.
type Options struct {
	Format       string // one of input.Formats; "" is "auto"
	Rows, Cols   int    // the size of every board, or 0
	Exponents    bool   // a cell n stands for the tile 2^n, and 0 for an empty cell
	Tiles        bool   // the cells are tiles, even on a board that looks like exponents
	Cases        bool   // read the one-move input of SWEA, Kick Start, Kattis and Codetree, in the place of boards
	Extra        bool   // fill in Keys.Extra
	DefaultDepth bool   // the user gave no depth for the search, so a record's depth outside its query makes a bad board
	Earlier      bool   // read as release 08c00b9 did where a flag must now decide, so that its runs can be resumed
	// Open, if set, stands in for os.Open. It is given "-" for standard input.
	Open func(name string) (io.ReadCloser, error)
}

var errTilesOrExponents = fault.New(fault.TilesOrExponents, "the board has a 1 and no cell over 32: ").
	Advise("use `--exponents` if the cells are exponents, or `--exponents=false` if they are tiles")

// Notation is how the cells are written.
func (o *Options) Notation() lex.Notation { return lex.Notation(o.Exponents) }

// IsFlat reports whether a row of so many cells is a whole board of several rows.
func (o *Options) IsFlat(cells int) bool { return o.Rows > 1 && cells == o.Rows*o.Cols }

// CheckSize returns the fault of a size that no board can have, or that --size rules out.
func (o *Options) CheckSize(rows, cols int) *fault.Fault {
	if err := packed.CheckSize(rows, cols); err != nil {
		return fault.From(err, fault.BadSize).Counts(max(rows, cols)*min(rows, cols, 1), packed.MaxSide)
	}
	if o.Rows > 0 && (rows != o.Rows || cols != o.Cols) {
		return fault.New(fault.OtherSize, "the board is %dx%d, and --size says %dx%d", rows, cols, o.Rows, o.Cols)
	}
	return nil
}

// CheckTable refuses an input's first table if each of its rows may be a flat board, and no --size tells.
func (o *Options) CheckTable(rows, cols int) *fault.Fault {
	if o.Rows > 0 || o.Earlier || cols != 9 && cols != 16 && cols != 25 {
		return nil
	}
	f := o.OrFlat(fault.New(fault.TableOrBoard, "the table is %d cells wide", cols).Counts(cols, 0).OutsideBoards(), cols)
	if rows > packed.MaxSide {
		return f
	}
	return f.Advise(", or `%s` if the rows make one board", SizeFlag(rows, cols))
}

// OrFlat adds the advice for rows that have the cells of a square board, if they have, and no --size is given.
func (o *Options) OrFlat(f *fault.Fault, cols int) *fault.Fault {
	side := int(math.Sqrt(float64(cols)))
	if side < 2 || side > packed.MaxSide || side*side != cols || o.Rows > 0 {
		return f
	}
	return f.Advise("; use `%s` if each row is a whole board", SizeFlag(side, side))
}

// SizeFlag spells the flag that gives a size.
func SizeFlag(rows, cols int) string {
	if rows == cols {
		return fmt.Sprintf("--size %d", rows)
	}
	return fmt.Sprintf("--size %dx%d", rows, cols)
}

// Pack makes a board of ranks. A board is declared if it has a size line or a "rows" key, and then a 1 is a tile.
func (o *Options) Pack(rows, cols int, ranks []byte, declared bool) (board.Board, *fault.Fault) {
	const rankOf1, rankOf32 = 1, 6
	b, err := packed.New(rows, cols, ranks)
	switch {
	case o.Rows > 0 && (rows != o.Rows || cols != o.Cols):
		return board.Board{}, o.CheckSize(rows, cols)
	case err != nil:
		return board.Board{}, fault.From(err, fault.TooLarge)
	case !declared && !o.Tiles && !o.Exponents && !o.Earlier && b.Top() <= rankOf32 && bytes.IndexByte(ranks, rankOf1) >= 0:
		return board.Board{}, errTilesOrExponents
	}
	return board.Board(b), nil
}

// Build is Pack for rows of so many words, or for one row that is a flat board. A fault has a line only if one row is at fault.
func (o *Options) Build(rows []lex.Line, cols int, declared bool) (board.Board, *fault.Fault) {
	if i := slices.IndexFunc(rows, func(l lex.Line) bool { return !l.Fits(cols) }); i >= 0 {
		return board.Board{}, o.Misfit(&rows[i], i+1, cols)
	}
	height, width := len(rows), cols
	if height == 1 && o.IsFlat(cols) {
		height, width = o.Rows, o.Cols
	}
	if f := o.CheckSize(height, width); f != nil {
		return board.Board{}, o.OrFlat(f, cols)
	}
	ranks := make([]byte, 0, height*width)
	for i := range rows {
		for _, word := range rows[i].Words[:cols] {
			rank, ok := o.Notation().ParseCell(word)
			if !ok {
				f := o.Notation().Flaw(word).At(len(ranks)/width+1, len(ranks)%width+1)
				return board.Board{}, o.withAdvice(f.OnLine(rows[i].At), rows)
			}
			ranks = append(ranks, rank)
		}
	}
	return o.Pack(height, width, ranks, declared)
}

// Misfit says why l cannot be the given row of a board so wide.
func (o *Options) Misfit(l *lex.Line, row, cols int) *fault.Fault {
	if f := l.NoRow(row); f != nil {
		return f
	}
	f := fault.New(fault.RowWidth, "the row has %s, and the board is %d wide", fault.Plural(l.Width, "tile"), cols)
	return f.Counts(l.Width, cols).At(row, 0).OnLine(l.At)
}

// withAdvice names the other notation, if every cell of the board is a cell in that notation.
func (o *Options) withAdvice(f *fault.Fault, rows []lex.Line) *fault.Fault {
	other := !o.Notation()
	switch {
	case slices.ContainsFunc(rows, func(l lex.Line) bool { return !other.Allows(l.Words...) }):
		return f
	case o.Exponents:
		return f.Advise("; if the cells are tiles, use `--exponents=false`")
	}
	return f.Advise("; if the cells are exponents, use `--exponents`")
}

// Item is a board, an error in the place of one, or an expected answer.
type Item struct {
	Board board.Board
	ID    string // the id as raw JSON, a string or a number, or "" if there is none
	Keys  *Keys  // nil unless a JSON record has any of them
	File  string
	Line  int // in a .npy file, the number of the board

	Err      error // "FILE:LINE: cause"; it always wraps a *fault.Fault
	Fatal    bool  // Err is no bad board but a failure to read, and nothing follows
	Expect   bool  // this is no board, but the expected answer of the board before it
	Expected int

	Move board.Direction // the move to play, in the input of the move command
	Case int             // the number of that case in its file, if its judge numbers them
}

// Keys are what a JSON record holds beside its rows, id and expected answer.
type Keys struct {
	Query json.RawMessage // the value of "query", of any type, or nil if it is absent or null
	// Extra is an object of the other keys, in their order and as they are spelled,
	// with no white space outside strings. It is nil if there are none, or without Options.Extra.
	Extra json.RawMessage
}

// Note is the Item of a board that has more than its cells: an id, keys, an error or an expected answer.
type Note struct {
	Index int // the board's place in the list, or -1 for the expected answer of the list before's last board
	Item
}

// Tally is what an input has had so far, in all its lists.
type Tally struct {
	Found      int  // boards, good or bad
	Failed     bool // a fault came last
	Answered   bool // the latest board has an expected answer
	AfterBoard bool // the latest line was a board's last row
}

// List is the boards of a part of an input. A reader adds a *fault.Fault itself as a note's Err.
type List struct {
	Boards []board.Board // the zero Board stands in the place of each error
	Notes  []Note        // by rising Index; an expected answer follows its board's own note
	Lines  []int         // where each board starts
	Tally
}

// Add adds a board that starts on a line, or else a fault, which is on that line too unless it has its own.
func (l *List) Add(b board.Board, f *fault.Fault, line int) {
	if f != nil {
		b, line = board.Board{}, cmp.Or(f.Line, line)
	}
	l.Boards = append(l.Boards, b)
	l.Lines = append(l.Lines, line)
	l.Failed, l.Answered, l.AfterBoard = f != nil, false, true
	if f != nil {
		l.Note().Err = f
	}
	if f == nil || !f.Outside {
		l.Found++
	}
}

// Fail is Add for a fault.
func (l *List) Fail(f *fault.Fault, line int) { l.Add(board.Board{}, f, line) }

// Note returns the note of the latest board, which it adds if there is none.
func (l *List) Note() *Note {
	index := len(l.Boards) - 1
	if len(l.Notes) == 0 || l.Notes[len(l.Notes)-1].Index != index {
		l.Notes = append(l.Notes, Note{Index: index, Item: Item{Board: l.Boards[index], Line: l.Lines[index]}})
	}
	return &l.Notes[len(l.Notes)-1]
}

// Expect adds the expected answer of the latest board, or else the fault of that answer. The answer of a bad board is left out.
func (l *List) Expect(answer, line int, f *fault.Fault) {
	switch {
	case f != nil:
		l.Fail(f.OutsideBoards(), line)
	case l.Failed:
	case l.Found == 0:
		l.Fail(fault.New(fault.StrayAnswer, "an expected answer needs a board before it").OutsideBoards(), line)
	case l.Answered:
		l.Fail(fault.New(fault.TwoAnswers, "the board has two expected answers").OutsideBoards(), line)
	default:
		l.Notes = append(l.Notes, Note{Index: len(l.Boards) - 1, Item: Item{Expect: true, Expected: answer, Line: line}})
		l.Answered = true
	}
}

// Append adds a list whose lines count on from the given line.
func (l *List) Append(other *List, line int) {
	for _, note := range other.Notes {
		note.Index += len(l.Boards)
		note.Line += line
		l.Notes = append(l.Notes, note)
	}
	l.Boards = append(l.Boards, other.Boards...)
	for _, at := range other.Lines {
		l.Lines = append(l.Lines, line+at)
	}
	l.Tally = Tally{l.Found + other.Found, other.Failed, other.Answered, other.AfterBoard}
}

// Emptied returns an empty list with the memory of l.
func (l *List) Emptied() List {
	clear(l.Notes)
	return List{Boards: l.Boards[:0], Notes: l.Notes[:0], Lines: l.Lines[:0]}
}

// ReadAhead reads some of the given whole lines before the text above them has been read. It returns which
// bytes it has read, and how many lines. Its boards stand only if the reader of that text pauses where they start.
type ReadAhead func(lines []byte, scratch *plain.Text, out *List) (from, to, height int)

// Input is what a reader of text works with.
type Input struct {
	*Options
	*source.Window
	Out   *List
	Offer func(ReadAhead) // tells other goroutines how to read ahead, once the layout is known
}
