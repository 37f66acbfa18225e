package kernel

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// The portable kernel has eight lanes in a uint64. No byte is over 127, so its
// high bit can take a carry, and a mask is the seven bits below that.
const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// widen turns each high bit into a mask.
func widen(x uint64) uint64 {
	x &= highs
	return x - x>>7
}

func equal(a, b uint64) uint64 { return widen(highs - (a ^ b)) }

// littleEndian puts the first lane of a word that was loaded as it lies into its low byte.
func littleEndian(word uint64) uint64 {
	if cpu.IsBigEndian {
		return bits.ReverseBytes64(word)
	}
	return word
}

// gather packs a mask into a bit for each lane.
func gather(mask uint64) uint8 { return uint8(mask & ones * 0x0102040810204080 >> 56) }

// excess is a-b, or 0 where that is less.
func excess(a, b uint64) uint64 {
	difference := (a | highs) - b
	return difference & widen(difference)
}

// total is a+b, or 127 where that is more.
func total(a, b uint64) uint64 { return ((a + b) | widen(a+b)) &^ highs }

// weightPairs is weights for two lanes, whose indexes are the halves of a byte.
var weightPairs = func() (pairs [256]uint16) {
	for i := range pairs {
		pairs[i] = uint16(weights[i%16]) | uint16(weights[i/16])<<8
	}
	return pairs
}()

// weightsOf looks each byte up in weights.
func weightsOf(x uint64) uint64 {
	x &= 15 * ones
	x |= x >> 4
	return uint64(weightPairs[uint8(x)]) | uint64(weightPairs[uint8(x>>16)])<<16 |
		uint64(weightPairs[uint8(x>>32)])<<32 | uint64(weightPairs[uint8(x>>48)])<<48
}

// copyLanes is the routine pack, which needs a shuffle. It moves lanes that lie side by side, and stay so, together.
func (q *Queue) copyLanes(s *Slid, turn int, filled Mask, swap int) {
	source := func(lane int) (from, wall int) {
		place := lane ^ groupLanes*swap
		wall = int(q.picks[0][place] >> 7)
		return place&-groupLanes + int(q.picks[wall][place]), wall
	}
	lineStep, cellStep := q.steps(turn)
	for filled != 0 {
		lane, n := filled.First(), 1
		from, wall := source(lane)
		for ; (lane+n)%8 != 0 && (from+n)%8 != 0 && filled.Has(lane+n); n++ {
			if next, nextWall := source(lane + n); next != from+n || nextWall != wall {
				break
			}
		}
		filled &^= (1<<n - 1) << lane
		to, into := q.lane(lane &^ 7)
		cells, o := s.wall(from&^7, wall)
		for line, length := range o.lengths[:o.lines] {
			moveBytes(unsafe.Pointer(&to[line*lineStep]), unsafe.Pointer(&cells[line*s.stride]), int(length), cellStep,
				8*(lane-from), (1<<(8*n)-1)<<(lane%8*8))
		}
		q.cover(into, o.lines, o.longest, turn)
	}
}

// moveBytes rotates each cell of a line, and adds the bytes that it keeps to a queue's. By itself, it keeps all in registers.
//
//go:noinline
func moveBytes(to, from unsafe.Pointer, length, step, rotation int, keep uint64) {
	for source, at := 0, 0; source < 16*length; source, at = source+16, at+step {
		cell, word := (*[8]byte)(unsafe.Add(to, at))[:], binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(from, source))[:])
		binary.LittleEndian.PutUint64(cell, binary.LittleEndian.Uint64(cell)|bits.RotateLeft64(word, rotation)&keep)
	}
}
