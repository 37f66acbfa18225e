package text

import (
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
)

// maxBlock is how many lines a form may look ahead. The tallest board, with the widest gaps, needs about half as many.
const maxBlock = 1024

// block is the lines ahead of a form. It notes how far the form has looked, so a form
// is written as if the whole input were at hand, and still answers at the line that decides.
type block struct {
	*sink.Options
	lines    []lex.Line
	lastLine int // the number of the input's last line, or 0 while more may come

	seen      int  // how many lines the form has looked at
	starved   bool // the form has asked for a line that has not come, so its step is void
	rejection rejection

	view     []lex.Line // what line returns: the first lines as they are, or else without a table's labels
	table    *table     // whose labels are taken off, or nil
	stripped []lex.Line // room for that view

	end   lex.Line
	rows  []int  // room for a form to work in
	cells []byte // the same
}

// rejection says when the file proved not to have a form. The zero value is no rejection.
type rejection struct {
	seen int
	fit  fit
}

// start prepares the block for one step.
func (b *block) start(lines []lex.Line) {
	b.lines, b.view, b.table = lines, lines[:min(len(lines), maxBlock)], nil
	b.seen, b.starved, b.rejection = 0, false, rejection{}
}

// line returns the line at an index. Past the lines at hand, and past maxBlock, it returns an EndOfInput.
func (b *block) line(i int) *lex.Line {
	b.seen = max(b.seen, i+1)
	if i < len(b.view) {
		return &b.view[i]
	}
	return b.lineBeyondView(i)
}

func (b *block) lineBeyondView(i int) *lex.Line {
	if i < len(b.lines) && i < maxBlock {
		for len(b.view) <= i {
			b.view = append(b.view, b.table.strip(&b.lines[len(b.view)]))
		}
		b.stripped = b.view
		return &b.view[i]
	}
	b.end = lex.Line{Kind: lex.EndOfInput, At: b.lastLine, Detail: lex.NoDetail}
	if len(b.lines) >= maxBlock {
		b.end.At = b.lines[maxBlock-1].At
		b.seen = maxBlock
	} else {
		b.starved = b.lastLine == 0
		b.seen = len(b.lines) + 1
	}
	return &b.end
}

// pastRules returns the index of the first line from i on that is no rule.
func (b *block) pastRules(i int) int {
	for b.line(i).Kind == lex.Rule {
		i++
	}
	return i
}

// reject records that the lines seen so far do not fit the form. The step goes on, for this may be the only form left.
func (b *block) reject(f fit) {
	if b.rejection.seen == 0 && !b.starved {
		b.rejection = rejection{seen: b.seen, fit: f}
	}
}

// height is the number of rows that a grid of some width should have.
func (b *block) height(width int) int {
	if b.Rows > 0 {
		return b.Rows
	}
	return width
}
