package bridge

import (
	"bytes"
	"errors"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

// position is Position in js/engine.js.
type position struct {
	Rows    [][]int `json:"rows"`
	Text    string  `json:"text"`
	Largest int     `json:"largest"`
	Movable string  `json:"movable"`
}

func describe(b board.Board) *position {
	p := &position{Rows: b.Rows(), Text: b.String(), Largest: b.Largest()}
	for d := board.Up; d <= board.Right; d++ {
		_, changed := b.Move(d)
		if changed {
			p.Movable += d.String()
		}
	}
	return p
}

// readRecord reads one line of JSON Lines. Its error has no file and no line.
func readRecord(data []byte) (input.Item, error) {
	for item := range input.Read("input", bytes.NewReader(data), input.Options{Format: "jsonl"}) {
		if item.Err != nil {
			return item, fault.From(item.Err, fault.Unreadable)
		}
		return item, nil
	}
	return input.Item{}, errors.New("no board was given")
}

// played is Played in js/engine.js.
type played struct {
	*position
	Changed bool  `json:"changed"`
	Tops    []int `json:"tops"`
}

func play(r request, data []byte) (played, error) {
	item, err := readRecord(data)
	if err != nil {
		return played{}, err
	}
	line, err := board.ParseLine(r.Line)
	if err != nil {
		return played{}, err
	}
	b := item.Board
	tops := []int{b.Largest()}
	for _, d := range line {
		b, _ = b.Move(d)
		tops = append(tops, b.Largest())
	}
	return played{describe(b), b != item.Board, tops}, nil
}

// random draws from the benchmark family that is nearest in size.
func random(r request) (*position, error) {
	rows, cols, err := packed.ParseSize(r.Size)
	if err != nil {
		return nil, err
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
		return nil, err
	}
	return describe(slices.Collect(f.Stream(1, r.Seed))[0]), nil
}
