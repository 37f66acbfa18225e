// Package input reads boards in the forms that people save them, and refuses
// what it would have to guess at. It works in three steps: decode the bytes
// into blocks of UTF-8 lines, let package lex classify each, and assemble the
// lines into boards. It opens the files it is given and touches nothing else.
package input

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// Formats are the values of Options.Format.
var Formats = []string{"auto", "text", "csv", "tsv", "json", "jsonl", "sized", "counted", formGrids, formStacked, formPadded}

// Options settle what a file leaves open. The zero value settles nothing.
type Options struct {
	Format     string // one of Formats; "" is "auto"
	Rows, Cols int    // the size of every board, or 0
	Workers    int    // goroutines that may classify the lines of a large input
	Exponents  bool   // a cell n stands for the tile 2^n, and 0 for an empty cell
	Extra      bool   // fill in Keys.Extra
	// Notice, if set, is told what the user may want to know of input that is
	// not wrong, as "FILE:LINE: remark". It is called between items, and once for each kind of remark.
	Notice func(string)
	// Open, if set, stands in for os.Open. It is given "-" for standard input.
	Open func(name string) (io.ReadCloser, error)
}

// Check says what is wrong with the options, if anything.
func (o Options) Check() error {
	if o.Format != "" && !slices.Contains(Formats, o.Format) {
		return fmt.Errorf("%q is not an input format: use %s", o.Format, strings.Join(Formats, ", "))
	}
	if o.Rows != 0 || o.Cols != 0 {
		return packed.CheckSize(o.Rows, o.Cols)
	}
	return nil
}

func (o *Options) notation() lex.Notation {
	if o.Exponents {
		return lex.Exponents
	}
	return lex.Tiles
}

// Item is a board, an error in the place of one, or an expected answer.
type Item struct {
	Board board.Board
	ID    string // the id as raw JSON, a string or a number, or "" if there is none
	Keys  *Keys  // nil unless a JSON record has any of them
	File  string
	Line  int

	Err   error // "FILE:LINE: cause"
	Fatal bool  // Err is no bad board but a failure to read, and nothing follows

	Expect   bool // this is no board, but the expected answer of the board before it
	Expected int

	move           board.Direction // for Cases
	mayBeExponents bool
}

// Keys are what a JSON record holds beside its rows, id and expected answer.
type Keys struct {
	Query json.RawMessage // the value of "query", of any type, or nil if it is absent or null
	Depth bool            // there is a "depth" outside the query
	// Extra is an object of the other keys, "depth" among them, in their order and as they are
	// spelled, with no white space outside strings. It is nil if there are none, or without Options.Extra.
	Extra json.RawMessage
}
