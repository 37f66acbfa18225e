// Package json reads boards from JSON and JSON Lines, and from the CSV results of solve, which hold JSON.
package json

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/source"
	"github.com/tilemax/tilemax/internal/packed"
)

var (
	errLongBoard = fault.New(fault.TooLong, "the board is too long: the limit is 1 MiB")
	errNoComma   = notJSON("a comma or ] must follow each board in an array").OutsideBoards()
	errCutOff    = fault.New(fault.BadJSON, "the input ends inside a JSON array").OutsideBoards()
)

// reader finds the boards of a JSON file.
type reader struct {
	*source.Window
	parser
	offer func(collect.ReadAhead)
}

// Read reads the input if it is JSON, or if the options say so. Else it takes nothing, and reports false.
func Read(in collect.Input) bool {
	j := &reader{Window: in.Window, parser: parser{layout: layout{opts: in.Options}, out: in.Out}, offer: in.Offer}
	auto := in.Format == "" || in.Format == "auto"
	switch {
	case in.Format == "jsonl", (auto || in.Format == "csv") && j.findResults():
		j.readLines()
	case (auto || in.Format == "json") && j.find(), in.Format == "json":
		j.readValues()
	default:
		return false
	}
	return true
}

// sign waits for the first byte from an offset on that is no white space, and returns it with its offset.
// The sign is 0 at the end of the text, and after more white space than a board may have.
func (j *reader) sign(at int) (byte, int) {
	for limit := at + source.MaxText; at < limit && j.Has(at); {
		at = skipSpaces(j.Rest[:min(limit, len(j.Rest))], at)
		if at < min(limit, len(j.Rest)) {
			return j.Rest[at], at
		}
	}
	return 0, at
}

// find reports whether JSON comes after the titles and comments at the top.
func (j *reader) find() bool {
	for at := 0; at < source.MaxText; {
		sign, start := j.sign(at)
		if sign == '[' || sign == '{' {
			board := start
			if j.isList(start) {
				_, board = j.sign(start + 1)
			}
			if j.startsObject(board) {
				return true
			}
			if second, _ := j.sign(start + 1); second == '[' || j.opts.IsFlat(j.width(start)) {
				return (!j.titled || j.LineAt(start) == nil) && j.isValid(board, board != start)
			}
		}
		line := j.LineAt(start)
		l := lex.Classify(lex.Plain(bytes.TrimSpace(line)), j.opts.Notation())
		j.titled = j.titled || l.Kind == lex.Title
		if line == nil || l.Doubtful || !j.isSkipped(&l, line) {
			break
		}
		at = start + len(line)
	}
	return false
}

func (j *reader) startsObject(at int) bool {
	if j.Rest[at] != '{' {
		return false
	}
	second, _ := j.sign(at + 1)
	return second == '"' || second == '\'' || second == '}'
}

// isValid tells an array in JSON from one that a program has printed, or that has text beside it.
func (j *reader) isValid(at int, inList bool) bool {
	end, f := j.valueEnd(at)
	if f != nil {
		return f == errLongBoard
	}
	return jsontext.Value(j.Rest[at:end]).IsValid() && (inList || len(bytes.TrimSpace(j.LineAt(end))) == 0)
}

// isList reports whether an array of boards starts at an offset: "[{", "[[[", or "[[" and the cells of a flat board.
func (j *reader) isList(at int) bool {
	if j.Rest[at] != '[' {
		return false
	}
	second, at := j.sign(at + 1)
	if second != '[' {
		return second == '{'
	}
	third, _ := j.sign(at + 1)
	return third == '[' || j.opts.IsFlat(j.width(at))
}

// width counts the cells of the row that starts at an offset. It is 0 for any other value.
func (j *reader) width(at int) int {
	if second, _ := j.sign(at + 1); j.Rest[at] != '[' || second == '[' || second == '{' {
		return 0
	}
	end, _ := j.valueEnd(at)
	return 1 + bytes.Count(j.Rest[at:end], []byte{','})
}

// valueEnd waits for the bracket that closes the value at an offset. With a fault, it returns how far it has looked.
func (j *reader) valueEnd(start int) (int, *fault.Fault) {
	var s scanner
	at, limit := start, start+source.MaxText
	for !s.done && at < limit && j.Has(at) {
		at += s.scan(j.Rest[at:min(limit, len(j.Rest))])
	}
	if !s.done && at == limit {
		return at, errLongBoard
	}
	return at, s.fault()
}

// readValues reads boards, and arrays of boards, laid out in any way. If the first board fills one line, so must all.
func (j *reader) readValues() {
	for j.skipToValue() {
		first, line := j.out.Last == collect.Nothing, j.Line
		if j.isList(0) {
			if !j.readList() {
				return
			}
			continue
		}
		if first && j.refusesTable() {
			return
		}
		switch {
		case !j.readValue():
			j.skipBadValue()
		case first && j.Line == line && j.opts.Format != "json" && len(bytes.TrimSpace(j.LineAt(0))) == 0:
			j.SkipLine()
			j.readLines()
			return
		}
	}
}

// refusesTable refuses an array whose rows may be flat boards.
func (j *reader) refusesTable() bool {
	second, at := j.sign(1)
	if j.Rest[0] != '[' || second != '[' || !j.opts.MayBeTable(j.width(at)) {
		return false
	}
	end, _ := j.valueEnd(0)
	rows := min(bytes.Count(j.Rest[1:end], []byte{'['}), packed.MaxSide+1)
	j.out.Fail(collect.TableOrBoard(rows, j.width(at)), j.Line+1)
	return true
}

// skipToValue passes over white space, and over lines that hold no JSON. It reports whether anything follows.
func (j *reader) skipToValue() bool {
	for {
		sign, at := j.sign(0)
		j.Drop(at)
		switch {
		case !j.Has(0):
			return false
		case sign == 0 && at > 0:
		case sign == '{' || sign == ']' || sign == ',' || sign == '[' && !j.titled:
			return true
		default:
			line := j.LineAt(0)
			if line == nil || !j.between(line, j.Line+1) {
				return true
			}
			j.Drop(len(line))
		}
	}
}

// readList reads an array of boards, and reports whether the array was whole. If not, there is no safe place to go on.
func (j *reader) readList() bool {
	for sign := byte('['); sign != ']'; sign = j.Rest[0] {
		j.Drop(1)
		if j.skipToValue() && j.Rest[0] != ']' && !j.readValue() {
			return false
		}
		if !j.skipToValue() {
			j.out.Fail(errCutOff, j.Line)
			return false
		}
		if j.Rest[0] != ',' && j.Rest[0] != ']' {
			j.out.Fail(errNoComma, j.Line+1)
			return false
		}
	}
	j.Drop(1)
	return true
}

// readValue adds the next value as a board or a fault. If it cannot find the value's end, it takes nothing and reports false.
func (j *reader) readValue() bool {
	var f *fault.Fault
	end := j.parseQuickly(j.Rest[:min(len(j.Rest), source.MaxText)])
	if end == 0 {
		end, f = j.valueEnd(0)
		j.parse(j.Rest[:end])
	}
	if f == errLongBoard {
		j.record = record{fault: otherKeys(j.Rest[:end], errLongBoard)}
	}
	j.add(j.Line + 1)
	if f == nil {
		j.Drop(end)
	}
	return f == nil
}

// skipBadValue goes on to the next line that a board may start, with no indent.
func (j *reader) skipBadValue() {
	for j.SkipLine(); j.Has(1); j.SkipLine() {
		if j.Rest[0] == '{' || j.Rest[0] == '[' && (j.Rest[1] == '[' || j.Rest[1] == '\n') {
			return
		}
	}
}
