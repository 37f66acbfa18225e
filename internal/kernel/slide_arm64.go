//go:build !purego

package kernel

// rowBytes is the distance from one row of a plane to the next.
const rowBytes = 2 * MaxSide

// slideStrip merges and compacts 16 columns, read from the wall by step bytes
// to a row, and writes their rows up to a multiple of 8.
//
//go:noescape
func slideStrip(to, from *uint64, step, rows int) (merged, triple uint64)

// turnBlock transposes 8 rows of 16 cells into 16 rows of 8.
//
//go:noescape
func turnBlock(to, from *uint64)

// weighStrip weighs 16 columns, writes each one's weight to holds, and looks for the target.
//
//go:noescape
func weighStrip(holds, from *uint64, rows int, floor, target uint8) (weight, made uint64)

// slideNEON works in strips of 16 columns, two words, which is one register.
func slideNEON(p *Pair, g Grid, floor, target uint8) {
	rows, words := int(g.Rows), g.Words()
	var merged, triple, made uint64
	for w := 0; w < words; w += 2 {
		hits, thirds := slideStrip(&p.Slid[0][w], &g.Row(0)[w], rowBytes, rows)
		slideStrip(&p.Slid[0][rowWords+w], &g.Row(rows - 1)[w], -rowBytes, rows)
		merged, triple = merged|hits, triple|thirds
	}
	height := rows
	for height > 1 && empty(p.Slid[height-1][:words]) {
		height--
	}
	p.Height = uint32(height)

	for side := range uint8(2) {
		first := int(side) * rowWords
		for r := 0; r < height; r += 8 {
			for w := 0; w < words; w += 2 {
				turnBlock(&p.Turned[8*w][first+r/8], &p.Slid[r][first+w])
			}
		}
		if used := (height + 7) / 8; used%2 == 1 { // the rest of the last strip must be empty
			for r := range 8 * words {
				p.Turned[r][first+used] = 0
			}
		}
		for turn := range uint8(2) {
			next, total := p.Next(side, turn, g.Cols), uint64(0)
			for w := 0; w < next.Words(); w += 2 {
				weight, found := weighStrip(&p.Holds[turn][first+w], &next.Row(0)[w], int(next.Rows), floor, target)
				total, made = total+weight, made|found
			}
			p.Weight[side][turn] = uint32(total)
		}
	}
	p.Merged, p.Triple, p.Made = merged != 0, triple != 0, made != 0
}

func empty(words []uint64) bool {
	var cells uint64
	for _, word := range words {
		cells |= word
	}
	return cells == 0
}
