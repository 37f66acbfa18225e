package results

import (
	"encoding/json"
	"strconv"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/search"
)

// JSON is the Format of JSON Lines. A record is a search.Result, with the keys of its board around it.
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
		text = appendResult(append(text, ','), record.Query, &record.Outcome.Result)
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
func (JSON) Parse(line string) (Verdict, error) {
	var record struct {
		Tile  int
		Exact bool
		Error string
	}
	err := json.Unmarshal([]byte(line), &record)
	return Verdict{record.Tile, record.Exact, record.Error != ""}, err
}

// appendResult appends what the query asked for. A search that was interrupted has its line unasked.
func appendResult(text []byte, q *search.Query, r *search.Result) []byte {
	if q.Line == (r.Line != nil) && q.TargetOnly == r.TargetOnly {
		return r.AppendFields(text)
	}
	asked := *r
	asked.TargetOnly, asked.Line = q.TargetOnly, nil
	if q.Line {
		asked.Line = append(board.Line{}, r.Line...)
	}
	return asked.AppendFields(text)
}
