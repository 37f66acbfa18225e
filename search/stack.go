package search

import (
	"slices"
	"unsafe"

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

func (s *stack) push(w waiting, position []byte) {
	w.size = len(position)
	s.nodes, s.positions = append(s.nodes, w), append(s.positions, position...)
}

func (s *stack) pushRoots(h *hunt, index int) {
	var buffer [kernel.MaxPosition]byte
	root := h.root(0, 0)
	position := root.Position(buffer[:0])
	for turn := range 2 {
		s.push(waiting{node: rootNode(index, h.depth, turn), turn: turn}, position)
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

// giveOldest moves the n oldest nodes to another stack.
func (s *stack) giveOldest(to *stack, n int) {
	size := 0
	for _, w := range s.nodes[:n] {
		size += w.size
	}
	to.nodes, to.positions = append(to.nodes, s.nodes[:n]...), append(to.positions, s.positions[:size]...)
	s.nodes, s.positions = slices.Delete(s.nodes, 0, n), slices.Delete(s.positions, 0, size)
}

func (s *stack) bytes() int { return len(s.positions) + len(s.nodes)*int(unsafe.Sizeof(waiting{})) }

// slideStacks takes one step with the newest nodes of the stacks, and reports whether there were any.
func (t *tree) slideStacks() bool {
	q, s := &t.levels[0].queues[0], &t.levels[0].step
	origins := len(t.origins)
	if t.fill(q); q.Taken == 0 {
		return false
	}
	t.effort += stackEffort * uint64(q.Taken.Count())
	t.slide(q, s, 0)
	var toLevel [mostLevels + 1]kernel.Mask
	for lane := range s.anyOpen().All() {
		if left := t.node(s.Tags[lane], 0).left - 1; left < len(t.levels) {
			toLevel[left] |= 1 << lane
		} else {
			t.pushSuccessors(s, lane)
		}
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

// fill shares the lanes of a queue among the hunts' stacks.
func (t *tree) fill(q *kernel.Queue) {
	busy := 0
	for _, h := range t.hunts {
		if h.over {
			h.stack = stack{h.stack.nodes[:0], h.stack.positions[:0]}
		}
		busy += min(len(h.stack.nodes), 1)
	}
	for _, h := range t.hunts {
		width := min(2+h.nodes/widenEvery, kernel.Lanes/uint64(max(busy, 1)))
		if h.stack.bytes() > t.memory.stacks {
			width = 1
		}
		for range min(max(int(width), 1), len(h.stack.nodes), kernel.Lanes-q.Taken.Count()) {
			w, position := h.stack.pop()
			lane := q.Put(position, w.turn)
			q.Tags[lane], t.chains[lane] = t.tag(w.node), w.chain
		}
	}
}

// pushSuccessors moves a lane's open successors to its hunt's stack, unless they were seen before. Turns end on top.
func (t *tree) pushSuccessors(s *step, lane int) {
	parent := t.node(s.Tags[lane], 0)
	h := t.hunts[parent.hunt]
	if h.mostMoves > 0 && h.depth-parent.left+1 >= h.mostMoves {
		h.over, h.overran = true, !h.over || h.overran
	}
	var buffer [kernel.MaxPosition]byte
	for side := 1; side >= 0; side-- {
		if !(s.open[2*side] | s.open[2*side+1]).Has(lane) {
			continue
		}
		position := s.Position(buffer[:0], lane, side)
		key := keyOf(position, h.salt)
		for y := way(2 * side); y.side() == side; y++ {
			if !s.open[y].Has(lane) {
				continue
			}
			s.open[y] &^= 1 << lane
			w := waiting{node: parent, chain: t.chains[lane], turn: y.turn()}
			w.advance(y, s.twins.Has(lane))
			if key.Hi += uint64(y.turn()); !t.repeats(h, &w, key, s.idle.Has(lane), len(position)) {
				h.stack.push(w, position)
			}
		}
	}
}
