package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tilemax/tilemax/internal/input/lex"
)

// maxHeld is how many boards may wait for a line that settles the file's form.
const maxHeld = 4096

// assembler makes boards of lines. It gives each line to every form that has
// fitted so far, and lets a board out when they all agree on it. Most files
// leave one form within two lines.
type assembler struct {
	*file
	lexer lex.Lexer
	forms []form // in the order in which their errors are preferred
	fast  *sized // the chosen form, if it has the short cut

	numbered     bool // a row has been seen
	spaced       bool // the last row had spaces between its tiles
	inArrays     bool // it was in an array
	underHeading bool
}

func newAssembler(f *file) *assembler {
	a := &assembler{file: f}
	a.lexer = lex.Lexer{Notation: lex.NotationOf(f.opts.Exponents), TabsAreSpaces: f.opts.Format == "text", Emit: a.push}
	if a.forms = a.candidates(); len(a.forms) == 1 {
		a.choose(a.forms[0])
	}
	return a
}

// candidates returns the forms that the options leave open.
func (a *assembler) candidates() []form {
	named := func(name string) reading { return reading{name: name, file: a.file} }
	rare := reading{name: "text", file: a.file, absent: true}
	grid := func(name string) form { return &loose{grids: grids{reading: named(name)}} }
	withSize, counted := &sized{reading: named("sized")}, &sized{reading: named("counted"), counted: true}
	array, line := &arrays{reading: rare}, &oneLine{reading: named("text")}
	switch format := a.opts.Format; {
	case a.cases:
		withSize.commands = true
		return []form{withSize, &trailing{reading: named(formGrids)}}
	case format == "sized":
		return []form{withSize}
	case format == "counted":
		return []form{counted}
	case format == formStacked || format == formGrids || format == formPadded:
		return []form{withLabels(grid(format), &a.lexer), grid(format)}
	case a.opts.Rows == 0:
		return []form{withLabels(grid(formGrids), &a.lexer), array, withSize, counted, grid(formGrids), grid(formPadded), line}
	}
	var forms []form
	if a.opts.Rows > 1 {
		forms = append(forms, withLabels(&flat{rare}, &a.lexer), &flat{rare})
	}
	withSize.rank, counted.rank = weak, weak // --size makes a row of "4,,,"
	forms = append(forms, withLabels(grid(formStacked), &a.lexer), array, withSize)
	if a.opts.Cols > 1 {
		forms = append(forms, counted)
	}
	return append(forms, grid(formStacked), grid(formGrids), grid(formPadded), line)
}

// readText reads the rest of the file as plain text or a spreadsheet.
func (f *file) readText() {
	a := newAssembler(f)
	for b := range f.src.blocks(f.opts.Workers, func(b *block) { b.tokens.Tokenize(b.text, lex.NotationOf(f.opts.Exponents)) }) {
		if b.tooLong {
			f.line++
			a.lexer.Refuse(errLongLine)
		}
		for a.lexer.Start(&b.tokens); a.lexer.More() && !f.stopped && !f.refused; {
			if a.fast == nil || a.underHeading || !a.fast.takeSquare(&a.lexer) {
				f.line++
				a.lexer.Next()
			}
		}
		if f.stopped || f.refused {
			return
		}
	}
	if !f.src.broken() {
		a.end()
	}
}

func (a *assembler) push(l *lex.Line) {
	if a.inArrays && !a.cases && errors.Is(l.Fault, lex.ErrJSON) { // these are JSON Lines after all
		p := parser{opts: &a.opts}
		p.parse(a.lexer.Raw())
		a.sendRecord(&p.record, a.line)
		return
	}
	a.inContext(l)
	for _, f := range a.forms {
		f.push(l, a.line-l.Back)
	}
	if len(a.forms) > 1 && slices.ContainsFunc(a.forms, hasNews) {
		a.narrow()
	}
}

func hasNews(f form) bool {
	r := f.state()
	return r.wrong || len(r.held) > 0
}

// inContext settles what depends on the lines before l in the same way for every form.
func (a *assembler) inContext(l *lex.Line) {
	if a.cases && errors.Is(l.Fault, lex.ErrJSON) {
		l.Fault = errors.New("JSON holds no direction: for plain boards, give --moves")
	}
	switch {
	case l.Empty() && !l.InArray:
		if a.underHeading || a.spaced && l.Sep == '\t' {
			*l = lex.Line{}
		}
	case l.Doubtful:
		if a.underHeading {
			*l = lex.Line{}
		}
	case l.Kind == lex.Row && a.underHeading:
		a.underHeading = false
		if !l.Lone() {
			l.Fault = lex.ErrBadAnswer
		}
		l.Kind = lex.Answer
	case l.Kind == lex.Row:
		a.numbered, a.inArrays = true, l.InArray
		if l.Width > 1 {
			a.spaced = l.Sep == 0
		}
	case l.Kind != lex.Blank && l.Kind != lex.Comment && l.Kind != lex.Rule:
		a.underHeading = l.Kind == lex.Heading && a.numbered && !a.cases
	}
}

func (a *assembler) keep(wanted func(*reading) bool) {
	a.forms = slices.DeleteFunc(a.forms, func(f form) bool { return !wanted(f.state()) })
}

// narrow drops the forms that the last line did not fit, and sends what the rest agree on.
func (a *assembler) narrow() {
	if !slices.ContainsFunc(a.forms, func(f form) bool { return !f.state().wrong }) {
		a.choose(slices.MinFunc(a.forms, func(f, g form) int { return cmp.Compare(doubt(f.state()), doubt(g.state())) }))
		return
	}
	a.keep(func(r *reading) bool { return !r.wrong })
	for a.agree() {
		a.send(&a.forms[0].state().held[0])
		for _, f := range a.forms {
			f.state().held = slices.Delete(f.state().held, 0, 1)
		}
	}
	switch {
	case len(a.forms) == 1, a.spaced && a.sent: // the forms left differ only for spreadsheets
		a.choose(slices.MaxFunc(a.forms, byRank))
	case slices.ContainsFunc(a.forms, func(f form) bool { return len(f.state().held) > maxHeld }):
		a.settle()
	}
}

// doubt ranks forms that fail on the same line. The likeliest began well, and
// would answer the fewest boards that the others do not see.
func doubt(r *reading) int {
	if r.absent {
		return 3 * maxHeld
	} else if r.unfit {
		return 2 * maxHeld
	}
	n := 0
	for _, item := range r.held {
		if item.Err == nil {
			n++
		}
	}
	return n
}

func byRank(f, g form) int { return cmp.Compare(f.state().rank, g.state().rank) }

// agree reports whether every form holds the same item first.
func (a *assembler) agree() bool {
	first := a.forms[0].state().held
	return !slices.ContainsFunc(a.forms, func(f form) bool {
		held := f.state().held
		return len(held) == 0 || !sameItem(&first[0], &held[0])
	})
}

func sameItem(a, b *Item) bool {
	return a.Board == b.Board && a.Move == b.Move && a.Expect == b.Expect && a.Expected == b.Expected
}

func (a *assembler) choose(f form) {
	a.forms = []form{f}
	a.fast, _ = f.(*sized)
	a.withCommands = a.fast != nil && a.fast.commands
	r := f.state()
	for i := range r.held {
		a.send(&r.held[i])
	}
	r.chosen, r.held = true, nil
}

// settle picks among forms that all fit, or refuses the file.
func (a *assembler) settle() {
	if slices.ContainsFunc(a.forms, func(f form) bool { return f.state().boards > 0 }) {
		a.keep(func(r *reading) bool { return r.boards > 0 }) // the others took its rows for decoration
	}
	for _, f := range a.forms {
		if r := f.state(); r.tie != nil && len(a.forms) > 1 {
			a.refuse(r.tie)
			return
		}
	}
	best := slices.MaxFunc(a.forms, byRank).state().rank
	a.keep(func(r *reading) bool { return r.rank == best })
	first := a.forms[0].state()
	for _, f := range a.forms[1:] {
		if other := f.state(); !slices.EqualFunc(first.held, other.held, func(a, b Item) bool { return sameItem(&a, &b) }) {
			a.refuse(fmt.Errorf("use %s, or %s", a.settledBy(first), a.settledBy(other)))
			return
		}
	}
	a.choose(a.forms[0])
}

// refuse gives up the file at the first item that its readings differ on.
func (a *assembler) refuse(advice error) {
	at := a.line
	for _, f := range a.forms {
		if held := f.state().held; len(held) > 0 {
			at = min(at, held[0].Line)
		}
	}
	a.send(a.fault(at, fmt.Errorf("two readings fit this file: %w", advice)))
	a.forms, a.refused = nil, true
}

func (a *assembler) settledBy(r *reading) string {
	flag := "`--input-format " + r.name + "`"
	if r.name == formGrids && a.opts.Rows == 0 {
		flag += " (or --size)"
	}
	return flag + " if " + map[string]string{
		"sized":     "each board has a size line",
		"counted":   "a count comes first",
		formGrids:   "it has bare grids with one empty row after each",
		formStacked: "every empty row is part of a board",
		formPadded:  "no empty row is part of a board",
		"text":      "it is one board on one line",
	}[r.name]
}

func (a *assembler) end() {
	a.lexer.End()
	for _, f := range a.forms {
		f.end(a.line)
	}
	if len(a.forms) > 1 {
		a.narrow()
	}
	if len(a.forms) > 1 {
		a.settle()
	}
}
