package search

import (
	"math/bits"

	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
)

// salts holds a constant for each pair of rows, word of a row, and factor in
// the two hashes. They are fixed, so that node counts repeat. No exponent has
// its high bit set and every byte here does, so no factor is ever small.
var salts = func() (s [kernel.MaxSide / 2][kernel.MaxSide / 8][4]uint64) {
	var n uint64
	for r := range s {
		for w := range s[r] {
			for i := range s[r][w] {
				n += 0x9e3779b97f4a7c15
				s[r][w][i] = mix(n) | 0x8080808080808080
			}
		}
	}
	return s
}()

// keyOf hashes a grid twice, with independent constants. Each hash adds up the
// folded 128-bit products of salted words, two rows at a time.
func keyOf(g kernel.Grid) cache.Key {
	size := uint64(g.Rows)<<8 | uint64(g.Cols)
	lo, hi := size, size
	for r := 0; r < int(g.Rows); r += 2 {
		upper, lower, row := g.Row(r), g.Row(r+1), &salts[r/2&15]
		for w := range g.Words() {
			a, b, salt := upper[w&3], lower[w&3], &row[w&3]
			lo += fold(a^salt[0], b^salt[1])
			hi += fold(a^salt[2], b^salt[3])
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
