// Package json reads boards from JSON and JSON Lines, and from the CSV results of solve, which
// hold JSON. It keeps one board, or one block of lines, at a time, and reads only the source that it is given.
package json

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/input/source"
)

var (
	errLongBoard = fault.New(fault.TooLong, "the board is too long: the limit is 1 MiB")
	errNoComma   = notJSON("a comma or ] must follow each board in an array")
	errCutOff    = fault.New(fault.BadJSON, "the input ends inside a JSON array")
)

// reader finds the boards of a JSON file.
type reader struct {
	src     *source.Source
	out     *sink.Sink
	parser  parser
	column  int  // of the rows, if the lines are CSV results
	titled  bool // the file starts with a title, so there may be more
	refused bool // the rest of the file cannot be read
}

// Read delivers the boards of src, if src is JSON or the options say so. Else it has taken
// only lines that hold no board, and found is false. The error is a failure of src itself.
func Read(src *source.Source, out *sink.Sink) (found bool, err error) {
	j := &reader{src: src, out: out, parser: parser{opts: &out.Options}}
	auto := out.Format == "" || out.Format == "auto"
	switch {
	case out.Format == "jsonl", (auto || out.Format == "csv") && j.findResults():
		j.readLines()
	case (auto || out.Format == "json") && j.find(), out.Format == "json":
		j.read()
	default:
		return false, nil
	}
	if out.Stopped() || j.refused { // another goroutine may still be using src
		return true, nil
	}
	return true, src.Err()
}

// read reads boards, and arrays of boards, laid out in any way.
func (j *reader) read() {
	for !j.out.Stopped() && !j.refused && j.skipToSign() {
		start := j.src.Line
		switch {
		case j.listAt(0):
			j.readList()
		case !j.readValue():
			j.skipToValue()
		case j.src.Line == start && j.out.Format != "json" && !j.out.Stopped() && j.src.Has(0) && j.src.Rest[0] == '\n':
			j.src.Drop(1)
			j.readLines()
			return
		}
	}
}

// skipToSign passes over spaces, comments and titles, and reports whether anything follows.
func (j *reader) skipToSign() bool {
	for s := j.src; ; {
		sign, at := s.Sign(0, true)
		j.src.Drop(at)
		switch {
		case at > source.MaxText:
		case sign == 0:
			return false
		case sign == ';':
			j.src.Drop(1)
		case sign == '{' || sign == ']' || sign == ',' || sign == '[' && (!j.titled || j.startsAt(0)):
			return true
		default:
			end := s.LineEnd(0)
			if end == 0 || end > source.MaxText {
				return true
			}
			skipped := j.skipped(s.Rest[:end])
			if !skipped.skip {
				return true
			}
			skipped.send(j.out, s.Line+1)
			j.src.Drop(end)
		}
	}
}

// readList reads an array of boards. After a fault in the array itself, there is no safe place to go on.
func (j *reader) readList() {
	for sign := byte('['); sign != ']'; sign = j.src.Rest[0] {
		j.src.Drop(1)
		if j.skipToSign() && j.src.Rest[0] != ']' && !j.readValue() || j.out.Stopped() {
			j.refused = j.src.Err() == nil
			return
		}
		if !j.skipToSign() {
			j.refuse(errCutOff)
			return
		}
		if next := j.src.Rest[0]; next != ',' && next != ']' {
			j.refuse(errNoComma)
			return
		}
	}
	j.src.Drop(1)
}

// refuse gives up the file, unless the fault is only that the stream broke off.
func (j *reader) refuse(f *fault.Fault) {
	j.refused = len(j.src.Rest) > 0 || j.src.Err() == nil
	if j.refused {
		j.out.Fail(f.OnLine(j.src.Line + 1).OutsideBoards())
	}
}

// readValue sends the next value as a board or an error. If it cannot find the
// value's end, readValue takes nothing and returns false.
func (j *reader) readValue() bool {
	p, s := &j.parser, j.src
	var err error
	end := p.parseQuickly(s.Rest[:min(len(s.Rest), source.MaxText)])
	if end == 0 {
		end, err = j.valueEnd(0)
		// A line with digits that are not ASCII stops the decoder, but may yet be a board.
		if err != nil && !errors.Is(err, errLongBoard) && !errors.Is(err, errDeep) {
			end = max(end, min(s.LineEnd(max(end-1, 0))-1, source.MaxText))
		}
		p.parse(s.Rest[:end])
		switch {
		case errors.Is(err, errLongBoard):
			p.record = record{fault: errLongBoard}
		case errors.Is(err, io.ErrUnexpectedEOF) && s.Err() != nil:
			return false
		}
	}
	p.send(j.out, j.src.Line+1)
	if err != nil && p.fault != nil {
		return false
	}
	j.src.Drop(end)
	return true
}

// valueEnd waits for the end of the value that starts at i. With an error, it returns how far it looked.
func (j *reader) valueEnd(i int) (int, error) {
	d, view := &j.parser.decoder, &asciiView{Source: j.src, start: i, at: i}
	d.Reset(view, lenient...)
	if err := skipValue(d); err != nil {
		return view.at, err
	}
	return i + int(d.InputOffset()), nil
}

// asciiView shows the decoder the text to come, up to the end of a line at a time, and takes none
// of it. Odd spaces would stop the decoder, so all that is not ASCII shows as spaces.
type asciiView struct {
	*source.Source
	start, at int
}

func (v *asciiView) Read(p []byte) (int, error) {
	if v.at-v.start >= source.MaxText {
		return 0, errLongBoard
	} else if !v.Has(v.at) {
		return 0, io.EOF
	}
	n := copy(p, v.Rest[v.at:min(len(v.Rest), v.start+source.MaxText)])
	if end := bytes.IndexByte(p[:n], '\n'); end >= 0 {
		n = end + 1
	}
	for i, c := range p[:n] {
		if c >= utf8.RuneSelf {
			p[i] = ' '
		}
	}
	v.at += n
	return n, nil
}

// skipToValue goes on to the next line that a board may start, with no indent.
func (j *reader) skipToValue() {
	for s := j.src; !j.out.Stopped(); {
		s.SkipLine()
		if !s.Has(0) || s.Rest[0] == '{' || s.Rest[0] == '[' && s.Has(1) && (s.Rest[1] == '[' || s.Rest[1] == '\n') {
			return
		}
	}
}
