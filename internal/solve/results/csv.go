package results

import (
	"encoding/csv"
	"errors"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/search"
)

// csvFormat leaves empty the columns that do not apply. The optional
// columns come last, so that the other columns never move.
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
		text = append(text, ',')
		if record.Err == nil {
			text = appendEachSteps(text, record.Outcome.EachSteps)
		}
	}
	for field := range f.with.fields {
		text = append(text, ',')
		switch {
		case !record.has(field):
		case field == WithExtra:
			text = appendExtra(text, record.Extra, true)
		case field == WithExplain:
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
	text = append(text, ',')
	if !q.TargetOnly {
		text = appendInt(text, r.Tile)
	}
	text = strconv.AppendBool(append(text, ','), r.Exact)
	text = append(text, ',')
	if !r.Exact && !q.TargetOnly {
		text = appendInt(text, r.Bound)
	}
	text = append(text, ',')
	if hasLine(q, r) {
		text = appendLine(text, r.Line)
	}
	text = appendEachMove(append(text, ','), r.EachMove)
	text = append(text, ',')
	if r.Target != nil && (r.Target.Reached || !r.Exact) {
		text = appendSteps(text, r.Target, r.Exact)
	}
	return text
}

func (f *csvFormat) Parse(line string) (v Verdict, err error) {
	reader := csv.NewReader(strings.NewReader(line))
	reader.FieldsPerRecord = strings.Count(f.header, ",") + 1
	fields, err := reader.Read()
	if err != nil {
		return v, err
	}
	tile, exact, message := fields[2], fields[3], fields[8]
	v.Exact, v.Bad = exact == "true", message != ""
	if tile != "" {
		v.Tile, err = strconv.Atoi(tile)
	}
	return v, err
}
