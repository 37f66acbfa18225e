package json

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
)

var (
	errDeep     = fault.New(fault.BadJSON, "the JSON is nested too deep: the limit is %d", lex.MaxDepth)
	errUnclosed = notJSON("a bracket or a quote is not closed")
)

// scanner finds the end of a value by its brackets, in text that may come in pieces.
type scanner struct {
	depth           int
	quoted, escaped bool
	done            bool
}

// scan returns how many bytes of text belong to the value. A value with no bracket ends with its line.
func (s *scanner) scan(text []byte) int {
	for i, c := range text {
		switch {
		case s.inString(c):
		case c == '[' || c == '{':
			s.depth++
			s.done = s.depth > lex.MaxDepth
		case c == ']' || c == '}':
			s.depth--
			s.done = s.depth <= 0
		case c == '\n':
			s.done = s.depth == 0
		}
		if s.done {
			return i + 1
		}
	}
	return len(text)
}

// inString takes the next byte, and reports whether it belongs to a string. No string goes past the end of its line.
func (s *scanner) inString(c byte) bool {
	was := s.quoted
	s.quoted = c != '\n' && was != (c == '"' && !s.escaped)
	s.escaped = was && !s.escaped && c == '\\'
	return s.quoted
}

// fault says why the value has no end, or is nil.
func (s *scanner) fault() *fault.Fault {
	switch {
	case s.depth > lex.MaxDepth:
		return errDeep
	case !s.done && s.depth > 0:
		return errUnclosed
	}
	return nil
}

// tidy holds what is outside strings to the rules of text, such as for odd spaces, and spells Python's None as null.
func tidy(text []byte) []byte {
	if !bytes.Contains(text, []byte("None")) && !bytes.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	var s scanner
	tidied := make([]byte, 0, len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		switch {
		case s.inString(text[0]):
			tidied = append(tidied, text[:size]...)
		case bytes.HasPrefix(text, []byte("None")):
			tidied, size = append(tidied, "null"...), len("None")
		case lex.LookAlike(r) != lex.Invisible:
			tidied = utf8.AppendRune(tidied, lex.LookAlike(r))
		}
		text = text[size:]
	}
	return tidied
}

// otherKeys looks for boards in an object that cannot be read as one, and says how to take them out. Else it returns f.
func otherKeys(text []byte, f *fault.Fault) *fault.Fault {
	d := jsontext.NewDecoder(bytes.NewBuffer(text), lenient...)
	for token, err := d.ReadToken(); err == nil && text[0] == '{'; token, err = d.ReadToken() {
		depth := d.StackDepth()
		if token.Kind() != '0' || depth < 2 || depth > lex.MaxDepth {
			continue
		}
		kind, cells := d.StackIndex(depth)
		outer, _ := d.StackIndex(depth - 1)
		if kind != '[' || outer != '[' && cells < 9 {
			continue
		}
		if outer == '[' {
			depth--
		}
		path := jqPath(d, depth-1)
		if path == ".rows" || !plainPath().MatchString(path) {
			break
		}
		f = fault.New(fault.OtherKeys, "the object has no board under \"rows\": take the boards out first, as with `jq -c '%s'`", path)
		f.Cell = path
		break
	}
	return f
}

// plainPath is safe to paste into a shell.
var plainPath = lex.Pattern(`^(\.[A-Za-z_]\w{0,40}|\[\])+$`)

// jqPath spells the first steps of the way to the decoder's place.
func jqPath(d *jsontext.Decoder, steps int) string {
	var path strings.Builder
	for i, name := range strings.Split(string(d.StackPointer()), "/")[1 : steps+1] {
		if kind, _ := d.StackIndex(i + 1); kind == '[' {
			path.WriteString("[]")
		} else {
			path.WriteString("." + name)
		}
	}
	return path.String()
}
