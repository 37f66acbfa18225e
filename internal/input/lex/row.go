package lex

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tilemax/tilemax/internal/input/fault"
)

// split cuts text into cells, and says what parts them and whether they are wrapped. The cells stay in x.fields.
func (x *Lexer) split(text string) (cells []string, sep byte, wrapped bool) {
	text, wrapped = unwrap(text)
	sep, cells = separator(text), x.fields[:0]
	if sep == 0 {
		cells = slices.AppendSeq(cells, strings.FieldsSeq(text))
	} else {
		cells = slices.AppendSeq(cells, strings.SplitSeq(text, string(sep)))
	}
	for i, cell := range cells {
		cell = strings.TrimSpace(cell)
		if len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cell = strings.TrimSpace(cell[1 : len(cell)-1])
		}
		cells[i] = cell
	}
	x.fields = cells
	return cells, sep, wrapped
}

// unwrap takes a row out of "[2, 4],", "{2, 4}", "(2, 4)" or "| 2 | 4 |". A single
// number in brackets keeps its brackets, and becomes a title.
func unwrap(text string) (string, bool) {
	outer := strings.TrimRight(strings.TrimSpace(text), ",")
	for _, pair := range [...]string{"[]", "{}", "()", "||"} {
		if len(outer) > 2 && outer[0] == pair[0] && outer[len(outer)-1] == pair[1] {
			inner := strings.TrimSpace(outer[1 : len(outer)-1])
			if strings.ContainsAny(inner, " ,;|") || strings.HasPrefix(outer, "| ") && inner != "" {
				return inner, true
			}
		}
	}
	return text, false
}

// separator returns what parts the cells. Tabs do, unless spaces do too.
func separator(text string) byte {
	var hasComma, hasTab bool
	for _, c := range []byte(text) {
		switch c {
		case ';', '|':
			return c
		case ',':
			hasComma = true
		case '\t':
			hasTab = true
		}
	}
	if hasComma {
		return ','
	}
	if !hasTab {
		return 0
	}
	for cell := range strings.SplitSeq(text, "\t") {
		if strings.Contains(strings.TrimSpace(cell), " ") {
			return 0
		}
	}
	return '\t'
}

// row makes a row of cells. It also returns how many of the cells are numbers, or -1 if a cell is neither a number nor empty.
func (x *Lexer) row(d *Detail, cells []string) (l Line, numbers int) {
	stored := min(len(cells), MaxCells)
	x.reserve(stored)
	l = Line{Kind: Row, Width: len(cells), Cells: x.takeCells(stored)}
	numeric := true
	for i, cell := range cells {
		value, isNumber := ParseNumber(cell)
		var rank uint8
		var cellFlaw flaw
		switch {
		case isNumber:
			numbers++
			rank, cellFlaw = x.Notation.rank(value)
		case cell == "" || cell == ".":
		case isMark(cell):
			if cell != d.Mark {
				d.Mark = fault.Clip(cell)
			}
		default:
			numeric = false
			cellFlaw = flawOfText(cell)
		}
		if cell != "" {
			l.Used = i + 1
		}
		if i == 0 && isNumber {
			l.Value, l.NumberFirst = value, true
		}
		if i < stored {
			l.Cells[i] = rank
		}
		if cellFlaw != none && i == 0 {
			d.first = badCell{flaw: cellFlaw, column: 1, text: fault.Clip(cell)}
		} else if cellFlaw != none && d.later.flaw == none {
			d.later = badCell{flaw: cellFlaw, column: i + 1, text: fault.Clip(cell)}
		}
	}
	if !numeric {
		return l, -1
	}
	return l, numbers
}

// isMark reports whether a cell is a sign for an empty cell, or a run of one sign. Three dots are an ellipsis.
func isMark(cell string) bool {
	first, size := utf8.DecodeRuneInString(cell)
	isSign := first == '.' || first == '·' || first == '_' || first == '-'
	return isSign && strings.Trim(cell, cell[:size]) == "" && cell != "..."
}

// isRule tells cells with no number that must be a rule from those that may be an
// empty row. A rule follows the widths of the columns, or is Markdown's.
//
//	--  -  ---      | --- | --- |      -----,,,      but not      - - -      | __ | __ |
func isRule(cells []string, sep byte) bool {
	inFirstCell := utf8.RuneCountInString(cells[0]) >= 3 && !slices.ContainsFunc(cells[1:], func(cell string) bool { return cell != "" })
	return len(cells) == 1 || inFirstCell || sep == '|' && strings.HasPrefix(cells[0], "---") ||
		slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && cell != cells[0] && cells[0] != "" })
}

// mayBeTitle reports whether marks and one number may be a title, such as "- 2 -", "- 2" or "2 ----", but not "- - 2".
func mayBeTitle(cells []string, mark string) bool {
	return len(cells) == 2 && cells[0] == mark || utf8.RuneCountInString(mark) > 1 || len(cells)%2 == 1 && isNumber(cells[len(cells)/2])
}
