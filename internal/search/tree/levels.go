package tree

import "github.com/tilemax/tilemax/internal/kernel"

// level holds the nodes that have one number of moves left.
type level struct {
	// A step costs as much as the outline of all its lanes, so nodes of a like outline
	// share a queue. For oblong boards, queue 0 has the long lines and queue 1 the
	// short lines. For others, queue 1 has the nodes that came by a turn.
	queues    [2]kernel.Queue
	step      step
	slidQueue int // that the step came from
}

// levels is the memory of a tree's lanes.
type levels struct {
	budget int // bytes
	byLeft [MostLeft + 1]*level
	side   int // that the levels are laid out for
	top    int // the most moves left that has a level

	largestSide, largestTop int // that there is memory for
}

func (ls *levels) at(left int) *level { return ls.byLeft[left] }

func (ls *levels) inUse() []*level { return ls.byLeft[LeastLeft:max(ls.top+1, LeastLeft)] }

// mostLeft is the top level that the budget allows. A level is two queues, and a step of twice their size.
func (ls *levels) mostLeft(side int) int {
	return min(LeastLeft-1+ls.budget/(4*kernel.PlaneBytes(side)), MostLeft)
}

// fit lays out the levels up to a top that the budget allows.
func (ls *levels) fit(kind *kernel.Kind, side, top int) {
	if side == ls.side && top == ls.top {
		return
	}
	// The levels keep the memory of the largest board that they have held, while the budget allows that.
	ls.largestSide, ls.largestTop = max(ls.largestSide, side), max(ls.largestTop, top)
	if ls.largestTop > ls.mostLeft(ls.largestSide) {
		*ls = levels{budget: ls.budget, largestSide: side, largestTop: top}
	}
	ls.side, ls.top = side, top
	for left := LeastLeft; left <= top; left++ {
		if ls.byLeft[left] == nil {
			ls.byLeft[left] = new(level)
		}
		l := ls.byLeft[left]
		l.queues[0].Fit(kind, side)
		l.queues[1].Fit(kind, side)
		l.step.Fit(kind, side)
	}
}

// nextBusy returns the lowest level above left whose step has open successors, or 0.
func (ls *levels) nextBusy(left int) int {
	for left++; left <= ls.top; left++ {
		if ls.byLeft[left].step.anyOpen() != 0 {
			return left
		}
	}
	return 0
}
