// Package text reads boards from plain text and spreadsheets, and reads only the source that it is given.
//
//	lines -> a bounded block -> each form takes a step -> the chooser -> items
//
// A form is one way to lay boards out, such as bare grids or size lines. It is a function
// from the lines ahead, and a small memory of the lines behind, to a step: the next board,
// answer or fault, or lines that are left out for a named reason. No form knows of the
// chooser, which runs every form that still fits and delivers what the forms agree on.
package text

import (
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/input/source"
)

// batch is how many lines are classified before the forms take their steps.
const batch = 256

// JSONLine delivers the board in one line of JSON.
type JSONLine func(text []byte, line int, out *sink.Sink)

// Read delivers the boards of src. A file of arrays that turns out to be JSON Lines
// has its objects read by readJSON. The error is a failure of src itself.
func Read(src *source.Source, out *sink.Sink, readJSON JSONLine) error {
	r := &reader{out: out, readJSON: readJSON, chooser: newChooser(formsFor(&out.Options), out)}
	return r.read(src)
}

// ReadCases is like Read, for the input of the move command, where each board comes with a direction.
func ReadCases(src *source.Source, out *sink.Sink) error {
	r := &reader{out: out, chooser: newChooser([]*form{commandsForm, trailingForm}, out)}
	r.lexer.OneMove = true
	return r.read(src)
}

// reader passes lines from the lexer to the chooser.
type reader struct {
	out      *sink.Sink
	readJSON JSONLine
	lexer    lex.Lexer
	*chooser

	// These explain a file that has no board.
	comments, others bool
	packed           *fault.Fault
}

func (r *reader) read(src *source.Source) error {
	notation := lex.NotationOf(r.out.Exponents)
	r.lexer.Notation, r.lexer.TabsAreSpaces, r.lexer.LineNumber = notation, r.out.Format == "text", src.Line
	work := source.Work[lex.Block]{
		Do:      func(b *source.Block[lex.Block]) { b.Made.Tokenize(b.Text, notation) },
		Workers: r.out.Workers,
	}
	for b := range work.Blocks(src) {
		if b.TooLong {
			r.lines = r.lexer.Refuse(r.lines, source.ErrLongLine)
			r.advance(0)
		}
		r.lexer.Start(&b.Made)
		for r.lexer.More() && !r.done() {
			r.takeBatch(r.takeCleanBoards())
		}
		if r.done() {
			return nil
		}
	}
	src.Line = r.lexer.LineNumber
	if src.Err() != nil {
		return src.Err()
	}
	r.lines = r.lexer.End(r.lines)
	r.advance(max(src.Line, 1))
	r.explainNoBoard()
	return nil
}

func (r *reader) takeBatch(lines int) {
	before := len(r.lines)
	r.lines = r.lexer.Append(r.lines, lines)
	last := len(r.lines) - 1
	isJSON := last >= before && r.lines[last].Fault == lex.ErrJSONLine
	if isJSON {
		r.lines[last] = lex.Line{Kind: lex.EndOfArray, At: r.lexer.LineNumber, Detail: lex.NoDetail} // parts the lines around the object
	}
	if !r.out.Sent() {
		r.survey(r.lines[before:])
	}
	r.advance(0)
	if isJSON {
		r.readJSON(r.lexer.Raw(), r.lexer.LineNumber, r.out)
	}
}

func (r *reader) survey(lines []lex.Line) {
	for i := range lines {
		l := &lines[i]
		r.comments = r.comments || l.Kind == lex.Comment
		r.others = r.others || l.Kind != lex.Comment && l.Kind != lex.Blank
		if r.packed == nil && l.Fault != nil && l.Fault.Kind == fault.PackedBoard {
			r.packed = l.Flaw(0)
		}
	}
}

func (r *reader) explainNoBoard() {
	switch {
	case r.out.Sent():
	case r.packed != nil:
		r.out.Fail(r.packed)
	case r.comments && !r.others:
		r.out.Fail(fault.New(fault.OnlyComments, "no board was found: every line is a comment").OutsideBoards())
	}
}
