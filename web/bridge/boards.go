package bridge

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

// mostBoards is how many boards of one input the page offers.
const mostBoards = 1000

// position is Position in js/engine.js.
type position struct {
	Rows    [][]int `json:"rows"`
	Text    string  `json:"text"`
	Largest int     `json:"largest"`
	Movable string  `json:"movable"`

	Name     string          `json:"name,omitempty"`
	Expected *int            `json:"expected,omitempty"`
	Query    json.RawMessage `json:"query,omitempty"`
}

func describe(b board.Board) position {
	p := position{Rows: b.Rows(), Text: b.String(), Largest: b.Largest()}
	for d := board.Up; d <= board.Right; d++ {
		if _, changed := b.Move(d); changed {
			p.Movable += d.String()
		}
	}
	return p
}

// reading is Reading in js/engine.js.
type reading struct {
	Boards  []position `json:"boards"`
	More    bool       `json:"more"`
	Notices []string   `json:"notices"`
	Fault   *fault     `json:"fault,omitempty"`
}

type fault struct {
	Line  int    `json:"line"`
	Cause string `json:"cause"`
}

// read takes the boards up to the first fault, as the command does.
func read(r request, data []byte) (reading, error) {
	got := reading{Boards: []position{}, Notices: []string{}}
	opts := input.Options{Format: r.Format, Exponents: r.Exponents, Notice: func(text string) { got.Notices = append(got.Notices, text) }}
	if r.Size != "" {
		var err error
		if opts.Rows, opts.Cols, err = packed.ParseSize(r.Size); err != nil {
			return got, err
		}
	}
	for item := range input.Read("input", bytes.NewReader(data), opts) {
		switch {
		case item.Err != nil:
			got.Fault = &fault{item.Line, cause(item).Error()}
			return got, nil
		case item.Expect:
			got.Boards[len(got.Boards)-1].Expected = &item.Expected
		case len(got.Boards) == mostBoards:
			got.More = true
			return got, nil
		default:
			p := describe(item.Board)
			if p.Name = output.Name(item.ID); item.Keys != nil {
				p.Query = item.Keys.Query
			}
			got.Boards = append(got.Boards, p)
		}
	}
	return got, nil
}

// cause is an item's error without the file and line before it.
func cause(item input.Item) error { return cmp.Or(errors.Unwrap(item.Err), item.Err) }

// readRecord reads one line of JSON Lines.
func readRecord(data []byte) (input.Item, error) {
	for item := range input.Read("input", bytes.NewReader(data), input.Options{Format: "jsonl"}) {
		return item, cause(item)
	}
	return input.Item{}, errors.New("no board was given")
}

func play(r request, data []byte) (position, error) {
	item, err := readRecord(data)
	if err != nil {
		return position{}, err
	}
	line, err := board.ParseLine(r.Line)
	for _, d := range line {
		item.Board, _ = item.Board.Move(d)
	}
	return describe(item.Board), err
}

// random draws from the benchmark family that is nearest in size.
func random(r request) (position, error) {
	rows, cols, err := packed.ParseSize(r.Size)
	if err != nil {
		return position{}, err
	}
	name := "dense20"
	switch side := max(rows, cols); {
	case side < 6:
		name = "classic4"
	case side < 14:
		name = "mixed8"
	}
	f, err := family.Named(name)
	if err == nil {
		f, err = f.Resized(rows, cols)
	}
	if err != nil {
		return position{}, err
	}
	return describe(slices.Collect(f.Stream(1, r.Seed))[0]), nil
}
