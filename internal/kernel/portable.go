package kernel

import "math/bits"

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

// gather packs a mask into a bit for each lane.
func gather(mask uint64) uint8 { return uint8(mask & ones * 0x0102040810204080 >> 56) }

// excess is a-b, or 0 where that is less.
func excess(a, b uint64) uint64 {
	difference := (a | highs) - b
	return difference & widen(difference)
}

// total is a+b, or 127 where that is more.
func total(a, b uint64) uint64 { return ((a + b) | widen(a+b)) &^ highs }

// weightsOf looks each byte up in weights.
func weightsOf(indexes uint64) (found uint64) {
	for rest := (indexes + ^uint64(highs)) & highs; rest != 0; rest &= rest - 1 {
		at := bits.TrailingZeros64(rest) & 56
		found |= uint64(weights[indexes>>at&15]) << at
	}
	return found
}
