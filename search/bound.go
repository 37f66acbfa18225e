package search

import (
	"math/bits"

	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
)

// Mass rule: a tile doubles at most once in a move. So with left moves, only
// tiles of the floor exponent, target-left, and above can become part of the
// target, and they must add up to it. The next move raises the floor by one,
// so a tile of the floor that does not merge in it is lost.

// kernelFloor is the floor to give the kernel, or 0 where its weights go unused.
func (w *worker) kernelFloor(left int) uint8 {
	if left == 0 || left > kernel.MaxWeighed || left >= int(w.target) {
		return 0
	}
	return w.target - uint8(left)
}

// heavy returns the successors that the mass rule leaves.
func (w *worker) heavy(p *kernel.Pair, cols uint8, left int) (open waySet) {
	if left >= int(w.target) {
		return 0b1111
	}
	need := uint64(1) << (left & 63)
	if left <= kernel.MaxWeighed {
		// A weight is enough if it has a bit at or above the need's.
		bit := func(weight uint32) waySet { return waySet(-(weight >> (left & 7)) >> 31) }
		return bit(p.Weight[0][0]) | bit(p.Weight[0][1])<<1 | bit(p.Weight[1][0])<<2 | bit(p.Weight[1][1])<<3
	}
	for y := nearAlong; y <= farTurn; y++ {
		if p.Next(y.side(), y.turn(), cols).Weigh(w.target-uint8(left), need) >= need {
			open |= 1 << y
		}
	}
	return open
}

// meeting returns the open successors that may make the target in two moves.
//
// Meeting rule: the last move merges two tiles of half the target, so the move
// before it must leave them in one row or one column.
func (w *worker) meeting(p *kernel.Pair, cols uint8, open waySet) waySet {
	const few = 2 * 3 // the weight of three such tiles; with more, the test seldom cuts
	floor := w.kernelFloor(2)
	for y := nearAlong; y <= farTurn && floor > 0; y++ {
		if open.has(y) && p.Weight[y.side()&1][y.turn()] <= few && !p.MayMeet(y.side(), y.turn(), cols, floor) {
			open &^= 1 << y
		}
	}
	return open
}

// ceilingOf is a quick upper bound on the exponent that b can make.
//
// Ceiling rule: no tile exceeds the sum of the tiles, and the largest doubles at most once in a move.
func ceilingOf(b packed.Board, depth int) uint8 {
	return min(b.Ceiling(), b.Top()+uint8(min(depth, shallow)))
}

// boundOf is the largest exponent that the mass rule allows for b itself.
func boundOf(b packed.Board, depth int) uint8 {
	var mass [shallow + 1]uint64 // of the tiles at or above each exponent
	for _, exponent := range []byte(b.Cells()) {
		mass[exponent] += uint64(packed.Tile(exponent))
	}
	for exponent := shallow - 1; exponent >= 0; exponent-- {
		mass[exponent] += mass[exponent+1]
	}
	bound := b.Top()
	for bits.Len64(mass[max(int(bound)+1-depth, 0)]) > int(bound) {
		bound++
	}
	return bound
}
