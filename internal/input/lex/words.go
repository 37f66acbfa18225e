package lex

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

// The words around an expected answer. A word comes before any that it starts with.
var (
	arrows  = []string{"=>", "->", "==>", "-->", "→", "⇒"}
	labels  = []string{"answer", "ans", "expected", "output", "정답은", "정답", "답은", "답", "출력"}
	samples = []string{"sample", "example", "예제", "예시"} // a number after these numbers the sample
	fillers = []string{"the", "correct", "is", "예상"}
)

// mayNameSample is a quick test that is true of all text with one of the words in samples.
func mayNameSample(text string) bool {
	return strings.Contains(text, "p") || strings.Contains(text, "P") || strings.Contains(text, "예")
}

// trimmings may stand around a heading.
const trimmings = " *_=-[]()<>"

// flatten makes text lower case, and takes it out of a spreadsheet's cells.
func flatten(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == ',' || r == ';' || r == '\t' || r == '"' {
			return ' '
		}
		return unicode.ToLower(r)
	}, text))
}

// classifyWords finds the lines of flattened text that mean something. whole is the line as written, with any comment.
func classifyWords(d *Detail, text, whole string, commented bool) (Line, bool) {
	if move, ok := parseDirection(text); ok {
		return Line{Kind: Direction, Move: move}, true
	}
	if value, n := LeadingNumber(text); n > 0 {
		rest := strings.TrimSpace(text[n:])
		if move, ok := parseDirection(rest); ok && len(rest) < len(text)-n {
			return Line{Kind: Command, Value: value, Move: move}, true
		}
		rest, crossed := cutAny(rest, []string{"x", "×"})
		cols, n := LeadingNumber(rest)
		return Line{Kind: Rectangle, Value: value, Width: min(cols, 1<<30)}, crossed && n > 0 && n == len(rest) && value > 0
	}
	if commented { // "Output #2: 16"
		text = flatten(whole)
	}
	l, _, ok := parseLabelled(d, text)
	if l.Kind == Heading {
		d.Label.Words = fault.Clip(strings.Trim(whole, " \t,;"))
	}
	return l, ok
}

func parseDirection(word string) (board.Direction, bool) {
	for d, name := range output.MoveNames {
		if word == name || word == name[:1] {
			return board.Direction(d), true
		}
	}
	return 0, false
}

// plainAnswer is a short cut for an expected answer as convert writes it.
func plainAnswer(text string) (value int, ok bool) {
	number, marked := strings.CutPrefix(text, "=> ")
	value, digits := LeadingNumber(number)
	return value, marked && digits > 0 && digits == len(number) && value <= packed.MaxSum
}

// parseLabelled reads an expected answer, or a heading that announces the answer. For an answer, it fills in d anew.
func parseLabelled(d *Detail, text string) (l Line, sample, ok bool) {
	text, marked := cutAny(text, arrows)
	labelled := marked
	if !marked {
		text = strings.TrimLeft(text, trimmings)
	}
	for {
		if rest, ok := cutAny(text, labels); ok {
			text, labelled = rest, true
		} else if rest, ok := cutAny(text, samples); ok {
			text, sample = rest, true
		} else if rest, ok := cutAny(text, fillers); ok {
			text = rest
		} else {
			break
		}
	}
	if !labelled {
		return Line{}, false, false
	}
	// BOJ's pages have a "copy" button beside each heading.
	text = strings.TrimLeft(strings.TrimSuffix(strings.TrimSuffix(text, "복사"), "copy"), " *])")
	index, hashed := strings.CutPrefix(text, "#")
	if _, n := LeadingNumber(index); n > 0 && !marked {
		if rest := strings.TrimSpace(index[n:]); hashed || sample || strings.HasPrefix(rest, ":") {
			text = rest
		}
	}
	text, _ = cutAny(strings.TrimLeft(text, ": *"), arrows)
	text = strings.TrimLeft(cutComment(text), "= ")
	if strings.Trim(text, trimmings) == "" {
		return Line{Kind: Heading}, sample, true
	}
	value, ok, f := parseAnswer(text)
	if ok {
		*d = Detail{Fault: f}
	}
	return Line{Kind: Answer, Value: value}, sample, ok
}

// parseAnswer reads what follows a label. A remark may follow the number, but no second number.
func parseAnswer(text string) (value int, ok bool, f *fault.Fault) {
	text, minus := strings.CutPrefix(text, "-")
	value, n := LeadingNumber(text)
	remark, _, _ := strings.Cut(text[n:], "(")
	if fraction, ok := strings.CutPrefix(remark, "."); ok {
		remark = strings.TrimLeft(fraction, "0")
	}
	if minus || value > packed.MaxSum || strings.ContainsFunc(remark, unicode.IsDigit) {
		return 0, n > 0, ErrBadAnswer
	}
	return value, n > 0, nil
}

// cutAny removes the first of words that text starts with, and the spaces after it.
func cutAny(text string, words []string) (string, bool) {
	for _, word := range words {
		if text == "" || text[0] != word[0] || !strings.HasPrefix(text, word) { // the first byte turns most words away, with no call
			continue
		}
		rest := text[len(word):]
		// "ans" does not start "ansi", but Korean runs its words together.
		last, _ := utf8.DecodeLastRuneInString(word)
		if next, _ := utf8.DecodeRuneInString(rest); !unicode.Is(unicode.Latin, last) || !unicode.IsLetter(next) {
			return strings.TrimSpace(rest), true
		}
	}
	return text, false
}
