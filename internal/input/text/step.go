package text

import (
	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/packed"
)

// step is what a form makes of the first lines of a block.
type step struct {
	entry
	used    int     // how many lines the step accounts for
	dropped reason  // why those lines have numbers that are in no board
	notice  *notice // a choice that the user should hear of
	final   bool    // the input has ended
}

// reason is why numbers are left out.
type reason string

const (
	isSize     reason = "size"
	isCount    reason = "count"
	isComment  reason = "comment"
	isTitle    reason = "title"
	isLabel    reason = "label"
	isOutput   reason = "a judge's output"
	ofBadBoard reason = "part of a bad board"
)

// entry is a board, an expected answer or a fault. The zero value is none of them.
type entry struct {
	board    packed.Board
	fault    *fault.Fault
	line     int
	expected int
	repeats  int // how many more times the board comes
	kind     entryKind
	move     board.Direction
	spaced   bool // the board's tiles have spaces between them
}

type entryKind uint8

const (
	noEntry entryKind = iota
	boardEntry
	answerEntry
	faultEntry       // rules the form out, if any other form fits
	commonFaultEntry // is a fault in every form
)

func (e *entry) equals(other *entry) bool {
	return e.kind == other.kind && e.board == other.board && e.move == other.move && e.expected == other.expected &&
		e.repeats == other.repeats && (e.fault == nil || e.line == other.line)
}

type notice struct {
	kind         sink.NoticeKind
	line         int
	flag, remark string
}

// fit is how well a file that has a fault resembles a form. When every form fails, the closest form's fault is told.
type fit uint8

const (
	resembles fit = iota
	startsWrong
	noSign // the form is rare, and nothing in the file points to it
)

// Of the forms that fit a whole file, the highest rank wins.
const weak, usual, strong = -1, 0, 1

// latest is the state of the latest board.
type latest uint8

const (
	noBoard latest = iota
	goodBoard
	answeredBoard
	badBoard
	answeredBadBoard
)

// memory is what a form knows of the lines behind. It is a plain value, so a void step is undone by a copy.
type memory struct {
	boards             int // good or bad
	latest             latest
	side, top, ceiling uint8 // of the latest good board, as packed.Board has them
	fit                fit
	rank               int8
	skipping           bool   // rows belong to a bad board, whose fault has been told
	owed               int    // so many rows do, even after a gap or a title
	openingWords       string // the labels of the titles before the first board
	names              int    // how many names the latest title has, if it could be a header

	almostRow  *fault.Fault // why the title just before is no row, if it resembles a row; Have is its width
	outputRows int          // rows still to come under a heading, which are a judge's output

	sizedMemory
	gridMemory
	tableMemory
}

func (m *memory) lastWasGood() bool { return m.latest == goodBoard || m.latest == answeredBoard }

// passGap takes note of a line between boards.
func (m *memory) passGap() {
	m.skipping = m.owed > 0
	m.touching, m.almostRow = false, nil
}

// record takes note of a good board.
func (m *memory) record(b *packed.Board) {
	m.boards++
	m.latest = goodBoard
	m.side, m.top, m.ceiling = uint8(b.Side()), b.Top(), b.Ceiling()
}

// pack makes e the board that starts on a line, or the board's fault, and takes note of the board.
func (m *memory) pack(e *entry, line, rows, cols int, cells []byte) {
	var err error
	e.board, err = packed.New(rows, cols, cells)
	if err != nil {
		*e = m.badBoard(0, fault.OfBoard(rows, cols).OnLine(line)).entry
		return
	}
	e.kind, e.line = boardEntry, line
	m.record(&e.board)
}

// badBoard returns a fault in the place of a board.
func (m *memory) badBoard(used int, f *fault.Fault) step {
	m.boards++
	m.latest = badBoard
	return failure(used, f)
}

func failure(used int, f *fault.Fault) step {
	return step{entry: entry{kind: faultEntry, fault: f, line: f.Line}, used: used, dropped: ofBadBoard}
}

func skip(used int, why reason) step { return step{used: used, dropped: why} }
