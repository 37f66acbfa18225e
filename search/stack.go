package search

import (
	"slices"
	"unsafe"

	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
)

const (
	// stackEffort is about what a node on a stack costs, in nodes that wait in lanes.
	stackEffort = 4
	// widenEvery is the nodes after which a hunt takes one more from its stack in each
	// step. It starts with one, since a single line often leads straight to the ceiling.
	widenEvery = 64
)

// waiting is a node on a stack.
type waiting struct {
	node
	chain
	turn int // whether its position is still to be turned
	size int // of its position
}

// stack holds the nodes that are far from the leaves, each by itself. It grows
// with the merges along a line, and not with the depth that is allowed.
type stack struct {
	nodes     []waiting
	positions []byte
}

// push returns the node's place, which holds until the next push.
func (s *stack) push(n *node, turn int, position []byte) *waiting {
	s.nodes, s.positions = append(s.nodes, waiting{}), append(s.positions, position...)
	w := &s.nodes[len(s.nodes)-1]
	w.node, w.turn, w.size = *n, turn, len(position)
	return w
}

func (s *stack) pushRoots(h *hunt, index int) {
	var buffer [kernel.MaxPosition]byte
	root := h.root(0, 0)
	position := root.Position(buffer[:0])
	for turn := range 2 {
		s.push(new(rootNode(index, h.depth, turn)), turn, position)
	}
}

// pop returns the newest node. Its position holds until the next push.
func (s *stack) pop() (w *waiting, position []byte) {
	w = &s.nodes[len(s.nodes)-1]
	start := len(s.positions) - w.size
	position = s.positions[start:]
	s.nodes, s.positions = s.nodes[:len(s.nodes)-1], s.positions[:start]
	return w, position
}

// giveNewest moves the n newest nodes to another stack.
func (s *stack) giveNewest(to *stack, n int) {
	kept, start := len(s.nodes)-n, len(s.positions)
	for _, w := range s.nodes[kept:] {
		start -= w.size
	}
	to.nodes, to.positions = append(to.nodes, s.nodes[kept:]...), append(to.positions, s.positions[start:]...)
	s.nodes, s.positions = s.nodes[:kept], s.positions[:start]
}

func (s *stack) bytes() int { return len(s.positions) + len(s.nodes)*int(unsafe.Sizeof(waiting{})) }

func (s *stack) capacity() int { return cap(s.positions) + cap(s.nodes)*int(unsafe.Sizeof(waiting{})) }

// stackWork is what a tree needs for its steps with nodes from the stacks.
type stackWork struct {
	busy     []*hunt               // those with nodes that wait
	chains   [kernel.Lanes]chain   // of the nodes in the step
	staying  [kernel.Lanes]waiting // their successors that stay in lanes
	position []byte                // on its way to a stack
}

// slideStacks takes one step with the newest nodes of the stacks, and reports whether there were any.
func (t *tree) slideStacks() bool {
	q, s, origins := &t.levels.byLeft[0].queues[0], &t.levels.byLeft[0].step, len(t.origins)
	if t.fill(q); q.Taken == 0 {
		return false
	}
	t.effort += stackEffort * uint64(q.Taken.Count())
	t.slide(q, s, 0)
	var toLevel [mostLevels + 1]kernel.Mask
	var staying kernel.Mask
	for lane := range s.anyOpen().All() {
		if parent := &t.origins[tag(s.Tags[lane]).origin()]; parent.left-1 < len(t.levels.byLeft) {
			toLevel[parent.left-1] |= 1 << lane
		} else if t.pushSuccessors(s, lane, parent) {
			staying |= 1 << lane
			s.Tags[lane] = uint64(lane)
		}
	}
	if staying != 0 { // one pass takes them all, since the queue is empty and each lane has one
		s.pass(q, staying, 1, 0)
	}
	t.pollSometimes()
	if s.anyOpen() == 0 { // so no lane will refer to these origins
		t.origins = t.origins[:origins]
	}
	for left, lanes := range toLevel {
		if lanes != 0 {
			t.descend(s, lanes, left)
		}
	}
	return true
}

// fill tags the nodes that have stayed in a queue, and shares its free lanes among the hunts' stacks.
func (t *tree) fill(q *kernel.Queue) {
	for lane := range q.Taken.All() {
		w := &t.stacks.staying[q.Tags[lane]%kernel.Lanes]
		q.Tags[lane], t.stacks.chains[lane] = t.tag(&w.node), w.chain
	}
	t.stacks.busy = slices.DeleteFunc(t.stacks.busy, func(h *hunt) bool {
		if h.over {
			h.stack.nodes, h.stack.positions, h.staying = h.stack.nodes[:0], h.stack.positions[:0], 0
		}
		return !h.hasWaiting()
	})
	room, share := kernel.Lanes-q.Taken.Count(), max(kernel.Lanes/max(len(t.stacks.busy), 1), 1)
	for _, h := range t.stacks.busy {
		width := int(min(1+h.nodes/widenEvery, uint64(share)))
		if h.stack.bytes() > t.memory.stacks {
			width = 1
		}
		for range min(width-h.staying, len(h.stack.nodes), room) {
			w, position := h.stack.pop()
			lane := q.Put(position, w.turn)
			q.Tags[lane], t.stacks.chains[lane] = t.tag(&w.node), w.chain
			room--
		}
		h.staying = 0
	}
}

func (h *hunt) hasWaiting() bool { return len(h.stack.nodes) > 0 || h.staying > 0 }

// pushSuccessors moves a lane's open successors to its hunt's stack, unless they were seen before.
// Leaving a lane costs more than a slide, so the first turn stays open instead, and it reports whether there is one.
func (t *tree) pushSuccessors(s *step, lane int, parent *node) (stays bool) {
	h, chain := t.hunts[parent.hunt], &t.stacks.chains[lane]
	if h.mostMoves > 0 && h.depth-parent.left+1 >= h.mostMoves {
		h.over, h.overran = true, !h.over || h.overran
	}
	if chain.idle++; !s.idle.Has(lane) {
		chain.idle = 0
	}
	first := farTurn
	if s.open[nearTurn].Has(lane) {
		first = nearTurn
	}
	keyed, wall := chain.needsKey(h), -1 // that t.stacks.position holds
	var key cache.Key
	for _, y := range [...]way{farSameAxis, farTurn, nearSameAxis, nearTurn} {
		if !s.open[y].Has(lane) {
			continue
		}
		if wall != y.wall() && (keyed || y != first) {
			if wall, t.stacks.position = y.wall(), s.Position(t.stacks.position[:0], lane, y.wall()); keyed {
				key = keyOf(t.stacks.position, h.salt)
			}
		}
		anchor := chain.anchor
		if keyed && t.repeats(h, chain.idle, &anchor, cache.Key{Lo: key.Lo, Hi: key.Hi + uint64(y.turn())}, parent.left-1) {
			s.open[y] &^= 1 << lane
			continue
		}
		w := &t.stacks.staying[lane]
		if y == first {
			w.node, stays = *parent, true
			h.staying++
		} else {
			w = h.stack.push(parent, y.turn(), t.stacks.position)
			s.open[y] &^= 1 << lane
		}
		w.advance(y, s.twins.Has(lane))
		w.idle, w.anchor = chain.idle, anchor
	}
	return stays
}
