package search

import (
	"slices"

	"github.com/tilemax/tilemax/internal/kernel"
)

const (
	// mostLevels is the most moves left with which a node waits in a lane. Nearer the
	// root, nodes are few and repeat often, so they wait on a stack and are looked up.
	mostLevels = 10
	// fullEnough is the lanes at which sliding a queue beats another pass to top it up.
	fullEnough = 58
	// firstSteps is the steps of a lone board whose successors are so few that both axes share a queue.
	firstSteps = 4
	// pollEvery is the steps between polls: a few milliseconds with the slowest kernel on the largest board.
	pollEvery = 4
)

// step is nodes that have been slid, and their successors that are still to be searched.
type step struct {
	kernel.Slid
	left   int            // of its nodes, or 0 if each is its own origin and has its own
	open   [4]kernel.Mask // by way
	twins  kernel.Mask    // the lanes whose walls paired the same tiles
	idle   kernel.Mask    // those that merged nothing
	raises uint64         // tree.raises when it was last weighed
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

	levels  levels
	roots   [kernel.Lanes / 2]kernel.Board // on their way to a queue
	origins []node                         // see tag
	stacks  stackWork
	raises  uint64 // grows when a target does
	steps   uint64
	effort  uint64 // in nodes that wait in lanes; see stackEffort
}

// search runs the hunts to their end. It may reorder them.
func (t *tree) search(hunts []*hunt) {
	sortByBulk(hunts)
	t.begin(hunts)
	for i := 0; i < len(hunts); {
		depth := hunts[i].depth
		if depth >= len(t.levels.byLeft) {
			hunts[i].stack.pushRoots(hunts[i], i)
			i++
			continue
		}
		q, roots := &t.levels.byLeft[depth].queues[1], t.roots[:0]
		for ; i < len(hunts) && hunts[i].depth == depth && q.Taken.Count()+2*len(roots)+2 <= kernel.Lanes; i++ {
			roots = append(roots, hunts[i].root(t.tag(new(rootNode(i, depth, 0))), t.tag(new(rootNode(i, depth, 1)))))
		}
		if q.PutBoards(roots); q.Taken.Count() >= fullEnough {
			t.slideLevel(q, depth)
		}
	}
	t.finish()
}

// sortByBulk lets boards that are alike in size and in mass share vectors, since a step costs as much as its largest.
func sortByBulk(hunts []*hunt) {
	bulk := func(h *hunt) int { return h.board.Side()<<8 | int(h.board.Ceiling()) }
	if first := bulk(hunts[0]); slices.ContainsFunc(hunts, func(h *hunt) bool { return max(bulk(h)-first, first-bulk(h)) > 2 }) {
		slices.SortStableFunc(hunts, func(a, b *hunt) int { return bulk(a) - bulk(b) })
	}
}

// begin lays out memory for the hunts, of which the last has the largest board.
func (t *tree) begin(hunts []*hunt) {
	t.hunts, t.origins = hunts, t.origins[:0]
	side, depth := hunts[len(hunts)-1].board.Side(), 0
	for _, h := range hunts {
		depth = max(depth, h.depth)
	}
	t.levels.fit(t.kind, &t.memory, side, depth)
}

// finish searches all that waits.
func (t *tree) finish() {
	t.stacks.busy = append(t.stacks.busy[:0], t.hunts...)
	for t.slideStacks() {
		if len(t.origins) > mostOrigins-2*kernel.Lanes {
			t.drain()
		}
	}
	t.drain()
}

// drain searches the queues that never filled. No lane then refers to an origin.
func (t *tree) drain() {
	for left := len(t.levels.byLeft) - 1; left > 0; left-- {
		for turn := 1; turn >= 0; turn-- {
			if q := &t.levels.byLeft[left].queues[turn]; q.Taken != 0 {
				t.slideLevel(q, left)
			}
		}
	}
	t.origins = t.origins[:0]
}

func (t *tree) slideLevel(q *kernel.Queue, left int) {
	s := &t.levels.byLeft[left].step
	t.slide(q, s, left)
	t.pollSometimes()
	if s.anyOpen() != 0 {
		t.descend(s, ^kernel.Mask(0), left-1)
	}
}

func (t *tree) pollSometimes() {
	if t.steps++; t.steps%pollEvery == 0 {
		t.poll()
	}
}

// slide moves the queue's nodes both ways into s, raises the targets that they make, and opens the successors that no rule cuts.
func (t *tree) slide(q *kernel.Queue, s *step, left int) {
	s.left, s.open = left, [4]kernel.Mask{}
	lanes := t.aim(&q.Tags, q.Taken, 1)
	if lanes == 0 {
		q.Clear()
		return
	}
	s.Slide(q, t.scratch)
	t.effort += kernel.Lanes
	t.tally.count(t, s, lanes)
	if made := lanes & t.scratch.Made.Mask(); made != 0 {
		for lane := range made.All() {
			if t.isAimed(s, lane) {
				t.raise(t.node(s.Tags[lane], left))
			}
		}
		lanes = t.aim(&s.Tags, lanes, 0)
	}
	if left != 1 {
		t.prune(s, lanes)
	}
}

// aim tells the kernel the target of each lane, adds to its hunt's nodes, and returns the lanes whose hunts go on.
func (t *tree) aim(tags *[kernel.Lanes]uint64, lanes kernel.Mask, nodes uint64) kernel.Mask {
	targets, hunts := &t.scratch.Target, t.hunts
	if h := hunts[0]; len(hunts) == 1 {
		if h.over {
			return 0
		}
		h.nodes += nodes * uint64(lanes.Count())
		targets.Fill(h.target)
		return lanes
	}
	for rest := lanes; rest != 0; rest &= rest - 1 {
		lane := rest.First()
		if h := hunts[tag(tags[lane]).hunt()]; h.over {
			lanes &^= 1 << lane
		} else {
			h.nodes += nodes
			targets[lane] = h.target
		}
	}
	return lanes
}

// isAimed reports whether a lane's target is still its hunt's.
func (t *tree) isAimed(s *step, lane int) bool {
	return t.hunts[tag(s.Tags[lane]).hunt()].target == t.scratch.Target[lane]
}

// raise takes note that the node's move makes the target.
func (t *tree) raise(n node) {
	h := t.hunts[n.hunt]
	h.line = n.appendLine(h.line[:0])
	h.raise(h.target + 1)
	t.raises++
}

// descend passes the open successors of some lanes on to the queues for left
// moves, turns first: a fresh axis merges more, and so finds large tiles sooner.
func (t *tree) descend(s *step, lanes kernel.Mask, left int) {
	l := t.levels.byLeft[left]
	for lane := range (s.twins & s.open[nearSameAxis] & lanes).All() {
		s.Tags[lane] += tagField(left, twinsField)
	}
	for turn := 1; turn >= 0; turn-- {
		q := &l.queues[turn]
		if len(t.hunts) == 1 && t.steps <= firstSteps {
			q = &l.queues[1]
		}
		for (s.open[turn]|s.open[2+turn])&lanes != 0 {
			if s.pass(q, lanes, turn, tagField(left, 1)); q.Taken.Count() < fullEnough {
				continue
			}
			// A higher target cuts more, and a hunt that is over cuts all.
			if t.slideLevel(q, left); (s.raises != t.raises || len(t.hunts) == 1 && t.hunts[0].over) && s.anyOpen() != 0 {
				t.cutLight(s, t.aim(&s.Tags, s.anyOpen(), 0))
			}
		}
	}
}

func (s *step) anyOpen() kernel.Mask { return s.open[0] | s.open[1] | s.open[2] | s.open[3] }

func (s *step) countOpen() int {
	return s.open[0].Count() + s.open[1].Count() + s.open[2].Count() + s.open[3].Count()
}

// pass moves to a queue as many as one pass can of the open successors of some
// lanes, on one axis. It adds their ways, in some unit, to their tags, and returns the lanes that they fill.
func (s *step) pass(q *kernel.Queue, lanes kernel.Mask, turn int, unit uint64) kernel.Mask {
	near, far, filled := q.Take(&s.Slid, turn, s.open[turn]&lanes, s.open[2+turn]&lanes, uint64(turn)*unit, uint64(2+turn)*unit)
	s.open[turn] &= near | ^lanes
	s.open[2+turn] &= far | ^lanes
	return filled
}
