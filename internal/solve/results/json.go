package results

import (
	"encoding/json"
	"strconv"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/search"
)

// JSON is the Format of JSON Lines. Numbers are appended by hand, since
// encoding/json takes longer for a record than a small board takes to solve.
type JSON struct{ With With }

// Header implements Format.
func (JSON) Header() string { return "" }

// Fit implements Format. JSON has a place for everything.
func (JSON) Fit(*search.Query) error { return nil }

// Append implements Format.
func (f JSON) Append(text []byte, record *Record) []byte {
	text = strconv.AppendInt(append(text, `{"board":`...), record.Number, 10)
	if record.ID != "" {
		text = output.AppendID(append(text, ','), record.ID)
	}
	if record.Err != nil {
		message, _ := json.Marshal(record.Err.Error()) // a string always encodes
		text = output.AppendJSON(append(text, `,"tile":null,"exact":false,"error":`...), string(message))
	} else {
		text = appendMembers(text, record.Query, &record.Outcome.Result)
	}
	for field, name := range f.With.fields {
		if record.has(field) {
			text = append(text, `,"`...)
			text = append(text, name...)
			text = append(text, `":`...)
			text = record.appendField(text, field)
		}
	}
	return append(text, "}\n"...)
}

// Parse implements Format.
func (JSON) Parse(line string) (v Verdict, err error) {
	err = json.Unmarshal([]byte(line), &v)
	return v, err
}

func appendMembers(text []byte, q *search.Query, r *search.Result) []byte {
	if !q.TargetOnly {
		text = appendInt(append(text, `,"tile":`...), r.Tile)
	}
	text = strconv.AppendBool(append(text, `,"exact":`...), r.Exact)
	if !r.Exact && !q.TargetOnly {
		text = appendInt(append(text, `,"bound":`...), r.Bound)
	}
	if hasLine(q, r) {
		text = append(text, `,"moves":"`...)
		text = append(text, r.Line.String()...)
		text = append(text, '"')
	}
	if r.EachMove != nil {
		text = appendByMove(text, `,"each_move":`, r.EachMove, func(m search.FirstMove) (int, bool) { return m.Tile, m.Changes })
		if !r.Exact {
			text = appendByMove(text, `,"each_bound":`, r.EachMove, func(m search.FirstMove) (int, bool) { return m.Bound, m.Changes })
		}
	}
	if r.Target != nil {
		text = appendNullable(append(text, `,"steps":`...), r.Target.Moves, r.Target.Reached)
		if !r.Exact {
			text = appendInt(append(text, `,"min_steps":`...), r.Target.AtLeast)
		}
	}
	if r.EachSteps != nil {
		text = appendByMove(text, `,"each_steps":`, r.EachSteps, foundSteps)
		if !r.Exact {
			text = appendByMove(text, `,"each_min_steps":`, r.EachSteps, leastSteps)
		}
	}
	return text
}

func foundSteps(s search.FirstSteps) (int, bool) { return s.Moves, s.Changes && s.Reached }

// leastSteps is a proved lower limit. It is absent where no line exists.
func leastSteps(s search.FirstSteps) (int, bool) {
	if s.Exact {
		return foundSteps(s)
	}
	return s.AtLeast, s.Changes
}

func appendNullable(text []byte, n int, present bool) []byte {
	if !present {
		return append(text, "null"...)
	}
	return appendInt(text, n)
}

func appendByMove[T any](text []byte, key string, moves []T, value func(T) (int, bool)) []byte {
	text = append(text, key...)
	separator := byte('{')
	for d, m := range moves {
		text = append(text, separator, '"')
		text = append(text, board.Direction(d).String()...)
		separator = ','
		n, present := value(m)
		text = appendNullable(append(text, `":`...), n, present)
	}
	return append(text, '}')
}
