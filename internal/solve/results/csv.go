package results

import (
	"encoding/csv"
	"errors"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/search"
)

// csvFormat leaves empty the columns that do not apply. Those that it has only
// on request come last, so that the others never move.
type csvFormat struct {
	header    string
	eachSteps bool
	with      With
}

func newCSV(with With, eachSteps bool) *csvFormat {
	header := "board,id,tile,exact,bound,moves,each_move,steps,error"
	if eachSteps {
		header += ",each_steps"
	}
	if with != 0 {
		header += "," + with.String()
	}
	return &csvFormat{header, eachSteps, with}
}

func (f *csvFormat) Header() string { return f.header }

func (f *csvFormat) Fit(q *search.Query) error {
	if q.EachSteps && !f.eachSteps {
		return errors.New("this CSV has no column for each_steps: add --each-steps, or use --format jsonl")
	}
	return nil
}

func (f *csvFormat) Append(text []byte, record *Record) []byte {
	text = append(strconv.AppendInt(text, record.Number, 10), ',')
	if record.ID != "" {
		text = append(text, output.Cell(output.Name(record.ID))...)
	}
	if record.Err != nil {
		text = append(append(text, ",,false,,,,,"...), output.Cell(record.Err.Error())...)
	} else {
		text = append(appendColumns(text, record.Query, &record.Outcome.Result), ',')
	}
	if f.eachSteps {
		if text = append(text, ','); record.Err == nil {
			text = appendEachSteps(text, record.Outcome.EachSteps)
		}
	}
	for field := range f.with.fields {
		switch text = append(text, ','); {
		case !record.has(field):
		case field == WithExtra:
			text = append(text, output.Cell(string(record.appendField(nil, field)))...)
		case field == WithRows: // digits, commas and brackets need only the quotes
			text = append(record.appendField(append(text, '"'), field), '"')
		default:
			text = record.appendField(text, field)
		}
	}
	return append(text, '\n')
}

func appendColumns(text []byte, q *search.Query, r *search.Result) []byte {
	text = appendInt(append(text, ','), r.Tile)
	text = strconv.AppendBool(append(text, ','), r.Exact)
	if text = append(text, ','); !r.Exact {
		text = appendInt(text, r.Bound)
	}
	if text = append(text, ','); hasLine(q, r) {
		text = append(text, r.Line.String()...)
	}
	text = appendEachMove(append(text, ','), r.EachMove)
	if text = append(text, ','); r.Target != nil && (r.Target.Reached || !r.Exact) {
		text = appendSteps(text, r.Target, r.Exact)
	}
	return text
}

func (f *csvFormat) Parse(line string) (v Verdict, err error) {
	reader := csv.NewReader(strings.NewReader(line))
	reader.FieldsPerRecord = strings.Count(f.header, ",") + 1
	fields, err := reader.Read()
	if err != nil || fields[2] == "" {
		return v, err
	}
	v.Tile, err = strconv.Atoi(fields[2])
	v.Exact = fields[3] == "true"
	return v, err
}
