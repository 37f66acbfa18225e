package kernel

import "math/bits"

// MayMeet reports whether sliding a successor of p, either way, may leave two
// tiles just above the floor in one row or in one column. It looks only at the
// columns that will hold such tiles, so it is quick when they are few. No tile
// may be more than one exponent above the floor, and p must be weighed for it.
func (p *Pair) MayMeet(side, turn, cols, floor uint8) bool {
	// A column of this successor is a row of the other one.
	lines := p.Next(side, turn^1, cols)
	lift := uint64(0x80-floor) * ones
	var near, far uint64 // the rows that may be taken, counted from each wall
	for w := range (int(lines.Rows) + 7) / 8 {
		holds := p.Holds[turn&1][(int(side)*rowWords+w)&7]
		for holds = (holds | filled(holds&^highs)) & highs; holds != 0; holds &= holds - 1 {
			var tiles, heavy uint64 // a bit for each cell; heavy is the floor and above
			for i, cells := range lines.Row(8*w + bits.TrailingZeros64(holds)/8)[:lines.Words()] {
				tiles |= gather(filled(cells)) << (8 * i & 63)
				heavy |= gather((cells+lift)&highs) << (8 * i & 63)
			}
			// The column must hold one such tile, or just the two of the floor that make it.
			first, second := heavy&-heavy, heavy&(heavy-1)
			if second != 0 && !isPair(lines, 8*w+bits.TrailingZeros64(holds)/8, first, second, floor) {
				return true
			}
			up, down := landing(tiles&(first-1)), landing(tiles&^heavy&-first)
			if near&up != 0 || far&down != 0 {
				return true
			}
			near, far = near|up, far|down
		}
	}
	return false
}

// isPair reports that first and second are one bit each, and mark tiles of the floor in a row of g.
func isPair(g Grid, row int, first, second uint64, floor uint8) bool {
	return second&(second-1) == 0 &&
		g.Cell(row, bits.TrailingZeros64(first)) == floor && g.Cell(row, bits.TrailingZeros64(second)) == floor
}

// landing marks the rows where a tile may land, given the tiles between it and
// the wall: merging leaves at least half of them.
//
//	before  2 2 4 . 8 8 A    five tiles
//	rows    . . . x x x .    so A lands in row 3, 4 or 5
func landing(before uint64) uint64 {
	n := uint(bits.OnesCount64(before))
	return 2<<(n&63) - 1<<((n+1)/2&63)
}

// gather moves the high bit of each byte into one byte.
func gather(high uint64) uint64 { return high * 0x0002040810204081 >> 56 }
