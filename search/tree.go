package search

import (
	"cmp"
	"slices"

	"github.com/tilemax/tilemax/internal/kernel"
)

const (
	// mostLevels is the most moves left with which a node waits in a lane. Nearer the
	// root, nodes are few and repeat often, so they wait on a stack and are looked up.
	mostLevels = 10
	// fullEnough is the lanes at which sliding a queue beats another pass to top it up.
	fullEnough = 58
	// fewNodes is how few successors share one queue, though their outlines differ by axis.
	fewNodes = 24
	// pollEvery is the steps between polls: a few milliseconds with the slowest kernel on the largest board.
	pollEvery = 8
)

// queue is nodes that wait to be slid.
type queue struct {
	kernel.Queue
	nodes *[kernel.Lanes]node
}

// step is nodes that have been slid, and their successors that are still to be searched.
type step struct {
	kernel.Slid
	nodes  *[kernel.Lanes]node
	open   [4]kernel.Mask // by way
	twins  kernel.Mask    // the lanes whose sides paired the same tiles
	merged kernel.Mask
}

// level holds the nodes that have one number of moves left.
type level struct {
	queues [2]queue // by whether they came by a turn, since that swaps the outline
	step   step
	nodes  [2][kernel.Lanes]node
}

// tree is the exact search. It slides up to 64 nodes in a step, which may belong to different hunts:
//
//	stacks or queue[left] --slide--> step --rules--> open successors --take--> queue[left-1]
//
// A queue is slid as soon as it is full, which keeps the search depth first, and its memory small.
type tree struct {
	kind    *kernel.Kind
	scratch kernel.Scratch
	memory  budget
	marks   marks
	poll    func()  // may stop hunts, or take nodes away
	tally   *tally  // nil unless the search is explained
	hunts   []*hunt // those under way

	side   int      // of the largest board
	levels []*level // by moves left; the first is for nodes from the stacks
	chains [kernel.Lanes]chain
	steps  uint64
	effort uint64 // in nodes that wait in lanes; see stackEffort
}

// search runs the hunts to their end. It sorts them, so that boards alike in size share vectors.
func (t *tree) search(hunts []*hunt) {
	slices.SortStableFunc(hunts, func(a, b *hunt) int {
		return cmp.Or(a.board.Side()-b.board.Side(), int(a.board.Ceiling())-int(b.board.Ceiling()))
	})
	t.begin(hunts)
	for i, h := range hunts {
		rows, cols := h.board.Size()
		for turn := range 2 {
			root := rootNode(i, h.depth, turn)
			if h.depth >= len(t.levels) {
				h.stack.push(waiting{node: root, turn: turn}, nil)
				continue
			}
			q := &t.levels[h.depth].queues[1]
			if q.nodes[q.PutBoard(h.board.Cells(), rows, cols, turn)] = root; q.Taken.Count() == kernel.Lanes {
				t.slideLevel(q, h.depth)
			}
		}
	}
	t.finish()
}

// begin lays out memory for the hunts, of which the last has the largest board.
func (t *tree) begin(hunts []*hunt) {
	t.hunts = hunts
	side, depth := hunts[len(hunts)-1].board.Side(), 0
	for _, h := range hunts {
		depth = max(depth, h.depth)
	}
	count := 1 + min(depth, mostLevels, t.memory.levels/(4*kernel.PlaneBytes(side))-1)
	if side == t.side && count <= len(t.levels) {
		return
	}
	if side > t.side && t.side > 0 {
		clear(t.levels[min(count, cap(t.levels)):cap(t.levels)]) // or they would keep memory that these need
	}
	t.side, t.levels = side, slices.Grow(t.levels, mostLevels+1-len(t.levels))[:count]
	for i, l := range t.levels {
		if l == nil {
			l = new(level)
			t.levels[i], l.queues[0].nodes, l.queues[1].nodes = l, &l.nodes[0], &l.nodes[1]
		}
		l.queues[0].Fit(t.kind, side)
		l.queues[1].Fit(t.kind, side)
		l.step.Fit(t.kind, side)
	}
}

// finish searches all that waits: the stacks, and then the queues that never filled.
func (t *tree) finish() {
	for t.slideStacks() {
		continue
	}
	for left := len(t.levels) - 1; left > 0; left-- {
		for turn := 1; turn >= 0; turn-- {
			if q := &t.levels[left].queues[turn]; q.Taken != 0 {
				t.slideLevel(q, left)
			}
		}
	}
}

func (t *tree) slideLevel(q *queue, left int) {
	s := &t.levels[left].step
	t.slide(q, s)
	t.pollSometimes()
	t.descend(s, ^kernel.Mask(0), left-1)
}

func (t *tree) pollSometimes() {
	if t.steps++; t.steps%pollEvery == 0 {
		t.poll()
	}
}

// slide moves the queue's nodes both ways into s, raises the targets that they make, and opens the successors that no rule cuts.
func (t *tree) slide(q *queue, s *step) {
	lanes := q.Taken
	if s.nodes, s.open = q.nodes, [4]kernel.Mask{}; t.isOver() {
		q.Clear()
		return
	}
	s.Slide(&q.Queue, t.scratch)
	t.effort += kernel.Lanes
	var f findings
	for lane := range lanes.All() {
		n := &s.nodes[lane]
		h := t.hunts[n.hunt]
		if h.over {
			continue
		}
		h.nodes++
		if t.scratch.Top[lane] >= h.target {
			h.line = n.appendLine(h.line[:0])
			h.raise(h.target + 1)
		}
		if n.isFull() {
			n.makeRoom()
		}
		f.add(lane, n, h.target, &t.scratch.Floor)
	}
	t.prune(s, &f)
}

// isOver is a quick test that nothing is left to do. Among several hunts, nodes die one by one.
func (t *tree) isOver() bool { return len(t.hunts) == 1 && t.hunts[0].over }

// descend passes the open successors of some lanes on to the queues for left
// moves, turns first: a fresh axis merges more, and so finds large tiles sooner.
func (t *tree) descend(s *step, lanes kernel.Mask, left int) {
	few := s.countOpen() <= fewNodes && t.levels[left].queues[0].Taken == 0 && len(t.hunts) == 1
	for turn := 1; turn >= 0; turn-- {
		for (s.open[turn]|s.open[2+turn])&lanes != 0 && !t.isOver() {
			q := &t.levels[left].queues[turn]
			if few {
				q = &t.levels[left].queues[1]
			}
			if q.take(s, lanes, turn); q.Taken.Count() >= fullEnough {
				t.slideLevel(q, left)
			}
		}
	}
}

func (s *step) anyOpen() kernel.Mask { return s.open[0] | s.open[1] | s.open[2] | s.open[3] }

func (s *step) countOpen() int {
	return s.open[0].Count() + s.open[1].Count() + s.open[2].Count() + s.open[3].Count()
}

// take moves to the queue as many as one pass can of the open successors of some lanes, on one axis.
func (q *queue) take(s *step, lanes kernel.Mask, turn int) {
	near, far := s.open[turn]&lanes, s.open[2+turn]&lanes
	for lane := range q.Take(&s.Slid, turn, &near, &far).All() {
		source := int(q.Source[lane])
		q.nodes[lane] = s.successor(source>>1, way(source&1<<1|turn))
	}
	s.open[turn] &= near | ^lanes
	s.open[2+turn] &= far | ^lanes
}

func (s *step) successor(lane int, y way) node {
	return s.nodes[lane&(kernel.Lanes-1)].successor(y, y == nearSameAxis && s.twins.Has(lane))
}
