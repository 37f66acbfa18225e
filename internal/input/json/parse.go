package json

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/korean"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

const maxID = 1 << 10

var (
	errDeep      = fault.New(fault.BadJSON, "the JSON is nested too deep: the limit is %d", lex.MaxDepth)
	errNotABoard = fault.New(fault.BadJSON, `a JSON board is an array of rows, such as [[2,0],[4,4]], or an object with the rows under "rows"`)

	// lenient leaves it to the parser which keys may be repeated, and which bytes a string may hold.
	lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
)

// notJSON clips the cause, in which the decoder may have quoted a whole token.
func notJSON(cause string) *fault.Fault {
	return fault.New(fault.BadJSON, "this is not valid JSON: %.160s", cause)
}

// parser reads JSON boards, one at a time.
type parser struct {
	opts    *sink.Options
	decoder jsontext.Decoder
	text    bytes.Buffer
	cells   [lex.MaxCells]byte
	record
}

// parse reads text, which should be one board, into p.record.
func (p *parser) parse(text []byte) {
	if end := p.parseQuickly(text); end == 0 || skipSpaces(text, end) < len(text) {
		p.record = record{}
		p.fault = p.parseFully(tidyJSON(text))
	}
}

// tidyJSON holds what is outside strings to the lexer's rules, such as for odd
// spaces. Strings go into the results, so a string that Korean Windows saved becomes UTF-8.
func tidyJSON(text []byte) []byte {
	if !bytes.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	var tidy []byte
	for len(text) > 0 {
		r, size := lex.Rune(text)
		if text[0] == '"' {
			quoted, err := jsontext.NewDecoder(bytes.NewBuffer(text), lenient...).ReadValue()
			if err != nil {
				break
			}
			size = len(quoted)
			if !utf8.Valid(quoted) {
				quoted, _ = korean.EUCKR.NewDecoder().Bytes(quoted) // bad bytes are replaced, and are no error
			}
			tidy = append(tidy, quoted...)
		} else if r != lex.Invisible {
			tidy = utf8.AppendRune(tidy, r)
		}
		text = text[size:]
	}
	return append(tidy, text...)
}

func (p *parser) start(text []byte) *jsontext.Decoder {
	p.text = *bytes.NewBuffer(text)
	p.decoder.Reset(&p.text, lenient...)
	return &p.decoder
}

// skipValue is d.SkipValue, with our limit on nesting.
func skipValue(d *jsontext.Decoder) error {
	for {
		_, err := d.ReadToken()
		switch {
		case err != nil, d.StackDepth() == 0:
			return err
		case d.StackDepth() > lex.MaxDepth:
			return errDeep
		}
	}
}

// parseFully is the general reader, which says what is wrong.
func (p *parser) parseFully(text []byte) *fault.Fault {
	d := p.start(text)
	err := skipValue(d)
	end := int(d.InputOffset())
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		err = syntax.Err // without a place in the library's terms
	} else if err == nil && skipSpaces(text, end) < len(text) {
		err = errors.New("text follows the board")
	}
	switch {
	case errors.Is(err, errDeep):
		return errDeep
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return notJSON("a bracket or a quote is not closed")
	case err != nil:
		return notJSON(err.Error()).OnLine(lineAt(text, end))
	}
	if jsontext.Value(text).Kind() != '{' {
		return p.parseRows(text, 0, len(text))
	}
	rows, rowsEnd, f := p.parseObject(text)
	if f != nil {
		return f
	}
	return p.parseRows(text, rowsEnd-len(rows), rowsEnd)
}

// lineAt counts the lines of text that end before an offset.
func lineAt(text []byte, offset int) int { return bytes.Count(text[:offset], []byte{'\n'}) }

// parseObject takes every key of a valid object but the rows. It returns the rows, and where they end.
func (p *parser) parseObject(text []byte) (rows []byte, rowsEnd int, f *fault.Fault) {
	var id, expected, query, extra []byte
	var depth bool
	d := p.start(text)
	for _, _ = d.ReadToken(); d.PeekKind() == '"'; {
		key, value := nextValue(d, text), nextValue(d, text)
		var known *[]byte
		name, _ := jsontext.AppendUnquote(make([]byte, 0, 32), key)
		switch string(name) {
		case "rows":
			known = &rows
			rowsEnd = int(d.InputOffset())
		case "id":
			known = &id
		case "expected":
			known = &expected
		case "query":
			known = &query
		default:
			depth = depth || string(name) == "depth"
			if p.opts.Extra {
				extra = slices.Grow(extra, len(key)+len(value)+len(",:}"))
				extra = append(append(extra, ','), key...)
				extra = append(append(extra, ':'), value...)
			}
			continue
		}
		if *known != nil {
			return nil, 0, fault.New(fault.BadJSON, "the key %s is given twice", key)
		}
		*known = value
	}
	if given(query) || depth || extra != nil {
		p.keys = newKeys(query, depth, extra)
	}
	if given(id) {
		if f := p.setID(string(id)); f != nil {
			return nil, 0, f
		}
	}
	if given(expected) {
		p.expected, p.expect = lex.ParseNumber(string(expected))
		if !p.expect || p.expected < 0 || p.expected > packed.MaxSum {
			return nil, 0, lex.ErrBadAnswer
		}
	}
	return rows, rowsEnd, nil
}

// nextValue returns the next value of the valid text that d reads, as a part of that text.
func nextValue(d *jsontext.Decoder, text []byte) []byte {
	value, _ := d.ReadValue()
	return text[int(d.InputOffset())-len(value) : d.InputOffset()]
}

func given(value []byte) bool { return value != nil && string(value) != "null" }

// newKeys takes the extra members with a comma before each.
func newKeys(query []byte, depth bool, members []byte) *sink.Keys {
	keys := &sink.Keys{Depth: depth}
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

// parseRows reads the rows that lie between two offsets of a valid value.
func (p *parser) parseRows(value []byte, start, end int) *fault.Fault {
	text := value[start:end]
	if p.quickRows(text, 0) > 0 {
		return nil
	}
	return p.decodeRows(text, func(offset int) int { return lineAt(value, start+offset) })
}

// decodeRows is parseRows without the short cut. lineOf gives the line of an offset in text.
func (p *parser) decodeRows(text []byte, lineOf func(offset int) int) *fault.Fault {
	d, cells := p.start(text), p.cells[:0]
	if token, _ := d.ReadToken(); token.Kind() != '[' {
		return errNotABoard
	}
	var rows, cols int
	for ; d.PeekKind() != ']'; rows++ {
		if token, _ := d.ReadToken(); token.Kind() != '[' {
			return errNotABoard
		}
		n := 0
		for ; d.PeekKind() != ']'; n++ {
			if max(rows, n) == packed.MaxSide {
				return fault.New(fault.BadSize, "a side is too long: the limit is %d", packed.MaxSide).Counts(packed.MaxSide+1, packed.MaxSide)
			}
			rank, f := p.tile(nextValue(d, text))
			if f != nil {
				return f.At(rows+1, n+1).OnLine(lineOf(int(d.InputOffset())))
			}
			cells = append(cells, rank)
		}
		_, _ = d.ReadToken()
		if rows > 0 && n != cols {
			f := fault.New(fault.RowWidth, "row %d has %s, and the board is %d wide", rows+1, fault.Plural(n, "tile"), cols)
			return f.Counts(n, cols).At(rows+1, 0)
		}
		cols = n
	}
	return p.pack(rows, cols)
}

func (p *parser) pack(rows, cols int) *fault.Fault {
	b, err := packed.New(rows, cols, p.cells[:rows*cols])
	if err != nil {
		return fault.OfBoard(rows, cols)
	}
	p.board = board.Board(b)
	return nil
}

func (p *parser) tile(cell jsontext.Value) (uint8, *fault.Fault) {
	switch cell.Kind() {
	case '0':
		return lex.NotationOf(p.opts.Exponents).ParseCell(string(cell))
	case '"':
		return 0, fault.InCell(fault.NotANumber, "%q is not a number, but a string", output.Name(string(cell)))
	case 'n':
		return 0, fault.InCell(fault.NotANumber, "%s is not a tile: an empty cell is 0", "null")
	case '[', '{':
		return 0, errNotABoard
	}
	return 0, fault.InCell(fault.NotANumber, "%s is not a number", string(cell))
}
