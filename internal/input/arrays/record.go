package arrays

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/source"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

const maxID = 1 << 10

var (
	errNotABoard = fault.New(fault.BadJSON, `a board here is an array of rows, such as [[2,0],[4,4]], or a JSON object with the rows under "rows"`)
	errNoRows    = fault.New(fault.OtherKeys, `the object has no "rows": put each board under that key, or alone on a line`)

	// lenient leaves it to the parser which keys may be repeated, and which escapes a string may hold.
	lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

	untidy   = lex.Pattern(`"(?:[^"\\]|\\.)*"|None|[^\x00-\x7f]+`)
	ownDepth = lex.Pattern(`"depth"\s*:\s*[^\sn]`)
	boardKey = lex.Pattern(`"([A-Za-z_]\w{0,23})"\s*:\s*\[(?:(?:\s*\[)+\s*\d|(?:\s*\d+,){8})`)
)

// record is what one JSON board says.
type record struct {
	board    board.Board
	id       string
	keys     *collect.Keys
	expected int
	expect   bool
	fault    *fault.Fault // its Line counts from 1 at the start of the value
}

// parser reads boards, one at a time.
type parser struct {
	collect.Input
	record
	length   int // how many bytes have been taken since the latest board
	decoder  jsontext.Decoder
	inLines  bool // each line is a board
	declared bool // the boards are under a "rows" key or column
	titled   bool // the file starts with a title, so there may be more
	column   int  // of the rows, if the lines are CSV results
	cells    [packed.MaxSide * packed.MaxSide]byte
}

// add adds p.record, which starts on a line.
func (p *parser) add(line int) {
	if p.fault != nil {
		p.fault = p.fault.OnLine(line + max(p.fault.Line-1, 0))
	}
	p.Out.Add(p.board, p.fault, line)
	if p.id != "" || p.keys != nil {
		note := p.Out.Note()
		note.ID, note.Keys = p.id, p.keys
	}
	if p.expect {
		p.Out.Expect(p.expected, line, nil)
	}
}

// parse reads text, which should be one board, into p.record.
func (p *parser) parse(text []byte) {
	if end := p.parseQuickly(text); end == 0 || skipSpaces(text, end) < len(text) {
		p.record = record{}
		p.fault = p.parseFully(text)
	}
}

// valueEnd waits for the bracket that closes the JSON value at the start of a window. With a fault, it returns how far it has looked.
func valueEnd(w *source.Window) (int, *fault.Fault) {
	at, depth, quoted := 0, 0, false
	for ; at < source.MaxText && w.Has(at); at++ {
		switch c := w.Rest[at]; {
		case quoted && c == '\\':
			at++
		case c == '"', quoted && c == '\n':
			quoted = !quoted
		case quoted:
		case (c == '[' || c == '{') && depth == maxDepth:
			return at, errDeep
		case c == '[' || c == '{':
			depth++
		case (c == ']' || c == '}') && depth == 1:
			return at + 1, nil
		case c == ']' || c == '}':
			depth--
		}
	}
	return min(at, len(w.Rest)), unclosed(at)
}

// tidy leaves a string alone, spells Python's None as null, and holds the rest to the rules of text, such as for odd spaces.
func tidy(part []byte) []byte {
	switch part[0] {
	case '"':
		return part
	case 'N':
		return []byte("null")
	}
	return []byte(lex.Plain(part))
}

// notJSON clips the cause, in which the decoder may have quoted a whole token.
func notJSON(cause string) *fault.Fault {
	return fault.New(fault.BadJSON, "this is not valid JSON: %.160s", cause)
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte{'\n'}) }

// parseFully is the general reader, which says what is wrong.
func (p *parser) parseFully(text []byte) *fault.Fault {
	if !utf8.Valid(text) {
		return notJSON("save the file as UTF-8")
	}
	if _, f := valueEnd(&source.Window{Rest: text}); f == errDeep {
		return f
	}
	if !jsontext.Value(text).IsValid(lenient...) {
		text = untidy().ReplaceAllFunc(text, tidy)
		p.decoder.Reset(bytes.NewBuffer(text), lenient...)
		_, err := p.decoder.ReadValue()
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !errors.Is(err, io.ErrUnexpectedEOF) {
			return notJSON(syntax.Err.Error()).OnLine(lineAt(text, int(syntax.ByteOffset))) // without a place in the library's terms
		} else if err != nil || skipSpaces(text, int(p.decoder.InputOffset())) < len(text) {
			return notJSON("a bracket or a quote is not closed, or text follows the board")
		}
	}
	text = bytes.TrimSpace(text)
	if text[0] == '{' {
		return p.parseObject(text)
	}
	return p.parseRows(text, 0, p.declared)
}

// nextValue returns the next value of the valid text that d reads, as a part of that text.
func nextValue(d *jsontext.Decoder, text []byte) []byte {
	value, _ := d.ReadValue()
	return text[int(d.InputOffset())-len(value) : d.InputOffset()]
}

func given(value []byte) bool { return len(value) > 0 && string(value) != "null" }

func (p *parser) parseObject(text []byte) (f *fault.Fault) {
	var rows, id, expected, query, depth, extra []byte
	var rowsAt int
	d := &p.decoder
	d.Reset(bytes.NewBuffer(text), lenient...)
	for _, _ = d.ReadToken(); d.PeekKind() == '"'; {
		key, value := nextValue(d, text), nextValue(d, text)
		name, _ := jsontext.AppendUnquote(make([]byte, 0, 32), key)
		var known *[]byte
		switch string(name) {
		case "rows":
			known, rowsAt = &rows, int(d.InputOffset())-len(value)
		case "id":
			known = &id
		case "expected":
			known = &expected
		case "query":
			known = &query
		case "depth":
			depth = value
		}
		switch {
		case known != nil && *known != nil:
			return fault.New(fault.BadJSON, "the key %s is given twice", key)
		case known != nil:
			*known = value
		case p.Extra:
			extra = append(append(extra, ','), key...)
			extra = append(append(extra, ':'), value...)
		}
	}
	if given(query) {
		p.keys = &collect.Keys{Query: bytes.Clone(query)}
	}
	if extra != nil {
		object := jsontext.Value(slices.Concat([]byte("{"), extra[1:], []byte("}")))
		_ = object.Compact() // it is valid, and its strings and numbers stay as they are spelled
		p.keys = cmp.Or(p.keys, new(collect.Keys))
		p.keys.Extra = []byte(object)
	}
	if given(id) {
		f = p.setID(string(id))
	}
	p.expected, p.expect = lex.ParseNumber(string(expected))
	switch {
	case f != nil:
		return f
	case given(expected) && (!p.expect || uint(p.expected) > packed.MaxSum):
		return lex.ErrBadAnswer
	case rows == nil:
		return otherKeys(text, errNoRows)
	case p.DefaultDepth && given(depth) && !ownDepth().Match(query):
		moves, _ := lex.LeadingNumber(bytes.Trim(depth, `"`))
		return fault.New(fault.OuterDepth, `"depth" counts only inside "query"`).Advise(": move it there, or give `--depth %d` for all boards", moves)
	}
	return p.parseRows(text[:rowsAt+len(rows)], rowsAt, true)
}

// otherKeys says how to take the boards out of an object that has them under another key. Else it returns f.
func otherKeys(text []byte, f *fault.Fault) *fault.Fault {
	match := boardKey().FindSubmatch(text)
	if match == nil || f != errNoRows && (f != errLongBoard || string(match[1]) == "rows") {
		return f
	}
	return fault.InCell(fault.OtherKeys, "the object has no \"rows\": take the boards out first, as with `jq -c '.. | .%s? // empty'`", string(match[1]))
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

// parseRows reads the valid value that starts at an offset and ends text, which must be exactly one board.
func (p *parser) parseRows(text []byte, start int, declared bool) *fault.Fault {
	if p.quickRows(text, start, declared) > 0 {
		return nil
	}
	if text[start] != '[' || bytes.IndexByte(text[start:], '{') >= 0 {
		return errNotABoard
	}
	in := collect.Input{Options: p.Options, Window: &source.Window{Rest: text[start:], Line: lineAt(text, start) - 1}, Out: new(collect.List)}
	inner := parser{Input: in, inLines: true, declared: declared}
	switch _, f := inner.group(1); {
	case f != nil:
		return f
	case len(in.Out.Boards) > 1:
		return errNotABoard
	case in.Out.Failed:
		return fault.From(in.Out.Notes[0].Err, fault.BadJSON)
	}
	p.board = in.Out.Boards[0]
	return nil
}
