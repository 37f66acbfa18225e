package json

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/source"
)

// layout is what the opening lines of a file decide.
type layout struct {
	opts   *collect.Options
	column int  // of the rows, if the lines are CSV results
	titled bool // the file starts with a title, so there may be more
}

// readLines reads the rest of the file as one board a line.
func (j *reader) readLines() {
	j.offer(j.layout.readAhead)
	for {
		j.Pause()
		lines, tooLong := j.Lines()
		switch {
		case tooLong:
			j.Line++
			j.out.Fail(source.ErrLongLine, j.Line)
		case lines == nil:
			return
		}
		j.Line = j.parseLines(lines, j.Line)
	}
}

// readAhead starts only at a good board, for an expected answer belongs to the board before it.
func (l layout) readAhead(lines []byte, ahead *collect.Ahead) {
	p := parser{layout: l, out: &ahead.List}
	first := bytes.IndexByte(lines, '\n') + 1
	p.parseLines(lines[:first], 0)
	if len(ahead.Boards) == 1 && ahead.Boards[0] != (board.Board{}) {
		ahead.To, ahead.Height = len(lines), p.parseLines(lines[first:], 1)
		ahead.Join = func() bool { return true }
	}
}

// parseLines reads the whole lines that follow a line, and returns the number of the last.
// If JSON Lines are asked for by name, only a blank line is skipped.
func (p *parser) parseLines(lines []byte, line int) int {
	for text := range bytes.Lines(lines) {
		line++
		switch {
		case p.column == 0:
			p.parse(text)
		case rowsColumn(text) == p.column:
			continue
		default:
			p.parseResult(text)
		}
		if p.fault == nil || skipSpaces(text, 0) < len(text) && (p.opts.Format == "jsonl" || !p.between(text, line)) {
			p.add(line)
		}
	}
	return line
}

// between takes a line that may stand between boards, and reports whether the line is such.
func (p *parser) between(text []byte, line int) bool {
	l := lex.Classify(lex.Plain(bytes.TrimSpace(text)), p.opts.Notation())
	if l.Kind == lex.Answer && l.Fault == nil {
		p.out.Expect(l.Value, line)
		return true
	}
	return p.isSkipped(&l, text)
}

func (l layout) isSkipped(line *lex.Line, text []byte) bool {
	mayHoldBoard := bytes.ContainsAny(text, "{}") || bytes.Count(text, []byte{'['}) != bytes.Count(text, []byte{']'}) ||
		bytes.Contains(text, []byte("[[")) || bytes.Contains(text, []byte("[]"))
	return line.Kind == lex.Blank || line.Kind == lex.Comment || !mayHoldBoard && (line.Kind == lex.Rule || l.titled && line.Kind == lex.Title)
}

// The results of `solve --format csv --with rows` have a board in each line, as JSON.
const (
	resultsHeader = "board,id,"
	idColumn      = 1
)

// findResults reports whether the file starts with the header of such results.
func (j *reader) findResults() bool {
	if j.Has(0) && j.Rest[0] == resultsHeader[0] {
		j.column = max(rowsColumn(j.LineAt(0)), 0)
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
func (p *parser) parseResult(text []byte) {
	fields, err := csv.NewReader(bytes.NewReader(text)).Read()
	if err != nil || len(fields) <= p.column || fields[p.column] == "" {
		p.record = record{fault: fault.New(fault.BadJSON, "the result has no board in column %d", p.column+1)}
		return
	}
	p.parse([]byte(fields[p.column]))
	if p.fault == nil && fields[idColumn] != "" {
		id, _ := json.Marshal(fields[idColumn]) // any string can be
		p.fault = p.setID(string(id))
	}
}
