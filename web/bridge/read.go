package bridge

import (
	"bytes"
	"encoding/json"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/source"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	mostBoards = 1000    // of one input, and as many faults
	mostText   = 2 << 20 // bytes of a file that go into the page's text box
)

// The kinds of fault that the page has beside the reader's.
const (
	badOption = "bad-option" // the size among the reading options is no size
	badQuery  = "bad-query"  // Cell says why the command refuses a record's query
)

// options is ReadOptions in js/engine.js: the command's flags of the same names.
type options struct {
	Size      string `json:"size,omitempty"`
	Format    string `json:"format,omitempty"`
	Exponents *bool  `json:"exponents,omitempty"`
	Depth     bool   `json:"depth,omitempty"` // the page's depth counts as --depth
}

func (o options) exponents() bool { return o.Exponents != nil && *o.Exponents }

// reading is Reading in js/engine.js.
type reading struct {
	Boards []entry   `json:"boards"`
	More   bool      `json:"more"`
	Faults []message `json:"faults"`

	hasRecords bool // a board has an id or other keys
}

// entry is Entry in js/engine.js.
type entry struct {
	Board    board.Board     `json:"rows,omitzero"`
	Line     int             `json:"line"`
	Name     string          `json:"name,omitempty"`
	Expected *int            `json:"expected,omitempty"`
	Query    json.RawMessage `json:"query,omitempty"`
}

// message is Message in js/engine.js: a fault, which the page puts into words.
type message struct {
	Kind   string   `json:"kind"`
	Board  int      `json:"board,omitempty"`
	Line   int      `json:"line,omitempty"`
	Row    int      `json:"row,omitempty"`
	Column int      `json:"column,omitempty"`
	Cell   string   `json:"cell,omitempty"`
	Have   int      `json:"have"`
	Want   int      `json:"want"`
	Flags  []string `json:"flags,omitempty"`
}

// read reads the page's text or file, and goes on after a bad board. 1K is taken for 1024 only in an input
// that has a fault, so the page agrees with the command on every input that the command reads.
func read(o options, data []byte) reading {
	got := scan(o, data)
	if len(got.Faults) == 0 || len(data) > mostText || !utf8.Valid(data) {
		return got
	}
	expanded := scan(o, expandShortTiles(data))
	if expanded.hasRecords {
		return got // in a record, such a word may be an id or a time
	}
	return expanded
}

func scan(o options, data []byte) reading {
	got := reading{Boards: []entry{}, Faults: []message{}}
	opts := input.Options{Format: o.Format, Exponents: o.exponents(), Tiles: o.Exponents != nil && !o.exponents(), DefaultDepth: !o.Depth}
	if o.Size != "" {
		var err error
		opts.Rows, opts.Cols, err = packed.ParseSize(o.Size)
		if err != nil {
			got.Faults = append(got.Faults, message{Kind: badOption, Cell: fault.Clip(o.Size)})
			return got
		}
	}
	for item := range input.Read("input", bytes.NewReader(data), opts) {
		got.hasRecords = got.hasRecords || item.ID != "" || item.Keys != nil
		switch {
		case item.Expect:
			got.Boards[len(got.Boards)-1].Expected = &item.Expected
		case len(got.Boards) == mostBoards || len(got.Faults) == mostBoards:
			got.More = true
			return got
		case item.Err != nil && fault.From(item.Err, fault.Unreadable).Kind == fault.NotText:
			// The lines of a picture or a workbook are no boards, not even bad ones.
			return reading{Boards: []entry{}, Faults: []message{{Kind: string(fault.NotText), Line: item.Line}}}
		case item.Err != nil:
			got.addFault(item)
		default:
			got.addBoard(item)
		}
	}
	return got
}

func (r *reading) addFault(item input.Item) {
	f := fault.From(item.Err, fault.Unreadable)
	m := message{Kind: string(f.Kind), Line: f.Line, Row: f.Row, Column: f.Column, Cell: f.Cell, Have: f.Have, Want: f.Want, Flags: f.Flags}
	if !f.Outside {
		r.Boards = append(r.Boards, entry{Line: item.Line, Name: output.Name(item.ID)})
		m.Board = len(r.Boards)
	}
	r.Faults = append(r.Faults, m)
}

func (r *reading) addBoard(item input.Item) {
	e := entry{Board: item.Board, Line: item.Line, Name: output.Name(item.ID)}
	if item.Keys != nil {
		e.Query = item.Keys.Query
	}
	if _, err := parseQuery(e.Query); err != nil {
		e.Query = nil
		r.Faults = append(r.Faults, message{Kind: badQuery, Board: len(r.Boards) + 1, Line: item.Line, Cell: err.Error()})
	}
	r.Boards = append(r.Boards, e)
}

// open returns a file's text, or nil if the file is no text, or too long for the text box.
func open(data []byte) *string {
	content, err := source.Open(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	text, err := io.ReadAll(io.LimitReader(content, mostText+1))
	isBinary := func(r rune) bool { return r < '\t' }
	if err != nil || len(text) > mostText || bytes.ContainsFunc(text, isBinary) {
		return nil
	}
	text = new(source.LineEnds).Append(text[:0], text)
	if !utf8.Valid(text) {
		text, _ = korean.EUCKR.NewDecoder().Bytes(text) // bad bytes become U+FFFD, with no error
	}
	return new(string(text))
}
