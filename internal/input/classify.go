package input

import (
	"errors"
	"strings"
	"unicode"

	"github.com/tilemax/tilemax/internal/packed"
)

// maxCells is the most cells kept of a line: a size and the largest board.
const maxCells = 1 + packed.MaxSide*packed.MaxSide

var (
	errNotText    = errors.New("the line has control characters: this is not a text file")
	errJSONInText = errors.New("JSON among boards of plain text: one file keeps to one form")
)

// sheetErrors are cells that start like a comment.
var sheetErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"}

// classify says what any line is, and adds a row's exponents to b.cells.
func (b *block) classify(raw []byte, tabsAreSpaces bool) line {
	if value, n := leadingNumber(raw); n > 0 && n == len(raw) {
		l := line{kind: row, at: int32(len(b.cells)), width: 1, used: 1}
		b.addTile(&l, value, true)
		return l
	}
	whole := strings.Map(plainRune, string(toUTF8(raw)))
	if tabsAreSpaces {
		whole = strings.ReplaceAll(whole, "\t", " ")
	}
	if strings.ContainsFunc(whole, func(r rune) bool { return r < ' ' && r != '\t' }) {
		return b.damaged(errNotText)
	}
	text := strings.Trim(cutComment(whole), " ")
	for _, value := range sheetErrors {
		if len(text) < len(whole) && strings.HasPrefix(strings.TrimLeft(whole[len(text):], " \t,;\""), value) {
			l, _ := b.readRow(whole)
			return l
		}
	}
	commented := len(text) < len(strings.Trim(whole, " "))
	if commented && strings.Trim(text, " \t,;\"") == "" {
		return classifyComment(whole)
	}
	if text == "" {
		return line{}
	}
	if yes, _ := startsJSON([]byte(text[:min(len(text), 32)])); yes {
		return b.damaged(errJSONInText)
	}
	l, numeric := b.readRow(text)
	if numeric {
		return l
	}
	if worded, ok := classifyWords(text, whole); ok {
		if worded.kind != answer {
			worded.fault = l.fault
		}
		return worded
	}
	if looksLikeTiles(text) {
		return l
	}
	if strings.ContainsFunc(text, isAlphanumeric) {
		return line{kind: title, fault: l.fault}
	}
	return line{kind: ornament, fault: l.fault}
}

// damaged is a row that fits no board.
func (b *block) damaged(fault error) line {
	b.cells = append(b.cells, 0)
	return line{kind: row, at: int32(len(b.cells) - 1), width: 1, used: 1, fault: fault}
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
func (b *block) readRow(text string) (l line, numeric bool) {
	l = line{kind: row, at: int32(len(b.cells))}
	text, l.wrapped = unwrap(text)
	l.sep = separator(text)
	numeric = true
	add := func(cell string) {
		if cell = strings.TrimSpace(cell); len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cell = strings.TrimSpace(cell[1 : len(cell)-1])
		}
		if l.width++; cell != "" {
			l.used = l.width
		}
		value, ok := parseNumber(cell)
		if !ok && cell != "" && cell != "." {
			if numeric = false; l.fault == nil {
				l.fault = notANumber(cell)
			}
		}
		if l.width <= maxCells {
			b.addTile(&l, value, l.width == 1)
		}
	}
	if l.sep == 0 {
		for cell := range strings.FieldsSeq(text) {
			add(cell)
		}
	} else {
		for cell := range strings.SplitSeq(text, string(l.sep)) {
			add(cell)
		}
	}
	return l, numeric
}

func (b *block) addTile(l *line, value int, first bool) {
	if first {
		l.value = value
	}
	if first && value > 0 && !isTile(value) {
		l.oddFirst, value = true, 0
	}
	var exponent uint8
	if l.fault == nil {
		exponent, l.fault = packed.Exponent(int64(value))
	}
	b.cells = append(b.cells, exponent)
}

func isTile(value int) bool { return value >= 0 && value <= packed.MaxSum && value&(value-1) == 0 }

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

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// looksLikeTiles reports whether text that is not a row would be unsafe to skip
// as a title: it has three tiles in a row, or has numbers and no word.
func looksLikeTiles(text string) bool {
	var parts, numbers, tiles, run int
	var worded, numberFirst bool
	between := func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune(".-/:", r) }
	for part := range strings.FieldsFuncSeq(text, between) {
		if value, ok := parseNumber(part); !ok || !isTile(value) {
			run = 0
		} else if tiles, run = tiles+1, run+1; run == 3 {
			return true
		}
		if _, n := leadingNumber(strings.TrimPrefix(part, "-")); n > 0 {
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
		} else if unicode.IsLetter(r) {
			letters++
		}
	}
	switch strings.ToLower(part) {
	case "na", "n/a", "nan", "inf", "none", "null":
		return false
	}
	return letters >= 2
}
