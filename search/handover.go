package search

import "github.com/tilemax/tilemax/internal/kernel"

const (
	// shareFrom is the fewest moves left that make a node worth handing over.
	shareFrom = 5
	// shareFirst is the fewest that do so while there are nodes with more.
	shareFirst = 8
)

// spareStep is a step with open successors that are worth handing over: the nearest to the root, or else the one that comes next.
func (t *tree) spareStep(next bool) (spare *step) {
	if s := &t.levels.byLeft[0].step; s.countOpen() > 1 && t.node(s.Tags[s.anyOpen().First()], 0).left > shareFrom {
		spare = s
	}
	for left := len(t.levels.byLeft) - 1; left > shareFrom && (spare == nil || next && left > shareFirst); left-- {
		if s := &t.levels.byLeft[left].step; s.countOpen() > 1 {
			spare = s
		}
	}
	return spare
}

// hasSpare reports whether there is anything to give. The tree must have one hunt.
func (t *tree) hasSpare() bool { return len(t.hunts[0].stack.nodes) > 1 || t.spareStep(false) != nil }

// giveSome gives away nodes that this worker would soon have come to. The team then keeps close to
// one worker's order, and so finds a tile after about as many nodes. A large parcel makes hand-overs rare.
func (t *tree) giveSome(to *stack, large bool) {
	own, s := &t.hunts[0].stack, t.spareStep(!large)
	switch {
	case s == nil || len(own.nodes) > 1 && s.left > 0 && s.left <= shareFirst:
		own.giveNewest(to, min(len(own.nodes)/2, kernel.Lanes/2))
	case large:
		t.give(s, to, s.countOpen()/2)
	default:
		t.give(s, to, min(s.countOpen()/2, kernel.Lanes/2))
	}
}

// giveAll gives away every node, so that the search ends.
func (t *tree) giveAll(to *stack) {
	own := &t.hunts[0].stack
	own.giveNewest(to, len(own.nodes))
	t.hunts[0].staying = 0
	for left, l := range t.levels.byLeft {
		t.give(&l.step, to, l.step.countOpen())
		for i := range l.queues {
			q := &l.queues[i]
			for lane := range q.Taken.All() {
				if left == 0 {
					q.Tags[lane] = t.tag(&t.stacks.staying[q.Tags[lane]].node)
				}
				to.push(new(t.node(q.Tags[lane], left)), 0, q.Position(nil, lane))
			}
			q.Clear()
		}
	}
}

// give moves n of the open successors to a stack.
func (t *tree) give(s *step, to *stack, n int) {
	var position []byte
	for _, y := range [...]way{nearTurn, farTurn, nearSameAxis, farSameAxis} {
		for ; n > 0 && s.open[y] != 0; n-- {
			lane := s.open[y].First()
			s.open[y] &^= 1 << lane
			position = s.Position(position[:0], lane, y.wall())
			to.push(new(t.successor(s, lane, y)), y.turn(), position)
		}
	}
}
