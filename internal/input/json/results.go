package json

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
)

// The results of `solve --format csv --with rows` have a board in each line, as JSON.
const (
	resultsHeader = "board,id,"
	idColumn      = 1
)

// findResults reports whether the file starts with the header of such results.
func (j *reader) findResults() bool {
	if s := j.src; s.Has(0) && s.Rest[0] == resultsHeader[0] {
		end := s.LineEnd(0)
		j.column = rowsColumn(s.Rest[:min(end, len(s.Rest))])
	}
	return j.column > 0
}

// rowsColumn returns where the results under a header have their boards, or -1 for any other line.
func rowsColumn(header []byte) int {
	if !bytes.HasPrefix(header, []byte(resultsHeader)) {
		return -1
	}
	return slices.Index(strings.Split(strings.TrimSpace(string(header)), ","), "rows")
}

// parseResult reads a line of CSV results into p.record.
func (p *parser) parseResult(text []byte, column int) {
	if rowsColumn(text) == column {
		p.record = record{skip: true}
		return
	}
	fields, err := csv.NewReader(bytes.NewReader(text)).Read()
	if err != nil || len(fields) <= column || fields[column] == "" {
		p.record = record{fault: fault.New(fault.BadJSON, "the result has no board in column %d", column+1)}
		return
	}
	p.parse([]byte(fields[column]))
	if p.fault == nil && fields[idColumn] != "" {
		id, _ := json.Marshal(fields[idColumn]) // any string can be
		p.fault = p.setID(string(id))
	}
}
