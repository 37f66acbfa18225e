// Package results is what `tilemax solve` says to other programs: it reads a
// board's own query, writes its record on one line, and reads back from a line
// what a resumed run needs. It touches no file, so the web page can use it too.
package results

import (
	"fmt"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/search"
)

// Record is the result for one board, or the error in its place.
type Record struct {
	Number int64  // counts from 1
	ID     string // raw JSON, or "" for none
	Extra  []byte // the input's other keys as a JSON object, or nil for none
	Err    error  // set for a bad board, whose record needs none of the fields below

	Board   board.Board
	Query   *search.Query
	Outcome *search.Outcome
}

// Verdict is what a written record says, as far as the exit status depends on it.
type Verdict struct {
	Tile  int
	Exact bool
	Bad   bool // the record is an error
}

// Format is one way to write records.
type Format interface {
	// Header is the line before the first record, or "".
	Header() string
	// Fit makes a query ask for no more than its record shows, or says that the record has no place for it.
	Fit(q *search.Query) error
	// Append adds a record and its line end.
	Append(text []byte, r *Record) []byte
	// Parse reads a line that Append wrote, without its end.
	Parse(line string) (Verdict, error)
}

// New returns the format of that name. eachSteps gives CSV a column for Result.EachSteps.
func New(name string, with With, eachSteps bool) (Format, error) {
	switch name {
	case "text":
		return textFormat{}, refuseFields(name, with)
	case "int64":
		return Int64{}, refuseFields(name, with)
	case "jsonl":
		return JSON{with}, nil
	case "csv":
		return newCSV(with, eachSteps), nil
	}
	return nil, fmt.Errorf("%q is not a format: use text, jsonl or csv", name)
}

func refuseFields(format string, with With) error {
	if with != 0 {
		return fmt.Errorf("%s has no place for the fields of --with: use jsonl or csv", format)
	}
	return nil
}

func appendInt(text []byte, n int) []byte { return packed.AppendNumber(text, n) }

func appendLine(text []byte, line board.Line) []byte {
	text, _ = line.AppendText(text) // a search makes only the four moves
	return text
}

// hasLine reports whether a record shows a line. There is no line to a target that was not reached.
func hasLine(q *search.Query, r *search.Result) bool {
	return q.Line && (r.Target == nil || r.Target.Reached)
}
