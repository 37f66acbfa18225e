// Package sink is what every reader of boards has in common: the options that it
// is given, and the items and notices that it delivers. It reads nothing itself.
package sink

import (
	"fmt"
	"io"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
)

// Options settle what a file leaves open. The zero value settles nothing.
type Options struct {
	Format     string // one of input.Formats; "" is "auto"
	Rows, Cols int    // the size of every board, or 0
	Workers    int    // goroutines that may classify the lines of a large input
	Exponents  bool   // a cell n stands for the tile 2^n, and 0 for an empty cell
	Tiles      bool   // the cells are tiles, even on a board that looks like exponents
	Extra      bool   // fill in Keys.Extra
	// OnNotice, if set, is called between items, and once for each kind of notice.
	OnNotice func(Notice)
	// Open, if set, stands in for os.Open. It is given "-" for standard input.
	Open func(name string) (io.ReadCloser, error)
}

// CheckSize returns the fault of a size that no board can have, or that --size rules out.
func (o *Options) CheckSize(rows, cols int) *fault.Fault {
	if f := fault.CheckSize(rows, cols); f != nil {
		return f
	}
	if o.Rows > 0 && (rows != o.Rows || cols != o.Cols) {
		return fault.New(fault.OtherSize, "the board is %dx%d, and --size says %dx%d", rows, cols, o.Rows, o.Cols)
	}
	return nil
}

// Sink takes the items of one input after another, and passes them to a loop's body.
type Sink struct {
	Options
	yield   func(Item) bool
	stopped bool
	noticed map[NoticeKind]bool
	input
}

// input is what a Sink knows of the current input.
type input struct {
	name     string
	numbered bool // places are boards, and not lines
	boards   int  // good boards so far
	failed   bool // there has been a fault
	wantOne  bool // the notice TileOne may still be given
	trial    Trial
}

// Trial reports whether the current input would give over so many boards, and no fault, if Exponents were switched.
type Trial func(boards int) bool

// New returns a sink that calls yield until yield returns false.
func New(opts Options, yield func(Item) bool) *Sink {
	return &Sink{Options: opts, yield: yield, noticed: map[NoticeKind]bool{}}
}

// Start begins the next input.
func (s *Sink) Start(name string) { s.input = input{name: name} }

// AdviseBy lets the sink advise --exponents, or advise against it, where the trial shows that the advice is good.
func (s *Sink) AdviseBy(trial Trial) {
	s.trial = trial
	s.wantOne = s.OnNotice != nil && !s.Exponents && !s.noticed[TileOne]
}

// NumberBoards says that the current input has no lines, so that a place is the number of a board.
func (s *Sink) NumberBoards() { s.numbered = true }

// Stopped reports whether no more items are wanted.
func (s *Sink) Stopped() bool { return s.stopped }

// Sent reports whether the current input has had an item.
func (s *Sink) Sent() bool { return s.boards > 0 || s.failed }

// Send delivers an item, and fills in its File.
func (s *Sink) Send(item *Item) {
	if s.stopped {
		return
	}
	if item.Err != nil {
		s.failed = true
	} else if !item.Expect {
		if s.wantOne {
			s.lookForOne(item)
		}
		s.boards++
	}
	item.File = s.name
	s.stopped = !s.yield(*item)
}

// SendBoard is a quicker Send for an item that has only a board and a line.
func (s *Sink) SendBoard(b *board.Board, line int) {
	if s.stopped || s.wantOne {
		s.Send(&Item{Board: *b, Line: line})
		return
	}
	s.boards++
	s.stopped = !s.yield(Item{Board: *b, File: s.name, Line: line})
}

// Fail delivers a fault in the place of a board.
func (s *Sink) Fail(f *fault.Fault) { s.Send(s.Failure(f)) }

// Failure makes the item for a fault.
func (s *Sink) Failure(f *fault.Fault) *Item {
	f = s.withAdvice(f)
	return &Item{Line: f.Line, Err: fmt.Errorf("%s: %w", s.place(f.Line), f)}
}

// Notify gives a notice, unless one of its kind has been given.
func (s *Sink) Notify(kind NoticeKind, line int, flag, remark string) {
	if s.stopped || s.noticed[kind] || s.OnNotice == nil {
		return
	}
	s.noticed[kind] = true
	s.OnNotice(Notice{Kind: kind, Line: line, Flag: flag, Text: s.place(line) + ": " + remark})
}

func (s *Sink) place(line int) string {
	switch {
	case line == 0:
		return s.name
	case s.numbered:
		return fmt.Sprintf("%s: board %d (index %d)", s.name, line, line-1)
	}
	return fmt.Sprintf("%s:%d", s.name, line)
}
