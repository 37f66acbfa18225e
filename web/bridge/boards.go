package bridge

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

// record is a board and its query, as js/engine.js sends them.
type record struct {
	Rows  board.Board
	Query json.RawMessage
}

// readRecord leaves only a bad record to the command's reader, which is slow to start, but has the command's messages.
func readRecord(data []byte) (record, error) {
	var r record
	err := json.Unmarshal(data, &r)
	if err == nil && r.Rows != (board.Board{}) {
		return r, nil
	}
	for item := range input.Read("input", bytes.NewReader(data), input.Options{Format: "jsonl"}) {
		if item.Err != nil {
			return r, fault.From(item.Err, fault.Unreadable)
		}
	}
	return r, err // the reader takes null for an empty cell, but JavaScript writes NaN so too
}

// position is Position in js/engine.js.
type position struct {
	Board   board.Board `json:"rows"`
	Text    string      `json:"text"`
	Movable string      `json:"movable"`
	Changed bool        `json:"changed"`
	Tops    []int       `json:"tops"`
}

func play(r request, data []byte) (*position, error) {
	start, err := readRecord(data)
	if err != nil {
		return nil, err
	}
	line, err := board.ParseLine(r.Line)
	if err != nil {
		return nil, err
	}
	b := start.Rows
	tops := []int{b.Largest()}
	for _, d := range line {
		b, _ = b.Move(d)
		tops = append(tops, b.Largest())
	}
	p := &position{Board: b, Text: b.String(), Changed: b != start.Rows, Tops: tops}
	for d := board.Up; d <= board.Right; d++ {
		if _, changed := b.Move(d); changed {
			p.Movable += d.String()
		}
	}
	return p, nil
}

// random returns the text of a board from the benchmark family that is nearest in size.
func random(r request) (string, error) {
	rows, cols, err := packed.ParseSize(r.Size)
	if err != nil {
		return "", err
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
		return "", err
	}
	return slices.Collect(f.Stream(1, r.Seed))[0].String(), nil
}
