package lex

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilemax/tilemax/internal/packed"
)

// MaxCells is the most cells kept of a line: a size and the largest board.
const MaxCells = 1 + packed.MaxSide*packed.MaxSide

// Faults of a line that the caller tells apart.
var (
	ErrJSON      = errors.New("JSON among boards of plain text: one file keeps to one form")
	ErrComment   = errors.New("a comment is not a row")
	ErrBadAnswer = errors.New("the expected answer must be one number, from 0 to 2^53")
)

var errNotText = errors.New("the line has control characters: this is not a text file")

// sheetErrors are cells that start like a comment.
var sheetErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"}

// Classify says what a line is by itself. One that has a part in an array is a Row.
func Classify(raw []byte) Line {
	var last Line
	x := Lexer{Emit: func(l *Line) { last = *l }}
	x.lexText(raw)
	if x.array.live || last.Kind == End {
		return Line{Kind: Row}
	}
	return last
}

// lexText emits any line, or the parts of arrays in it.
func (x *Lexer) lexText(raw []byte) {
	whole := x.plain(raw)
	x.array.lines++
	var fault error
	if hasControls(whole) {
		fault = errNotText
	} else if startsObject(whole) {
		fault = ErrJSON
	}
	switch {
	case fault != nil:
		x.End()
		x.emit(Damaged(fault))
	case len(x.array.calls) == 0 && !strings.ContainsAny(whole, "[{("), !x.scanArrays(cutComment(whole)):
		x.emit(x.classify(whole))
	}
}

// hasControls leaves out a control character beside a byte that is not UTF-8, for they may be one letter.
func hasControls(text string) bool {
	const stray = string(utf8.RuneError)
	for i := range len(text) {
		if text[i] < ' ' && text[i] != '\t' && !strings.HasSuffix(text[:i], stray) && !strings.HasPrefix(text[i+1:], stray) {
			return true
		}
	}
	return false
}

func (x *Lexer) emit(l Line) {
	x.line = l
	x.Emit(&x.line)
}

// classify says what a line outside any array is.
func (x *Lexer) classify(whole string) Line {
	text := strings.Trim(cutComment(whole), " ")
	for _, value := range sheetErrors {
		if len(text) < len(whole) && strings.HasPrefix(strings.TrimLeft(whole[len(text):], " \t,;\""), value) {
			l, _ := x.readRow(whole)
			return l
		}
	}
	commented := len(text) < len(strings.Trim(whole, " "))
	if commented && strings.Trim(text, " \t,;\"") == "" {
		return classifyComment(whole)
	}
	if text == "" {
		return Line{}
	}
	l, numeric := x.readRow(text)
	if numeric {
		return l
	}
	if worded, ok := classifyWords(text, whole); ok {
		if worded.Kind != Answer {
			worded.Fault = l.Fault
		}
		return worded
	}
	if x.looksLikeTiles(text) {
		return l
	}
	if strings.ContainsFunc(text, isAlphanumeric) {
		return Line{Kind: Title, Fault: l.BadTile()}
	}
	return Line{Kind: Rule}
}

// readRow reads text as a row, and reports whether it has nothing but cells.
func (x *Lexer) readRow(text string) (l Line, numeric bool) {
	cells, sep, wrapped := x.split(text)
	l, numbers := x.row(cells, x.cells[:0])
	l.Sep, l.Wrapped, l.Doubtful = sep, wrapped, l.Mark != "" && (numbers == 0 || numbers == 1 && sep == 0)
	switch {
	case numbers == 1 && l.Used == 1 && !wrapped && len(cells[0]) > 1 && strings.HasSuffix(cells[0], "."): // "3." numbers a board
		l.Fault, l.OddFirst = NotANumber(cells[0]), false
		return l, false
	case l.Mark != "" && numbers == 0:
		return l, !isRule(cells, sep)
	}
	return l, numbers >= 0 && (l.Mark == "" || l.BadTile() == nil)
}

// cutComment also drops the separator before the comment. Else a spreadsheet's
// "2,4,#####" would end in a blank cell, and pass for a row.
func cutComment(text string) string {
	cut, _, hash := strings.Cut(text, "#")
	cut, _, slashes := strings.Cut(cut, "//")
	if !hash && !slashes {
		return text
	}
	if strings.Count(cut, `"`)%2 == 1 {
		cut = strings.TrimSuffix(strings.TrimRight(cut, " "), `"`)
	}
	if cut = strings.TrimRight(cut, " "); cut != "" && strings.Contains(",;\t|", cut[len(cut)-1:]) {
		return cut[:len(cut)-1]
	}
	return cut
}

func isAlphanumeric(r rune) bool { return isLetter(r) || unicode.IsDigit(r) }

// isLetter takes a byte that is not UTF-8 for a letter of some code page.
func isLetter(r rune) bool { return unicode.IsLetter(r) || r == utf8.RuneError }

// looksLikeTiles reports whether text that is not a row would be unsafe to skip
// as a title: it has three tiles in a row, or has numbers and no word.
func (x *Lexer) looksLikeTiles(text string) bool {
	var parts, numbers, tiles, run int
	var worded, numberFirst bool
	between := func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune(".-/:", r) }
	for part := range strings.FieldsFuncSeq(text, between) {
		if value, ok := ParseNumber(part); !ok || !x.Notation.allows(value) {
			run = 0
		} else if tiles, run = tiles+1, run+1; run == 3 {
			return true
		}
		if _, n := LeadingNumber(strings.TrimPrefix(part, "-")); n > 0 {
			numbers, numberFirst = numbers+1, numberFirst || parts == 0
		}
		if strings.ContainsFunc(part, isAlphanumeric) {
			parts++
		}
		worded = worded || isWord(part)
	}
	return !worded && tiles > 0 && (numbers >= 2 || numberFirst && parts >= 2)
}

// isWord leaves out single letters, which may be slips, and what programs write for a missing value.
func isWord(part string) bool {
	letters := 0
	for _, r := range part {
		if unicode.In(r, unicode.Hangul, unicode.Han) {
			return true
		} else if isLetter(r) {
			letters++
		}
	}
	switch strings.ToLower(part) {
	case "na", "n/a", "nan", "inf", "infinity", "none", "null":
		return false
	}
	return letters >= 2
}

// IsName reports whether a cell could name a row or a column.
func IsName(cell string) bool {
	_, isNumber := ParseNumber(cell)
	return !isNumber && strings.ContainsFunc(cell, isLetter)
}

// startsObject reports whether a line starts with a JSON object, or an array of them.
func startsObject(text string) bool {
	inside, ok := strings.CutPrefix(strings.TrimLeft(text, " \t["), "{")
	inside = strings.TrimLeft(inside, " \t")
	return ok && inside != "" && (inside[0] == '"' || inside[0] == '}')
}
