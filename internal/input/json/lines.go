package json

import (
	"bytes"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/input/source"
)

// mostRecords bounds the memory of a block of very short lines.
const mostRecords = 4096

// record is what one JSON board, or one line between boards, says.
type record struct {
	board    board.Board
	id       string
	keys     *sink.Keys
	expected int
	fault    *fault.Fault // its Line counts from 0 at the start of the value
	label    *lex.Label   // of a title whose number is likely an expected answer
	expect   bool
	skip     bool // there is only a blank line, a comment or a title
}

// send delivers what the record on a line says.
func (r *record) send(out *sink.Sink, line int) {
	if r.skip {
		if r.label != nil && out.Sent() {
			out.Notify(sink.UnknownLabel, line, "", r.label.NotCompared())
		}
		return
	}
	f := r.fault
	if f == nil && out.Rows > 0 {
		f = out.CheckSize(r.board.Size())
	}
	if f != nil {
		item := out.Failure(f.OnLine(line + f.Line))
		item.ID, item.Keys = r.id, r.keys
		out.Send(item)
		return
	}
	if r.id == "" && r.keys == nil {
		out.SendBoard(&r.board, line)
	} else {
		out.Send(&sink.Item{Board: r.board, ID: r.id, Keys: r.keys, Line: line})
	}
	if r.expect {
		out.Send(&sink.Item{Expect: true, Expected: r.expected, Line: line})
	}
}

// ReadLine delivers the board of one line, or an error.
func ReadLine(text []byte, line int, out *sink.Sink) {
	p := parser{opts: &out.Options}
	p.parse(text)
	p.send(out, line)
}

// readLines reads the rest of the file as one board a line.
func (j *reader) readLines() {
	work := source.Work[[]record]{Do: j.parseLines, Workers: j.out.Workers, MostLines: mostRecords}
	for b := range work.Blocks(j.src) {
		for i := range b.Made {
			j.src.Line++
			b.Made[i].send(j.out, j.src.Line)
			if j.out.Stopped() {
				return
			}
		}
		clear(b.Made) // a block that waits to be used again must not keep its records' text
	}
}

// parseLines makes a record of each line. If JSON Lines are asked for by name, only a blank line is skipped.
func (j *reader) parseLines(b *source.Block[[]record]) {
	b.Made = b.Made[:0]
	if b.TooLong {
		b.Made = append(b.Made, record{fault: source.ErrLongLine})
	}
	p := &parser{opts: &j.out.Options}
	for text := range bytes.Lines(b.Text) {
		if j.column > 0 {
			p.parseResult(text, j.column)
		} else {
			p.parse(text)
		}
		if p.fault != nil && skipSpaces(text, 0) == len(text) {
			p.skip = true
		} else if p.fault != nil && j.out.Format != "jsonl" {
			skipped := j.skipped(text)
			p.skip, p.label = skipped.skip, skipped.label
		}
		b.Made = append(b.Made, p.record)
	}
}
