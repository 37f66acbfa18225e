package kernel

import "math/bits"

// MayMeet reports whether sliding a successor of p, either way, may leave two
// tiles just above the floor in one row or in one column. It slides only the
// columns that will hold such tiles, so it is quick when they are few. No tile
// may be more than one exponent above the floor, and p must be weighed for it.
//
// Here A is such a tile. Either way it lands in another row in each column:
//
//	A 2      A 2      . 2
//	2 4  up  4 4  or  A 4  down
//	2 A      . A      4 A
func (p *Pair) MayMeet(side, turn, cols, floor uint8) bool {
	// A column of this successor is a row of the other one.
	lines := p.Next(side, turn^1, cols)
	var near, far uint32 // the rows that are taken, counted from each wall
	for w := range (int(lines.Rows) + 7) / 8 {
		holds := p.Holds[turn&1][(int(side)*rowWords+w)&7]
		for holds = (holds | filled(holds&^highs)) & highs; holds != 0; holds &= holds - 1 {
			rank, length, heavy := place(lines.Row(8*w+bits.TrailingZeros64(holds)/8), lines.Words(), uint64(floor))
			up, down := uint32(1)<<((rank-1)&31), uint32(1)<<((length-rank)&31)
			if heavy > 1 || near&up != 0 || far&down != 0 {
				return true
			}
			near, far = near|up, far|down
		}
	}
	return false
}

// place slides a line that has a tile above the floor, or two of the floor that
// merge. It returns the place of the last such tile, from 1, and the length of
// the slid line. heavy is 1 if the line has nothing else of the floor or above;
// then as many tiles end up on each side of it whichever way the line is slid.
func place(line *[rowWords]uint64, words int, floor uint64) (rank, length, heavy uint64) {
	lift := (0x80 - floor) * ones
	var open uint64
	for _, cells := range line[:words] {
		for tiles := filled(cells); tiles != 0; tiles &= tiles - 1 {
			shift := bits.TrailingZeros64(tiles) & 56
			tile, added := cells>>shift&0xff, uint64(1)
			next := tile
			if tile == open {
				next, added = 0, 0
			}
			open, length = next, length+added
			if (cells+lift)>>shift&0x80 != 0 {
				rank, heavy = length, heavy+added
				if tile > floor && added == 0 {
					heavy++
				}
			}
		}
	}
	return rank, length, heavy
}
