package kernel

// The portable kernel treats a word as a vector of eight cells. Exponents stay
// below 64, so adding 0x7f to a byte never carries into its neighbour.
const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

// filled has the high bit of every byte of x that is not zero.
func filled(x uint64) uint64 { return (x + 0x7f*ones) & highs }

// spread widens high bits to the low seven bits of their bytes, enough to mask an exponent.
func spread(high uint64) uint64 { return high - high>>7 }

func slidePortable(p *Pair, g Grid, floor, target uint8) {
	rows := int(g.Rows)
	var merged, triple, made uint64
	height := 1
	for w := range g.Words() {
		for side := range 2 {
			var stream [MaxSide]uint64
			hits, thirds := merge(&stream, g, w, side)
			merged, triple = merged|hits, triple|thirds
			height = max(height, compact(&p.Slid, side*rowWords+w, stream[:rows]))
		}
		for r := range height {
			made |= ^filled(p.Slid[r&(MaxSide-1)][w&3] ^ uint64(target)*ones)
		}
	}
	p.Height, p.Merged, p.Triple, p.Made = uint32(height), merged != 0, triple != 0, made&highs != 0
	turn(&p.Turned, &p.Slid, 0, height, int(g.Cols))
	turn(&p.Turned, &p.Slid, rowWords, height, int(g.Cols))
	if floor > 0 {
		p.weigh(g.Cols, floor, 1<<MaxWeighed)
	}
}

// merge walks eight columns from the wall and writes each tile as soon as it
// is final, leaving gaps. It returns masks of the columns that merged, and of
// those with three equal tiles in a row.
//
//	column   2 . 2 2 4 (end)
//	open     2 2 . 2 4
//	stream     . 4 . 2  4
func merge(stream *[MaxSide]uint64, g Grid, word, side int) (merged, triple uint64) {
	r, step := 0, 1
	if side == 1 {
		r, step = int(g.Rows)-1, -1
	}
	open := g.Row(r)[word&3]
	last := open // unlike open, it stays after a merge
	for i := range int(g.Rows) - 1 {
		r += step
		cells := g.Row(r)[word&3]
		tile := filled(cells)
		same := tile &^ filled(cells^last)
		hit := same & filled(open)
		last = last&^spread(tile) | cells
		done := open & spread(tile)
		stream[i&(MaxSide-1)] = done + hit>>7
		open = open ^ done | cells&^spread(hit)
		merged, triple = merged|hit, triple|(same^hit)
	}
	stream[(g.Rows-1)&(MaxSide-1)] = open
	return merged, triple
}

// compact closes the gaps in a stream, writes it to one word of the plane's
// rows up to a multiple of 8, and returns the number of rows that hold a tile.
//
// Tiles are pushed, far end first, onto a stack of four rows. What falls off
// its bottom is a shorter stream, for the next four.
func compact(to *Plane, word int, stream []uint64) (height int) {
	word &= 2*rowWords - 1
	end := (len(stream) + 7) &^ 7
	r := 0
	for more := uint64(1); more != 0; r += 4 {
		var s0, s1, s2, s3 uint64
		more = 0
		for i := len(stream) - 1; i >= 0; i-- {
			cells := stream[i]
			push := spread(filled(cells))
			o0, o1, o2, o3 := s0&push, s1&push, s2&push, s3&push
			s0, s1, s2, s3 = s0^o0|cells, s1^o1|o0, s2^o2|o1, s3^o3|o2
			stream[i] = o3
			more |= o3
		}
		for i, s := range [...]uint64{s0, s1, s2, s3} {
			to[(r+i)&(MaxSide-1)][word] = s
			if s != 0 {
				height++
			}
		}
		stream = stream[:max(len(stream)-4, 0)]
	}
	for ; r < end; r++ {
		to[r&(MaxSide-1)][word] = 0
	}
	return height
}

// turn transposes the side that starts at word, in blocks of 8x8 cells.
func turn(to, from *Plane, word, rows, cols int) {
	for r := 0; r < rows; r += 8 {
		for c := 0; c < cols; c += 8 {
			in, at := from[r:r+8], (word+c/8)&7
			x0, x4 := exchange(in[0][at], in[4][at], 32, 0x00000000ffffffff)
			x1, x5 := exchange(in[1][at], in[5][at], 32, 0x00000000ffffffff)
			x2, x6 := exchange(in[2][at], in[6][at], 32, 0x00000000ffffffff)
			x3, x7 := exchange(in[3][at], in[7][at], 32, 0x00000000ffffffff)
			x0, x2 = exchange(x0, x2, 16, 0x0000ffff0000ffff)
			x1, x3 = exchange(x1, x3, 16, 0x0000ffff0000ffff)
			x4, x6 = exchange(x4, x6, 16, 0x0000ffff0000ffff)
			x5, x7 = exchange(x5, x7, 16, 0x0000ffff0000ffff)
			out, at := to[c:c+8], (word+r/8)&7
			out[0][at], out[1][at] = exchange(x0, x1, 8, 0x00ff00ff00ff00ff)
			out[2][at], out[3][at] = exchange(x2, x3, 8, 0x00ff00ff00ff00ff)
			out[4][at], out[5][at] = exchange(x4, x5, 8, 0x00ff00ff00ff00ff)
			out[6][at], out[7][at] = exchange(x6, x7, 8, 0x00ff00ff00ff00ff)
		}
	}
}

// exchange swaps the fields of a that lie shift bits above mask with the fields of b under mask.
func exchange(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	diff := (a>>shift ^ b) & mask
	return a ^ diff<<shift, b ^ diff
}
