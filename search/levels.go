package search

import (
	"slices"

	"github.com/tilemax/tilemax/internal/kernel"
)

// level holds the nodes that have one number of moves left.
type level struct {
	queues [2]kernel.Queue // by whether they came by a turn, since that swaps the outline
	step   step
}

// levels is the memory of a tree's lanes.
type levels struct {
	byLeft []*level // the first is for the nodes from the stacks
	side   int      // that they are laid out for

	largest, allocated int // the side, and the number of levels, that there is memory for
}

// fit lays out as many levels as the depth can use and the budget allows.
func (ls *levels) fit(kind *kernel.Kind, memory *budget, side, depth int) {
	count := 1 + min(depth, memory.levelsFor(side))
	if side == ls.side && count <= len(ls.byLeft) {
		return
	}
	// Levels keep the memory of the largest board that they have held, while that allows as many.
	if ls.largest = max(ls.largest, side); max(count, ls.allocated) > 1+memory.levelsFor(ls.largest) {
		*ls = levels{largest: side}
	}
	ls.byLeft = slices.Grow(ls.byLeft, mostLevels+1-len(ls.byLeft))[:count]
	ls.side, ls.allocated = side, max(ls.allocated, count)
	for i := range ls.byLeft {
		if ls.byLeft[i] == nil {
			ls.byLeft[i] = new(level)
		}
		l := ls.byLeft[i]
		l.queues[0].Fit(kind, side)
		l.queues[1].Fit(kind, side)
		l.step.Fit(kind, side)
	}
}
