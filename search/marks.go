package search

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
)

// table is a worker's share of the memory for positions that were seen. Keys
// are salted by their hunt, so hunts may mix in one, and losing a key only costs time.
type table struct {
	sync.Mutex
	bytes int64
	keys  *cache.Table // nil until it is needed
	_     [40]byte     // a cache line for each
}

// lock returns the keys, for use until Unlock.
func (t *table) lock() *cache.Table {
	if t.Lock(); t.keys == nil {
		t.keys = cache.NewTable(t.bytes)
	}
	return t.keys
}

func (t *table) reset() {
	t.lock().Reset()
	t.Unlock()
}

// marks is the tables that a search uses: its worker's own, or in a team those of all workers.
type marks []table

// visit reports whether the key was visited with as many moves left, and else stores it.
// A full table keeps the nodes with most below them, which takes both moves and tiles.
func (m marks) visit(key cache.Key, left, size int) (seen bool) {
	index, _ := bits.Mul64(key.Hi, uint64(len(m)))
	keys := m[index].lock()
	if seen = keys.Refuted(key, 0) >= left; !seen {
		keys.Store(key, 0, left, 1<<min(left, size, 63))
	}
	m[index].Unlock()
	return seen
}

// salts holds a constant for each factor of the two hashes. They are fixed, so that node counts
// repeat. No byte of a position has its high bit set and every byte here does, so no factor is ever small.
var salts = func() (s [kernel.MaxPosition / 16][4]uint64) {
	for i := range 4 * len(s) {
		s[i/4][i%4] = mix(uint64(i+1)*0x9e3779b97f4a7c15) | 0x8080808080808080
	}
	return s
}()

// keyOf hashes a position twice, with independent constants. Each hash adds up
// the folded 128-bit products of salted words.
func keyOf(position []byte, salt uint64) cache.Key {
	key := cache.Key{Lo: uint64(len(position)), Hi: salt}
	for i := 0; len(position) > 0; i++ {
		var block [16]byte
		position = position[copy(block[:], position):]
		a, b, s := binary.LittleEndian.Uint64(block[:]), binary.LittleEndian.Uint64(block[8:]), &salts[i]
		key.Lo += fold(a^s[0], b^s[1])
		key.Hi += fold(a^s[2], b^s[3])
	}
	return key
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
