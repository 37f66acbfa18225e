package search

import (
	"math/bits"

	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
)

// salts holds a constant for each word of a row, pair of rows, and factor in
// the two hashes. They are fixed, so that node counts repeat. No exponent has
// its high bit set and every byte here does, so no factor is ever small.
var salts = func() (s [kernel.MaxSide / 8][kernel.MaxSide / 2][4]uint64) {
	var n uint64
	for w := range s {
		for r := range s[w] {
			for i := range s[w][r] {
				n += 0x9e3779b97f4a7c15
				s[w][r][i] = mix(n) | 0x8080808080808080
			}
		}
	}
	return s
}()

// keyOf hashes a grid twice, with independent constants. Each hash adds up the
// folded 128-bit products of salted words.
func keyOf(g kernel.Grid) cache.Key {
	lo := uint64(g.Rows)<<8 | uint64(g.Cols)
	hi, rows := lo, int(g.Rows)
	for w := range g.Words() {
		cells, salt, at := g.Plane, &salts[w&3], (int(g.Side)*4+w)&7
		for r := 0; r < rows && r < kernel.MaxSide-1; r += 2 {
			a, b, s := cells[r][at], cells[r+1][at], &salt[r>>1]
			lo += fold(a^s[0], b^s[1])
			hi += fold(a^s[2], b^s[3])
		}
	}
	return cache.Key{Lo: lo, Hi: hi}
}

// keyOfWord is the whole position, since mix is one to one.
func keyOfWord(word kernel.Word) cache.Key { return cache.Key{Lo: mix(uint64(word))} }

func fold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
