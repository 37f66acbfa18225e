package results

import (
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/search"
)

// textFormat is the judge's one number, and after it whatever else was asked for.
type textFormat struct{}

func (textFormat) Header() string { return "" }

// Fit saves the search for the largest tile, which text does not show beside a target.
func (textFormat) Fit(q *search.Query) error {
	if q.Target > 0 {
		q.TargetOnly = true
	}
	return nil
}

func (textFormat) Append(text []byte, record *Record) []byte {
	r := &record.Outcome.Result
	switch {
	case record.Err != nil:
		return append(text, "error\n"...)
	case r.Target != nil:
		text = appendSteps(text, r.Target, r.Exact)
	case r.Exact:
		text = appendInt(text, r.Tile)
	default:
		text = appendBound(appendInt(text, r.Tile), r.Bound)
	}
	if hasLine(record.Query, r) {
		text = appendLine(append(text, ' '), r.Line)
		if len(r.Line) == 0 {
			text = append(text, '-')
		}
	}
	if r.EachMove != nil {
		text = appendEachMove(append(text, ' '), r.EachMove)
	}
	if r.EachSteps != nil {
		text = appendEachSteps(append(text, ' '), r.EachSteps)
	}
	return append(text, '\n')
}

// ShowsOnlyTile reports whether the record of a proved answer to q is what AppendTile writes.
func ShowsOnlyTile(f Format, q *search.Query) bool {
	_, isText := f.(textFormat)
	_, isInt64 := f.(Int64)
	return (isText || isInt64) && q.Target == 0 && !q.Line && !q.EachMove && !q.EachSteps
}

// AppendTile adds a record that is one proved tile.
func AppendTile(f Format, text []byte, tile int) []byte {
	if _, isInt64 := f.(Int64); isInt64 {
		return appendFirstWord(text, true, tile, tile)
	}
	return append(appendInt(text, tile), '\n')
}

func (textFormat) Parse(line string) (Verdict, error) {
	first, _, _ := strings.Cut(line, " ")
	first, _, unproved := strings.Cut(first, "..")
	if first == "error" || first == "no" {
		return Verdict{Exact: first == "no", Bad: first == "error"}, nil
	}
	tile, err := strconv.Atoi(first)
	return Verdict{Tile: tile, Exact: !unproved}, err
}

func appendBound(text []byte, bound int) []byte { return appendInt(append(text, ".."...), bound) }

// appendSteps writes "3" or "no", or when unproved "3..7" or "3..no".
func appendSteps(text []byte, s *search.Steps, exact bool) []byte {
	if !exact {
		text = append(appendInt(text, s.AtLeast), ".."...)
	}
	if !s.Reached {
		return append(text, "no"...)
	}
	return appendInt(text, s.Moves)
}

func appendEachMove(text []byte, moves []search.FirstMove) []byte {
	for d := range moves {
		m := &moves[d]
		text = appendMove(text, d, m.Changes)
		if m.Changes {
			text = appendInt(text, m.Tile)
		}
		if m.Bound != m.Tile {
			text = appendBound(text, m.Bound)
		}
	}
	return text
}

func appendEachSteps(text []byte, moves []search.FirstSteps) []byte {
	for d, m := range moves {
		text = appendMove(text, d, m.Changes)
		if m.Changes {
			text = appendSteps(text, &m.Steps, m.Exact)
		}
	}
	return text
}

// appendMove starts one part of "U=16 D=8 L=16 R=-", and ends it too if the move changes nothing.
func appendMove(text []byte, d int, changes bool) []byte {
	if d > 0 {
		text = append(text, ' ')
	}
	text = append(text, "UDLR"[d], '=')
	if !changes {
		text = append(text, '-')
	}
	return text
}
