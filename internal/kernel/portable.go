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

// sumBytes adds up the eight lanes.
func sumBytes(x uint64) uint64 {
	const even = 0x00ff00ff00ff00ff
	return (x&even + x>>8&even) * 0x0001000100010001 >> 48
}

// turnGridPortable is the routine turnGrid, which needs shuffles. It transposes one wall in blocks of 8x8.
func turnGridPortable(to, from unsafe.Pointer, lines, length int) {
	for line := 0; line < lines; line += 8 {
		for place := 0; place < length || place%gridLines != 0; place += 8 {
			turnBlock(unsafe.Add(to, offsetOf(place, line)), unsafe.Add(from, offsetOf(line, place)))
		}
	}
}

// weighGridPortable is the routine weighGrid, for one wall.
func weighGridPortable(to, from unsafe.Pointer, lines, length, rank int, sums unsafe.Pointer) {
	turnGridPortable(to, from, lines, length)
	for half := range 2 {
		var along, across [2][gridRow / 8]uint64
		if lines > 8*half {
			countGridPortable(unsafe.Add(from, 8*half), lines-8*half, length, rank, unsafe.Pointer(&along))
		}
		if length > 8*half {
			countGridPortable(unsafe.Add(to, 8*half), length-8*half, lines, rank, unsafe.Pointer(&across))
		}
		for i, sum := range [...]uint64{along[0][0], along[1][0], across[1][0]} {
			*(*uint64)(unsafe.Add(sums, i*gridRow+8*half)) = sum
		}
	}
}

// turnBlock transposes 8x8 cells: the corners of each 2x2 block trade places, then those of each 4x4, then those of the whole.
func turnBlock(to, from unsafe.Pointer) {
	get := func(row int) uint64 { return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(from, row*gridRow))[:]) }
	put := func(row int, x uint64) { binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(to, row*gridRow))[:], x) }
	trade := func(upper, lower uint64, shift int, left uint64) (uint64, uint64) {
		differ := (upper>>shift ^ lower) & left
		return upper ^ differ<<shift, lower ^ differ
	}
	const bytes, pairs, fours = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff
	a, b, c, d, e, f, g, h := get(0), get(1), get(2), get(3), get(4), get(5), get(6), get(7)
	if a|b|c|d|e|f|g|h != 0 {
		a, b = trade(a, b, 8, bytes)
		c, d = trade(c, d, 8, bytes)
		e, f = trade(e, f, 8, bytes)
		g, h = trade(g, h, 8, bytes)
		a, c = trade(a, c, 16, pairs)
		b, d = trade(b, d, 16, pairs)
		e, g = trade(e, g, 16, pairs)
		f, h = trade(f, h, 16, pairs)
		a, e = trade(a, e, 32, fours)
		b, f = trade(b, f, 32, fours)
		c, g = trade(c, g, 32, fours)
		d, h = trade(d, h, 32, fours)
	}
	put(0, a)
	put(1, b)
	put(2, c)
	put(3, d)
	put(4, e)
	put(5, f)
	put(6, g)
	put(7, h)
}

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
func (q *Queue) copyLanes(s *Slid, turn int, filled Mask, swap, field int) {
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
		rotation, keep := 8*(lane-from), uint64(1<<(8*n)-1)<<(lane%8*8)
		moveBytes(unsafe.Pointer(&q.Tags.Bytes[0][lane&^7]), Lanes, unsafe.Pointer(&s.Tags.Bytes[0][from&^7]), Lanes, tagBytes+1-turn, rotation, keep)
		moveBytes(unsafe.Pointer(&q.Tags.Bytes[OwnBytes+field/4][lane&^7]), 0, unsafe.Pointer(&wayVectors[field%4][2*wall+turn]), Lanes, 1, 0, keep)
		for line, length := range o.lengths[:o.lines] {
			moveBytes(unsafe.Pointer(&to[line*lineStep]), cellStep, unsafe.Pointer(&cells[line*s.stride]), 2*8, int(length), rotation, keep)
		}
		q.cover(into, o.lines, o.longest, turn)
	}
}

// moveBytes rotates eight lanes of some vectors, and adds the lanes that it keeps to a queue's. As a function of its own, it keeps all in registers.
//
//go:noinline
func moveBytes(to unsafe.Pointer, step int, from unsafe.Pointer, sourceStep, vectors, rotation int, keep uint64) {
	for source, at := 0, 0; source < sourceStep*vectors; source, at = source+sourceStep, at+step {
		cell, word := (*[8]byte)(unsafe.Add(to, at))[:], binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(from, source))[:])
		binary.LittleEndian.PutUint64(cell, binary.LittleEndian.Uint64(cell)|bits.RotateLeft64(word, rotation)&keep)
	}
}
