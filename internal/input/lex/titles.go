package lex

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tilemax/tilemax/internal/input/fault"
)

var (
	errNoTitle = fault.New(fault.NoTitle, "the line has tiles, but is no row: write the cells alone, or put `#` before a title")
	errStrings = fault.New(fault.NoTitle, "the rows are strings in code: paste the lines themselves")

	dateOrTime = Pattern(`\b(19\d\d|20[0-3]\d)([-/.] ?|년 ?)\d\d?([-/.] ?|월 ?)\d\d?[T.일]?|\b\d\d?[-/.]\d\d?[-/.](19\d\d|20[0-3]\d)\b|\d\d?:[0-5]\d(:[0-5]\d([.,]\d+)?)?(Z|[+-]\d\d:?\d\d)?`)
	listNumber = Pattern(`^[\[(<]?\d+([\])>.:]+|[^\x00-\x7f]+[).:]?|st|nd|rd|th)$`)
	hexBoard   = Pattern(`(?i)(?:^|\W)(0x[0-9a-f_]{9,}|[0-9a-f]{16}\b)|(?:^|board.*?)(0x[0-9a-f_]{4,})`)
	quotedRow  = Pattern(`['"]\d+ +\d+[\d ]*(\\n|['"])`)
)

// missingValues are what programs write for a cell that has no value.
var missingValues = []string{"na", "n/a", "nan", "inf", "nil", "none", "null", "undefined"}

// classifyOther takes a line with a word that is no cell. It is a title if that is safe, and else a bad row.
func classifyOther(l Line, text string, notation Notation) Line {
	if f := packedBoard(text); f != nil {
		return Damaged(f)
	}
	numbers, shaped, hasPlaceholders := shapeOf(l.Words[:min(l.Used, len(l.Words))])
	isBanner := l.Used == 3 && numbers == 1 && l.Words[0] == l.Words[2] && !strings.ContainsFunc(text, isLetter) // "* 2 *"
	isInitial := l.Used == 2 && isName(l.Words[0]) && len(l.Words[0]) == 1                                       // "Q 2"
	l.Doubtful = shaped && (hasPlaceholders || l.Used > 2)
	switch {
	case !strings.ContainsFunc(text, isAlphanumeric), isFence(text):
		l.Kind = Rule
	case isBanner, isInitial:
		l.Kind = Title
	case shaped && hasPlaceholders && numbers > 0:
		l.Doubtful = false
	case isTitle(text, notation):
		l.Kind = Title
	case quotedRow().MatchString(text):
		return Damaged(errStrings)
	default:
		l.Doubtful = false
	}
	return l
}

// Unlabelled is the fault of a row that starts with a label or a bracket where none is expected, or nil for any other row.
func (l *Line) Unlabelled() *fault.Fault {
	if l.Depth == 0 && l.Used > 1 && len(l.Words[0]) > 1 && strings.ContainsAny(l.Words[0], ":=[") {
		return errNoTitle
	}
	return nil
}

// shapeOf counts the numbers among words. The words have the shape of a row if the
// others are all one word, or all placeholders, as in "frei 2 frei" and "x 2 NaN".
func shapeOf(words []string) (numbers int, shaped, placeholders bool) {
	filler, same, placeholders := "", true, true
	for _, word := range words {
		if isNumber(word) {
			numbers++
		} else if !isEmptyCell(word) {
			same = same && (filler == "" || strings.EqualFold(word, filler))
			placeholders = placeholders && isPlaceholder(word)
			filler = word
		}
	}
	return numbers, len(words) > 1 && (same || placeholders), placeholders
}

// isPlaceholder reports whether people may write a word for an empty cell. The signs of "N = 8" are not such words.
func isPlaceholder(word string) bool {
	isMissing := slices.Contains(missingValues, strings.ToLower(strings.Trim(word, "<>")))
	return isMissing || utf8.RuneCountInString(word) == 1 && word != "=" && word != ":"
}

// isFence reports whether a line only opens or closes a block of code in Markdown.
func isFence(text string) bool {
	language, found := strings.CutPrefix(strings.TrimSpace(text), "```")
	return found && !strings.ContainsFunc(language, func(r rune) bool { return !isLetter(r) })
}

// isTitle reports whether text is safe to skip. It is not if it has two numbers side by side, or if all
// its words start with digits. The exceptions are a date, a time, the number of a list, and prose.
func isTitle(text string, notation Notation) bool {
	c := countWords(text, notation)
	if c.run < 2 && c.others > 0 || c.isProse() || listNumber().MatchString(strings.Trim(text, " \t,;\"*=-")) {
		return true
	}
	undated := dateOrTime().ReplaceAllString(text, " ")
	c = countWords(undated, notation)
	return undated != text && (c.run == 0 && c.words == 0 || c.run < 2 && c.others > 0)
}

// wordCount is what tells a title from tiles.
type wordCount struct {
	words     int
	others    int // words that start with no digit
	run       int // the most numbers side by side
	wordFirst bool
	oddNumber bool // a number is no tile
}

// isProse is true of "BOJ 12100 2048 (Easy)". A longer run of numbers is likelier a labelled row.
func (c wordCount) isProse() bool { return c.wordFirst && c.oddNumber && c.run <= 3 }

func countWords(text string, notation Notation) (c wordCount) {
	run := 0
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		word := strings.TrimFunc(field, isSign)
		if word == "" {
			continue
		}
		if c.words == 0 {
			c.wordFirst = isWord(word)
		}
		c.words++
		if !isDigit(rune(word[0])) {
			c.others++
		}
		value, isNumber := ParseNumber(word)
		if isNumber {
			run++
			c.oddNumber = c.oddNumber || !IsTile(value) && !notation.Allows(word)
		}
		c.run = max(c.run, run)
		if !isNumber || strings.HasSuffix(field, ":") { // "Turn 2: 128"
			run = 0
		}
	}
	return c
}

func isSeparator(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' || r == '|' }

// isWord leaves out single letters, which may be slips, labels such as "row0", and missing values.
func isWord(word string) bool {
	return len(word) > 1 && isName(word) && !strings.ContainsFunc(word, isDigit) && !slices.Contains(missingValues, strings.ToLower(word))
}

// packedBoard returns the fault of a line with a number such as 0x0000000000120021, which is how many programs hold a 4x4 board.
func packedBoard(text string) *fault.Fault {
	digits := 0
	for _, c := range []byte(text) {
		if isDigit(rune(c)) {
			digits++
		}
	}
	if digits < 5 && !strings.Contains(text, "0x") { // as in most titles, which must be quick
		return nil
	}
	match := hexBoard().FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return nil
	}
	return fault.InCell(fault.PackedBoard, "%s: boards packed into one hexadecimal number are not read; write the tiles out", match[1]+match[2])
}
