package search

import (
	"cmp"
	"slices"

	"github.com/tilemax/tilemax/internal/kernel"
)

// A depth-first search spends its time on the last moves of its first line. So
// that a long one has a good tile early, it takes turns with beam searches of
// growing width. A beam proves nothing, but each tile that it finds raises the
// target, which makes the mass rule cut sooner, or ends the hunt at its ceiling.
const (
	// beamEffort is about what a node of a beam costs, in nodes that wait in lanes.
	beamEffort = 4
	// beamPatience is the moves without a better score after which a beam gives up.
	beamPatience = 24
)

// scores is tile times rank. A merge adds the new tile to the sum of these, as in the game's own score.
var scores = func() (s [256]uint64) {
	for rank := 1; rank < 56; rank++ {
		s[rank] = uint64(rank) << rank
	}
	return s
}()

// candidate is a node of a beam that has been slid.
type candidate struct {
	score uint64
	step  int32
	lane  int32
}

// beamStep is a step whose nodes are too many to be a tree's origins.
type beamStep struct {
	step
	nodes [kernel.Lanes]node
}

// beam is a search that keeps only the best nodes of each move.
type beam struct {
	tree        tree // for its steps and its rules
	width       int
	round       uint64 // breaks ties, so that no two beams are alike
	queue       kernel.Queue
	waiting     [kernel.Lanes]node // in the queue
	steps, free []*beamStep
	candidates  []candidate
	seen        map[uint64]struct{}
}

// beamBytes is the memory of a beam: the steps of two moves.
func beamBytes(side, width int) int64 {
	const nodeBytes = 128 // a node, its candidate and its key
	return int64(2*(width/fullEnough+2)) * int64(2*kernel.PlaneBytes(side)+nodeBytes*kernel.Lanes)
}

// searchBeam runs a beam for the hunt with the kernel of a tree, which it leaves as it is, and returns its effort.
func searchBeam(like *tree, h *hunt, width, round int, poll func()) uint64 {
	defer poll()
	b := beam{width: width, round: mix(uint64(round)), seen: map[uint64]struct{}{}}
	b.tree = tree{kind: like.kind, scratch: like.scratch, tally: like.tally, poll: poll, hunts: []*hunt{h}}
	b.queue.Fit(like.kind, h.board.Side())
	b.waiting[0], b.waiting[1] = rootNode(0, h.depth, 0), rootNode(0, h.depth, 1)
	b.queue.PutBoards([]kernel.Board{h.root(0, 0)})
	b.slide()
	for record, patience := uint64(0), beamPatience; len(b.candidates) > 0 && patience > 0 && !h.over; patience-- {
		if best := b.advance(); best > record {
			record, patience = best, beamPatience
		}
	}
	return beamEffort * b.tree.effort
}

// slide slides the queue into a new step, and scores the nodes that have a successor.
func (b *beam) slide() {
	if len(b.free) == 0 {
		s := new(beamStep)
		s.Fit(b.tree.kind, b.tree.hunts[0].board.Side())
		b.free = append(b.free, s)
	}
	s := b.free[len(b.free)-1]
	s.nodes, b.free = b.waiting, b.free[:len(b.free)-1]
	for lane := range b.queue.Tags {
		b.queue.Tags[lane] = s.nodes[lane].tag(lane)
	}
	b.tree.origins = s.nodes[:]
	b.tree.slide(&b.queue, &s.step, 0)
	for lane := range s.anyOpen().All() {
		b.candidates = append(b.candidates, candidate{s.Sum(lane, &scores), int32(len(b.steps)), int32(lane)})
	}
	b.steps = append(b.steps, s)
	b.tree.pollSometimes()
}

// advance plays one move from the best candidates, and returns the best score among them.
func (b *beam) advance() (best uint64) {
	tie := func(c candidate) uint64 { return (uint64(c.step)<<6 | uint64(c.lane)) * (b.round | 1) }
	slices.SortFunc(b.candidates, func(x, y candidate) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return cmp.Compare(tie(x), tie(y))
	})
	steps, kept := b.steps, b.choose()
	best, b.steps, b.candidates = b.candidates[0].score, nil, b.candidates[:0]
	for i, s := range steps {
		for turn := range 2 {
			for (s.open[turn]|s.open[2+turn])&kept[i] != 0 {
				for lane := range s.pass(&b.queue, kept[i], turn, tagField(1, 1)).All() {
					g := tag(b.queue.Tags[lane])
					b.waiting[lane] = s.nodes[g.origin()]
					b.waiting[lane].advance(way(g.field(1)), s.twins.Has(g.origin()))
				}
				if b.queue.Taken.Count() >= fullEnough {
					b.slide()
				}
			}
		}
		b.free = append(b.free, s)
	}
	if b.queue.Taken != 0 {
		b.slide()
	}
	return best
}

// choose returns, for each step, the lanes of the first candidates that differ, until their successors fill the width.
func (b *beam) choose() []kernel.Mask {
	kept, room := make([]kernel.Mask, len(b.steps)), b.width
	var position []byte
	clear(b.seen)
	for _, c := range b.candidates {
		s, lane := b.steps[c.step], int(c.lane)
		position = s.Position(position[:0], lane, 0)
		key := keyOf(position, 0).Lo
		if _, again := b.seen[key]; again {
			continue
		}
		b.seen[key] = struct{}{}
		kept[c.step] |= 1 << lane
		for _, open := range s.open {
			room -= (open & (1 << lane)).Count()
		}
		if room <= 0 {
			break
		}
	}
	return kept
}
