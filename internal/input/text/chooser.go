package text

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
)

// maxHeld is how many boards may wait for a line that settles the file's form.
const maxHeld = 4096

// chooser runs a reading for each form that has fitted so far, and delivers an entry when
// they all agree on it. Most files leave one reading within two lines.
//
// The readings take their steps in the order of the lines that decide them.
// The result is therefore the same however many lines come at once.
type chooser struct {
	out      *sink.Sink
	lines    []lex.Line // that some reading has yet to use
	readings []*reading // none, once the file is refused
	block    block
}

func newChooser(forms []*form, out *sink.Sink) *chooser {
	c := &chooser{out: out, block: block{Options: &out.Options}}
	readings := make([]reading, len(forms))
	for i, f := range forms {
		readings[i].form, readings[i].memory = f, f.firstMemory()
		c.readings = append(c.readings, &readings[i])
	}
	return c
}

// done reports whether no more lines are wanted.
func (c *chooser) done() bool { return len(c.readings) == 0 || c.out.Stopped() }

// chosen returns the only reading that is left, or nil.
func (c *chooser) chosen() *reading {
	if len(c.readings) == 1 {
		return c.readings[0]
	}
	return nil
}

// advance takes every step that the lines at hand decide. lastLine is 0 until the input has ended.
func (c *chooser) advance(lastLine int) {
	c.block.lastLine = lastLine
	if len(c.readings) > 1 {
		c.compete()
	}
	if len(c.readings) > 1 && lastLine > 0 {
		c.chooseByRank()
	}
	if r := c.chosen(); r != nil {
		c.follow(r)
	}
	used := len(c.lines)
	for _, r := range c.readings {
		used = min(used, r.at)
	}
	for _, r := range c.readings {
		r.at -= used
	}
	c.lines = c.lines[:copy(c.lines, c.lines[used:])]
}

// follow delivers the steps of the chosen reading.
func (c *chooser) follow(r *reading) {
	for !c.out.Stopped() {
		r.look(&c.block, c.lines)
		if r.due == never {
			return
		}
		r.take()
		if n := r.next.notice; n != nil {
			c.out.Notify(n.kind, n.line, n.flag, n.remark)
		}
		c.deliver(&r.next.entry, r.form)
	}
}

// compete runs the readings side by side, until one reading is left or all wait for lines.
func (c *chooser) compete() {
	for _, r := range c.readings {
		r.look(&c.block, c.lines)
	}
	for len(c.readings) > 1 && !c.out.Stopped() {
		now := never
		for _, r := range c.readings {
			now = min(now, r.due, r.rejectAt)
		}
		if now == never {
			return
		}
		for _, r := range c.readings {
			for r.due <= now && r.rejectAt == never && len(r.held) <= maxHeld {
				r.hold()
				r.look(&c.block, c.lines)
			}
		}
		c.narrow(now)
	}
}

// narrow drops the readings that have failed by now, and delivers what the rest agree on.
func (c *chooser) narrow(now int) {
	failed := func(r *reading) bool { return r.rejectAt <= now }
	if !slices.ContainsFunc(c.readings, func(r *reading) bool { return !failed(r) }) {
		c.choose(slices.MinFunc(c.readings, func(a, b *reading) int { return cmp.Compare(a.doubt(), b.doubt()) }))
		return
	}
	c.readings = slices.DeleteFunc(c.readings, failed)
	spaced := c.deliverAgreed()
	switch {
	case len(c.readings) == 1, spaced: // the forms that are left differ only for spreadsheets
		c.choose(slices.MaxFunc(c.readings, byRank))
	case slices.ContainsFunc(c.readings, func(r *reading) bool { return len(r.held) > maxHeld }):
		c.chooseByRank()
	}
}

func byRank(a, b *reading) int { return cmp.Compare(a.memory.rank, b.memory.rank) }

// deliverAgreed reports whether it has delivered a board with spaces between its tiles.
func (c *chooser) deliverAgreed() (spaced bool) {
	first := c.readings[0]
	n := len(first.held)
	for _, r := range c.readings[1:] {
		n = sharedStart(first.held[:n], r.held)
	}
	for i := range n {
		c.deliverHeld(first, &first.held[i])
		spaced = spaced || first.held[i].spaced
	}
	for _, r := range c.readings {
		r.held = slices.Delete(r.held, 0, n)
	}
	return spaced
}

// sharedStart counts the first entries that are equal.
func sharedStart(a, b []entry) (n int) {
	for n < len(a) && n < len(b) && a[n].equals(&b[n]) {
		n++
	}
	return n
}

func (c *chooser) choose(r *reading) {
	c.readings = []*reading{r}
	for i := range r.held {
		c.deliverHeld(r, &r.held[i])
	}
	c.notify(r, never)
	r.held, r.notices = nil, nil
}

// chooseByRank picks among readings that all fit, or refuses the file.
func (c *chooser) chooseByRank() {
	if slices.ContainsFunc(c.readings, func(r *reading) bool { return r.memory.boards > 0 }) {
		// A reading with no board has taken the rows for decoration.
		c.readings = slices.DeleteFunc(c.readings, func(r *reading) bool { return r.memory.boards == 0 })
	}
	best := slices.MaxFunc(c.readings, byRank)
	for _, other := range c.readings {
		same := len(other.held) == len(best.held) && sharedStart(other.held, best.held) == len(best.held)
		switch {
		case other.memory.tie != nil && len(c.readings) > 1:
			c.refuse(other.memory.tie)
			return
		case same:
		case other.memory.rank == best.memory.rank:
			c.refuse(twoReadings("use %s, or %s", c.flagAdvice(best.form), c.flagAdvice(other.form)).Advise("", flagOf(best.form), flagOf(other.form)))
			return
		case !other.form.rare && !best.form.rare:
			remark := fmt.Sprintf("the file was read as by `%s`; use %s", flagOf(best.form), c.flagAdvice(other.form))
			best.notices = append(best.notices, &notice{sink.OtherReading, c.firstDifference(), flagOf(other.form), remark})
		case best.memory.headerOrRow != nil:
			best.notices = append(best.notices, best.memory.headerOrRow)
		}
	}
	c.choose(best)
}

func twoReadings(format string, args ...any) *fault.Fault {
	return fault.New(fault.TwoReadings, "two readings fit this file: "+format, args...)
}

func flagOf(f *form) string { return "--input-format " + f.name }

func (c *chooser) flagAdvice(f *form) string {
	flag := "`" + flagOf(f) + "`"
	if f.name == gridsForm.name && c.out.Rows == 0 {
		flag += " (or --size)"
	}
	return flag + " if " + f.meaning
}

// firstDifference is the line of the first entry that the readings differ on.
func (c *chooser) firstDifference() int {
	line := 0
	for _, r := range c.readings {
		if len(r.held) > 0 && (line == 0 || r.held[0].line < line) {
			line = r.held[0].line
		}
	}
	return cmp.Or(line, c.block.lastLine)
}

// refuse gives up the file.
func (c *chooser) refuse(f *fault.Fault) {
	c.out.Fail(f.OnLine(c.firstDifference()).OutsideBoards())
	c.readings = nil
}

// deliverHeld delivers an entry, after the notices that come before it.
func (c *chooser) deliverHeld(r *reading, e *entry) {
	c.notify(r, e.line)
	c.deliver(e, r.form)
}

// notify gives a reading's notices up to a line. The sink ignores a notice that it has had.
func (c *chooser) notify(r *reading, line int) {
	for _, n := range r.notices {
		if n.line <= line {
			c.out.Notify(n.kind, n.line, n.flag, n.remark)
		}
	}
}

func (c *chooser) deliver(e *entry, f *form) {
	switch e.kind {
	case boardEntry:
		for i := 0; i <= e.repeats && !c.out.Stopped(); i++ {
			c.out.Send(&sink.Item{Board: board.Board(e.board), Line: e.line, Move: e.move, Numbered: f.numbers})
		}
	case answerEntry:
		c.out.Send(&sink.Item{Expect: true, Expected: e.expected, Line: e.line})
	case faultEntry, commonFaultEntry:
		item := c.out.Failure(e.fault)
		item.Numbered = f.numbers
		c.out.Send(item)
	}
}
