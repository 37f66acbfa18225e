package search

// The pruning rules. Each one cuts only a node that cannot make the target, or
// whose lines another node has with no more moves. internal/oracle/rules makes
// each unsound in turn, to show that a test notices.

import (
	"cmp"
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
	// tableAfter is the nodes before which a hunt stores nothing, since most that go deep reach their ceiling by then.
	tableAfter = 64
	// forcedAfter is the moves without a merge from which the cycle rule takes over from the table.
	// It looks once in that many, which is one way round the board.
	forcedAfter = 4
)

// prune opens the successors of a step's lanes, less those that a rule cuts.
func (t *tree) prune(s *step, lanes kernel.Mask) {
	s.open = [4]kernel.Mask{lanes, lanes, lanes, lanes}
	s.idle, s.twins = lanes&t.scratch.Idle.Mask(), lanes&^t.scratch.Tripled.Mask()

	// Twin rule: unless three equal tiles follow one another, both slides pair the
	// same tiles, and differ only in the wall that they rest on. So sliding either
	// along the same axis gives the same two positions. If that merges nothing,
	// they are the same two again.
	//
	//	2 2 . 4    near  4 4 . .    far  . . 4 4
	t.cut(s, twinRule, farSameAxis, s.twins)
	var again kernel.Mask
	for lane := range s.idle.All() {
		if tag(s.Tags[lane]).field(s.left) == twinsField|uint64(nearSameAxis) {
			again |= 1 << lane
		}
	}
	for y := range farTurn + 1 {
		t.cut(s, twinRule, y, again)
	}
	// Spent-axis rule: after a move that merged nothing, sliding on the same
	// axis gives one of the two positions that this node has already.
	t.cut(s, spentAxisRule, nearSameAxis, s.idle)
	// Unchanged rule: a move that changes nothing only wastes a move.
	t.cut(s, unchangedRule, nearTurn, s.idle&t.scratch.Still.Mask())
	t.cutLight(s, s.anyOpen())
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
func (t *tree) cutLight(s *step, lanes kernel.Mask) {
	s.raises = t.raises
	byLeft := t.sortByLeft(s, lanes)
	for y := range s.open {
		s.open[y] &= lanes &^ byLeft.none
	}
	weighed := byLeft.one | byLeft.two | byLeft.few
	if weighed|byLeft.many == 0 {
		return
	}
	facts := t.scratch.Facts
	s.Weigh(weighed|byLeft.many, t.scratch)
	for y := range farTurn + 1 {
		t.cut(s, massRule, y, weighed&^facts.Heavy[y].Mask())
	}
	for lane := range byLeft.many.All() { // these need wider sums than the kernel's
		lacks := uint64(1) << (facts.Left[lane] - 1)
		lacks -= min(s.Sum(lane, weightsAbove(facts.Target[lane]-facts.Left[lane])), lacks)
		for y := range farTurn + 1 {
			if uint64(facts.Pairs[y][lane]) < min(lacks, kernel.Full) {
				t.cut(s, massRule, y, 1<<lane)
			}
		}
	}
	if byLeft.two != 0 {
		t.cutApart(s, byLeft.two)
	}
	// With one move left, to be heavy enough is to make the target.
	for y := farTurn; byLeft.one != 0 && y <= farTurn; y-- {
		for lane := range (s.open[y] & byLeft.one).All() {
			if t.isAimed(s, lane) {
				t.raise(t.successor(s, lane, y))
			}
		}
		s.open[y] &^= byLeft.one
	}
}

// lanesByLeft sorts lanes by the moves that their successors have. It leaves out those that the mass rule cannot cut.
type lanesByLeft struct{ none, one, two, few, many kernel.Mask }

func (b *lanesByLeft) add(left int, lanes kernel.Mask) {
	switch {
	case left > kernel.MaxWeighed:
		b.many |= lanes
	case left > 2:
		b.few |= lanes
	case left == 2:
		b.two |= lanes
	case left == 1:
		b.one |= lanes
	default:
		b.none |= lanes
	}
}

// sortByLeft also tells the kernel those moves.
func (t *tree) sortByLeft(s *step, lanes kernel.Mask) (b lanesByLeft) {
	facts := t.scratch.Facts
	if left := s.left - 1; s.left > 0 && left <= kernel.MaxWeighed {
		facts.Left.Fill(uint8(left))
		b.add(left, lanes&facts.Target.Above(uint8(left)))
		return b
	}
	for lane := range lanes.All() {
		g, target := tag(s.Tags[lane]), int(facts.Target[lane])
		left := cmp.Or(s.left, t.origins[g.origin()].left) - 1
		if left < target && (left <= kernel.MaxWeighed || target-left >= t.hunts[g.hunt()].lowestCuttingFloor()) {
			facts.Left[lane] = uint8(left)
			b.add(left, 1<<lane)
		}
	}
	return b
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
func (h *hunt) lowestCuttingFloor() int {
	if h.heavyFrom.target != h.target {
		mass, floor := massFrom(h.board), uint8(0)
		for mass[floor+1] >= 1<<(h.target-1) {
			floor++
		}
		h.heavyFrom.target, h.heavyFrom.floor = h.target, floor
	}
	return int(h.heavyFrom.floor)
}

// Meeting rule: the last move merges two tiles of half the target, so the move
// before it must leave them in one row or one column. It is tried where just two
// such tiles exist. Merging leaves at least half of the tiles between one and the wall:
//
//	before   2 2 4 . 8 8 A    five tiles
//	places   . . . x x x .    so A lands in place 3, 4 or 5
func (t *tree) cutApart(s *step, lanes kernel.Mask) {
	facts, candidates := t.scratch.Facts, 0
	for y, open := range s.open {
		candidates += (lanes & open & facts.JustTwo[y].Mask()).Count()
	}
	if 2*candidates < lanes.Count() { // too few to pay for a pass over the cells
		return
	}
	s.Meet(lanes, t.scratch)
	for y := range farTurn + 1 {
		t.cut(s, meetingRule, y, lanes&facts.JustTwo[y].Mask()&^facts.MayMeet[y].Mask())
	}
}

// chain follows a line since its last merge.
type chain struct {
	idle   uint64    // moves
	anchor cache.Key // the node at which idle was last a power of two
}

// needsKey reports whether the table or the cycle rule looks at the chain's newest node.
func (c *chain) needsKey(h *hunt) bool {
	if c.idle >= forcedAfter {
		return c.idle%forcedAfter == 0
	}
	return h.nodes >= tableAfter && c.idle <= 2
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
func (t *tree) repeats(h *hunt, idle uint64, anchor *cache.Key, key cache.Key, left int) bool {
	if idle >= forcedAfter {
		again := idle > forcedAfter && key == *anchor
		if again {
			t.tally.cut(cycleRule, 1)
		} else if idle&(idle-1) == 0 {
			*anchor = key
		}
		return again
	}
	if h.depth == Unlimited {
		left = cache.Forever
	}
	if t.marks.visit(key, left, len(t.stacks.position)) {
		t.tally.cut(tableRule, 1)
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
