package input

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// The words around an expected answer. A word comes before any that it starts with.
var (
	arrows  = []string{"=>", "->", "==>", "-->", "→", "⇒"}
	labels  = []string{"answer", "ans", "expected", "output", "정답은", "정답", "답은", "답", "출력"}
	samples = []string{"sample", "example", "예제", "예시"} // a number after these numbers the sample
	fillers = []string{"the", "correct", "is", "예상"}
)

// trimmings may stand around a heading.
const trimmings = " *_=-[]()<>"

var (
	errBadAnswer = errors.New("the expected answer must be one number, from 0 to 2^53")
	errComment   = errors.New("a comment is not a row")
)

// flatten makes text lower case, and takes it out of a spreadsheet's cells.
func flatten(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if strings.ContainsRune(",;\t\"", r) {
			return ' '
		}
		return unicode.ToLower(r)
	}, text))
}

// classifyWords finds the lines of text that mean something. whole is the line with its comment.
func classifyWords(text, whole string) (line, bool) {
	text = flatten(text)
	if move, ok := parseDirection(text); ok {
		return line{kind: direction, move: move}, true
	}
	if value, n := leadingNumber(text); n > 0 {
		rest := strings.TrimSpace(text[n:])
		if move, ok := parseDirection(rest); ok && len(rest) < len(text)-n {
			return line{kind: command, value: value, move: move}, true
		}
		rest, crossed := cutAny(rest, []string{"x", "×"})
		cols, n := leadingNumber(rest)
		return line{kind: rectangle, value: value, width: int32(min(cols, 1<<30))}, crossed && n > 0 && n == len(rest) && value > 0
	}
	l, _, ok := parseLabelled(flatten(whole))
	return l, ok
}

// classifyComment lets Markdown's "## Sample Output" be the heading that it is.
func classifyComment(text string) line {
	if l, sample, _ := parseLabelled(strings.TrimLeft(flatten(text), "#/ ")); l.kind == heading && sample {
		return line{kind: heading, fault: errComment}
	}
	return line{kind: ornament, fault: errComment}
}

func parseDirection(word string) (board.Direction, bool) {
	for d, name := range []string{"up", "down", "left", "right"} {
		if word == name || word == name[:1] {
			return board.Direction(d), true
		}
	}
	return 0, false
}

// parseLabelled reads an expected answer, or a heading that announces one.
func parseLabelled(text string) (l line, sample, ok bool) {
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
		return line{}, false, false
	}
	// BOJ's pages have a "copy" button beside each heading.
	text = strings.TrimLeft(strings.TrimSuffix(strings.TrimSuffix(text, "복사"), "copy"), " *])")
	index, hashed := strings.CutPrefix(text, "#")
	if _, n := leadingNumber(index); n > 0 && !marked {
		if rest := strings.TrimSpace(index[n:]); hashed || sample || strings.HasPrefix(rest, ":") {
			text = rest
		}
	}
	text, _ = cutAny(strings.TrimLeft(text, ": *"), arrows)
	text = strings.TrimLeft(cutComment(text), "= ")
	if strings.Trim(text, trimmings) == "" {
		return line{kind: heading}, sample, true
	}
	l, ok = parseAnswer(text)
	return l, sample, ok
}

// parseAnswer reads what follows a label. A remark may follow the number, but no second number.
func parseAnswer(text string) (line, bool) {
	text, negative := strings.CutPrefix(text, "-")
	value, n := leadingNumber(text)
	remark, _, _ := strings.Cut(text[n:], "(")
	if fraction, ok := strings.CutPrefix(remark, "."); ok {
		remark = strings.TrimLeft(fraction, "0")
	}
	if negative || value > packed.MaxSum || strings.ContainsFunc(remark, unicode.IsDigit) {
		return line{kind: answer, fault: errBadAnswer}, n > 0
	}
	return line{kind: answer, value: value}, n > 0
}

// cutAny removes the first of words that text starts with, and the spaces after it.
func cutAny(text string, words []string) (string, bool) {
	for _, word := range words {
		rest, ok := strings.CutPrefix(text, word)
		if !ok {
			continue
		}
		// "ans" does not start "ansi", but Korean runs its words together.
		last, _ := utf8.DecodeLastRuneInString(word)
		if next, _ := utf8.DecodeRuneInString(rest); !unicode.Is(unicode.Latin, last) || !unicode.IsLetter(next) {
			return strings.TrimSpace(rest), true
		}
	}
	return text, false
}
