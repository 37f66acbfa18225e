package kernel

import "math/bits"

// Weigh is [Pair.Weight] for a single grid and any floor from 1 up. It stops
// counting once the weight is enough.
func (g Grid) Weigh(floor uint8, enough uint64) uint64 {
	weight := g.above(floor, enough)
	if weight < enough {
		weight += 2 * g.pairs(floor, make([]uint64, rowWords))
	}
	return weight
}

// weigh fills in the pair's weights. All four share the tiles already above the floor.
func (p *Pair) weigh(cols, floor uint8, enough uint64) {
	above := min(p.Next(0, 0, cols).above(floor, enough), enough)
	for way := range uint8(4) {
		weight := above
		if weight < enough {
			weight += 2 * p.Next(way>>1, way&1, cols).pairs(floor, p.Holds[way&1][way>>1*rowWords:])
		}
		p.Weight[way>>1][way&1] = uint32(weight)
	}
}

// above adds up the tiles above the floor, in tiles of the floor.
func (g Grid) above(floor uint8, enough uint64) (weight uint64) {
	lift := uint64(0x7f-floor) * ones
	for r := 0; r < int(g.Rows) && weight < enough; r++ {
		for _, cells := range g.Row(r)[:g.Words()] {
			for heavy := (cells + lift) & highs; heavy != 0; heavy &= heavy - 1 {
				exponent := uint8(cells >> (bits.TrailingZeros64(heavy) & 56))
				weight += 1 << ((exponent - floor) & 63)
			}
		}
	}
	return weight
}

// pairs counts the merges of the floor exponent that sliding the grid would
// make, and marks in holds the columns that would then have a larger tile.
func (g Grid) pairs(floor uint8, holds []uint64) (count uint64) {
	want, lift, rows := uint64(floor)*ones, uint64(0x7f-floor)*ones, g.Plane[:g.Rows]
	for w := range g.Words() {
		var open, hits, above uint64
		at := (int(g.Side)*rowWords + w) & 7
		for r := range rows {
			cells := rows[r][at]
			is := ^filled(cells^want) & highs
			hits += is & open >> 7
			open = open&^filled(cells) | is&^open
			above |= cells + lift
		}
		holds[w] = hits | above&highs
		count += hits * ones >> 56 // at most 16 in each of 8 bytes, so the sum fits a byte
	}
	return count
}
