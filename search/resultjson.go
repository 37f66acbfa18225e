package search

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// MarshalJSON writes the keys that the query asked for, "explain" included.
// Like the command's default record, it leaves out Nodes and Cached, which vary between runs.
func (r Result) MarshalJSON() ([]byte, error) { return r.marshal(moreFields{}) }

// MarshalJSON writes the Result, and Elapsed as "seconds" and any Err as "error".
func (o Outcome) MarshalJSON() ([]byte, error) {
	more := moreFields{Seconds: seconds(o.Elapsed)}
	if o.Err != nil {
		more.Error = o.Err.Error()
	}
	return o.marshal(more)
}

// MarshalJSON writes the Result, and Number as "board" and Elapsed as "seconds".
func (p Progress) MarshalJSON() ([]byte, error) {
	return p.marshal(moreFields{Board: p.Number, Seconds: seconds(p.Elapsed)})
}

// moreFields are the keys that follow those of AppendFields.
type moreFields struct {
	Board   int64        `json:"board,omitempty"`
	Error   string       `json:"error,omitempty"`
	Seconds float64      `json:"seconds,omitempty"`
	Explain *Explanation `json:"explain,omitempty"`
}

func (r *Result) marshal(more moreFields) ([]byte, error) {
	text := r.AppendFields([]byte("{"))
	more.Explain = r.Explanation
	if more == (moreFields{}) {
		return append(text, '}'), nil
	}
	object, err := json.Marshal(more)
	if err != nil {
		return nil, err
	}
	return append(append(text, ','), object[len("{"):]...), nil
}

// AppendFields appends the result's JSON without its braces and without "explain", for a record that has
// keys of its own. It allocates nothing: json.Marshal takes longer than a small board takes to solve.
func (r *Result) AppendFields(text []byte) []byte {
	switch {
	case r.TargetOnly:
		text = strconv.AppendBool(append(text, `"exact":`...), r.Exact)
	case r.Exact:
		text = packed.AppendNumber(append(text, `"tile":`...), r.Tile)
		text = append(text, `,"exact":true`...)
	default:
		text = packed.AppendNumber(append(text, `"tile":`...), r.Tile)
		text = packed.AppendNumber(append(text, `,"exact":false,"bound":`...), r.Bound)
	}
	if r.Line != nil && (r.Target == nil || r.Target.Reached) {
		text, _ = r.Line.AppendText(append(text, `,"moves":"`...)) // a search makes only the four moves
		text = append(text, '"')
	}
	if len(r.EachMove) > 0 {
		text = appendByMove(text, `,"each_move":`, r.EachMove, func(m FirstMove) (int, bool) { return m.Tile, m.Changes })
		if !r.Exact {
			text = appendByMove(text, `,"each_bound":`, r.EachMove, func(m FirstMove) (int, bool) { return m.Bound, m.Changes })
		}
	}
	if r.Target != nil {
		text = appendNullable(append(text, `,"steps":`...), r.Target.Moves, r.Target.Reached)
		if !r.Exact {
			text = packed.AppendNumber(append(text, `,"min_steps":`...), r.Target.AtLeast)
		}
	}
	if len(r.EachSteps) > 0 {
		text = appendByMove(text, `,"each_steps":`, r.EachSteps, FirstSteps.Most)
		if !r.Exact {
			text = appendByMove(text, `,"each_min_steps":`, r.EachSteps, FirstSteps.Least)
		}
	}
	return text
}

func appendNullable(text []byte, n int, present bool) []byte {
	if !present {
		return append(text, "null"...)
	}
	return packed.AppendNumber(text, n)
}

func appendByMove[T any](text []byte, key string, moves []T, value func(T) (int, bool)) []byte {
	text = append(text, key...)
	separator := byte('{')
	for d, m := range moves {
		text = append(text, separator, '"', board.Direction(d).String()[0], '"', ':')
		separator = ','
		n, present := value(m)
		text = appendNullable(text, n, present)
	}
	return append(text, '}')
}

// resultFields is what UnmarshalJSON takes from a record.
type resultFields struct {
	Tile         *int            `json:"tile"`
	Exact        *bool           `json:"exact"`
	Bound        int             `json:"bound"`
	Moves        *board.Line     `json:"moves"`
	EachMove     byMove          `json:"each_move"`
	EachBound    byMove          `json:"each_bound"`
	Steps        json.RawMessage `json:"steps"` // null is not the same as missing
	MinSteps     int             `json:"min_steps"`
	EachSteps    byMove          `json:"each_steps"`
	EachMinSteps byMove          `json:"each_min_steps"`
	Nodes        uint64          `json:"nodes"`
	Error        string          `json:"error"`
	// Line is present if an earlier release wrote the Result, under the names of its Go fields.
	Line json.RawMessage
}

type byMove map[board.Direction]*int

func (m byMove) at(d board.Direction) (n int, present bool) {
	if m[d] == nil {
		return 0, false
	}
	return *m[d], true
}

// UnmarshalJSON reads what MarshalJSON writes, or a record of the command. It passes over "explain" and
// unknown keys. A record with "error" is an error. In "each_steps", a move with no line reads as one that changes nothing.
func (r *Result) UnmarshalJSON(data []byte) error {
	var f *resultFields
	err := json.Unmarshal(data, &f)
	switch {
	case err != nil || f == nil:
		return err
	case f.Line != nil:
		type goFields Result // has no UnmarshalJSON
		return json.Unmarshal(data, (*goFields)(r))
	case f.Error != "":
		return fmt.Errorf("the record has an error: %q", f.Error)
	case f.Exact == nil || f.Tile == nil && f.Steps == nil:
		return errors.New(`a result needs "exact", and "tile" or "steps"`)
	}
	next := Result{Exact: *f.Exact, TargetOnly: f.Tile == nil, Nodes: f.Nodes}
	if f.Tile != nil {
		next.Tile, next.Bound = *f.Tile, cmp.Or(f.Bound, *f.Tile)
	}
	if f.Moves != nil {
		next.Line = append(board.Line{}, *f.Moves...)
	}
	if f.Steps != nil {
		next.Target = &Steps{Reached: string(f.Steps) != "null"}
		if err := json.Unmarshal(f.Steps, &next.Target.Moves); err != nil {
			return fmt.Errorf(`"steps": %w`, err)
		}
		next.Target.AtLeast = f.MinSteps
		if next.Exact {
			next.Target.AtLeast = next.Target.Moves
		}
	}
	for d := board.Up; d <= board.Right; d++ {
		if f.EachMove != nil {
			tile, changes := f.EachMove.at(d)
			bound, _ := f.EachBound.at(d)
			next.EachMove = append(next.EachMove, FirstMove{changes, tile, cmp.Or(bound, tile)})
		}
		if f.EachSteps != nil {
			moves, reached := f.EachSteps.at(d)
			least, possible := f.EachMinSteps.at(d)
			changes := reached || possible
			next.EachSteps = append(next.EachSteps, FirstSteps{changes, changes && next.Exact, Steps{reached, moves, cmp.Or(least, moves)}})
		}
	}
	*r = next
	return nil
}
