package results

import (
	"encoding/csv"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/output"
)

const csvHeader = "board,id,tile,exact,bound,moves,each_move,steps,error"

// csvFormat always has every column, and leaves empty the ones that do not apply.
type csvFormat struct{}

func (csvFormat) Header() string { return csvHeader }

func (csvFormat) Append(text []byte, record *Record) []byte {
	r := &record.Outcome.Result
	text = append(strconv.AppendInt(text, record.Number, 10), ',')
	if record.ID != "" {
		text = append(text, output.Cell(output.Name(record.ID))...)
	}
	if err := record.Err; err != nil {
		return append(append(append(text, ",,false,,,,,"...), output.Cell(err.Error())...), '\n')
	}
	text = appendInt(append(text, ','), r.Tile)
	text = strconv.AppendBool(append(text, ','), r.Exact)
	if text = append(text, ','); !r.Exact {
		text = appendInt(text, r.Bound)
	}
	if text = append(text, ','); hasLine(record.Query, r) {
		text = append(text, r.Line.String()...)
	}
	if text = append(text, ','); r.EachMove != nil {
		text = appendEachMove(text, r.EachMove)
	}
	if text = append(text, ','); r.Target != nil && (r.Target.Reached || !r.Exact) {
		text = appendSteps(text, r)
	}
	return append(text, ",\n"...)
}

func (csvFormat) Parse(line string) (v Verdict, err error) {
	reader := csv.NewReader(strings.NewReader(line))
	reader.FieldsPerRecord = strings.Count(csvHeader, ",") + 1
	fields, err := reader.Read()
	if err != nil || fields[2] == "" {
		return v, err
	}
	v.Tile, err = strconv.Atoi(fields[2])
	v.Exact = fields[3] == "true"
	return v, err
}
