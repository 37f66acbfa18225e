package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	maxDepth = 8
	maxID    = 1 << 10
)

var (
	errDeep      = fmt.Errorf("the JSON is nested too deep: the limit is %d", maxDepth)
	errNotABoard = errors.New(`a JSON board is an array of rows, such as [[2,0],[4,4]], or an object with those under "rows"`)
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

// parseRecord reads one JSON board. cells is scratch space.
func parseRecord(text []byte, cells *[maxCells]byte, extra bool) record {
	quick := quickJSON{text: text, cells: cells}
	if quick.parse() {
		return quick.record
	}
	var r record
	r.err = r.parse(tidyJSON(text), cells[:0], extra)
	return r
}

// tidyJSON undoes CP949, and the odd spaces outside strings.
func tidyJSON(text []byte) []byte {
	if isASCII(text) {
		return text
	}
	var state nesting
	return bytes.Map(func(r rune) rune {
		if r < utf8.RuneSelf || state.quoted {
			state.step(byte(min(r, 'z')))
			return r
		}
		return plainRune(r)
	}, toUTF8(text))
}

// nesting follows JSON's brackets and strings.
type nesting struct {
	depth           int
	quoted, escaped bool
}

func (n *nesting) step(c byte) {
	switch {
	case n.escaped:
		n.escaped = false
	case c == '"':
		n.quoted = !n.quoted
	case n.quoted:
		n.escaped = c == '\\'
	case c == '[' || c == '{':
		n.depth++
	case c == ']' || c == '}':
		n.depth--
	}
}

// parse is the general reader, which says what is wrong.
func (r *record) parse(text, cells []byte, extra bool) error {
	var state nesting
	for _, c := range text {
		if state.step(c); state.depth > maxDepth {
			return errDeep
		}
	}
	var rows json.RawMessage
	if err := json.Unmarshal(text, &rows); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && syntax.Offset > 0 {
			r.errLine = bytes.Count(text[:syntax.Offset-1], []byte{'\n'})
		}
		return fmt.Errorf("this is not valid JSON: %w", err)
	}
	if rows[0] == '{' {
		var err error
		if rows, err = r.parseObject(rows, extra); err != nil {
			return err
		}
	}
	return r.parseRows(rows, cells)
}

// parseObject takes the id and the expected answer, and returns the rows. It ignores other keys.
func (r *record) parseObject(text []byte, extra bool) (rows json.RawMessage, err error) {
	values := map[any]json.RawMessage{"id": nil, "rows": nil, "expected": nil, "query": nil}
	var keys Keys
	decoder := json.NewDecoder(bytes.NewReader(text))
	for _, _ = decoder.Token(); decoder.More(); { // the text is valid, so nothing fails
		var value json.RawMessage
		start := decoder.InputOffset()
		key, _ := decoder.Token()
		_ = decoder.Decode(&value)
		if earlier, known := values[key]; earlier != nil {
			return nil, fmt.Errorf("the key %q is given twice", key)
		} else if known {
			values[key] = value
		} else if extra {
			keys.Extra = append(append(keys.Extra, ','), bytes.TrimLeft(text[start:decoder.InputOffset()], ", \t\r\n")...)
		}
		keys.Depth = keys.Depth || key == "depth"
	}
	if keys.Extra != nil {
		var compact bytes.Buffer
		keys.Extra[0] = '{'
		_ = json.Compact(&compact, append(keys.Extra, '}'))
		keys.Extra = compact.Bytes()
	}
	if query := values["query"]; string(query) != "null" {
		keys.Query = query
	}
	if keys.Query != nil || keys.Depth || keys.Extra != nil {
		r.keys = &keys
	}
	switch id := values["id"]; {
	case id == nil || id[0] == 'n':
	case len(id) > maxID:
		return nil, errors.New("the id is too long: the limit is 1 KiB")
	case id[0] != '"' && id[0] != '-' && id[0]-'0' > 9:
		return nil, errors.New("the id must be a string or a number")
	default:
		r.id = string(id)
	}
	if text := values["expected"]; text != nil && text[0] != 'n' {
		if r.expected, r.expect = parseNumber(string(text)); !r.expect || r.expected < 0 || r.expected > packed.MaxSum {
			return nil, errBadAnswer
		}
	}
	return values["rows"], nil
}

func (r *record) parseRows(text, cells []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if token, _ := decoder.Token(); token != json.Delim('[') {
		return errNotABoard
	}
	var rows, cols int
	for ; decoder.More(); rows++ {
		if token, _ := decoder.Token(); token != json.Delim('[') {
			return errNotABoard
		}
		n := 0
		for ; decoder.More(); n++ {
			if max(rows, n) == packed.MaxSide {
				return fmt.Errorf("a side is too long: the limit is %d", packed.MaxSide)
			}
			token, _ := decoder.Token()
			exponent, err := jsonTile(token)
			if err != nil {
				return fmt.Errorf("row %d, column %d: %w", rows+1, n+1, err)
			}
			cells = append(cells, exponent)
		}
		if _, _ = decoder.Token(); rows > 0 && n != cols {
			return fmt.Errorf("row %d has %s, and the board is %d wide", rows+1, plural(n, "tile"), cols)
		}
		cols = n
	}
	b, err := packed.New(rows, cols, cells)
	r.board = board.Board(b)
	return err
}

func jsonTile(token json.Token) (uint8, error) {
	switch token := token.(type) {
	case json.Number:
		if value, ok := parseNumber(string(token)); ok {
			return packed.Exponent(int64(value))
		}
		return 0, fmt.Errorf("%.24s is not a whole number in plain digits", token)
	case string:
		return 0, fmt.Errorf("%w, but a string", notANumber(token))
	case nil:
		return 0, errors.New("null is not a tile: an empty cell is 0")
	case json.Delim:
		return 0, errNotABoard
	}
	return 0, fmt.Errorf("%v is not a number", token)
}
