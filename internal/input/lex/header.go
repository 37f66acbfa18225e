package lex

import "strings"

// Header is how a line reads as the column labels of a table. The zero value is a line that cannot.
//
//	,0,1,2,,    Corner, Labels 3, Counts from First 0, Spare 2
type Header struct {
	Labels   int  // how many, without the corner
	Spare    int  // blank cells after the labels
	First    int  // the number that the labels count from: 0 or 1
	Counts   bool // the labels are numbers in order, and else names
	Corner   bool // a cell stands above the row labels
	Indented bool // spaces stand there
}

func headerOf(cells []string, indented bool) Header {
	h := Header{Indented: indented}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
		h.Spare++
	}
	if len(cells) > 1 && (cells[0] == "" || isName(cells[0]) && isNumber(cells[1])) {
		cells, h.Corner = cells[1:], true
	}
	h.Labels = len(cells)
	if h.Labels < 2 || h.Labels > MaxCells {
		return Header{}
	}
	h.First, h.Counts = ParseNumber(cells[0])
	if h.First < 0 || h.First > 1 {
		return Header{}
	}
	for i, cell := range cells {
		value, isNumber := ParseNumber(cell)
		if h.Counts && (!isNumber || value != h.First+i) || !h.Counts && !isName(cell) {
			return Header{}
		}
	}
	return h
}

func isNumber(cell string) bool {
	_, ok := ParseNumber(cell)
	return ok
}

// isName reports whether a cell could name a row or a column.
func isName(cell string) bool { return strings.ContainsFunc(cell, isLetter) && !isNumber(cell) }
