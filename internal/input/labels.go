package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/input/lex"
)

const labelsRemark = "; a line of numbers in order is taken for column labels: if the cells are exponents, use --exponents"

var (
	errNoLabel     = errors.New("this row does not fit the labels above it" + labelsRemark)
	errHeaderOrRow = errors.New("delete this line if it holds column labels, or put a blank line after the first board if it is a row")
)

// labelled takes the column and row labels off a table, as pandas and console.table
// print one, and gives the rest to another form. It does not fit a file with no labels.
//
//	corner -> ,0,1,2  <- header
//	         0,2,0,0
//	index -> 1,0,0,4
//	         2,0,8,0
type labelled struct {
	form
	lexer *lex.Lexer
	flat  bool // the form takes a board from each row

	header
	rows      int  // under the header so far
	indexed   bool // they start with a label
	mustCount bool // and nothing but their count shows it
}

func withLabels(inner form, lexer *lex.Lexer) form {
	inner.state().absent = true
	_, isFlat := inner.(*flat)
	return &labelled{form: inner, lexer: lexer, flat: isFlat}
}

// header is a line that may hold column labels. The zero value is no line.
type header struct {
	names    int  // labels, without the corner
	corner   bool // a cell stands above the index
	counts   bool // the labels are numbers in order, and else words
	mayBeRow bool // they could all be tiles
	first    int  // the number that they count from
	sep      byte
	spare    int // blank cells after the labels, which the rows have too
}

func parseHeader(cells []string, l *lex.Line) (h header, ok bool) {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells, h.spare = cells[:len(cells)-1], h.spare+1
	}
	if len(cells) > 0 && (cells[0] == "" || len(cells) > 1 && lex.IsName(cells[0]) && isNumber(cells[1])) {
		cells, h.corner = cells[1:], true
	}
	if h.names, h.sep = len(cells), l.Sep; h.names < 2 {
		return h, false
	}
	if !slices.ContainsFunc(cells, func(cell string) bool { return !lex.IsName(cell) }) {
		return h, l.Kind == lex.Title
	}
	h.counts, h.mayBeRow = true, l.Kind == lex.Row && l.BadTile() == nil
	if is(cells[0], 1) {
		h.first = 1
	}
	for i, cell := range cells {
		if !is(cell, h.first+i) {
			return h, false
		}
	}
	return h, true
}

func is(cell string, number int) bool {
	value, ok := lex.ParseNumber(cell)
	return ok && value == number
}

func isNumber(cell string) bool {
	_, ok := lex.ParseNumber(cell)
	return ok
}

func (t *labelled) push(l *lex.Line, at int) {
	if l.InArray {
		t.refuse(at, errNotInArray)
		return
	}
	if l.Empty() && !l.Wrapped && t.rows == 0 && !t.counts { // a sheet's gap above the header
		return
	}
	if l.Kind != lex.Row && l.Kind != lex.Title || l.Empty() || l.Doubtful && !t.indexed || l.Width > lex.MaxCells {
		t.form.push(l, at)
		return
	}
	cells := t.lexer.Cells()
	if h, ok := parseHeader(cells, l); ok && (!h.counts || t.betweenBoards()) {
		t.header, t.rows, t.indexed = h, 0, false
		t.form.push(&lex.Line{Kind: lex.Title}, at)
		return
	}
	if n := len(cells) - t.spare; n > 0 && strings.Join(cells[n:], "") == "" && (t.counts || t.corner) {
		cells = cells[:n]
	}
	named := t.names > 0 && len(cells) == t.names+1 && lex.IsName(cells[0]) && isNumber(cells[1])
	switch {
	case l.Kind == lex.Title && !named:
		t.form.push(l, at)
	case t.rows == 0 && !t.begin(l, cells, named):
		t.refuse(at, errNoLabel)
	case t.indexed && len(cells) > 1:
		t.pushIndexed(l, cells, at)
	default:
		if t.mayBeRow && slices.Contains(l.Cells, 1) { // the game has no 1, but this file has, so the header may be a row
			t.state().rank = weak
		}
		t.pushCells(l, cells, at)
		t.state().absent = t.state().absent && t.flat
	}
}

// betweenBoards reports whether numbers in order would be a header here, rather than a row.
func (t *labelled) betweenBoards() bool {
	if t.rows == 0 {
		return !t.counts && !t.corner
	}
	return t.flat || t.rows%max(cmp.Or(t.state().opts.Rows, t.names), 1) == 0
}

// begin settles by a table's first row whether it has an index, and reports whether it has any labels.
func (t *labelled) begin(l *lex.Line, cells []string, named bool) bool {
	r := t.state()
	under := t.names > 0 && len(cells) == t.names+1
	inDoubt := t.mayBeRow && !t.flat && r.boards == 0 // a second table with the same labels is no chance
	r.rank, r.tie = strong, nil
	if t.counts && !t.corner && !under {
		if !r.opts.Exponents {
			r.remark = labelsRemark
		} else if inDoubt {
			r.tie = errHeaderOrRow
		}
		return !t.mayBeRow || t.first == 0 && len(cells) == t.names && l.Sep == t.sep && r.opts.Rows != 1
	}
	t.indexed, t.mustCount = true, !under || t.mayBeRow || !named && (!t.counts && !t.corner || t.first == 1 && !is(cells[0], 0))
	if !under {
		t.header = header{}
		r.rank = weak
		return len(cells) > 2 && is(cells[0], 0) && r.opts.Rows == 0 && !r.opts.Exponents
	}
	if inDoubt && t.first == 1 && r.opts.Rows == 0 {
		r.tie = fmt.Errorf("use `--size %d` if the first row and column are labels, or `--size %d` if they are cells", t.names, t.names+1)
	}
	return !t.mustCount || is(cells[0], t.first)
}

func (t *labelled) pushIndexed(l *lex.Line, cells []string, at int) {
	r, label := t.state(), cells[0]
	if is(label, 0) && t.mustCount && t.rows%(len(cells)-1) == 0 {
		t.rows = 0
	}
	if !is(label, t.first+t.rows) {
		r.rank = weak
		if t.mustCount || !isNumber(label) && !lex.IsName(label) {
			t.refuse(at, fmt.Errorf("the row's label is %.24q, where %d is due", label, t.first+t.rows))
			return
		}
	}
	t.pushCells(l, cells[1:], at)
	// Until an index under no sure header has fitted a board, the errors of other forms are likelier.
	r.absent = t.mustCount && !r.lastGood && (t.names == 0 || t.rows < 2)
}

// pushCells passes l on with only these of its cells.
func (t *labelled) pushCells(l *lex.Line, cells []string, at int) {
	t.rows++
	if t.indexed || t.spare > 0 {
		row := t.lexer.Row(cells)
		row.Sep, row.Wrapped = cmp.Or(l.Sep, ','), true
		l = &row
	}
	t.form.push(l, at)
}

func (t *labelled) refuse(at int, cause error) {
	r, l := t.state(), lex.Damaged(cause)
	t.form.push(&l, at)
	t.rows++
	r.wrong, r.absent = true, t.rows == 1 || t.mustCount || t.mayBeRow
}

func (t *labelled) end(at int) {
	t.form.end(at)
	if r := t.state(); r.boards == 0 {
		r.wrong, r.absent = true, true
	}
}
