package sink

import (
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	likelyExponent = 30   // the largest number that is more likely an exponent than a slip
	firstBoards    = 1000 // exponents show in so many boards, if they show at all
)

// withAdvice adds advice about --exponents to the first fault of an input, if the input would then read.
func (s *Sink) withAdvice(f *fault.Fault) *fault.Fault {
	if s.failed || s.trial == nil {
		return f
	}
	cell, _ := strconv.ParseFloat(f.Cell, 64)
	mayBeExponents := f.Kind == fault.NotATile && cell > 0 && cell <= likelyExponent || f.UnderLabels
	switch {
	case s.Exponents && f.Kind == fault.NotAnExponent && s.trial(s.boards):
		return f.Advise(": if the cells are tiles, leave out --exponents", "--exponents=false")
	case !s.Exponents && mayBeExponents && s.trial(s.boards):
		return f.Advise("; if the cells are exponents, use --exponents", "--exponents")
	}
	return f
}

// lookForOne gives a notice at the first board with a 1, which the game has not, unless a tile is over 32.
func (s *Sink) lookForOne(item *Item) {
	const rankOf1, rankOf32 = 1, 6
	b := packed.Board(item.Board)
	if b.Top() > rankOf32 || s.boards == firstBoards {
		s.wantOne = false
		return
	}
	if strings.IndexByte(b.Cells(), rankOf1) < 0 {
		return
	}
	s.wantOne = false
	if s.trial(s.boards) {
		s.Notify(TileOne, item.Line, "--exponents", "the board has a 1, which is read as a tile; if the cells are exponents, use --exponents")
	}
}
