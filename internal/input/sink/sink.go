// Package sink is what every reader of boards has in common: the options that it
// is given, and the items and notices that it delivers. It reads nothing itself.
package sink

import (
	"fmt"
	"io"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

// Options settle what a file leaves open. The zero value settles nothing.
type Options struct {
	Format     string // one of input.Formats; "" is "auto"
	Rows, Cols int    // the size of every board, or 0
	Workers    int    // goroutines that may classify the lines of a large input
	Exponents  bool   // a cell n stands for the tile 2^n, and 0 for an empty cell
	Extra      bool   // fill in Keys.Extra
	// OnNotice, if set, is called between items, and once for each kind of notice.
	OnNotice func(Notice)
	// Notice is like OnNotice, and is given only the text.
	Notice func(string)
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
	wantOne bool // the notice TileOne may still be given

	name     string // of the current input
	numbered bool   // its places are boards, and not lines
	sent     bool   // it has had an item
}

// New returns a sink that calls yield until yield returns false.
func New(opts Options, yield func(Item) bool) *Sink {
	wanted := opts.OnNotice != nil || opts.Notice != nil
	return &Sink{Options: opts, yield: yield, noticed: map[NoticeKind]bool{}, wantOne: wanted && !opts.Exponents}
}

// Start begins the next input.
func (s *Sink) Start(name string) {
	s.name = name
	s.numbered = false
	s.sent = false
}

// NumberBoards says that the current input has no lines, so that a place is the number of a board.
func (s *Sink) NumberBoards() { s.numbered = true }

// Stopped reports whether no more items are wanted.
func (s *Sink) Stopped() bool { return s.stopped }

// Sent reports whether the current input has had an item.
func (s *Sink) Sent() bool { return s.sent }

// Send delivers an item, and fills in its File.
func (s *Sink) Send(item *Item) {
	if s.stopped {
		return
	}
	if s.wantOne && item.Err == nil && mayBeExponents(packed.Board(item.Board)) {
		s.wantOne = false
		s.Notify(TileOne, item.Line, "--exponents", "the board has a 1, which is read as a tile; if the cells are exponents, use --exponents")
	}
	item.File = s.name
	s.sent = true
	s.stopped = !s.yield(*item)
}

// Board delivers the board that starts on a line. Cells are its ranks row by row, and are not kept.
func (s *Sink) Board(line, rows, cols int, cells []byte) {
	b, err := packed.New(rows, cols, cells)
	if err != nil {
		s.Fail(fault.From(err, fault.TooLarge).OnLine(line))
		return
	}
	s.Send(&Item{Board: board.Board(b), Line: line})
}

// Fail delivers a fault in the place of a board.
func (s *Sink) Fail(f *fault.Fault) { s.Send(s.Failure(f)) }

// Failure makes the item for a fault.
func (s *Sink) Failure(f *fault.Fault) *Item {
	return &Item{Line: f.Line, Err: fmt.Errorf("%s: %w", s.place(f.Line), f)}
}

// Notify gives a notice, unless one of its kind has been given.
func (s *Sink) Notify(kind NoticeKind, line int, flag, remark string) {
	if s.stopped || s.noticed[kind] {
		return
	}
	s.noticed[kind] = true
	notice := Notice{Kind: kind, Line: line, Flag: flag, Text: s.place(line) + ": " + remark}
	if s.OnNotice != nil {
		s.OnNotice(notice)
	}
	if s.Notice != nil {
		s.Notice(notice.Text)
	}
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

// mayBeExponents reports whether a board has a 1, which the game has not, and no tile over 32.
func mayBeExponents(b packed.Board) bool {
	const rankOf1, rankOf32 = 1, 6
	if b.Top() > rankOf32 {
		return false
	}
	if !b.IsWord() {
		return strings.IndexByte(b.Cells(), rankOf1) >= 0
	}
	// A word has four bits for each cell. After the exclusive or, a cell that held a 1 is
	// zero, and only a zero cell borrows into a high bit that it did not have.
	const lows, highs = 0x1111111111111111, 0x8888888888888888
	cells := uint64(b.Word()) ^ rankOf1*lows
	return (cells-lows)&^cells&highs != 0
}
