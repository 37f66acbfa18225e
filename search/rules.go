package search

// The pruning rules. Each one cuts only a node that cannot make the target, or
// whose lines another node has with no more moves. internal/oracle/rules makes
// each unsound in turn, to show that a test notices.

import (
	"math/bits"

	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
)

type rule int

const (
	twinRule rule = iota
	spentAxisRule
	unchangedRule
	massRule
	meetingRule
	tableRule
	cycleRule
	ruleCount
)

var ruleNames = [ruleCount]string{"twin", "spent axis", "unchanged", "mass", "meeting", "table", "cycle"}

const (
	// maxBoundedDepth is more moves than any rank, so with more left than this the depth cuts nothing.
	maxBoundedDepth = 64
	// maxWeighed is the most moves left for which the kernel's bytes can decide the mass rule.
	maxWeighed = 8
	// forcedAfter is the moves without a merge after which the table is left to other nodes.
	forcedAfter = 8
)

// findings sorts the lanes of a step by what the rules need to know.
type findings struct {
	searched kernel.Mask
	twin     kernel.Mask
	byLeft   [4]kernel.Mask // by the successors' moves left: 0, 2, over maxWeighed, and the rest
	need     kernel.Vector  // the weight that a successor needs, or 0 if all its tiles count
}

const leaves, twoLeft, manyLeft, someLeft = 0, 1, 2, 3

var classOfLeft = [maxWeighed + 2]uint8{leaves, someLeft, twoLeft, someLeft, someLeft, someLeft, someLeft, someLeft, someLeft, manyLeft}

func (f *findings) add(lane int, n *node, target uint8, floors *kernel.Vector) {
	left := min(n.left-1, int(target))
	f.searched |= 1 << lane
	f.byLeft[classOfLeft[min(n.left-1, maxWeighed+1)]&3] |= 1 << lane
	if n.twin {
		f.twin |= 1 << lane
	}
	if floors[lane] = target - uint8(left); floors[lane] > 0 && left <= maxWeighed {
		f.need[lane] = uint8(min(1<<(left&15)>>1, kernel.Full))
	}
}

// prune opens the successors of a step, less those that a rule cuts.
func (t *tree) prune(s *step, f *findings) {
	t.tally.count(s, f.searched)
	lanes := f.searched &^ f.byLeft[leaves]
	if lanes == 0 {
		return
	}
	s.open = [4]kernel.Mask{lanes, lanes, lanes, lanes}
	s.merged, s.twins = t.scratch.Top.Any(lanes), t.scratch.NoTriple.Any(lanes)
	idle := lanes &^ s.merged

	// Twin rule: unless three equal tiles follow one another, both sides pair the
	// same tiles, and differ only in the wall that they rest on. So sliding either
	// along the same axis gives the same two positions. If that merges nothing,
	// they are the two sides again.
	//
	//	2 2 . 4    near  4 4 . .    far  . . 4 4
	t.cut(s, twinRule, farSameAxis, s.twins)
	if idle != 0 {
		for y := range farTurn + 1 {
			t.cut(s, twinRule, y, idle&f.twin)
		}
		// Spent-axis rule: after a move that merged nothing, sliding on the same
		// axis gives one of the two positions that this node has already.
		t.cut(s, spentAxisRule, nearSameAxis, idle)
		// Unchanged rule: a move that changes nothing only wastes a move.
		t.cut(s, unchangedRule, nearTurn, idle&^t.scratch.Moved.Any(idle))
	}
	t.cutLight(s, f)
}

func (t *tree) cut(s *step, r rule, y way, lanes kernel.Mask) {
	if t.tally != nil {
		t.tally.cuts[r] += uint64((s.open[y] & lanes).Count())
	}
	s.open[y] &^= lanes
}

// Mass rule: a tile doubles at most once in a move. So with left moves, only
// tiles of the floor, which is target-left in ranks, and above can become part of
// the target, and they must add up to it. The next move raises the floor by one,
// so a tile of the floor that does not merge in it is lost.
//
//	target 32, two moves left, floor 8:    16 8 4 8 8 2
//	after one move, these count:           16 . . 16  .    enough
func (t *tree) cutLight(s *step, f *findings) {
	facts, lanes := t.scratch.Facts, f.need.Any(f.searched&^f.byLeft[leaves])
	var byHand kernel.Mask
	for lane := range facts.Floor.Any(f.byLeft[manyLeft]).All() {
		if facts.Floor[lane] >= t.hunts[s.nodes[lane].hunt].lowestCuttingFloor() {
			byHand |= 1 << lane
		}
	}
	if lanes |= byHand; lanes == 0 {
		return
	}
	s.Weigh(lanes, t.scratch)
	for lane := range byHand.All() { // the pairs must make up what the mass lacks
		need, mass := uint64(1)<<(s.nodes[lane].left-2), s.Sum(lane, weightsAbove(facts.Floor[lane]))
		facts.Mass[lane], f.need[lane] = 0, uint8(min(need-min(mass, need), kernel.Full))
	}
	for y := range farTurn + 1 {
		t.cut(s, massRule, y, lanes&^facts.Mass.Reaches(&facts.Pairs[y], &f.need, lanes&s.open[y]))
	}
	if lanes &= f.byLeft[twoLeft]; lanes != 0 {
		t.cutApart(s, lanes)
	}
}

// powers is 64 zeros and then the powers of two, so that a part of it weighs the ranks above any floor.
var powers = func() (p [64 + 256]uint64) {
	for i := range 64 {
		p[64+i] = 1 << i
	}
	return p
}()

func weightsAbove(floor uint8) *[256]uint64 { return (*[256]uint64)(powers[63-floor:]) }

// lowestCuttingFloor spares the weighing of nodes far from the leaves. The mass
// at or below a floor only shrinks, so it cuts nothing until the board's own is more than can be spared.
func (h *hunt) lowestCuttingFloor() uint8 {
	if h.heavyFrom.target != h.target {
		mass, floor := massFrom(h.board), uint8(0)
		for mass[floor+1] >= 1<<(h.target-1) {
			floor++
		}
		h.heavyFrom.target, h.heavyFrom.floor = h.target, floor
	}
	return h.heavyFrom.floor
}

// Meeting rule: the last move merges two tiles of half the target, so the move
// before it must leave them in one row or one column. It is tried where just two
// such tiles exist. Merging leaves at least half of the tiles between one and the wall:
//
//	before   2 2 4 . 8 8 A    five tiles
//	places   . . . x x x .    so A lands in place 3, 4 or 5
func (t *tree) cutApart(s *step, lanes kernel.Mask) {
	facts, candidates := t.scratch.Facts, 0
	var justTwo [4]kernel.Mask
	for y := range justTwo {
		justTwo[y] = lanes & s.open[y] &^ facts.Pairs[y].Any(lanes)
		justTwo[y] &^= facts.Mass.Reaches(&facts.Pairs[y], &threes, justTwo[y])
		candidates += justTwo[y].Count()
	}
	if 2*candidates < lanes.Count() { // too few to pay for a pass over the cells
		return
	}
	s.Meet(lanes, t.scratch)
	for y := range farTurn + 1 {
		t.cut(s, meetingRule, y, facts.Apart[y].Any(justTwo[y]))
	}
}

var threes = kernel.Filled(3)

// chain follows a line since its last merge.
type chain struct {
	idle   uint64    // moves
	anchor cache.Key // the node at which idle was last a power of two
}

// repeats reports whether a node on its way to the stack was seen before, and else remembers it.
//
// Cycle rule: two moves in a row that merge nothing pack the tiles into a corner.
// From there on each move is forced, and the tiles circle the board until two
// equal ones meet. If a position comes back first, they never will. Brent's test
// sees that with no memory but the anchor.
//
//	a b c      a . .      . . a
//	d e .  D   d b .  R   . d b  U ...
//	f . .      f e c      f e c
//
// Table rule: a node that this hunt has met with as many moves left has been
// searched, or will be before the hunt ends.
func (t *tree) repeats(h *hunt, w *waiting, key cache.Key, merged bool, size int) bool {
	if w.idle++; merged {
		w.chain = chain{}
	}
	if w.idle > 0 && key == w.anchor {
		t.tally.cut(cycleRule)
		return true
	}
	if w.idle&(w.idle-1) == 0 {
		w.anchor = key
	}
	if w.idle >= forcedAfter {
		return false
	}
	left := w.left
	if h.depth == Unlimited {
		left = cache.Forever
	}
	if t.marks.visit(key, left, size) {
		t.tally.cut(tableRule)
		return true
	}
	h.marks++
	return false
}

// ceilingOf is a quick upper bound on the rank that b can make.
//
// Ceiling rule: no tile exceeds the sum of the tiles, and the largest doubles at most once in a move.
func ceilingOf(b packed.Board, depth int) uint8 {
	return min(b.Ceiling(), b.Top()+uint8(min(depth, maxBoundedDepth)))
}

// massBound is the largest rank that the mass rule allows for b itself.
func massBound(b packed.Board, depth int) uint8 {
	mass, bound := massFrom(b), b.Top()
	for bits.Len64(mass[max(int(bound)+1-depth, 0)]) > int(bound) {
		bound++
	}
	return bound
}

// massFrom adds up the tiles at or above each rank.
func massFrom(b packed.Board) (mass [maxBoundedDepth + 1]uint64) {
	for _, rank := range []byte(b.Cells()) {
		mass[rank] += uint64(packed.Tile(rank))
	}
	for rank := maxBoundedDepth - 1; rank >= 0; rank-- {
		mass[rank] += mass[rank+1]
	}
	return mass
}
