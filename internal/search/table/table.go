// Package table remembers the positions that a search has met, so that it need
// not search them again. It wraps cache.Table for use by several searches at once,
// and knows nothing of them: losing a key only costs time.
package table

import (
	"math/bits"
	"sync"

	"github.com/tilemax/tilemax/cache"
)

// From is the fewest moves left at which a node is looked up. Nearer the leaves, the twin rule finds almost every repeat for less.
const From = 11

// Table is one share of the memory for positions. It allocates at its first use.
type Table struct {
	mu    sync.Mutex
	bytes int64
	keys  *cache.Table
	users int
	_     [32]byte // a cache line for each Table
}

// Set is the tables that a search uses: one for a lone worker, and all of them for a team.
type Set []Table

// NewSet returns tables that grow to at most the given bytes each.
func NewSet(count int, bytes int64) Set {
	tables := make(Set, count)
	for i := range tables {
		tables[i].bytes = bytes
	}
	return tables
}

// Open starts a search's use of the tables. It empties each table that no other search uses, so that an easy board touches little memory.
func (s Set) Open() {
	for i := range s {
		t := &s[i]
		t.mu.Lock()
		if t.users == 0 && t.keys != nil {
			t.keys.Reset()
		}
		t.users++
		t.mu.Unlock()
	}
}

// Close ends what Open has started.
func (s Set) Close() {
	for i := range s {
		s[i].mu.Lock()
		s[i].users--
		s[i].mu.Unlock()
	}
}

// Lock returns the keys, for use until Unlock.
func (t *Table) Lock() *cache.Table {
	t.mu.Lock()
	if t.keys == nil {
		t.keys = cache.NewTable(t.bytes)
	}
	return t.keys
}

// Unlock ends what Lock has started.
func (t *Table) Unlock() { t.mu.Unlock() }

// Turnover is how many times over the table has been filled since it was last emptied.
func (t *Table) Turnover() int {
	defer t.Unlock()
	return t.Lock().Turnover()
}

// Visit reports whether the key was visited with as many moves left, and else stores it.
// A full table keeps the nodes with most below them, which takes both moves and cells.
func (s Set) Visit(key cache.Key, left, cells int) (seen bool) {
	index, _ := bits.Mul64(key.Hi, uint64(len(s)))
	keys := s[index].Lock()
	seen = keys.Refuted(key, 0) >= left
	if !seen {
		keys.Store(key, 0, left, 1<<min(left, cells, 63))
	}
	s[index].Unlock()
	return seen
}
