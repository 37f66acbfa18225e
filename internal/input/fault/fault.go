// Package fault describes what is wrong with an input, as a sentence and as
// fields, so that a caller can word the fault in another language and point at
// the cell. It depends on no reader.
package fault

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Kind names a sort of fault. Each comment says which fields of a Fault the kind fills in.
type Kind string

// The kinds of fault. Any kind may come with Flags.
const (
	NotANumber       Kind = "not-a-number"       // Row, Column, Cell
	NotATile         Kind = "not-a-tile"         // Row, Column, Cell: a number that is neither 0 nor a power of two
	NotAnExponent    Kind = "not-an-exponent"    // Row, Column, Cell: under --exponents, a number outside 0 to 53
	TooLarge         Kind = "too-large"          // the tiles add up to over 2^53; Row, Column and Cell if one tile does
	BadSize          Kind = "bad-size"           // Have is a side that is 0, or over the limit of Want
	OtherSize        Kind = "other-size"         // the board is not of the size that --size gives
	RowWidth         Kind = "row-width"          // the row has Have cells, and needs Want
	MissingRows      Kind = "missing-rows"       // the board ends after Have of its Want rows
	NotSquare        Kind = "not-square"         // a grid with no size line has Have rows of Want cells
	NotABoard        Kind = "not-a-board"        // a line of Have cells is no row and no whole board
	NoSize           Kind = "no-size"            // a row stands where a size line is due
	WrongCount       Kind = "wrong-count"        // Want boards were announced, and Have were found
	LoneNumber       Kind = "lone-number"        // a number after a board may be a size or an expected answer
	BadAnswer        Kind = "bad-answer"         // what stands for an expected answer is not one number
	StrayAnswer      Kind = "stray-answer"       // an expected answer has no board before it
	TwoAnswers       Kind = "two-answers"        // a board has a second expected answer
	TwoReadings      Kind = "two-readings"       // the input can be read in two ways
	TableOrBoard     Kind = "table-or-board"     // the first table is Have cells wide, so each row may be a board
	TilesOrExponents Kind = "tiles-or-exponents" // a board has a 1 and no cell over 32
	NoTitle          Kind = "no-title"           // a line has tiles, but is no row
	UnknownLabel     Kind = "unknown-label"      // a line has an answer word and a number, but is no expected answer
	OtherKeys        Kind = "other-keys"         // a JSON object has no "rows"; Cell is the key of its boards, if that is known
	OuterDepth       Kind = "outer-depth"        // a JSON record has a "depth" outside its query
	BadLabel         Kind = "bad-label"          // a row does not fit the labels of its table
	MixedForms       Kind = "mixed-forms"        // one input has boards of two forms
	MoveInput        Kind = "move-input"         // the input is for the move command
	BadCase          Kind = "bad-case"           // input for the move command lacks a direction
	PackedBoard      Kind = "packed-board"       // Cell is a whole board as one hexadecimal number
	BadArray         Kind = "bad-array"          // an array in a program's notation cannot be read
	BadJSON          Kind = "bad-json"           // the text is not JSON, or the JSON is no board
	BadNPY           Kind = "bad-npy"            // a .npy file is cut off, or holds no boards
	TooLong          Kind = "too-long"           // a line, a JSON board or an id is over its limit
	NotText          Kind = "not-text"           // the input is binary data
	NoBoard          Kind = "no-board"           // the input has no board
	OnlyComments     Kind = "only-comments"      // the input has no board, because every line is a comment
	Unreadable       Kind = "unreadable"         // the input cannot be opened or decompressed
)

// ErrLongLine is the fault of a line that is over the limit.
var ErrLongLine = New(TooLong, "the line is too long: the limit is 1 MiB")

// Fault is what is wrong with a board, or with a whole input. Places count from 1, and are 0 if unknown.
type Fault struct {
	Kind        Kind
	Line        int      // in a .npy file, the number of the board
	Row, Column int      // within the board, so not counting labels
	Cell        string   // the bad cell as it is written, cut short by Clip
	Have, Want  int      // see Kind
	Flags       []string // what the message advises, such as "--size 3x4"
	Outside     bool     // the fault stands in the place of no board, as with a wrong count
	Err         error    // the cause in English, without the place
}

// New returns a fault whose cause is formatted as by fmt.Errorf.
func New(kind Kind, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Err: fmt.Errorf(format, args...)}
}

// InCell returns the fault of a cell. The format has one verb, for the cell's text.
func InCell(kind Kind, format, cell string) *Fault {
	cell = Clip(cell)
	return &Fault{Kind: kind, Cell: cell, Err: fmt.Errorf(format, cell)}
}

// From returns the fault in err, or else a fault of the given kind that wraps err.
func From(err error, kind Kind) *Fault {
	if f, ok := errors.AsType[*Fault](err); ok {
		return f
	}
	return &Fault{Kind: kind, Err: err}
}

// Error is the cause, after the row and column if a cell is at fault.
func (f *Fault) Error() string {
	if f.Column == 0 {
		return f.Err.Error()
	}
	return fmt.Sprintf("row %d, column %d: %v", f.Row, f.Column, f.Err)
}

func (f *Fault) Unwrap() error { return f.Err }

// The methods below return a changed copy, so that one fault can serve many boards.

// OnLine places the fault on a line.
func (f Fault) OnLine(line int) *Fault {
	f.Line = line
	return &f
}

// At places the fault in a cell.
func (f Fault) At(row, column int) *Fault {
	f.Row, f.Column = row, column
	return &f
}

// OutsideBoards sets Outside.
func (f Fault) OutsideBoards() *Fault {
	f.Outside = true
	return &f
}

// Counts sets Have and Want.
func (f Fault) Counts(have, want int) *Fault {
	f.Have, f.Want = have, want
	return &f
}

// Advise adds words to the cause, as by fmt.Sprintf, and records the flags that they name in backquotes.
func (f Fault) Advise(format string, args ...any) *Fault {
	words := fmt.Sprintf(format, args...)
	for _, quoted := range strings.Split(words, "`--")[1:] {
		flag, _, _ := strings.Cut(quoted, "`")
		f.Flags = append(slices.Clip(f.Flags), "--"+flag)
	}
	f.Err = fmt.Errorf("%w%s", f.Err, words)
	return &f
}

// mostShown is how many characters of the user's text a fault holds.
const mostShown = 24

// Clip returns a copy of the start of text. An error may wait in a long queue, so it must not keep a huge cell alive.
func Clip(text string) string {
	if start := fmt.Sprintf("%.*s", mostShown, text); len(start) < len(text) {
		return start + "..."
	}
	return strings.Clone(text)
}

// Plural returns a count with its noun, such as "1 row" or "3 rows".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
