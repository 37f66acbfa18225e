package lex

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

var errElided = errors.New(`"..." stands for cells that were left out: print the boards in full`)

// emptyMarks are what a cell may be made of, to show that it is empty.
const emptyMarks = ".·_-"

// Cells returns the cells of the line that was emitted last, as text, until the next call.
func (x *Lexer) Cells() []string {
	cells, _, _ := x.split(strings.Trim(cutComment(x.plain(x.Raw())), " "))
	return cells
}

// split cuts text into cells, and says what parts them and whether they are wrapped.
func (x *Lexer) split(text string) (cells []string, sep byte, wrapped bool) {
	text, wrapped = unwrap(text)
	sep, cells = separator(text), x.fields[:0]
	if sep == 0 {
		cells = slices.AppendSeq(cells, strings.FieldsSeq(text))
	} else {
		cells = slices.AppendSeq(cells, strings.SplitSeq(text, string(sep)))
	}
	for i, cell := range cells {
		if cell = strings.TrimSpace(cell); len(cell) >= 2 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cell = strings.TrimSpace(cell[1 : len(cell)-1])
		}
		cells[i] = cell
	}
	x.fields = cells
	return cells, sep, wrapped
}

// unwrap takes a row out of "[2, 4],", "{2, 4}", "(2, 4)" or "| 2 | 4 |". One
// number in brackets is left as it is, for a title.
func unwrap(text string) (string, bool) {
	outer := strings.TrimRight(strings.TrimSpace(text), ",")
	for _, pair := range []string{"[]", "{}", "()", "||"} {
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

// Row makes a row of cells.
func (x *Lexer) Row(cells []string) Line {
	l, _ := x.row(cells, make([]byte, 0, min(len(cells), MaxCells)))
	return l
}

// row also returns how many of the cells are numbers, or -1 if one is neither a number nor empty.
func (x *Lexer) row(cells []string, room []byte) (l Line, numbers int) {
	l = Line{Kind: Row, Width: len(cells), Cells: room, notation: x.Notation}
	numeric := true
	for i, cell := range cells {
		value, ok := ParseNumber(cell)
		switch {
		case ok:
			numbers++
		case cell == "" || cell == ".":
		case isMark(cell):
			l.Mark = cell
		default:
			numeric = false
			if l.Fault == nil {
				l.Fault = notACell(cell)
			}
		}
		if cell != "" {
			l.Used = i + 1
		}
		if i < MaxCells {
			l.add(value)
		}
	}
	if !numeric {
		return l, -1
	}
	return l, numbers
}

func notACell(text string) error {
	if text == "..." {
		return errElided
	}
	return NotANumber(text)
}

func (l *Line) add(value int) {
	var rank uint8
	if len(l.Cells) == 0 {
		l.Value, l.OddFirst = value, value > 0 && !l.notation.allows(value)
	}
	if l.Fault == nil && (len(l.Cells) > 0 || !l.OddFirst) {
		rank, l.Fault = l.notation.Rank(value)
	}
	l.Cells = append(l.Cells, rank)
}

// isMark reports whether a cell is one of emptyMarks, or a run of one. Three dots are an ellipsis.
func isMark(cell string) bool {
	first, size := utf8.DecodeRuneInString(cell)
	return strings.ContainsRune(emptyMarks, first) && strings.Trim(cell, cell[:size]) == "" && cell != "..."
}

// isRule tells cells with no number that must be a rule from those that may be an
// empty row. A rule follows the widths of the columns, or is Markdown's.
//
//	--  -  ---      | --- | --- |      but not      - - -      | __ | __ |
func isRule(cells []string, sep byte) bool {
	return len(cells) == 1 || sep == '|' && strings.HasPrefix(cells[0], "---") ||
		slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && cell != cells[0] && cells[0] != "" })
}
