package json

import (
	"bytes"
	"errors"
	"io"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/source"
)

// find passes over the text at the top, if JSON comes after that text, and reports whether JSON does.
func (j *reader) find() bool {
	s := j.src
	at, width := 0, 0
	for {
		if at > source.MaxText {
			j.src.Drop(at)
			at = 0
		}
		sign, start := s.Sign(at, false)
		switch {
		case start-at > source.MaxText:
			at = start
			continue
		case sign == '\n':
			at = start + 1
			continue
		case (sign == '[' || sign == '{') && j.startsAt(start):
			if j.isPrinted(start) {
				return false
			}
			j.src.Drop(start)
			return true
		}
		end := s.LineEnd(at)
		if end == at || end-at > source.MaxText {
			return false
		}
		l := lex.Classify(s.Rest[at : end-1])
		if l.Shape.Placeholder && l.Shape.Width == width {
			return false // two lines like "* 8 *" may be rows
		}
		width = l.Shape.Width
		switch l.Kind {
		case lex.Blank, lex.Comment, lex.Rule:
		case lex.Title:
			j.titled = j.titled || !isFence(s.Rest[at:end])
		default:
			return false
		}
		at = end
	}
}

// startsAt tells JSON from a title such as "[Case 1]", and from a row such as "[2, 4]".
func (j *reader) startsAt(start int) bool {
	first := j.src.Rest[start]
	second, _ := j.src.Sign(start+1, true)
	if first == '{' {
		return second == '"' || second == '\'' || second == '}'
	}
	return second == '[' || second == '{' || second == ']'
}

// isPrinted reports whether what starts like JSON is better read as text with arrays in it.
func (j *reader) isPrinted(start int) bool {
	s, first := j.src, start // first is where the first board starts
	if j.listAt(start) {
		_, first = s.Sign(start+1, true)
	}
	switch {
	case s.Rest[first] == '{' && j.startsAt(first), j.out.Format == "json":
		return false
	case j.titled: // text has room for more titles, and for expected answers
		return s.LineEnd(start)-start <= source.MaxText
	}
	_, err := j.valueEnd(first)
	_, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	return isSyntax && !errors.Is(err, io.ErrUnexpectedEOF)
}

// skipped returns a record with skip set, if a line between boards is there to be passed over.
func (j *reader) skipped(text []byte) record {
	l := lex.Classify(bytes.TrimSuffix(text, []byte{'\n'}))
	isTitle := (l.Kind == lex.Title || l.Kind == lex.Rule) && !bytes.ContainsAny(text, `"{}`)
	r := record{skip: isFence(text) || l.Kind == lex.Blank || l.Fault == lex.ErrComment || j.titled && isTitle}
	if l.Kind == lex.Title && l.Label.Likely && l.Label.Marked {
		r.label = &l.Label
	}
	return r
}

// isFence reports whether a line only opens or closes a block of code in Markdown.
func isFence(text []byte) bool {
	language, found := bytes.CutPrefix(bytes.TrimSpace(text), []byte("```"))
	return found && !bytes.ContainsFunc(language, func(r rune) bool { return !unicode.IsLetter(r) })
}

// listAt reports whether an array of boards starts at i, with "[[[" or "[{".
func (j *reader) listAt(i int) bool {
	s := j.src
	if s.Rest[i] != '[' {
		return false
	}
	sign, i := s.Sign(i+1, true)
	if sign == '[' {
		sign, _ = s.Sign(i+1, true)
		return sign == '['
	}
	return sign == '{'
}
