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

// Classify says what any line is.
func (x *Lexer) Classify(raw []byte) Line {
	whole := plain(raw)
	if x.TabsAreSpaces {
		whole = strings.ReplaceAll(whole, "\t", " ")
	}
	// In a line that is not UTF-8, a control character may be half of a letter.
	if strings.ContainsFunc(whole, func(r rune) bool { return r < ' ' && r != '\t' }) && utf8.Valid(raw) {
		return Damaged(errNotText)
	}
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
	if startsJSON(text) {
		return Damaged(ErrJSON)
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
	if looksLikeTiles(text) {
		return l
	}
	if strings.ContainsFunc(text, isAlphanumeric) {
		return Line{Kind: Title, Fault: l.Fault}
	}
	return Line{Kind: Ornament, Fault: l.Fault}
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

// readRow reads text as a row, and reports whether every cell is a number or empty.
func (x *Lexer) readRow(text string) (l Line, numeric bool) {
	l = Line{Kind: Row, Cells: x.cells[:0]}
	text, l.Wrapped = unwrap(text)
	l.Sep = separator(text)
	numeric = true
	add := func(cell string) {
		if cell = strings.TrimSpace(cell); len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cell = strings.TrimSpace(cell[1 : len(cell)-1])
		}
		if l.Width++; cell != "" {
			l.Used = l.Width
		}
		value, ok := ParseNumber(cell)
		if !ok && cell != "" && cell != "." {
			if numeric = false; l.Fault == nil {
				l.Fault = NotANumber(cell)
			}
		}
		if l.Width <= MaxCells {
			x.addTile(&l, value, l.Width == 1)
		}
	}
	if l.Sep == 0 {
		for cell := range strings.FieldsSeq(text) {
			add(cell)
		}
	} else {
		for cell := range strings.SplitSeq(text, string(l.Sep)) {
			add(cell)
		}
	}
	return l, numeric
}

func (x *Lexer) addTile(l *Line, value int, first bool) {
	if first {
		l.Value = value
	}
	if first && value > 0 && !IsTile(value) {
		l.OddFirst, value = true, 0
	}
	var exponent uint8
	if l.Fault == nil {
		exponent, l.Fault = packed.Exponent(int64(value))
	}
	l.Cells = append(l.Cells, exponent)
}

// IsTile reports whether a number is a tile, or 0.
func IsTile(value int) bool { return value >= 0 && value <= packed.MaxSum && value&(value-1) == 0 }

// unwrap takes a row out of "[2, 4],", "{2, 4}", "(2, 4)" or "| 2 | 4 |". One
// number in brackets is left as it is, for a title.
func unwrap(text string) (string, bool) {
	outer := strings.TrimRight(strings.TrimSpace(text), ",")
	for _, pair := range []string{"[]", "{}", "()", "||"} {
		if len(outer) > 2 && outer[0] == pair[0] && outer[len(outer)-1] == pair[1] {
			if inner := strings.TrimSpace(outer[1 : len(outer)-1]); strings.ContainsAny(inner, " ,;|") {
				return inner, true
			}
		}
	}
	return text, false
}

// separator returns what parts the cells. Tabs do, unless spaces do too.
func separator(text string) byte {
	if i := strings.IndexAny(text, ";|"); i >= 0 {
		return text[i]
	}
	if strings.Contains(text, ",") {
		return ','
	}
	if !strings.Contains(text, "\t") {
		return 0
	}
	for cell := range strings.SplitSeq(text, "\t") {
		if strings.Contains(strings.TrimSpace(cell), " ") {
			return 0
		}
	}
	return '\t'
}

func isAlphanumeric(r rune) bool { return isLetter(r) || unicode.IsDigit(r) }

// isLetter takes a byte that is not UTF-8 for a letter of some code page.
func isLetter(r rune) bool { return unicode.IsLetter(r) || r == utf8.RuneError }

// looksLikeTiles reports whether text that is not a row would be unsafe to skip
// as a title: it has three tiles in a row, or has numbers and no word.
func looksLikeTiles(text string) bool {
	var parts, numbers, tiles, run int
	var worded, numberFirst bool
	between := func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune(".-/:", r) }
	for part := range strings.FieldsFuncSeq(text, between) {
		if value, ok := ParseNumber(part); !ok || !IsTile(value) {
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
	case "na", "n/a", "nan", "inf", "none", "null":
		return false
	}
	return letters >= 2
}

// startsJSON tells JSON from a title such as "[Case 1]", and from a row such as "[2, 4]".
func startsJSON(text string) bool {
	if text[0] != '[' && text[0] != '{' {
		return false
	}
	next := strings.TrimLeft(text[1:], " \t")
	return next != "" && strings.Contains(map[byte]string{'[': "[{]", '{': `"'}`}[text[0]], next[:1])
}
