package bridge

import (
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
)

// mostRereading is how many bytes may be read again, in all, to answer one request.
const mostRereading = 4 << 20

// draft is a text whose changes are tried out on the reader.
type draft struct {
	options options
	text    []byte
	reading reading
	reread  int
}

func newDraft(o options, text []byte) *draft {
	return &draft{options: o, text: text, reading: read(o, text)}
}

// try takes another text and its options if their reading passes the test.
func (d *draft) try(text []byte, o options, passes func(reading) bool) bool {
	if d.exhausted() {
		return false
	}
	d.reread += max(len(text), 4096)
	got := read(o, text)
	if !passes(got) {
		return false
	}
	d.text = text
	d.options = o
	d.reading = got
	return true
}

func (d *draft) exhausted() bool { return d.reread > mostRereading }

// faultOf returns the first fault of a board, which counts from 1, or the zero message.
func (r reading) faultOf(number int) message {
	i := slices.IndexFunc(r.Faults, func(m message) bool { return m.Board == number })
	if i < 0 {
		return message{}
	}
	return r.Faults[i]
}

// emptyCell writes 0 for the bad cell of a fault, and returns where the cell was. The same
// word may also be a size, a label or an id, so the cell is the word whose change moves the fault.
func (d *draft) emptyCell(f message) (span, bool) {
	count := len(d.reading.Boards)
	moved := func(got reading) bool {
		next := got.faultOf(f.Board)
		return len(got.Boards) == count && (next.Row != f.Row || next.Column != f.Column) && next.Kind != string(fault.BadLabel)
	}
	for word := range words(d.text, lineSpan(d.text, f.Line).start) {
		if string(d.text[word.start:word.end]) == f.Cell && d.try(word.replace(d.text, "0"), d.options, moved) {
			return word, true
		}
	}
	return span{}, false
}

// mend empties the bad cells of a board. It returns their faults, and where the first cell was.
func (d *draft) mend(number int) (bad []message, first span) {
	for {
		f := d.reading.faultOf(number)
		if f.Board == 0 || f.Column == 0 {
			return bad, first
		}
		cell, found := d.emptyCell(f)
		if !found {
			return bad, first
		}
		if bad == nil {
			first = cell
		}
		bad = append(bad, f)
	}
}

// inspection is Inspection in js/engine.js.
type inspection struct {
	Span  [2]int      `json:"span"`
	Board board.Board `json:"rows,omitzero"`
	Bad   []message   `json:"bad"`
}

// inspect finds the bad cells of a fault's board, or else the fault's line, in the text.
func inspect(r request, text []byte) inspection {
	d := newDraft(r.options, text)
	bad, cell := d.mend(r.Fault.Board)
	if bad == nil {
		return inspection{Span: lineSpan(text, r.Fault.Line).inUTF16(text)}
	}
	return inspection{cell.inUTF16(text), d.reading.Boards[r.Fault.Board-1].Board, bad}
}
