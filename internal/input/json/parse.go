package json

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

const maxID = 1 << 10

var (
	errNotABoard  = fault.New(fault.BadJSON, `a JSON board is an array of rows, such as [[2,0],[4,4]], or an object with the rows under "rows"`)
	errNoRows     = fault.New(fault.OtherKeys, `the object has no "rows": put each board under that key, or alone on a line`)
	errNotUTF8    = notJSON("the text is not UTF-8: save the file as UTF-8")
	errOuterDepth = fault.New(fault.OuterDepth, `"depth" counts only inside "query": move it there, or give `)

	// lenient leaves it to the parser which keys may be repeated, and which bytes a string may hold.
	lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
)

// notJSON clips the cause, in which the decoder may have quoted a whole token.
func notJSON(cause string) *fault.Fault {
	return fault.New(fault.BadJSON, "this is not valid JSON: %.160s", cause)
}

// record is what one JSON board says.
type record struct {
	board    board.Board
	id       string
	keys     *collect.Keys
	expected int
	expect   bool
	fault    *fault.Fault // its Line counts from 0 at the start of the value
}

// parser reads JSON boards, one at a time.
type parser struct {
	layout
	record
	out     *collect.List
	decoder jsontext.Decoder
	text    bytes.Buffer
	cells   [packed.MaxSide * packed.MaxSide]byte
}

// add adds p.record, which starts on a line.
func (p *parser) add(line int) {
	if p.fault != nil {
		p.fault = p.fault.OnLine(line + p.fault.Line)
	}
	p.out.Add(p.board, p.fault, line)
	if p.id != "" || p.keys != nil {
		note := p.out.Note()
		note.ID, note.Keys = p.id, p.keys
	}
	if p.expect {
		p.out.Expect(p.expected, line)
	}
}

// parse reads text, which should be one board, into p.record.
func (p *parser) parse(text []byte) {
	if end := p.parseQuickly(text); end == 0 || skipSpaces(text, end) < len(text) {
		p.record = record{}
		p.fault = p.parseFully(text)
	}
}

func (p *parser) start(text []byte) *jsontext.Decoder {
	p.text = *bytes.NewBuffer(text)
	p.decoder.Reset(&p.text, lenient...)
	return &p.decoder
}

// parseFully is the general reader, which says what is wrong.
func (p *parser) parseFully(text []byte) *fault.Fault {
	if !utf8.Valid(text) {
		return errNotUTF8
	}
	text = bytes.TrimSpace(tidy(text))
	var s scanner
	end := s.scan(text)
	if s.fault() == errDeep {
		return errDeep
	}
	_, err := p.start(text).ReadValue()
	syntax, _ := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errUnclosed
	case syntax != nil: // without a place in the library's terms
		return notJSON(syntax.Err.Error()).OnLine(lineAt(text, int(syntax.ByteOffset)))
	case end < len(text):
		return notJSON("text follows the board")
	case text[0] == '{':
		return p.parseObject(text)
	}
	return p.parseRows(text, 0, p.column > 0)
}

// lineAt counts the lines of text that end before an offset.
func lineAt(text []byte, offset int) int { return bytes.Count(text[:offset], []byte{'\n'}) }

// parseObject reads a valid object.
func (p *parser) parseObject(text []byte) *fault.Fault {
	var rows, id, expected, query, depth, extra []byte
	var rowsAt int
	d := p.start(text)
	for _, _ = d.ReadToken(); d.PeekKind() == '"'; {
		key, value := nextValue(d, text), nextValue(d, text)
		var known *[]byte
		name, _ := jsontext.AppendUnquote(make([]byte, 0, 32), key)
		switch string(name) {
		case "rows":
			known = &rows
			rowsAt = int(d.InputOffset()) - len(value)
		case "id":
			known = &id
		case "expected":
			known = &expected
		case "query":
			known = &query
		default:
			if string(name) == "depth" {
				depth = value
			}
			if p.opts.Extra {
				extra = slices.Grow(extra, len(key)+len(value)+len(",:}"))
				extra = append(append(extra, ','), key...)
				extra = append(append(extra, ':'), value...)
			}
			continue
		}
		if *known != nil {
			return fault.New(fault.BadJSON, "the key %s is given twice", key)
		}
		*known = value
	}
	if given(query) || given(depth) || extra != nil {
		p.keys = newKeys(query, given(depth), extra)
	}
	if given(id) {
		if f := p.setID(string(id)); f != nil {
			return f
		}
	}
	if given(expected) {
		p.expected, p.expect = lex.ParseNumber(string(expected))
		if !p.expect || p.expected < 0 || p.expected > packed.MaxSum {
			return lex.ErrBadAnswer
		}
	}
	switch {
	case rows == nil:
		return otherKeys(text, errNoRows)
	case p.opts.DefaultDepth && given(depth) && !p.setsDepth(query):
		if _, err := strconv.ParseUint(string(depth), 10, 31); err != nil {
			return errOuterDepth.Advise("`--depth`")
		}
		return errOuterDepth.Advise("`--depth "+string(depth)+"`", "--depth "+string(depth))
	}
	f := p.parseRows(text[:rowsAt+len(rows)], rowsAt, true)
	if f == errNotABoard {
		return otherKeys(text, f)
	}
	return f
}

// setsDepth reports whether a valid query has a depth.
func (p *parser) setsDepth(query []byte) bool {
	d := p.start(query)
	for _, _ = d.ReadToken(); d.PeekKind() == '"'; {
		key, value := nextValue(d, query), nextValue(d, query)
		if string(key) == `"depth"` && given(value) {
			return true
		}
	}
	return false
}

// nextValue returns the next value of the valid text that d reads, as a part of that text.
func nextValue(d *jsontext.Decoder, text []byte) []byte {
	value, _ := d.ReadValue()
	return text[int(d.InputOffset())-len(value) : d.InputOffset()]
}

func given(value []byte) bool { return len(value) > 0 && string(value) != "null" }

// newKeys takes the extra members with a comma before each.
func newKeys(query []byte, depth bool, members []byte) *collect.Keys {
	keys := &collect.Keys{Depth: depth}
	if given(query) {
		keys.Query = bytes.Clone(query)
	}
	if members != nil {
		members[0] = '{'
		extra := jsontext.Value(append(members, '}'))
		_ = extra.Compact() // it is valid, and its strings and numbers stay as they are spelled
		keys.Extra = []byte(extra)
	}
	return keys
}

// setID measures an id without its escapes, so that an id which solve has escaped reads back.
func (p *parser) setID(id string) *fault.Fault {
	kind := jsontext.Value(id[:1]).Kind()
	switch {
	case len(id) > maxID && (kind != '"' || len(output.Name(id))+len(`""`) > maxID):
		return fault.New(fault.TooLong, "the id is too long: the limit is 1 KiB")
	case kind != '"' && kind != '0':
		return fault.New(fault.BadJSON, "the id must be a string or a number")
	}
	p.id = id
	return nil
}

// parseRows reads the valid rows, or the cells of a flat board, that end text and start at an offset.
func (p *parser) parseRows(text []byte, start int, declared bool) *fault.Fault {
	if p.quickRows(text, start, declared) > 0 {
		return nil
	}
	d, line := p.start(text[start:]), lineAt(text, start)
	if token, _ := d.ReadToken(); token.Kind() != '[' || d.PeekKind() == ']' {
		return errNotABoard
	}
	var rows []lex.Line
	flat := d.PeekKind() != '['
	for counted := start; len(rows) <= packed.MaxSide && d.StackDepth() > 0 && d.PeekKind() != ']'; {
		if !flat {
			if token, _ := d.ReadToken(); token.Kind() != '[' {
				return errNotABoard
			}
		}
		row := lex.Line{Kind: lex.Row, Depth: 2, At: line}
		for ; d.PeekKind() != ']'; row.Width++ {
			cell := nextValue(d, text[start:])
			if cell[0] == '[' || cell[0] == '{' {
				return errNotABoard
			}
			end := start + int(d.InputOffset())
			line, counted = line+lineAt(text[counted:], end-counted), end
			if row.Width < len(p.cells) {
				row.Words, row.WordsAt, row.At = append(row.Words, string(cell)), append(row.WordsAt, line), line
			}
		}
		_, _ = d.ReadToken()
		row.Used = row.Width
		rows = append(rows, row)
	}
	cols := rows[0].Width
	if flat && !p.opts.IsFlat(cols) {
		return collect.OrFlat(errNotABoard, ";", cols)
	}
	var f *fault.Fault
	p.board, f = p.opts.Build(rows, cols, declared)
	return f
}
