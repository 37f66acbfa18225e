package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/korean"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

const maxID = 1 << 10

var (
	errDeep      = fmt.Errorf("the JSON is nested too deep: the limit is %d", lex.MaxDepth)
	errNotJSON   = errors.New("this is not valid JSON")
	errNotABoard = errors.New(`a JSON board is an array of rows, such as [[2,0],[4,4]], or an object with those under "rows"`)

	// lenient leaves it to us which keys may be repeated, and which bytes a string may hold.
	lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
)

// record is what one JSON board says.
type record struct {
	board    board.Board
	id       string
	keys     *Keys
	expect   bool
	expected int
	err      error
	errLine  int  // how many lines into the value the error is
	skip     bool // there is only a blank line or a comment
}

// parser reads JSON boards, one at a time.
type parser struct {
	opts    *Options
	decoder jsontext.Decoder
	text    bytes.Buffer
	cells   [lex.MaxCells]byte
	record
}

// parse reads text, which should be one board, into p.record.
func (p *parser) parse(text []byte) {
	if end := p.parseQuickly(text); end == 0 || skipSpaces(text, end) < len(text) {
		p.record = record{}
		p.err = p.parseFully(tidyJSON(text))
	}
}

// tidyJSON holds what is outside strings to the lexer's rules, such as for odd
// spaces. Strings go into the results, so those that Korean Windows saved become UTF-8.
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
		switch _, err := d.ReadToken(); {
		case err != nil, d.StackDepth() == 0:
			return err
		case d.StackDepth() > lex.MaxDepth:
			return errDeep
		}
	}
}

// parseFully is the general reader, which says what is wrong.
func (p *parser) parseFully(text []byte) error {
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
		return err
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%w: a bracket or a quote is not closed", errNotJSON)
	case err != nil:
		p.errLine = bytes.Count(text[:end], []byte{'\n'})
		return fmt.Errorf("%w: %w", errNotJSON, err)
	}
	if jsontext.Value(text).Kind() == '{' {
		if text, err = p.parseObject(text); err != nil {
			return err
		}
	}
	return p.parseRows(text)
}

// parseObject takes every key of a valid object but the rows, which it returns.
func (p *parser) parseObject(text []byte) (rows []byte, err error) {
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
		case "id":
			known = &id
		case "expected":
			known = &expected
		case "query":
			known = &query
		default:
			depth = depth || string(name) == "depth"
			if p.opts.Extra {
				extra = append(append(append(append(extra, ','), key...), ':'), value...)
			}
			continue
		}
		if *known != nil {
			return nil, fmt.Errorf("the key %s is given twice", key)
		}
		*known = value
	}
	if given(query) || depth || extra != nil {
		p.keys = newKeys(query, depth, extra)
	}
	if given(id) {
		if err := p.setID(string(id)); err != nil {
			return nil, err
		}
	}
	if given(expected) {
		if p.expected, p.expect = lex.ParseNumber(string(expected)); !p.expect || p.expected < 0 || p.expected > packed.MaxSum {
			return nil, lex.ErrBadAnswer
		}
	}
	return rows, nil
}

// nextValue returns the next value of the valid text that d reads, as a part of that text.
func nextValue(d *jsontext.Decoder, text []byte) []byte {
	value, _ := d.ReadValue()
	return text[int(d.InputOffset())-len(value) : d.InputOffset()]
}

func given(value []byte) bool { return value != nil && string(value) != "null" }

// newKeys takes the extra members with a comma before each.
func newKeys(query []byte, depth bool, members []byte) *Keys {
	keys := &Keys{Depth: depth}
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

// setID measures an id without its escapes, so that one which we have escaped reads back.
func (p *parser) setID(id string) error {
	switch kind := jsontext.Value(id[:1]).Kind(); {
	case len(id) > maxID && (kind != '"' || len(output.Name(id))+len(`""`) > maxID):
		return errors.New("the id is too long: the limit is 1 KiB")
	case kind != '"' && kind != '0':
		return errors.New("the id must be a string or a number")
	}
	p.id = id
	return nil
}

func (p *parser) parseRows(text []byte) error {
	if p.quickRows(text, 0) > 0 {
		return nil
	}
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
				return fmt.Errorf("a side is too long: the limit is %d", packed.MaxSide)
			}
			rank, err := p.tile(nextValue(d, text))
			if err != nil {
				return fmt.Errorf("row %d, column %d: %w", rows+1, n+1, err)
			}
			cells = append(cells, rank)
		}
		_, _ = d.ReadToken()
		if rows > 0 && n != cols {
			return fmt.Errorf("row %d has %s, and the board is %d wide", rows+1, plural(n, "tile"), cols)
		}
		cols = n
	}
	return p.pack(rows, cols)
}

func (p *parser) pack(rows, cols int) error {
	b, err := packed.New(rows, cols, p.cells[:rows*cols])
	p.board = board.Board(b)
	return err
}

func (p *parser) tile(cell jsontext.Value) (uint8, error) {
	switch cell.Kind() {
	case '0':
		if value, ok := lex.ParseNumber(string(cell)); ok {
			return lex.NotationOf(p.opts.Exponents).Rank(value)
		}
		return 0, fmt.Errorf("%.24s is not a whole number in plain digits", []byte(cell))
	case '"':
		return 0, fmt.Errorf("%w, but a string", lex.NotANumber(output.Name(string(cell))))
	case 'n':
		return 0, errors.New("null is not a tile: an empty cell is 0")
	case '[', '{':
		return 0, errNotABoard
	}
	return 0, fmt.Errorf("%s is not a number", []byte(cell))
}
