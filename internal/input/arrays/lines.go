package arrays

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/plain"
	"github.com/tilemax/tilemax/internal/input/source"
)

var (
	// opening is a bracket that no name touches, before the line's end, another bracket, a key, or two cells.
	opening = lex.Pattern(`\{\s*['"}]|(?:\{|\B[\[(])\s*(?:$|(?:new )?[\w.!]*(?:\[\])?[\[{(]|(?:[-\d._][\w.+]*|None|null)(?:[\s,]+(?:[-\d._]|None|null)|,\s*$))`)
	// noArray is a type, as in "var b: [[Int]] =" or "let b: [[u16; 4]; 4] =", or the head of a function or a class.
	noArray = lex.Pattern(`^[^="]*\[\[[A-Za-z][\w?<>]*[\];][^=]*=|^.*(?:\)[^=\]]*|\bclass \w+ *)\{\s*$`)
)

// Read reads the input if its first board stands in brackets, or if the options say so. Else it takes nothing, and reports false.
func Read(in collect.Input) bool {
	p := &parser{Input: in}
	auto := in.Format == "" || in.Format == "auto"
	if (auto || in.Format == "csv") && p.Has(0) && p.Rest[0] == resultsHeader[0] {
		p.column = rowsColumn(p.LineAt(0))
	}
	switch {
	case in.Format == "jsonl", p.column > 0:
		p.declared = p.column > 0
		p.readLines()
	case in.Format == "json", (auto || slices.Contains([]string{"text", "csv", "tsv"}, in.Format)) && p.find(auto):
		p.readValues()
	default:
		return false
	}
	return true
}

// start returns where the first array or object of a line starts, or -1.
func start(line []byte) int {
	if bytes.HasPrefix(line, []byte("[[")) || bytes.HasPrefix(line, []byte(`{"`)) {
		return 0
	}
	line = line[:min(len(line), 1<<10)] // a line may hold many arrays
	skipped := len(noArray().Find(line))
	code, _ := lex.CutComment(string(line[skipped:]))
	if match := opening().FindStringIndex(code); match != nil {
		return skipped + match[0]
	}
	return -1
}

// find reports whether brackets come after the titles and comments at the top. A row alone in its brackets is left to the reader of text.
func (p *parser) find(objects bool) bool {
	for at := 0; at < source.MaxText && p.Has(at); {
		line := p.LineAt(at)
		l := lex.Classify(lex.Plain(line), p.Notation())
		if bytes.ContainsAny(line, "[{(") && start(line) >= 0 {
			isRow := l.Kind == lex.Row && l.NoRow(0) == nil && !p.IsFlat(l.Width)
			return !isRow && (objects || !bytes.Contains(line, []byte(`{"`)))
		}
		if l.Kind != lex.Gap && l.Kind != lex.Comment && l.Kind != lex.Title || l.Doubtful {
			break
		}
		p.titled = p.titled || l.Kind == lex.Title
		at += len(line)
	}
	return false
}

// readValues reads boards, and arrays of boards, laid out in any way. If the first board is a line of JSON, so must all be.
func (p *parser) readValues() {
	for p.Has(0) {
		line, first := p.LineAt(0), p.Out.Found == 0
		at := start(line)
		if at < 0 {
			if len(line) > source.MaxText || !p.between(bytes.TrimLeft(line, " ,;)]}"), p.Line+1, true) {
				p.Out.Fail(errNotABoard, p.Line+1)
			}
			p.SkipLine()
			continue
		}
		isLine := first && p.Format != "json" && (!p.titled || line[at] == '{') && json.Valid(line)
		p.Drop(at)
		p.length = 0
		number := p.Line + 1
		_, f := p.group(1)
		switch {
		case f != nil:
			p.Out.Fail(f, number)
			if f.Outside {
				return
			}
			p.skipBadValue(number)
		case isLine && p.Out.Found == 1:
			p.SkipLine()
			p.readLines()
		}
	}
}

// skipBadValue goes on to the next line that starts with a board's bracket or with a word, after a bad value that started on a line.
func (p *parser) skipBadValue(line int) {
	for p.Has(1) && (p.Line < line || p.Rest[0] < 'A' || p.Rest[0] == ']' || p.Rest[0] == '[' && p.Rest[1] != '[' && p.Rest[1] != '\n') {
		p.SkipLine()
	}
}

// between takes a line that may stand between boards, and reports whether the line is such.
func (p *parser) between(text []byte, line int, titles bool) bool {
	l := lex.Classify(lex.Plain(text), p.Notation())
	if l.Kind == lex.Answer {
		p.Out.Expect(l.Value, line, l.Fault)
	}
	isText := l.Kind == lex.Gap && !bytes.ContainsAny(text, "[]{}") || titles && (l.Kind == lex.Gap || l.Kind == lex.Title || l.Kind == lex.Heading)
	return isText || l.Kind == lex.Comment || l.Kind == lex.Answer
}

// readLines reads the rest of the file as one board a line.
func (p *parser) readLines() {
	p.inLines = true
	p.Offer(func(lines []byte, _ *plain.Text, out *collect.List) (from, to, height int) {
		other := parser{Input: collect.Input{Options: p.Options, Out: out}, declared: p.declared, titled: p.titled, column: p.column}
		first := bytes.IndexByte(lines, '\n') + 1
		other.parseLines(lines[:first], 0)
		if out.Found == 0 { // an expected answer needs the board before it
			return 0, 0, 0
		}
		return 0, len(lines), other.parseLines(lines[first:], 1)
	})
	for p.Pause(); p.Has(0); p.Pause() {
		lines, tooLong := p.Lines()
		p.Line = p.parseLines(lines, p.Line)
		if tooLong {
			p.Line++
			p.Out.Fail(fault.ErrLongLine, p.Line)
		}
	}
}

// parseLines reads the whole lines that follow a line, and returns the number of the last.
// If JSON Lines are asked for by name, only a blank line is skipped.
func (p *parser) parseLines(lines []byte, line int) int {
	for len(lines) > 0 {
		text := lines[:bytes.IndexByte(lines, '\n')+1] // with the room after it, for quickRow
		lines = lines[len(text):]
		line++
		switch {
		case skipSpaces(text, 0) == len(text), p.column > 0 && rowsColumn(text) == p.column:
			continue
		case p.column > 0:
			p.parseResult(text)
		default:
			p.parse(text)
		}
		if p.fault == nil || p.Format == "jsonl" || !p.between(text, line, p.titled) {
			p.add(line)
		}
	}
	return line
}

// resultsHeader starts the results of `solve --format csv --with rows`, which have a board in each line, as JSON.
const resultsHeader = "board,id,"

// rowsColumn returns where the results under a header have their boards, or -1 for any other line.
func rowsColumn(header []byte) int {
	if !bytes.HasPrefix(header, []byte(resultsHeader)) {
		return -1
	}
	return slices.Index(strings.Split(strings.TrimSpace(string(header)), ","), "rows")
}

func (p *parser) parseResult(text []byte) {
	fields, err := csv.NewReader(bytes.NewReader(text)).Read()
	if err != nil || len(fields) <= p.column || fields[p.column] == "" {
		p.record = record{fault: fault.New(fault.BadJSON, "the result has no board in column %d", p.column+1)}
		return
	}
	p.parse([]byte(fields[p.column]))
	if p.fault == nil && fields[1] != "" {
		id, _ := json.Marshal(fields[1]) // any string can be
		p.fault = p.setID(string(id))
	}
}
