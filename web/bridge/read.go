package bridge

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	mostBoards = 1000    // of one input, and as many faults
	mostText   = 2 << 20 // bytes of a file that go into the page's text box
)

// The kinds of fault and notice that the page has beside the reader's.
const (
	badOption  = "bad-option"  // the size among the reading options is no size
	badQuery   = "bad-query"   // Cell is a record's query, which the command refuses
	outerDepth = "outer-depth" // a record has a "depth" outside its query
)

// reading is Reading in js/engine.js.
type reading struct {
	Boards  []entry   `json:"boards"`
	More    bool      `json:"more"`
	Faults  []message `json:"faults"`
	Notices []message `json:"notices"`
}

// entry is Entry in js/engine.js.
type entry struct {
	Position *position       `json:"position,omitempty"`
	Name     string          `json:"name,omitempty"`
	Expected *int            `json:"expected,omitempty"`
	Query    json.RawMessage `json:"query,omitempty"`

	item input.Item
}

// message is Message in js/engine.js: a fault or a notice, which the page puts into words.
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

// read reads the page's text or file, and goes on after a bad board. 1K is taken for 1024
// only in an input that has a fault, so the page agrees with the command on every input that the command reads.
func read(r request, data []byte) reading {
	got := scan(r, data)
	if len(got.Faults) == 0 {
		return got
	}
	expanded := expandShortTiles(data)
	if bytes.Equal(expanded, data) {
		return got
	}
	return scan(r, expanded)
}

func scan(r request, data []byte) reading {
	got := reading{Boards: []entry{}, Faults: []message{}, Notices: []message{}}
	opts := input.Options{Format: r.Format, Exponents: r.Exponents, Extra: true}
	if r.Size != "" {
		var err error
		opts.Rows, opts.Cols, err = packed.ParseSize(r.Size)
		if err != nil {
			got.Faults = append(got.Faults, message{Kind: badOption, Cell: fault.Clip(r.Size)})
			return got
		}
	}
	for item := range input.Read("input", bytes.NewReader(data), opts) {
		switch {
		case item.Expect:
			got.Boards[len(got.Boards)-1].Expected = &item.Expected
		case len(got.Boards) == mostBoards || len(got.Faults) == mostBoards:
			got.More = true
			return got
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
		r.Boards = append(r.Boards, entry{Name: output.Name(item.ID), item: item})
		m.Board = len(r.Boards)
	}
	r.Faults = append(r.Faults, m)
}

func (r *reading) addBoard(item input.Item) {
	r.Boards = append(r.Boards, entry{Name: output.Name(item.ID), item: item})
	if item.Keys == nil {
		return
	}
	noticed := slices.ContainsFunc(r.Notices, func(m message) bool { return m.Kind == outerDepth })
	if item.Keys.Depth && !noticed {
		r.Notices = append(r.Notices, message{Kind: outerDepth, Line: item.Line})
	}
	if item.Keys.Query == nil {
		return
	}
	_, err := queryOf(item)
	if err != nil {
		r.Faults = append(r.Faults, message{Kind: badQuery, Board: len(r.Boards), Line: item.Line, Cell: fault.Clip(string(item.Keys.Query))})
		return
	}
	r.Boards[len(r.Boards)-1].Query = item.Keys.Query
}

// described fills in the positions, which only a reading that goes to the page needs.
func (r reading) described() reading {
	for i := range r.Boards {
		if r.Boards[i].item.Err == nil {
			r.Boards[i].Position = describe(r.Boards[i].item.Board)
		}
	}
	return r
}

// boards has the zero Board in the place of a bad board.
func (r reading) boards() []board.Board {
	all := make([]board.Board, len(r.Boards))
	for i := range r.Boards {
		all[i] = r.Boards[i].item.Board
	}
	return all
}

// opened is a file's text. Text is nil if the file is no text, or too long for the text box.
type opened struct {
	Text *string `json:"text,omitempty"`
}

func open(data []byte) opened {
	r, err := input.Text(bytes.NewReader(data))
	if err != nil {
		return opened{}
	}
	text, err := io.ReadAll(io.LimitReader(r, mostText+1))
	isBinary := func(r rune) bool { return r < '\t' }
	if err != nil || len(text) > mostText || bytes.ContainsFunc(text, isBinary) {
		return opened{}
	}
	if !utf8.Valid(text) {
		text, _ = korean.EUCKR.NewDecoder().Bytes(text) // bad bytes become U+FFFD, with no error
	}
	return opened{new(string(text))}
}
