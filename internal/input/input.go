// Package input reads boards in the forms that people save them, and refuses
// what it would have to guess at. It works in three steps: decode the bytes
// into blocks of UTF-8 lines, classify each line by itself, and assemble the
// lines into boards. It opens the files it is given and touches nothing else.
package input

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// Formats are the values of Options.Format.
var Formats = []string{"auto", "text", "csv", "tsv", "json", "jsonl", "sized", "counted", formGrids, formStacked, formPadded}

// Options settle what a file leaves open. The zero value settles nothing.
type Options struct {
	Format     string // one of Formats; "" is "auto"
	Rows, Cols int    // the size of every board, or 0
	Workers    int    // goroutines that may classify the lines of a large input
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

// Item is a board, an error in the place of one, or an expected answer.
type Item struct {
	Board board.Board
	ID    string // the id as raw JSON, a string or a number, or "" if there is none
	File  string
	Line  int

	Err   error // "FILE:LINE: cause"
	Fatal bool  // Err is no bad board but a failure to read, and nothing follows

	Expect   bool // this is no board, but the expected answer of the board before it
	Expected int

	move board.Direction // for Cases
}

// Name returns the id as plain text.
func (it Item) Name() string {
	var name string
	if !strings.HasPrefix(it.ID, `"`) || json.Unmarshal([]byte(it.ID), &name) != nil {
		return it.ID
	}
	return name
}
