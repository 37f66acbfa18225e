package input

import (
	"bytes"
	"errors"
	"io"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tilemax/tilemax/internal/input/lex"
)

// find passes over the text at the top, if JSON comes after it, and reports whether it does.
func (j *jsonReader) find() bool {
	for s, at := &j.src, 0; ; {
		if at > maxText {
			j.drop(at)
			at = 0
		}
		switch sign, start := s.sign(at, false); {
		case start-at > maxText:
			at = start
			continue
		case sign == '\n':
			at = start + 1
			continue
		case (sign == '[' || sign == '{') && j.startsAt(start):
			if j.isPrinted(start) {
				return false
			}
			j.drop(start)
			return true
		}
		end := s.lineEnd(at)
		if end == at || end-at > maxText {
			return false
		}
		switch lex.Classify(s.rest[at : end-1]).Kind {
		case lex.Blank, lex.Comment, lex.Rule:
		case lex.Title:
			j.titled = j.titled || !isFence(s.rest[at:end])
		default:
			return false
		}
		at = end
	}
}

// startsAt tells JSON from a title such as "[Case 1]", and from a row such as "[2, 4]".
func (j *jsonReader) startsAt(start int) bool {
	first := j.src.rest[start]
	second, _ := j.src.sign(start+1, true)
	if first == '{' {
		return second == '"' || second == '\'' || second == '}'
	}
	return second == '[' || second == '{' || second == ']'
}

// isPrinted reports whether what starts like JSON is better read as text with arrays in it.
func (j *jsonReader) isPrinted(start int) bool {
	s, first := &j.src, start // first is where the first board starts
	if s.listAt(start) {
		_, first = s.sign(start+1, true)
	}
	switch {
	case s.rest[first] == '{' && j.startsAt(first), j.opts.Format == "json":
		return false
	case j.titled: // text has room for more titles, and for expected answers
		return s.lineEnd(start)-start <= maxText
	}
	_, err := j.valueEnd(first)
	_, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	return isSyntax && !errors.Is(err, io.ErrUnexpectedEOF)
}

// skips reports whether a line between boards is there to be passed over.
func (j *jsonReader) skips(text []byte) bool {
	l := lex.Classify(bytes.TrimSuffix(text, []byte{'\n'}))
	return isFence(text) || l.Kind == lex.Blank || errors.Is(l.Fault, lex.ErrComment) ||
		j.titled && (l.Kind == lex.Title || l.Kind == lex.Rule) && !bytes.ContainsAny(text, `"{}`)
}

// isFence reports whether a line only opens or closes a block of code in Markdown.
func isFence(text []byte) bool {
	language, found := bytes.CutPrefix(bytes.TrimSpace(text), []byte("```"))
	return found && !bytes.ContainsFunc(language, func(r rune) bool { return !unicode.IsLetter(r) })
}

// listAt reports whether an array of boards starts at i, with "[[[" or "[{".
func (s *source) listAt(i int) bool {
	if s.rest[i] != '[' {
		return false
	}
	sign, i := s.sign(i+1, true)
	if sign == '[' {
		sign, _ = s.sign(i+1, true)
		return sign == '['
	}
	return sign == '{'
}
