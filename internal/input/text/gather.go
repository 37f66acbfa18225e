package text

import (
	"slices"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// A gap is the rules and blank lines between two rows. A blank line parts more than a rule.
const ruleGap, blankGap = 1, 2

// ending is how the rows of a grid stop.
type ending uint8

const (
	atGap     ending = iota // or at a line that is no row, or at the size that --size gives
	extraRow                // the grid is full, and another row follows
	unevenRow               // the grid is not full, and a row of another width follows
)

const anyMark = "any"

// plan is a guess at which lines are decoration.
type plan struct {
	start     int    // the index of the first line that may be a row
	emptyMark string // is known to show an empty cell
	rules     string // a doubtful line with this mark is decoration; anyMark stands for all marks
	separated bool   // the rows have commas or the like, so a doubtful line with spaces alone is decoration
	anyRows   bool   // the grid is bad, and only its extent is wanted
}

// grid is the rows at the start of a block, without their decoration.
//
// Whether a gap ends a grid shows only when the rows are counted: a full grid
// ends at a gap that is as wide as any gap inside it.
type grid struct {
	plan
	sheet     emptyRows
	fit       fit    // of the form, should the grid be bad
	knownRule string // the mark of the rules around earlier grids
	rows      []int  // their indexes in the block
	width     int
	height    int // that the grid should have
	used      int // the most cells that a row has, without blank cells at its end

	gap               int // since the last row
	narrowest, widest int // of the gaps between the rows
	aboveWidest       int // how many rows stand above the first widest gap

	filled   bool   // the rows are more than a spreadsheet's empty rows
	marked   bool   // a row has a mark
	padded   bool   // a row is blank between bars
	ruleMark string // of the doubtful lines that were taken for decoration
	title    int    // one more than the index of such a line with a number, or 0

	ending ending
	cut    bool // the rows after a gap have been given back
	next   int  // the index of the line that the rows stop at
	end    int  // how many lines the grid takes, with the gap that ends it
}

// gather collects the rows of one grid.
func (g *grid) gather(b *block, p plan) {
	*g = grid{plan: p, sheet: g.sheet, fit: g.fit, knownRule: g.knownRule, rows: b.rows[:0], end: p.start}
	for i := p.start; ; i++ {
		g.next = i
		l := b.line(i)
		// Most lines are plain rows that touch the row above.
		if l.Detail == lex.NoDetail && l.Used > 1 && l.Width == g.width && l.Kind == lex.Row && g.gap == 0 && len(g.rows) < g.height {
			if g.add(b, l, i) {
				break
			}
			continue
		}
		if g.take(b, l, i) {
			break
		}
	}
	b.rows = g.rows
}

// take looks at any line, and reports whether the rows have stopped.
func (g *grid) take(b *block, l *lex.Line, i int) bool {
	if l.Mark != "" && l.Kind == lex.Row && (l.Sep != 0 || !g.separated) {
		g.learnMark(b, l)
	}
	switch {
	case len(g.rows) > 0 && !g.full() && g.gap == 0 && !g.isNarrow(b) && isUnreadableRow(b, i, g.width):
		return g.add(b, l, i)
	case l.Kind == lex.Blank:
		return g.addGap(b, i, blankGap)
	case l.Kind == lex.Rule, g.doubts(l) && g.isRule(b, l, i):
		return g.addGap(b, i, ruleGap)
	case l.Kind != lex.Row, g.doubts(l) && g.isTitle(b, l):
		return true
	case l.Empty() && g.partsAt(b, l):
		g.end = i + 1
		return true
	case len(g.rows) == 0 && isLoneNumber(b, l), g.full() && (isLoneNumber(b, l) || b.table != nil && l.Header.Counts):
		return true
	case g.anyRows:
	case g.full():
		g.ending = extraRow
		return true
	case !g.fits(b, l):
		g.ending = unevenRow
		return true
	}
	return g.add(b, l, i)
}

// add takes a row, and reports whether the row is the last.
func (g *grid) add(b *block, l *lex.Line, i int) bool {
	switch {
	case len(g.rows) == 0:
		g.width = l.Width
		if b.Cols > 0 {
			g.width = b.Cols
		}
		g.height = b.height(g.width)
	case len(g.rows) == 1 || g.gap < g.narrowest:
		g.narrowest = g.gap
	}
	if len(g.rows) > 0 && g.gap > g.widest {
		g.widest, g.aboveWidest = g.gap, len(g.rows)
	}
	g.rows = append(g.rows, i)
	g.gap, g.end = 0, i+1
	g.used = max(g.used, l.Used)
	g.filled = g.filled || l.Used > 0 || l.Wrapped
	g.padded = g.padded || l.Used == 0 && l.Wrapped
	g.marked = g.marked || l.Mark != ""
	if l.Bad() {
		b.reject(g.fit)
	}
	if len(g.rows) > packed.MaxSide {
		return true
	}
	if len(g.rows) < g.height {
		return false
	}
	if g.marked && g.allMarks(b) {
		g.emptyMark = l.Mark // no rule is as tall as a board
	}
	return g.endsWhenFull(b) && g.widest == 0 && (!g.marked || !g.inDoubt(b) && !g.dashed(b))
}

// addGap takes a line between rows, and reports whether the gap has become wide enough to end the grid.
func (g *grid) addGap(b *block, i, width int) bool {
	g.gap = min(g.gap+width, lex.MaxGap)
	// Rows that are all equally far apart may belong to a taller grid, and so may padded rows in one frame.
	wider := g.gap > g.narrowest && (g.gap > ruleGap || !g.padded)
	ends := g.full() && g.gap >= g.widest && (wider || g.endsWhenFull(b)) || g.widest == 0 && g.isNarrow(b)
	if ends || len(g.rows) == 0 {
		g.end = i + 1
	}
	return ends
}

func (g *grid) full() bool { return len(g.rows) > 0 && len(g.rows) >= min(g.height, packed.MaxSide) }

// endsWhenFull reports whether grids need nothing between them.
func (g *grid) endsWhenFull(b *block) bool { return b.Rows > 0 || g.sheet == boardRows }

// isNarrow reports whether the rows are a square that is narrower than the sheet.
func (g *grid) isNarrow(b *block) bool {
	return g.sheet == paddingRows && b.Rows == 0 && len(g.rows) == g.used && g.used > 1
}

// isWhole reports whether the rows make a board, if their cells are tiles.
func (g *grid) isWhole(b *block) bool {
	return g.ending == atGap && (len(g.rows) == g.height && g.height > 0 || g.isNarrow(b))
}

func (g *grid) fits(b *block, l *lex.Line) bool {
	if b.Cols > 0 {
		return l.Fits(b.Cols)
	}
	return len(g.rows) == 0 || l.Width == g.width
}

// partsAt reports whether a spreadsheet's empty row ends the grid, rather than adding to it.
func (g *grid) partsAt(b *block, l *lex.Line) bool {
	inFrame := l.Wrapped && (g.gap > 0 || len(g.rows) > g.height || g.hasEmptyHeading(b))
	return g.sheet == paddingRows || g.sheet == partingRows && g.full() && !inFrame
}

// hasEmptyHeading reports whether the first row may be the heading that a Markdown table cannot do without.
func (g *grid) hasEmptyHeading(b *block) bool {
	if len(g.rows) < 2 {
		return false
	}
	first := b.line(g.rows[0])
	return first.Empty() && first.Wrapped && g.rows[1] > g.rows[0]+1
}

// isLoneNumber leaves out a number that may be a row.
func isLoneNumber(b *block, l *lex.Line) bool { return l.Sep == 0 && b.Cols != 1 && l.Lone() }

// doubts reports whether a line such as "- - -" or "- 2 -" may be decoration.
func (g *grid) doubts(l *lex.Line) bool {
	return l.Doubtful && (l.Mark != g.emptyMark || g.separated && l.Sep == 0)
}

func (p *plan) drops(l *lex.Line) bool {
	return p.rules == anyMark || p.rules == l.Mark || p.separated && l.Sep == 0
}

// learnMark notes a mark that must show empty cells, because a row that is no title has it.
func (g *grid) learnMark(b *block, l *lex.Line) {
	inside := len(g.rows) > 0 && !g.full() && g.fits(b, l) && l.Mark != g.ruleMark
	if !l.Doubtful || b.Rows == 1 && !l.OnlyMarks() && len(l.Mark) == 1 && g.fits(b, l) {
		g.emptyMark = l.Mark
	} else if inside {
		above := b.line(g.rows[len(g.rows)-1])
		// "-- 2 --" may follow "-- 1 --" and a board of marks, or the rule "- - -".
		mayBeTitles := len(g.rows) == 1 && g.doubts(above) && (g.gap > blankGap || above.Mark != l.Mark)
		if !l.OnlyMarks() && !mayBeTitles || g.gap == 0 && above.Mark == l.Mark && !above.OnlyMarks() {
			g.emptyMark = l.Mark
		}
	}
}

// isRule reports whether a doubtful line is taken for part of a gap, and notes the line if so.
func (g *grid) isRule(b *block, l *lex.Line, i int) bool {
	rule := g.drops(l) || !g.fits(b, l)
	if l.OnlyMarks() && (rule || g.full() && !g.inDoubt(b)) {
		if g.fits(b, l) {
			g.ruleMark = l.Mark
		}
		return true
	}
	if rule && len(g.rows) == 0 {
		g.ruleMark, g.title = l.Mark, i+1
		return true
	}
	return false
}

// isTitle reports whether a doubtful line with a number is taken for the next grid's title or first row.
func (g *grid) isTitle(b *block, l *lex.Line) bool {
	return g.drops(l) || !g.fits(b, l) || g.full() && !g.inDoubt(b)
}

func (g *grid) anyRow(b *block, is func(*lex.Line) bool) bool {
	return slices.ContainsFunc(g.rows, func(i int) bool { return is(b.line(i)) })
}

// inDoubt reports whether a row may be decoration.
func (g *grid) inDoubt(b *block) bool { return g.marked && g.anyRow(b, g.doubts) }

// allMarks reports whether the rows touch, have nothing but marks, and are too many for rules.
func (g *grid) allMarks(b *block) bool {
	mayBeRules := len(g.rows) <= mostRules && b.line(g.rows[0]).Mark == g.knownRule
	return g.widest == 0 && !mayBeRules && !g.anyRow(b, func(l *lex.Line) bool { return !l.OnlyMarks() })
}

// dashed reports whether a row may be a rule even so. Then only a gap shows that --size ends the grid.
func (g *grid) dashed(b *block) bool {
	return g.marked && b.Rows > 0 && b.Format != "stacked" && g.anyRow(b, (*lex.Line).Dashes)
}
