// Package results writes the records of `tilemax solve`, each on one line, and
// reads back from a line what a resumed run needs.
package results

import (
	"fmt"
	"strconv"

	"github.com/tilemax/tilemax/search"
)

// Record is the result for one board, or the error in its place.
type Record struct {
	Number  int64  // counts from 1
	ID      string // raw JSON, or "" for none
	Err     error  // makes it a bad board's record
	Query   *search.Query
	Outcome *search.Outcome
}

// Verdict is what a written record says, as far as the exit status depends on it.
type Verdict struct {
	Tile  int
	Exact bool
}

// Format is one way to write records.
type Format interface {
	// Header is the line before the first record, or "".
	Header() string
	// Append adds a record and its line end.
	Append(text []byte, r *Record) []byte
	// Parse reads a line that Append wrote, without its end.
	Parse(line string) (Verdict, error)
}

// New returns the format of that name.
func New(name string) (Format, error) {
	switch name {
	case "text":
		return textFormat{}, nil
	case "jsonl":
		return jsonFormat{}, nil
	case "csv":
		return csvFormat{}, nil
	}
	return nil, fmt.Errorf("%q is not a format: use text, jsonl or csv", name)
}

func appendInt(text []byte, n int) []byte { return strconv.AppendInt(text, int64(n), 10) }

// hasLine reports whether a record shows a line: a target that was not reached has none.
func hasLine(q *search.Query, r *search.Result) bool {
	return q.Line && (r.Target == nil || r.Target.Reached)
}
