package cache

import (
	"errors"
	"sync"

	"github.com/dgraph-io/ristretto/v2"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	// sharedOverhead is the recent entries, and ristretto's write buffer and shards.
	sharedOverhead = 512 << 10
	// entryOverhead is an entry's share of ristretto's maps and counters, and of our own struct.
	entryOverhead = 256
	// handOver is how many entries go to ristretto at once. Waking its goroutine
	// for each costs more than a tenth of the search of an easy board.
	handOver = 32
)

// Answer is what is proved about a board at one depth. It holds no line, since
// mirroring a board changes which line comes first.
type Answer struct {
	Tile  int // the largest tile that can be made
	Steps int // the fewest moves that make it, or -1 if that is not known
}

// entry keeps the whole question, because its key is only a fingerprint.
type entry struct {
	board  packed.Board
	depth  int
	answer Answer
}

func (e *entry) answers(b board.Board, depth int) bool {
	return e != nil && e.depth == depth && alike(e.board, packed.Board(b))
}

// Shared holds the answers of finished boards. A board, its mirror images and
// their transposes share one entry. It is safe for concurrent use.
type Shared struct {
	mu    sync.RWMutex
	bytes int64                            // for the store; 0 once closed
	store *ristretto.Cache[uint64, *entry] // nil, which acts as empty, until the first hand-over

	// A ring of the latest entries. ristretto writes in the background, so they
	// stay here for another hand-over after their own.
	keys   [2 * handOver]uint64
	recent [2 * handOver]*entry
	next   int
}

// NewShared returns a cache that stays within the given bytes, which must be 1 MiB or more.
func NewShared(bytes int64) (*Shared, error) {
	if bytes < 2*sharedOverhead {
		return nil, errors.New("the shared cache needs at least 1MiB")
	}
	return &Shared{bytes: bytes - sharedOverhead}, nil
}

// Get looks up a board's answer at a depth.
func (s *Shared) Get(b board.Board, depth int) (Answer, bool) {
	key := fingerprint(packed.Board(b), depth)
	s.mu.RLock()
	defer s.mu.RUnlock()
	for age := range len(s.keys) {
		if i := uint(s.next-1-age) % uint(len(s.keys)); s.keys[i] == key && s.recent[i].answers(b, depth) {
			return s.recent[i].answer, true
		}
	}
	if e, _ := s.store.Get(key); e.answers(b, depth) {
		return e.answer, true
	}
	return Answer{}, false
}

// Put offers a board's answer at a depth. The next Get finds it, and later ones may not.
func (s *Shared) Put(b board.Board, depth int, answer Answer) {
	key := fingerprint(packed.Board(b), depth)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bytes == 0 {
		return
	}
	s.keys[s.next], s.recent[s.next] = key, &entry{packed.Board(b), depth, answer}
	s.next++
	if s.next%handOver == 0 {
		s.keep(s.next - handOver)
	}
	s.next %= len(s.keys)
}

// keep hands the recent entries from first on to ristretto.
func (s *Shared) keep(first int) {
	if s.store == nil {
		// It refuses only sizes that are not positive, and a nil store drops what it is given.
		s.store, _ = ristretto.NewCache(&ristretto.Config[uint64, *entry]{
			NumCounters: min(s.bytes/entryOverhead/2, 1<<22), MaxCost: s.bytes, BufferItems: 64, IgnoreInternalCost: true,
		})
	}
	for i := first; i < first+handOver; i++ {
		rows, cols := s.recent[i].board.Size()
		s.store.Set(s.keys[i], s.recent[i], int64(rows*cols*9/8+entryOverhead))
	}
}

// Close stops the cache's goroutines. After it, Get misses and Put does nothing.
func (s *Shared) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.store.Close()
	s.bytes, s.store = 0, nil
	clear(s.recent[:])
}
