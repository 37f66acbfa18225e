package cache

import (
	"errors"
	"fmt"
	"sync"

	"github.com/dgraph-io/ristretto/v2"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	// sharedOverhead is ristretto's write buffer and shards, before any entry.
	sharedOverhead = 512 << 10
	// entryOverhead is an entry's share of ristretto's maps and counters, and of our own struct.
	entryOverhead = 256
)

// Answer is what is proved about a board at one depth. It holds no line, since
// mirroring a board changes which line comes first.
type Answer struct {
	Tile  int // the largest tile that can be made
	Steps int // the fewest moves that make it, or -1 if that is not known
}

// entry keeps the whole position, because ristretto compares keys by hash alone.
type entry struct {
	position string
	answer   Answer
}

// Shared holds the answers of finished boards. A board, its mirror images and
// their transposes share one entry. It is safe for concurrent use.
type Shared struct {
	mu    sync.RWMutex // held to write only by Close, which ristretto does not let race with other calls
	store *ristretto.Cache[[]byte, *entry]
}

// NewShared returns a cache that stays within the given bytes, which must be 1 MiB or more.
func NewShared(bytes int64) (*Shared, error) {
	if bytes < 2*sharedOverhead {
		return nil, errors.New("the shared cache needs at least 1MiB")
	}
	bytes -= sharedOverhead
	store, err := ristretto.NewCache(&ristretto.Config[[]byte, *entry]{
		NumCounters: min(bytes/entryOverhead, 1<<22), MaxCost: bytes, BufferItems: 64, IgnoreInternalCost: true,
	})
	if err != nil {
		return nil, fmt.Errorf("shared cache: %w", err)
	}
	return &Shared{store: store}, nil
}

// Get looks up a board's answer at a depth.
func (s *Shared) Get(b board.Board, depth int) (Answer, bool) {
	key := canonical(packed.Board(b), depth)
	s.mu.RLock()
	defer s.mu.RUnlock()
	if e, ok := s.store.Get(key); ok && e.position == string(key) {
		return e.answer, true
	}
	return Answer{}, false
}

// Put offers a board's answer at a depth. It is written in the background, and may be dropped.
func (s *Shared) Put(b board.Board, depth int, answer Answer) {
	key := canonical(packed.Board(b), depth)
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.store.Set(key, &entry{string(key), answer}, int64(len(key)+len(key)/8+entryOverhead))
}

// Wait returns when every earlier Put has been written or dropped.
func (s *Shared) Wait() {
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.store.Wait()
}

// Close stops the cache's goroutines. After it, Get misses and Put does nothing.
func (s *Shared) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.store.Close()
	s.store = nil // a nil ristretto cache is an empty one
}
