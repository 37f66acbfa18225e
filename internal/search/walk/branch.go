package walk

import (
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/search/question"
)

// Branch is a node, with all that lies below it, that one walk has given up to another walk on the same question.
type Branch struct {
	slid  kernel.Grid
	state state // with one open successor
}

// Split gives up a branch that has more than leastLeft moves left, or returns nil.
//
// It takes the deepest frame that is at least age steps old. The branch is then
// likely to be about that large, and is the next such branch in the walk's own
// order. So a team finds a tile after about as many nodes as a lone walk would.
// If no frame is so old, the frame nearest the root gives the branch.
func (w *Walk) Split(age uint64, leastLeft int) *Branch {
	var from *frame
	for i, f := range w.frames[:w.top] {
		last := i == w.top-1 && f.open&(f.open-1) == 0 // the walk's own next node
		if f.open == 0 || f.left <= leastLeft || last {
			continue
		}
		if from == nil || w.steps-f.began >= age {
			from = f
		}
	}
	if from == nil {
		return nil
	}
	w.question.Put(question.WithTeam)
	branch := &Branch{state: from.state}
	branch.slid.Set(&from.slid)
	branch.state.open = setOf(from.next())
	from.open &^= branch.state.open
	return branch
}

// Adopt makes a branch the next to be searched. The question's target must be at least as high as the giver's was.
func (w *Walk) Adopt(b *Branch) {
	w.question.Put(question.InWalk)
	f := w.spare()
	f.slid.Set(&b.slid)
	f.isTurned, f.state = false, b.state
	f.began = w.steps
	w.top++
}
