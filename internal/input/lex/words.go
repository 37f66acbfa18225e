package lex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

// ErrBadAnswer is the fault of what stands for an expected answer.
var ErrBadAnswer = fault.New(fault.BadAnswer, "the expected answer must be one number, from 0 to 2^53")

var errUnknownLabel = fault.New(fault.UnknownLabel,
	"the line may give an expected answer: write that as `=>` and the number, or put `#` before a title")

// The words around an expected answer. A word comes before any that it starts with.
var (
	arrows      = []string{"=>", "->", "==>", "-->", "→", "⇒"}
	answerWords = []string{"answer", "ans", "expected", "output", "정답은", "정답", "답은", "답", "출력"}
	resultWords = []string{"result", "결과"}                  // answer words only with a colon, or beside another answer word
	sampleWords = []string{"sample", "example", "예제", "예시"} // a number after these numbers the sample
)

// trimmings may stand around a heading.
const trimmings = " *_=-[]()<>"

// flatten makes text lower case, and takes it out of a spreadsheet's cells.
func flatten(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if isSeparator(r) || r == '"' {
			return ' '
		}
		return unicode.ToLower(r)
	}, text))
}

// classifyWords finds the lines whose words mean something.
func classifyWords(text, comment string) (Line, bool) {
	flat := flatten(text)
	if move, ok := parseDirection(flat); ok {
		return Line{Kind: Direction, Move: move}, true
	}
	if value, n := LeadingNumber(flat); n > 0 {
		rest := strings.TrimSpace(flat[n:])
		if move, ok := parseDirection(rest); ok && flat[n] == ' ' {
			return Line{Kind: Command, Value: value, Move: move}, true
		}
		rest, crossed := cutAny(rest, []string{"x", "×"})
		if cols, n := LeadingNumber(rest); crossed && n > 0 && n == len(rest) && value > 0 {
			return Line{Kind: Rectangle, Value: value, Width: cols}, true
		}
	}
	if len(comment) > 1 && isDigit(rune(comment[1])) { // "Output #2: 16"
		flat += " " + flatten(comment)
	}
	if l, _, ok := parseLabelled(flat); ok {
		return l, true
	}
	return Line{Kind: Answer, Fault: errUnknownLabel}, mayGiveAnswer(flat)
}

// classifyComment lets Markdown's "## Sample Output" be the heading that it is.
func classifyComment(comment string) Line {
	if l, sample, _ := parseLabelled(flatten(strings.TrimLeft(comment, "#/"))); l.Kind == Heading && sample {
		return l
	}
	return Line{Kind: Comment}
}

func parseDirection(word string) (board.Direction, bool) {
	for d, name := range output.MoveNames {
		if word == name || word == name[:1] {
			return board.Direction(d), true
		}
	}
	return 0, false
}

// parseLabelled reads an expected answer, or a heading that announces one, from flattened text.
func parseLabelled(text string) (l Line, sample, ok bool) {
	text, arrow := cutAny(text, arrows)
	if !arrow {
		text = strings.TrimLeft(text, trimmings)
	}
	labelled := arrow
	for {
		if rest, ok := cutAny(text, answerWords); ok {
			text, labelled = rest, true
		} else if rest, ok := cutAny(text, resultWords); ok {
			text, labelled = rest, labelled || startsWithColon(rest)
		} else if rest, ok := cutAny(text, sampleWords); ok {
			text, sample = rest, true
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
	if _, n := LeadingNumber(index); n > 0 && !arrow {
		if rest := strings.TrimSpace(index[n:]); hashed || sample || strings.HasPrefix(rest, ":") {
			text = rest
		}
	}
	text, _ = cutAny(strings.TrimLeft(text, ": *"), arrows)
	text, _ = cutComment(strings.TrimLeft(text, "= "))
	if strings.Trim(text, trimmings) == "" {
		return Line{Kind: Heading}, sample, true
	}
	l, ok = parseAnswer(text)
	return l, sample, ok
}

func startsWithColon(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, " *"), ":=") == 0
}

// parseAnswer reads what follows a label. A remark may follow the number, but no second number outside brackets.
func parseAnswer(text string) (Line, bool) {
	text, minus := strings.CutPrefix(text, "-")
	value, n := LeadingNumber(text)
	remark, _, _ := strings.Cut(text[n:], "(")
	if fraction, ok := strings.CutPrefix(remark, "."); ok {
		remark = strings.TrimLeft(fraction, "0")
	}
	if minus || value > packed.MaxSum || strings.ContainsFunc(remark, isDigit) || strings.HasPrefix(remark, "k") {
		return Line{Kind: Answer, Fault: ErrBadAnswer}, n > 0
	}
	return Line{Kind: Answer, Value: value}, n > 0
}

// mayGiveAnswer reports whether flattened text has a whole answer word and a number.
func mayGiveAnswer(text string) bool {
	var labelled, numbered bool
	for word := range strings.FieldsFuncSeq(text, isSign) {
		numbered = numbered || isDigit(rune(word[0]))
		labelled = labelled || slices.Contains(answerWords, word)
		if slices.Contains(resultWords, word) {
			labelled = labelled || strings.ContainsAny(text, ":=")
		}
	}
	return numbered && (labelled || slices.ContainsFunc(arrows, func(arrow string) bool { return strings.Contains(text, arrow) }))
}

// cutAny removes the first of words that text starts with, and the spaces after it.
func cutAny(text string, words []string) (string, bool) {
	for _, word := range words {
		rest, found := strings.CutPrefix(text, word)
		if !found {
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
