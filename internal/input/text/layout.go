package text

import (
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
)

// form is one way to lay boards out.
type form uint8

const (
	grids    form = iota + 1 // bare grids
	sized                    // each board follows its size
	flat                     // a board on each line
	commands                 // each case follows a line such as "4 left"
	trailing                 // each case is four rows and a direction
)

// layout is what the opening lines of an input decide.
type layout struct {
	form           form
	count, countAt int    // countAt is the line of the count of boards, or 0
	header         string // the column labels, joined
	headerRanks    string // the same as ranks, if they could be a row
	indexed        int    // how many cells follow the label of each row, or 0 if rows have no labels
	emptyRows      string // the --input-format that says what a sheet's empty rows are, "parted" for gaps of any height, or ""
}

// reading is a layout that the opening lines allow, with advice on how to pick it.
type reading struct {
	layout
	advice string
}

func use(flag, condition string) string { return "use `" + flag + "` if " + condition }

// twoReadings is the refusal of an input, with the advice on how to pick each reading.
func twoReadings(line int, first, second string) *fault.Fault {
	return fault.New(fault.TwoReadings, "two readings fit this file").Advise(": %s, or %s", first, second).OutsideBoards().OnLine(line)
}

// decide drops the text above the first board, and sets the layout.
func (r *reader) decide() *fault.Fault {
	for comments, titles := false, false; ; r.between() {
		i := r.past(0, func(l *lex.Line) bool { return isGap(l) || l.Empty() })
		if labelled := r.withHeader(i); labelled.header != "" {
			r.drop(i)
			return r.decideHeader(labelled)
		}
		r.resolveDoubt(i)
		l := r.peek(i)
		switch {
		case l.Kind == lex.End && comments && !titles:
			return fault.New(fault.OnlyComments, "no board was found: every line is a comment").OutsideBoards()
		case l.Kind == lex.End && i > 0: // there may only be more empty rows than can be held
			i--
		case l.Kind == lex.End, l.Kind == lex.Row, l.Kind == lex.Command, r.startsRectangle(i):
			return r.decideBy(i)
		}
		comments, titles = comments || l.Kind == lex.Comment, titles || l.Kind == lex.Title
		r.drop(i)
	}
}

// decideBy sets the layout of an input that has no header, given the index of its first line with numbers.
func (r *reader) decideBy(i int) *fault.Fault {
	first := r.peek(i)
	switch {
	case r.Cases:
		r.decideCases(i)
	case r.isBare():
		return r.choose(r.bareReadings(first)...)
	case r.Format == "counted" && !first.Lone() && first.Kind != lex.End:
		return fault.New(fault.NoSize, "the first number must be the count of boards, on a line by itself").OnLine(first.At)
	case r.Format == "counted" && first.Lone():
		r.layout = layout{form: sized, count: first.Value, countAt: first.At}
	case r.isOneLine(i):
		return r.oneLine(i)
	case r.Format == "sized", first.Kind == lex.Rectangle:
		r.form = sized
	case first.Lone() && (r.Cols != 1 || first.Width > 1):
		return r.choose(r.afterNumber(i)...)
	default:
		return r.choose(r.bareReadings(first)...)
	}
	return nil
}

// isBare reports whether --input-format asks for bare grids.
func (r *reader) isBare() bool {
	return r.Format == "grids" || r.Format == "stacked" || r.Format == "padded"
}

// bareReadings returns the forms with no size line that can start with a row. Both can in a sheet with many blank cells.
func (r *reader) bareReadings(l *lex.Line) []reading {
	asGrids := reading{layout{form: grids}, use("--input-format grids", "it has bare grids with one empty row after each")}
	asFlat := reading{layout{form: flat}, "write 0 in the empty cells if each line is a board"}
	switch {
	case r.isBare():
		asGrids.emptyRows = r.Format
	case r.Rows < 2 || !l.Fits(r.Rows*r.Cols) && l.Used < 2*r.Cols:
	case l.Used <= r.Cols:
		return []reading{asGrids, asFlat}
	default:
		return []reading{asFlat}
	}
	return []reading{asGrids}
}

// afterNumber returns the readings of an input that starts with a lone number.
func (r *reader) afterNumber(i int) []reading {
	first := r.peek(i)
	second := r.past(i+1, func(l *lex.Line) bool { return isText(l) && (!l.Doubtful || l.Width != first.Value) })
	next := r.peek(second)
	readings := []reading{{layout{form: sized}, use("--input-format sized", "each board has a size line")}}
	counted := reading{layout{form: sized, count: first.Value, countAt: first.At}, use("--input-format counted", "a count comes first")}
	switch {
	case isNumber(next) && (first.Value != 1 || isRow(r.peek(r.past(second+1, isGap)))), next.Kind == lex.Rectangle:
		readings[0] = counted
	case next.Lone():
		readings = append(readings, counted)
	case next.Kind == lex.Row && !next.Fits(first.Value):
		counted.form, counted.advice = r.bareReadings(next)[0].form, "delete this line if it is a count"
		// Two boards must fit, or rows of the wrong width under a size would pass for a smaller board.
		if r.Rows > 0 || r.try(counted.layout, 2).fits {
			readings = append(readings, counted)
		}
	}
	if first.InSheet() && r.Notation().Allows(first.Words...) && (next.Kind != lex.Row || next.Sep == first.Sep) {
		readings = append(readings, r.bareReadings(first)...)
	}
	return readings
}

// withHeader returns the layout in which line i is column labels, or the zero layout if the row under it rules that out.
func (r *reader) withHeader(i int) layout {
	l := r.peek(i)
	labels, corner := l.Header()
	if labels == 0 || r.Cases || r.Format == "sized" || r.Format == "counted" {
		return layout{}
	}
	row := r.peek(r.pastHeader(i))
	labelled := r.bareReadings(&lex.Line{Width: labels, Used: labels, Words: l.Words})[0].layout
	labelled.header = strings.Join(l.Words[:l.Used], ",")
	switch {
	case row.Kind != lex.Row:
		return layout{}
	case row.Fits(labels+1) && (corner || !row.Fits(labels) && (l.Indented || l.Sep != 0)):
		labelled.indexed = labels
	case corner || !row.Fits(labels):
		return layout{}
	case r.Notation().Allows(l.Words...):
		for _, word := range l.Words[:labels] {
			rank, _ := r.Notation().ParseCell(word)
			labelled.headerRanks += string(rune(rank))
		}
	}
	return labelled
}

// decideHeader sets the layout of an input whose next line may be column labels. Labels that
// could be cells must fit better than cells do, unless they and the index under them count from 0.
func (r *reader) decideHeader(labelled layout) *fault.Fault {
	l, side := r.peek(0), labelled.indexed
	asLabels := reading{labelled, "delete this line if it holds column labels"}
	asCells := reading{r.bareReadings(l)[0].layout, "put a line of column names above it if it is a row"}
	if side > 0 {
		asLabels.advice = use(collect.SizeFlag(side, side), "the first row and column are labels")
		asCells.advice = use(collect.SizeFlag(side+1, side+1), "they are cells")
	}
	last, _ := lex.ParseNumber(l.Words[l.Used-1])
	if !r.Notation().Allows(l.Words...) || labelled.form == flat && l.Value == 0 || last == side-1 && r.peek(r.pastHeader(0)+last).Value == last {
		return r.choose(asLabels)
	}
	f := r.choose(asLabels, asCells)
	// Grids that touch fit either reading up to the end of the input, and "1 2" is as likely a row.
	if f == nil && r.header != "" && (l.Value == 1 && side == 0 || r.try(asCells.layout, sampleBoards).fits) {
		return twoReadings(l.At, asLabels.advice, asCells.advice)
	}
	return f
}

// sampleBoards is the most boards that the choice of a layout looks at.
const sampleBoards = 4

// choose sets the layout to the reading that fits, and looks at no more boards than it must. If none fits,
// the first is left to tell its fault. If several fit the whole sample of a longer input, the first is taken.
func (r *reader) choose(readings ...reading) *fault.Fault {
	for boards := 1; len(readings) > 1 && boards <= sampleBoards; boards++ {
		var fitting []reading
		var trials []trial
		for _, c := range readings {
			if t := r.try(c.layout, boards); t.fits {
				fitting, trials = append(fitting, c), append(trials, t)
			}
		}
		if fitting == nil {
			break
		}
		readings = fitting
		ended := slices.ContainsFunc(trials, func(t trial) bool { return t.ended })
		differ := slices.ContainsFunc(trials, func(t trial) bool { return !slices.Equal(t.Boards, trials[0].Boards) })
		if boards == sampleBoards && ended && differ {
			return twoReadings(r.peek(0).At, readings[0].advice, readings[1].advice)
		}
	}
	r.layout = readings[0].layout
	return nil
}

// trial is how the next boards read in a layout.
type trial struct {
	collect.List
	fits, ended bool
}

// try reads so many boards in a layout, and puts their lines back.
func (r *reader) try(l layout, boards int) (t trial) {
	before, first, trying, out := r.layout, r.first, r.trying, r.Out
	t.Tally = out.Tally
	r.layout, r.trying, r.Out = l, true, &t.List
	var f *fault.Fault
	for f == nil && t.Found < out.Found+boards && r.peek(0).Kind != lex.End {
		f = r.step()
	}
	t.ended = t.Found < out.Found+boards
	t.fits = f == nil && (!t.ended || r.checkCount() == nil) || f != nil && f.Outside
	r.layout, r.first, r.trying, r.Out = before, first, trying, out
	return t
}

// isHeader reports whether a line is the layout's header, which may stand above each board.
func (r *reader) isHeader(l *lex.Line) bool {
	return r.header != "" && l.Used <= len(l.Words) && strings.Join(l.Words[:l.Used], ",") == r.header
}

// pastHeader returns the index of the first row under a header.
func (r *reader) pastHeader(i int) int {
	if l := r.peek(i + 1); isMarkdownRule(l) || l.Kind == lex.Gap && r.Notation().Allows(l.Words...) {
		i++
	}
	return r.past(i+1, isGap)
}

// isMarkdownRule is true of "|-|-|", which is a row anywhere but under a table's first line.
func isMarkdownRule(l *lex.Line) bool { return l.Sep == '|' && l.Only("-") }
