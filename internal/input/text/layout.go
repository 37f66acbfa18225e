package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
)

// form is one way to lay boards out.
type form uint8

const (
	grids    form = iota + 1 // bare grids, and arrays
	sized                    // each board follows its size
	flat                     // a board on each line
	oneLine                  // the size and all the tiles on the only line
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
	emptyRows      string // "grids", "stacked" or "parted", once a flag or the first empty row of a sheet has decided
}

var (
	errNoCount     = fault.New(fault.NoSize, "the first number must be the count of boards, on a line by itself")
	errTwoReadings = fault.New(fault.TwoReadings, "two readings fit this file: ").OutsideBoards()
)

// reading is a layout that the opening lines allow, with the flag that picks it and what that flag says of the file.
type reading struct {
	layout
	flag, meaning string
}

// twoReadings refuses a file at a line. A reading with no flag says what to do in its meaning.
func twoReadings(line int, readings ...reading) *fault.Fault {
	f, joint := errTwoReadings.OnLine(line), ""
	for _, c := range readings {
		if c.flag == "" {
			f = f.Advise(joint + c.meaning)
		} else {
			f = f.Advise(fmt.Sprintf("%suse `%s` if %s", joint, c.flag, c.meaning), c.flag)
		}
		joint = ", or "
	}
	return f
}

// decide drops the text above the first board, and sets the layout.
func (r *reader) decide() *fault.Fault {
	comments, titles := false, false
	for {
		i := r.past(0, isGap)
		if l := r.peek(i); l.Kind == lex.End && comments && !titles {
			return errComments
		}
		i = r.past(i, func(l *lex.Line) bool { return isGap(l) || l.Empty() })
		if readings := r.withHeader(i); readings != nil {
			r.drop(i)
			return r.chooseHeader(readings)
		}
		r.resolveDoubt(i)
		l := r.peek(i)
		if l.Kind == lex.Row || l.Kind == lex.Command || l.Kind == lex.End || r.startsRectangle(i) {
			return r.decideBy(i)
		}
		comments, titles = comments || l.Kind == lex.Comment, titles || l.Kind != lex.Comment
		r.drop(i)
		r.between()
	}
}

// decideBy sets the layout of an input that has no header, given the index of its first line with numbers.
func (r *reader) decideBy(i int) *fault.Fault {
	first := r.peek(i)
	switch {
	case r.cases:
		return r.choose(r.caseReadings(i)...)
	case r.Format == "counted" && first.Lone():
		r.layout = layout{form: sized, count: first.Value, countAt: first.At}
	case r.Format == "counted" && first.Kind != lex.End:
		return errNoCount.OnLine(first.At)
	case r.isOneLine(i):
		return r.decideOneLine(first)
	case r.Format == "sized", first.Kind == lex.Rectangle && !r.isBare():
		r.form = sized
	case first.Lone() && !r.isBare() && (r.Cols != 1 || first.Width > 1):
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
	asGrids := reading{layout{form: grids, emptyRows: r.Format}, "--input-format grids", "it has bare grids with one empty row after each"}
	if !r.isBare() {
		asGrids.emptyRows = ""
	}
	asFlat := reading{layout{form: flat}, "", "write 0 in the empty cells if each line is a board"}
	switch {
	case r.Rows < 2 || r.isBare() || !l.Fits(r.Rows*r.Cols) && l.Used < 2*r.Cols:
		return []reading{asGrids}
	case l.Used <= r.Cols:
		return []reading{asGrids, asFlat}
	}
	return []reading{asFlat}
}

// afterNumber returns the readings of an input that starts with a lone number.
func (r *reader) afterNumber(i int) []reading {
	first, next := r.peek(i), r.peek(r.past(i+1, isText))
	asSize := reading{layout{form: sized}, "--input-format sized", "each board has a size line"}
	asCount := reading{layout{form: sized, count: first.Value, countAt: first.At}, "--input-format counted", "a count comes first"}
	var readings []reading
	switch {
	case isNumber(next) && first.Value != 1, next.Kind == lex.Rectangle:
		readings = []reading{asCount}
	case next.Lone():
		readings = []reading{asSize, asCount}
	case next.Kind != lex.Row, next.Fits(first.Value) && r.CheckSize(first.Value, first.Value) == nil:
		readings = []reading{asSize}
	default:
		bare := r.bareReadings(next)[0]
		bare.count, bare.countAt = first.Value, first.At
		bare.flag, bare.meaning = "", "delete this line if it is a count"
		readings = []reading{asSize}
		// Two boards must fit, or rows of the wrong width under a size would pass for a smaller board.
		if r.Rows > 0 || r.try(bare.layout, 2).fits {
			readings = append(readings, bare)
		}
	}
	if first.InSheet() && r.Notation().Allows(first.Words[0]) && (next.Kind != lex.Row || next.Sep == first.Sep) {
		readings = append(readings, r.bareReadings(first)...)
	}
	return readings
}

// withHeader returns the readings of an input whose line i may be column labels, or else nil.
// The last reading has no header.
func (r *reader) withHeader(i int) (readings []reading) {
	l := r.peek(i)
	h := l.Header()
	if h.Labels == 0 || r.cases || r.Format == "sized" || r.Format == "counted" {
		return nil
	}
	row := r.peek(r.pastHeader(i))
	if row.Kind != lex.Row || row.Depth > 0 || isNumber(row) {
		return nil
	}
	labelled := r.bareReadings(&lex.Line{Width: h.Labels, Used: h.Labels})[0]
	labelled.header = strings.Join(l.Words[:l.Used], ",")
	labelled.flag, labelled.meaning = "", "delete this line if it holds column labels"
	switch {
	case row.Fits(h.Labels+1) && (h.Corner || !row.Fits(h.Labels) && (l.Indented || l.Sep != 0)):
		labelled.indexed = h.Labels
		labelled.flag, labelled.meaning = collect.SizeFlag(h.Labels, h.Labels), "the first row and column are labels"
	case h.Corner || !row.Fits(h.Labels):
		return nil
	}
	ranks, isRow := r.Notation().ParseCells(l.Words[:l.Used])
	if isRow && labelled.indexed == 0 {
		labelled.headerRanks = string(ranks)
	}
	if !isRow || labelled.form == flat {
		return []reading{labelled}
	}
	// Labels that could be cells are labels only above an index that starts as they do.
	if labelled.indexed > 0 && (row.Words[0] == "" || row.Value != h.First) {
		return nil
	}
	plain := r.bareReadings(l)[0]
	plain.flag, plain.meaning = "", "put a size line above it if it is a row"
	if labelled.indexed > 0 {
		plain.flag, plain.meaning = collect.SizeFlag(h.Labels+1, h.Labels+1), "they are cells"
	}
	return []reading{labelled, plain}
}

// chooseHeader is choose for the readings of withHeader, where the manual's rules settle more.
func (r *reader) chooseHeader(readings []reading) *fault.Fault {
	l, labelled := r.peek(0), readings[0]
	fromZero := l.Header().First == 0
	if len(readings) == 1 || labelled.indexed > 0 && fromZero && r.try(labelled.layout, 1).fits {
		r.layout = labelled.layout
		return nil
	}
	if f := r.choose(readings...); f != nil {
		return f
	}
	// Grids that touch fit either reading up to the end of the input, and "1 2" is as likely a row.
	if r.header != "" && r.try(readings[1].layout, sampleBoards).fits || r.headerRanks != "" && !fromZero {
		return twoReadings(l.At, readings...)
	}
	return nil
}

// sampleBoards is the most boards that the choice of a layout looks at.
const sampleBoards = 4

// choose sets the layout to the reading that fits, and looks at no more boards than it must. If none fits,
// the first is left to tell its fault. If several fit the whole sample of a longer input, the first is taken.
func (r *reader) choose(readings ...reading) *fault.Fault {
	line := r.peek(r.past(0, isSpace)).At
	for boards := 1; len(readings) > 1 && boards <= sampleBoards; boards++ {
		var fitting []reading
		var trials []trial
		for i, c := range readings {
			if boards > 1 && i == len(readings)-1 && fitting == nil { // the others are out, and a pipe must not be waited for
				fitting = append(fitting, c)
			} else if t := r.try(c.layout, boards); t.fits {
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
			return twoReadings(line, readings...)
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
	before, first, trying, out := r.state, r.first, r.trying, r.Out
	r.layout, r.trying, r.Out = l, true, &t.List
	var f *fault.Fault
	for f == nil && !t.ended && r.boards < before.boards+boards {
		t.ended = r.peek(0).Kind == lex.End
		if t.ended {
			f = r.checkCount()
		} else {
			f = r.step()
		}
	}
	t.ended = t.ended || f != nil
	t.fits = f == nil || isRefusal(f)
	r.state, r.first, r.trying, r.Out = before, first, trying, out
	return t
}

// isHeader reports whether a line is the layout's header, which may stand above each board.
func (r *reader) isHeader(l *lex.Line) bool {
	return r.header != "" && l.Used <= len(l.Words) && strings.Join(l.Words[:l.Used], ",") == r.header
}

func (r *reader) dropHeader() {
	r.drop(r.pastHeader(0))
	r.afterBoard = false
}

// pastHeader returns the index of the first row under a header.
func (r *reader) pastHeader(i int) int {
	if isMarkdownRule(r.peek(i + 1)) {
		i++
	}
	return r.past(i+1, func(l *lex.Line) bool { return isGap(l) || l.Kind == lex.Rule })
}

// isMarkdownRule is true of "|-|-|", which is a row anywhere but under a table's first line.
func isMarkdownRule(l *lex.Line) bool { return l.Sep == '|' && l.Only("-") }
