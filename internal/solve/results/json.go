package results

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/search"
)

// jsonFormat is JSON Lines. Numbers are appended by hand, since encoding/json
// takes longer for a record than a small board takes to solve.
type jsonFormat struct{}

func (jsonFormat) Header() string { return "" }

func (jsonFormat) Append(text []byte, record *Record) []byte {
	r := &record.Outcome.Result
	text = strconv.AppendInt(append(text, `{"board":`...), record.Number, 10)
	if record.ID != "" {
		text = output.AppendID(append(text, ','), record.ID)
	}
	if err := record.Err; err != nil {
		message, _ := json.Marshal(err.Error()) // a string always encodes
		return append(output.AppendJSON(append(text, `,"tile":null,"exact":false,"error":`...), string(message)), "}\n"...)
	}
	text = appendInt(append(text, `,"tile":`...), r.Tile)
	text = strconv.AppendBool(append(text, `,"exact":`...), r.Exact)
	if !r.Exact {
		text = appendInt(append(text, `,"bound":`...), r.Bound)
	}
	if hasLine(record.Query, r) {
		text = append(append(append(text, `,"moves":"`...), r.Line.String()...), '"')
	}
	if r.EachMove != nil {
		text = appendByMove(append(text, `,"each_move":`...), r.EachMove, func(m search.FirstMove) int { return m.Tile })
		if !r.Exact {
			text = appendByMove(append(text, `,"each_bound":`...), r.EachMove, func(m search.FirstMove) int { return m.Bound })
		}
	}
	if r.Target != nil {
		text = appendNullable(append(text, `,"steps":`...), r.Target.Moves, r.Target.Reached)
		if !r.Exact {
			text = appendInt(append(text, `,"min_steps":`...), r.Target.AtLeast)
		}
	}
	return append(text, "}\n"...)
}

func (jsonFormat) Parse(line string) (v Verdict, err error) {
	err = json.NewDecoder(strings.NewReader(line)).Decode(&v)
	return v, err
}

func appendNullable(text []byte, n int, present bool) []byte {
	if !present {
		return append(text, "null"...)
	}
	return appendInt(text, n)
}

func appendByMove(text []byte, moves []search.FirstMove, value func(search.FirstMove) int) []byte {
	for d, m := range moves {
		text = append(append(text, "{,,,"[d], '"'), board.Direction(d).String()...)
		text = appendNullable(append(text, `":`...), value(m), m.Changes)
	}
	return append(text, '}')
}
