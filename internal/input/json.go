package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

var (
	errLongBoard = errors.New("the board is too long: the limit is 1 MiB")
	errNoComma   = fmt.Errorf("%w: a comma or ] must follow each board in an array", errNotJSON)
	errCutOff    = errors.New("the input ends inside a JSON array")
)

// jsonReader finds the boards of a JSON file. It holds one board, or one block of lines, at a time.
type jsonReader struct {
	*file
	parser parser
	column int  // of the rows, if the lines are CSV results
	titled bool // the file starts with a title, so there may be more
}

// readLines reads the rest of the file as one board a line.
func (j *jsonReader) readLines() {
	for b := range j.src.blocks(j.opts.Workers, j.parseLines) {
		for i := range b.records {
			j.line++
			if !b.records[i].skip {
				j.sendRecord(&b.records[i], j.line)
			}
			if j.stopped {
				return
			}
		}
	}
}

// parseLines makes a record of each line. If JSON Lines are asked for by name, only a blank line is skipped.
func (j *jsonReader) parseLines(b *block) {
	b.records = b.records[:0]
	if b.tooLong {
		b.records = append(b.records, record{err: errLongLine})
	}
	p := &parser{opts: &j.opts}
	for text := range bytes.Lines(b.text) {
		if j.column > 0 {
			p.parseResult(text, j.column)
		} else {
			p.parse(text)
		}
		if p.err != nil {
			p.skip = skipSpaces(text, 0) == len(text) || j.opts.Format != "jsonl" && j.skips(text)
		}
		b.records = append(b.records, p.record)
	}
}

func (f *file) sendRecord(r *record, at int) {
	if r.err == nil && f.opts.Rows > 0 {
		r.err = f.checkSize(r.board.Size())
	}
	if r.err != nil {
		item := f.fault(at+r.errLine, r.err)
		item.ID, item.Keys = r.id, r.keys
		f.send(item)
		return
	}
	f.send(&Item{Board: r.board, ID: r.id, Keys: r.keys, File: f.name, Line: at})
	if r.expect {
		f.send(&Item{Expect: true, Expected: r.expected, File: f.name, Line: at})
	}
}

// read reads boards, and arrays of boards, laid out in any way.
func (j *jsonReader) read() {
	for !j.stopped && !j.refused && j.skipToSign() {
		start := j.line
		switch {
		case j.src.listAt(0):
			j.readList()
		case !j.readValue():
			j.skipToValue()
		case j.line == start && j.opts.Format != "json" && !j.stopped && j.src.has(0) && j.src.rest[0] == '\n':
			j.drop(1)
			j.readLines()
			return
		}
	}
}

// skipToSign passes over spaces, comments and titles, and reports whether anything follows.
func (j *jsonReader) skipToSign() bool {
	for s := &j.src; ; {
		sign, at := s.sign(0, true)
		j.drop(at)
		switch {
		case at > maxText:
		case sign == 0:
			return false
		case sign == ';':
			j.drop(1)
		case sign == '{' || sign == ']' || sign == ',' || sign == '[' && (!j.titled || j.startsAt(0)):
			return true
		default:
			end := s.lineEnd(0)
			if end == 0 || end > maxText || !j.skips(s.rest[:end]) {
				return true
			}
			j.drop(end)
		}
	}
}

// readList reads an array of boards. After a fault in the array itself, there is no safe place to go on.
func (j *jsonReader) readList() {
	for sign := byte('['); sign != ']'; sign = j.src.rest[0] {
		j.drop(1)
		if j.skipToSign() && j.src.rest[0] != ']' && !j.readValue() || j.stopped {
			j.refused = !j.src.broken()
			return
		}
		if !j.skipToSign() {
			j.refuse(errCutOff)
			return
		}
		if next := j.src.rest[0]; next != ',' && next != ']' {
			j.refuse(errNoComma)
			return
		}
	}
	j.drop(1)
}

func (j *jsonReader) refuse(cause error) {
	if j.refused = len(j.src.rest) > 0 || !j.src.broken(); j.refused {
		j.send(j.fault(j.line+1, cause))
	}
}

// readValue sends the next value as a board or an error. If it cannot find the
// value's end, it takes nothing and returns false.
func (j *jsonReader) readValue() bool {
	p, s := &j.parser, &j.src
	end, err := p.parseQuickly(s.rest[:min(len(s.rest), maxText)]), error(nil)
	if end == 0 {
		// A line with digits that are not ASCII stops the decoder, but may yet be a board.
		if end, err = j.valueEnd(0); err != nil && !errors.Is(err, errLongBoard) && !errors.Is(err, errDeep) {
			end = max(end, min(s.lineEnd(max(end-1, 0))-1, maxText))
		}
		p.parse(s.rest[:end])
		switch {
		case errors.Is(err, errLongBoard):
			p.record = record{err: err}
		case errors.Is(err, io.ErrUnexpectedEOF) && s.broken():
			return false
		}
	}
	j.sendRecord(&p.record, j.line+1)
	if err != nil && p.err != nil {
		return false
	}
	j.drop(end)
	return true
}

// valueEnd waits for the end of the value that starts at i. With an error, it returns how far it looked.
func (j *jsonReader) valueEnd(i int) (int, error) {
	d, view := &j.parser.decoder, &asciiView{source: &j.src, start: i, at: i}
	d.Reset(view, lenient...)
	if err := skipValue(d); err != nil {
		return view.at, err
	}
	return i + int(d.InputOffset()), nil
}

// asciiView shows the decoder the text to come, up to the end of a line at a time, and takes none
// of it. Odd spaces would stop the decoder, so all that is not ASCII shows as spaces.
type asciiView struct {
	*source
	start, at int
}

func (v *asciiView) Read(p []byte) (int, error) {
	if v.at-v.start >= maxText {
		return 0, errLongBoard
	} else if !v.has(v.at) {
		return 0, io.EOF
	}
	n := copy(p, v.rest[v.at:min(len(v.rest), v.start+maxText)])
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
func (j *jsonReader) skipToValue() {
	for s := &j.src; !j.stopped; {
		s.skipLine()
		j.line++
		if !s.has(0) || s.rest[0] == '{' || s.rest[0] == '[' && s.has(1) && (s.rest[1] == '[' || s.rest[1] == '\n') {
			return
		}
	}
}
