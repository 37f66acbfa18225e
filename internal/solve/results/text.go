package results

import (
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/search"
)

// textFormat is the judge's one number, and after it whatever else was asked for.
type textFormat struct{}

func (textFormat) Header() string { return "" }

func (textFormat) Append(text []byte, record *Record) []byte {
	r := &record.Outcome.Result
	switch {
	case record.Err != nil:
		return append(text, "error\n"...)
	case r.Target != nil:
		text = appendSteps(text, r)
	default:
		text = appendRange(text, r.Tile, r.Bound, r.Exact)
	}
	if hasLine(record.Query, r) {
		text = append(append(text, ' '), r.Line.String()...)
		if len(r.Line) == 0 {
			text = append(text, '-')
		}
	}
	if r.EachMove != nil {
		text = appendEachMove(append(text, ' '), r.EachMove)
	}
	return append(text, '\n')
}

func (textFormat) Parse(line string) (Verdict, error) {
	first, _, _ := strings.Cut(line, " ")
	first, _, unproved := strings.Cut(first, "..")
	if first == "error" || first == "no" {
		return Verdict{Exact: first == "no"}, nil
	}
	tile, err := strconv.Atoi(first)
	return Verdict{tile, !unproved}, err
}

func appendRange(text []byte, tile, bound int, exact bool) []byte {
	if text = appendInt(text, tile); exact {
		return text
	}
	return appendInt(append(text, ".."...), bound)
}

// appendSteps writes "3" or "no", or when unproved "3..7" or "3..no".
func appendSteps(text []byte, r *search.Result) []byte {
	if !r.Exact {
		text = append(appendInt(text, r.Target.AtLeast), ".."...)
	}
	if !r.Target.Reached {
		return append(text, "no"...)
	}
	return appendInt(text, r.Target.Moves)
}

func appendEachMove(text []byte, moves []search.FirstMove) []byte {
	for d, m := range moves {
		text = append(append(text, board.Direction(d).String()...), '=')
		if m.Changes {
			text = appendRange(text, m.Tile, m.Bound, m.Tile == m.Bound)
		} else {
			text = append(text, '-')
		}
		text = append(text, ' ')
	}
	return text[:len(text)-1]
}
