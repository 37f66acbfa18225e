package lex

import (
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
)

var (
	errControls = fault.New(fault.NotText, "the line has control characters: this is not a text file")
	errNUL      = fault.New(fault.NotText, "the line has NUL bytes: if the file is UTF-32, or UTF-16 with no byte-order mark, save it as UTF-8")
	errJSON     = fault.New(fault.MixedForms, "JSON among boards of plain text: one file keeps to one form")
)

// sheetErrors are cells that start like a comment.
var sheetErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"}

// Classify says what a line that has been through Plain is. The notation tells tiles from other numbers.
func Classify(whole string, notation Notation) Line {
	if f := notText(whole); f != nil {
		return Damaged(f)
	}
	text, comment := cutComment(whole)
	switch {
	case comment != "" && strings.Trim(text, " \t,;\"") == "":
		return classifyComment(comment)
	case strings.Trim(text, " ") == "":
		return Line{Kind: Blank}
	}
	l := split(text)
	if !slices.ContainsFunc(l.Words, func(word string) bool { return !isCellLike(word) }) {
		return classifyCells(l)
	}
	if worded, ok := classifyWords(text, comment); ok {
		return worded
	}
	return classifyOther(l, text, notation)
}

// notText returns the fault of a line that is binary data or a JSON object, or nil.
func notText(text string) *fault.Fault {
	inside, isObject := strings.CutPrefix(strings.TrimLeft(text, " \t["), "{")
	switch {
	case isObject && strings.HasPrefix(strings.TrimLeft(inside, " \t"), `"`):
		return errJSON
	case strings.IndexByte(text, 0) >= 0:
		return errNUL
	case strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\t' }):
		return errControls
	}
	return nil
}

// cutComment also drops the separator before the comment. Else a spreadsheet's
// "2,4,#####" would end in a blank cell, and pass for a row.
func cutComment(whole string) (text, comment string) {
	text, _, _ = strings.Cut(whole, "#")
	text, _, _ = strings.Cut(text, "//")
	comment = whole[len(text):]
	if comment == "" || slices.ContainsFunc(sheetErrors, func(cell string) bool { return strings.HasPrefix(comment, cell) }) {
		return whole, ""
	}
	if strings.Count(text, `"`)%2 == 1 {
		text = strings.TrimSuffix(strings.TrimRight(text, " "), `"`)
	}
	text = strings.TrimRight(text, " ")
	if text != "" && strings.Contains(",;\t", text[len(text)-1:]) {
		text = text[:len(text)-1]
	}
	return text, comment
}

// split cuts text into cells.
func split(text string) Line {
	l := Line{Kind: Row, Indented: text[0] == ' '}
	outer := strings.TrimSpace(text)
	framed := len(outer) > 2 && outer[0] == '|' && outer[len(outer)-1] == '|'
	if framed {
		text = outer[1 : len(outer)-1]
	}
	l.Sep = separator(text)
	l.Words = make([]string, 0, min(len(text)/2+1, 32))
	for more := true; more; {
		var word string
		word, text, more = cutCell(text, l.Sep)
		if word == "" && l.Sep == 0 {
			continue
		}
		l.Width++
		if word != "" || l.Sep == '|' {
			l.Used = l.Width
		}
		if l.Width <= maxWords {
			l.Words = append(l.Words, word)
		}
	}
	if l.Width > 0 {
		l.Value, _ = ParseNumber(l.Words[0])
	}
	return l
}

// separator returns what parts the cells. Tabs do, unless spaces or commas do too.
func separator(text string) byte {
	if at := strings.IndexAny(text, ";|"); at >= 0 {
		return text[at]
	}
	hasComma := strings.Contains(text, ",")
	tabs := strings.Contains(text, "\t")
	for rest := text; tabs && rest != ""; {
		var cell string
		cell, rest, _ = cutCell(rest, '\t')
		tabs = !strings.ContainsAny(cell, " ,") || isNumber(cell)
	}
	switch {
	case tabs:
		return '\t'
	case hasComma:
		return ','
	}
	return 0
}

// cutCell takes the first cell off text, and out of its quotes. more says that a separator follows the cell.
func cutCell(text string, sep byte) (cell, rest string, more bool) {
	end, quoted := 0, false
	for ; end < len(text); end++ {
		c := text[end]
		if c == '"' {
			quoted = !quoted
		} else if !quoted && c == sep || sep == 0 && c <= ' ' {
			rest, more = text[end+1:], true
			break
		}
	}
	cell = strings.TrimSpace(text[:end])
	if len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
		cell = strings.TrimSpace(cell[1 : len(cell)-1])
	}
	return cell, rest, more
}

// classifyCells takes a line of numbers and empty cells. It is a row, unless it is a rule or a numbered title.
//
//	rules   -----,,,    --  -  ---    | -- | -- |      titles   3.    -- 1 --
func classifyCells(l Line) Line {
	if l.Width == 0 {
		return Line{Kind: Rule}
	}
	first := l.Words[0]
	hasLongDash := slices.ContainsFunc(l.Words, func(word string) bool { return strings.HasPrefix(word, "--") })
	switch {
	case l.Width == 1 && isEmptyCell(first), hasLongDash && !slices.ContainsFunc(l.Words, isNumber):
		l.Kind, l.Doubtful = Rule, l.Width > 1 && l.Sep != '|' && l.Only(first)
	case l.Used == 1 && strings.HasSuffix(first, ".") && isNumber(first):
		l.Kind = Title
	case hasLongDash && l.Used == 3 && l.Words[2] == first && isNumber(l.Words[1]):
		l.Kind, l.Doubtful = Title, true
	}
	return l
}
