package question

import (
	"math/bits"

	"github.com/tilemax/tilemax/internal/packed"
)

// Rule is a pruning rule. Each cuts only a node that cannot make the target, or
// a node whose lines another node has with at least as many moves left.
//
// The reasons stand here. Packages word, small, walk and tree each apply the rules to
// their own kind of position, and internal/oracle/rules makes every copy unsound
// in turn, to show that a test notices.
type Rule int

const (
	// TwinRule holds because both walls pair the same tiles, unless three equal tiles
	// follow one another. The two results then differ only in the wall that they rest on.
	//
	//	2 2 . 4    near  4 4 . .    far  . . 4 4
	//
	// Sliding either result along the same axis then gives the same two positions,
	// so only the near result is slid. That node is called a twin. If a twin merges
	// nothing, it gives its parent's two positions again, and has no successors.
	TwinRule Rule = iota

	// SpentAxisRule holds because after a move that merged nothing, another move on the same
	// axis gives one of the two positions that the node has already.
	SpentAxisRule

	// UnchangedRule holds because a move that changes nothing only wastes a move. In a position
	// with a single line, that is so for every move across the line.
	UnchangedRule

	// MassRule holds because a tile doubles at most once in a move. So with n moves left, only
	// tiles of rank target-n, the floor, and above can become part of the target,
	// and they must add up to it. The next move raises the floor by one, so a tile
	// of the floor that does not merge in that move is lost.
	//
	//	target 32, two moves left, floor 8:    16 8 4 8 8 2
	//	after one move, these count:           16 . . 16  .    enough
	//
	// With one move left, a node that passes this test makes the target.
	//
	// The look-ahead is the same test for the successors of a node that has not been slid yet.
	// If it cuts them all, the node is cut too, since a move that made the target would have left enough.
	MassRule

	// MeetingRule holds because the last move merges two tiles of half the target, so the move
	// before it must leave them in one row or one column. The rule applies where just
	// two such tiles exist. Merging leaves at least half of the tiles between a tile and the wall:
	//
	//	before   2 2 4 . 8 8 A    five tiles
	//	places   . . . x x x .    so A lands in place 3, 4 or 5
	MeetingRule

	// TableRule holds because a node that this question has met with as many moves left has
	// been searched, or will be before the question is proved.
	TableRule

	// CycleRule holds because two moves in a row that merge nothing pack the tiles into a corner.
	// From there on each move is forced, and the tiles circle the board until two
	// equal tiles meet. If a position comes back first, they never will. A forced move
	// can be undone, so the first position to come back is the one that the run began with.
	//
	//	a b c      a . .      . . a
	//	d e .  D   d b .  R   . d b  U ...
	//	f . .      f e c      f e c
	CycleRule

	// RuleCount is the number of rules.
	RuleCount
)

func (r Rule) String() string {
	return [RuleCount]string{"twin", "spent axis", "unchanged", "mass", "meeting", "table", "cycle"}[r]
}

// BoundedDepth is more moves than there are ranks, so with more left than this no bound depends on the depth.
const BoundedDepth = 64

// Ceiling is a quick upper bound on the rank that a board can make.
//
// Ceiling rule: no tile exceeds the sum of the tiles, and the largest doubles at most once in a move.
func Ceiling(b packed.Board, depth int) uint8 {
	return min(b.Ceiling(), b.Top()+uint8(min(depth, BoundedDepth)))
}

// MassBound is the largest rank that the mass rule allows for the board itself.
func MassBound(b packed.Board, depth int) uint8 {
	if depth >= int(b.Ceiling()) { // every tile counts
		return b.Ceiling()
	}
	cells, bound := b.Cells(), b.Top()
	for {
		floor := max(int(bound)+1-depth, 1)
		mass, _ := Mass(cells, uint8(floor))
		if bits.Len64(mass) <= int(bound) {
			return bound
		}
		bound++
	}
}

// powers is 64 zeros and then the powers of two, so that a part of it weighs the ranks from any floor up.
var powers = func() (p [64 + 256]uint64) {
	for i := range 64 {
		p[64+i] = 1 << i
	}
	return p
}()

// Weights gives, for each rank, its tile in units of the floor's tile, or 0 below the floor. The floor is from 1 to 64.
func Weights(floor uint8) *[256]uint64 { return (*[256]uint64)(powers[64-floor:]) }

// Mass adds up the tiles at or above a floor of 1 or more. It also returns the least rank among them.
func Mass(cells string, floor uint8) (mass uint64, least uint8) {
	weights, seen := Weights(floor), uint64(0)
	for i := range len(cells) {
		weight := weights[cells[i]]
		mass += weight
		seen |= weight
	}
	return mass << (floor - 1), floor + uint8(bits.TrailingZeros64(seen)%64)
}
