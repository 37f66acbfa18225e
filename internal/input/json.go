package input

import (
	"bytes"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxTitles is how many lines of text before JSON are reported.
const maxTitles = 100

var (
	errTextInJSON = errors.New("this text is not JSON: start it with # if it is a comment")
	errLongBoard  = errors.New("the board is too long: the limit is 1 MiB")
	errUnclosed   = errors.New("this is not valid JSON: a bracket or a quote is not closed, or a comma is missing")
	errNoComma    = errors.New("this is not valid JSON: a comma or ] must follow each board in an array")
	errCutOff     = errors.New("the input ends inside a JSON array")
)

// startsJSON tells JSON from a title such as "[Case 1]" and from a row such as
// "[2, 4]". If it is not sure, more text could change that.
func startsJSON(text []byte) (yes, sure bool) {
	var signs []byte
	for _, r := range string(text[:min(len(text), 256)]) {
		if r == '\n' && len(signs) > 0 {
			return true, true
		} else if r == '\n' {
			return false, true
		}
		if r = plainRune(r); r == ' ' || r == '\t' || r < 0 {
			continue
		}
		switch string(signs) {
		case "":
			if r != '[' && r != '{' {
				return false, r != utf8.RuneError || len(text) > 256
			}
		case "{":
			return strings.ContainsRune(`"'}`, r), true
		case "[":
			if r != '[' {
				return r == '{' || r == ']', true
			}
		default:
			return strings.ContainsRune(`0123456789-[]{"nNI`, r), true
		}
		signs = append(signs, byte(r))
	}
	return false, len(text) > 256
}

// findJSON skips the blank lines and titles at the top, and reports whether JSON comes next.
func (f *file) findJSON() bool {
	var titles []int
	for s, scratch := &f.src, new(block); ; f.line++ {
		yes, sure := startsJSON(s.rest)
		for !sure && s.fill() {
			yes, sure = startsJSON(s.rest)
		}
		if yes {
			// A title here may be a board that was mangled, so it is not passed over.
			for _, at := range titles {
				f.send(f.fault(at, errTextInJSON))
			}
			return true
		}
		end := s.lineEnd()
		if end == 0 || end > maxText {
			return false
		}
		scratch.cells = scratch.cells[:0]
		switch scratch.classify(s.rest[:end-1], false).kind {
		case blank, ornament:
		case title:
			if len(titles) < maxTitles && !isFence(s.rest[:end]) {
				titles = append(titles, f.line+1)
			}
		default:
			return false
		}
		s.rest = s.rest[end:]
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
	if f.send(&Item{Board: r.board, ID: r.id, Keys: r.keys, File: f.name, Line: at}); r.expect {
		f.send(&Item{Expect: true, Expected: r.expected, File: f.name, Line: at})
	}
}

// readJSONLines reads the rest of the file as one board a line.
func (f *file) readJSONLines() {
	exact := f.opts.Format == "jsonl"
	for b := range f.src.blocks(f.opts.Workers, func(b *block) { b.parseJSONLines(exact, f.opts.Extra) }) {
		for i := range b.records {
			if f.line++; !b.records[i].skip {
				f.sendRecord(&b.records[i], f.line)
			}
			if f.stopped {
				return
			}
		}
	}
}

// parseJSONLines makes a record of each line. With exact, only a blank line is skipped.
func (b *block) parseJSONLines(exact, extra bool) {
	if b.records = b.records[:0]; b.tooLong {
		b.records = append(b.records, record{err: errLongLine})
	}
	var cells [maxCells]byte
	for text := range bytes.Lines(b.text) {
		start := skipSpaces(text, 0)
		if start == len(text) || !exact && text[start] != '[' && text[start] != '{' && isComment(text) {
			b.records = append(b.records, record{skip: true})
		} else {
			b.records = append(b.records, parseRecord(text[:len(text)-1], &cells, extra))
		}
	}
}

// isComment reports whether a line has nothing to see but a comment.
func isComment(text []byte) bool {
	return isFence(text) ||
		strings.TrimSpace(cutComment(strings.Map(plainRune, string(text)))) == "" && !bytes.HasPrefix(text, []byte{','})
}

// isFence reports whether a line only opens or closes a block of code in Markdown.
func isFence(text []byte) bool {
	language, found := bytes.CutPrefix(bytes.TrimSpace(text), []byte("```"))
	return found && !bytes.ContainsFunc(language, func(r rune) bool { return !unicode.IsLetter(r) })
}

// readJSON reads boards, and arrays of boards, laid out in any way. It holds one board at a time.
func (f *file) readJSON() {
	cells := new([maxCells]byte)
	for !f.stopped && !f.refused && f.skipJSONSpace() {
		if f.startsList() {
			f.readList(cells)
			continue
		}
		start := f.line
		if !f.readValue(cells, 0) {
			f.skipToValue()
		} else if f.line == start && f.opts.Format != "json" && !f.stopped && f.src.has(0) && f.src.rest[0] == '\n' {
			f.src.rest, f.line = f.src.rest[1:], f.line+1
			f.readJSONLines()
			return
		}
	}
}

// skipJSONSpace skips spaces and comments, and reports whether anything follows.
func (f *file) skipJSONSpace() bool {
	for s := &f.src; s.has(0); {
		for !utf8.FullRune(s.rest) && s.fill() {
			continue
		}
		r, n := utf8.DecodeRune(s.rest)
		switch plain := plainRune(r); {
		case r == '#', r == '/' && s.has(1) && s.rest[1] == '/', r == '\n', r == '`' && s.atFence():
			s.skipLine()
			f.line++
		case plain == ' ' || plain == '\t' || plain < 0:
			s.rest = s.rest[n:]
		default:
			return true
		}
	}
	return false
}

func (s *source) atFence() bool {
	end := s.lineEnd()
	return end <= maxText && isFence(s.rest[:end])
}

// startsList reports whether "[[[" or "[{" comes next.
func (f *file) startsList() bool {
	depth := 0
	for s, i := &f.src, 0; i < maxText && s.has(i); i++ {
		switch c := s.rest[i]; {
		case c == '[' && depth < 2:
			depth++
		case c > ' ' && c < utf8.RuneSelf:
			return c == '[' || c == '{' && depth == 1
		}
	}
	return false
}

// readList reads an array of boards. After a fault in the array itself, there is no safe place to go on.
func (f *file) readList(cells *[maxCells]byte) {
	for sign := byte('['); sign != ']'; sign = f.src.rest[0] {
		if sign != ',' && sign != '[' {
			f.refuseJSON(errNoComma)
			return
		}
		f.src.rest = f.src.rest[1:]
		if f.skipJSONSpace() && !f.readValue(cells, 1) || f.stopped {
			f.refused = !f.src.broken()
			return
		}
		if !f.skipJSONSpace() {
			f.refuseJSON(errCutOff)
			return
		}
		if f.src.rest[0] == '[' {
			f.refuseJSON(errNoComma)
			return
		}
	}
	f.src.rest = f.src.rest[1:]
}

func (f *file) refuseJSON(cause error) {
	if f.refused = len(f.src.rest) > 0 || !f.src.broken(); f.refused {
		f.send(f.fault(f.line+1, cause))
	}
}

// readValue sends the next value as a board or an error. If it cannot find the
// value's end, it takes nothing and returns false.
func (f *file) readValue(cells *[maxCells]byte, depth int) bool {
	end, err := f.src.valueEnd(depth)
	if err != nil {
		if !f.src.broken() || end < len(f.src.rest) {
			f.send(f.fault(f.line+1, err))
		}
		return false
	}
	text := f.src.rest[:end]
	r := parseRecord(text, cells, f.opts.Extra)
	f.sendRecord(&r, f.line+1)
	f.src.rest, f.line = f.src.rest[end:], f.line+bytes.Count(text, []byte{'\n'})
	return true
}

// valueEnd waits for the end of the array or object that rest starts with.
func (s *source) valueEnd(depth int) (int, error) {
	if c := s.rest[0]; c != '[' && c != '{' {
		return 0, errNotABoard
	}
	state, last := nesting{depth: depth}, byte(',')
	i := 0
	for ; s.has(i); i++ {
		c, before := s.rest[i], state.depth
		switch state.step(c); {
		case i == maxText:
			return i, errLongBoard
		case state.depth == depth:
			return i + 1, nil
		case state.depth > maxDepth:
			return i, errDeep
		case state.quoted && c == '\n', state.depth > before && last != ',' && last != '[' && last != ':':
			return i, errUnclosed
		case c > ' ' && c < utf8.RuneSelf:
			last = c
		}
	}
	return i, errCutOff
}

// skipToValue goes on to the next line that a board may start, with no indent.
func (f *file) skipToValue() {
	for s := &f.src; !f.stopped; {
		s.skipLine()
		f.line++
		if !s.has(0) || s.rest[0] == '{' || s.rest[0] == '[' && s.has(1) && (s.rest[1] == '[' || s.rest[1] == '\n') {
			return
		}
	}
}
