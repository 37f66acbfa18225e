package input

import (
	"bytes"
	"slices"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// A gap is the rules and blank lines between two rows, and a blank line parts more than a rule.
const ruleGap, blankGap, maxGap = 1, 2, 16

// loose stands before grids, and takes out the decoration inside a grid. Whether a gap
// ends a grid, and whether "- - -" is a rule or an empty row, shows only when the rows
// are counted, so it holds rows back from there on, until the grid is full.
//
// A full grid ends at a gap that is as wide as any inside it. If a row comes instead,
// the doubtful rows were rules, or else the widest gap was the end of a short grid.
type loose struct {
	grids
	held              []heldRow
	gap               int  // since the last row
	narrowest, widest int  // of the gaps between the open grid's rows
	padded            bool // the open grid has blank rows between bars

	// What marks such as "-" have turned out to be in this file.
	emptyMark, ruleMark string
}

type heldRow struct {
	lex.Line
	at, gap int
}

func (s *loose) push(l *lex.Line, at int) {
	if l.Kind == lex.Row && l.Used > 1 && l.Mark == "" && len(s.held) == 0 && (s.have == 0 || s.gap == 0) && !s.skipping { // as most rows are
		s.gap, s.narrowest = 0, 0
		if s.have == 0 {
			s.widest, s.padded = 0, false
		}
		s.grids.addRow(l, at)
		return
	}
	if s.doubts(l) && s.isDecoration(l) {
		if l.OnlyMarks() {
			l = &lex.Line{Kind: lex.Rule}
		} else {
			l = &lex.Line{Kind: lex.Title}
		}
	}
	switch {
	case l.Kind == lex.Blank:
		s.addGap(l, at, blankGap)
	case l.Kind == lex.Rule:
		s.addGap(l, at, ruleGap)
	case l.Kind != lex.Row, l.Empty() && s.partsGrids(l):
		s.finish()
		s.grids.push(l, at)
	default:
		s.addRow(l, at)
	}
}

// partsGrids reports whether an empty row ends the open grid in this form, rather than adding to it.
func (s *loose) partsGrids(l *lex.Line) bool {
	inFrame := l.Wrapped && (s.gap > 0 || s.have > s.height() || s.hasEmptyHeading())
	return s.name == formPadded || s.name == formGrids && s.full() && !inFrame
}

// count is how many rows the open grid has.
func (s *loose) count() int { return s.have + len(s.held) }

func (s *loose) firstWidth() int {
	if len(s.held) > 0 {
		return s.held[0].Width
	}
	return s.width
}

func (s *loose) full() bool {
	if s.opts.Rows > 0 {
		return s.count() >= s.opts.Rows
	}
	return s.count() > 0 && s.count() >= min(s.firstWidth(), packed.MaxSide)
}

func (s *loose) fits(l *lex.Line) bool {
	if s.opts.Cols > 0 {
		return l.Fits(s.opts.Cols)
	}
	return s.count() == 0 || l.Width == s.firstWidth()
}

// hasEmptyHeading reports whether the first row may be the heading that a Markdown table cannot do without.
func (s *loose) hasEmptyHeading() bool {
	return s.have == 0 && len(s.held) > 1 && s.held[0].Empty() && s.held[1].gap > 0
}

func (s *loose) doubts(l *lex.Line) bool { return l.Doubtful && l.Mark != s.emptyMark }

func (s *loose) inDoubt() bool {
	return slices.ContainsFunc(s.held, func(r heldRow) bool { return s.doubts(&r.Line) })
}

// isDecoration reports whether a doubtful line can be no row where it stands.
func (s *loose) isDecoration(l *lex.Line) bool {
	numbered := !l.OnlyMarks()
	if s.full() || s.count() == 1 && !s.fits(l) {
		s.dropDoubtful()
	}
	switch {
	case !s.fits(l):
		return true
	case !numbered && s.full():
		s.ruleMark = l.Mark
	case numbered && s.full(): // "- 2 -" may be the title of the next grid, or its first row
		s.addGap(&lex.Line{}, s.lastAt+1, maxGap)
	case numbered && s.count() > 0:
		s.emptyMark = l.Mark
	}
	return !numbered && l.Mark == s.ruleMark
}

func (s *loose) addGap(l *lex.Line, at, width int) {
	s.gap = min(s.gap+width, maxGap)
	// Rows that are all equally far apart may be those of a taller grid, and so may padded ones in one frame.
	ends := s.full() && s.gap >= s.widest && (s.gap > s.narrowest && (s.gap > ruleGap || !s.padded) || s.opts.Rows > 0)
	if ends || s.count() == 0 || len(s.held) == 0 && s.isNarrow() {
		s.release()
		s.grids.push(l, at)
	}
}

func (s *loose) addRow(l *lex.Line, at int) {
	if l.Mark != "" && !l.Doubtful {
		s.emptyMark = l.Mark
	}
	s.makeRoom(l)
	switch s.count() {
	case 0:
		s.gap, s.narrowest, s.widest, s.padded = 0, 0, 0, false
	case 1:
		s.narrowest, s.widest = s.gap, s.gap
	default:
		s.narrowest, s.widest = min(s.narrowest, s.gap), max(s.widest, s.gap)
	}
	s.padded = s.padded || l.Empty() && l.Wrapped
	waits := len(s.held) > 0 || s.gap > 0 || s.doubts(l) || l.Empty() && l.Wrapped && s.count() == 0
	if waits && s.fits(l) && !s.full() {
		row := heldRow{*l, at, s.gap}
		row.Cells = bytes.Clone(l.Cells)
		s.held = append(s.held, row)
		if s.full() && s.widest == 0 && !s.inDoubt() {
			s.release()
		}
	} else {
		s.release()
		if l.Empty() && s.have > 0 {
			s.grids.addRow(l, at) // it is known to be no gap
		} else {
			s.grids.push(l, at)
		}
	}
	s.gap = 0
}

// makeRoom drops or ends what keeps l out of the open grid, if anything can.
func (s *loose) makeRoom(l *lex.Line) {
	for s.count() > 0 && (s.full() || !s.fits(l)) {
		switch framed := l.Sep == '|' && s.gap == ruleGap; {
		case s.hasEmptyHeading():
			s.held = s.held[1:]
			s.measure()
		case s.inDoubt():
			s.dropDoubtful()
		case !s.full() && s.gap > s.widest && !framed:
			s.cut(len(s.held))
		case s.full() && s.gap < s.widest && s.widestAt() >= 0:
			s.cut(s.widestAt())
		default:
			return
		}
	}
}

// dropDoubtful turns the doubtful rows into rules.
func (s *loose) dropDoubtful() {
	kept, gap, full := s.held[:0], 0, s.full()
	for _, row := range s.held {
		gap = min(gap+row.gap, maxGap)
		if s.doubts(&row.Line) {
			gap += ruleGap
			if full && row.OnlyMarks() {
				s.ruleMark = row.Mark
			}
		} else {
			row.gap, gap = gap, 0
			kept = append(kept, row)
		}
	}
	if len(kept) < len(s.held) {
		s.held, s.gap = kept, min(s.gap+gap, maxGap)
		s.measure()
	}
}

// measure finds the gaps again after rows were dropped.
func (s *loose) measure() {
	s.narrowest, s.widest = 0, 0
	if s.have == 0 && len(s.held) > 0 {
		s.held[0].gap = 0
	}
	for i, row := range s.held {
		s.widest = max(s.widest, row.gap)
		if s.have+i == 1 || row.gap < s.narrowest {
			s.narrowest = row.gap
		}
	}
}

// widestAt is the first held row after a widest gap, or -1.
func (s *loose) widestAt() int {
	return slices.IndexFunc(s.held, func(r heldRow) bool { return r.gap == s.widest })
}

// cut ends the grid before a held row, and reads the rest again.
func (s *loose) cut(i int) {
	rest, gap := slices.Clone(s.held[i:]), s.gap
	s.held = s.held[:i]
	s.unsure = s.count() == 1 || slices.ContainsFunc(s.held, func(r heldRow) bool { return r.gap > 0 })
	s.release()
	s.grids.push(&lex.Line{}, s.lastAt+1)
	for _, row := range rest {
		s.addGap(&lex.Line{}, row.at, row.gap*min(s.count(), 1))
		s.addRow(&row.Line, row.at)
	}
	s.gap = 0
	if gap > 0 {
		s.addGap(&lex.Line{}, s.lastAt+1, gap)
	}
}

// finish gives up the held rows at a line that ends any grid.
func (s *loose) finish() {
	for !s.full() {
		if s.inDoubt() {
			s.dropDoubtful()
			s.unsure = s.count() > 0
		} else if i := s.widestAt(); i >= 0 && s.have+i > 1 && s.narrowest < s.widest {
			s.cut(i)
		} else {
			break
		}
	}
	s.release()
}

func (s *loose) release() {
	for i := range s.held {
		s.grids.push(&s.held[i].Line, s.held[i].at)
	}
	s.held = s.held[:0]
}

func (s *loose) end(at int) {
	s.finish()
	s.grids.end(at)
}
