package search

import (
	"sync"

	"github.com/tilemax/tilemax/internal/search/workers"
)

const (
	// coroutineBytes is about the memory of a member that runs as a coroutine.
	coroutineBytes = 8 << 10
	// leastCoroutines is how many such members a group may have however little the memory is.
	leastCoroutines = 16
)

// groups is the groups of a Solver, which all its batches share. So a batch that waits for input holds none.
type groups struct {
	// coroutineLoad is how much of a group a coroutine takes, so that a group of them fits in its memory.
	coroutineLoad int

	mu      sync.Mutex
	idle    []*group
	batches int // that are open
}

func newGroups(bytesEach int64) *groups {
	coroutines := int(min(max(bytesEach/coroutineBytes, leastCoroutines), workers.MostInGroup))
	return &groups{coroutineLoad: (workers.MostInGroup + coroutines - 1) / coroutines}
}

// endOfGroup returns the end of the boards, from an index on, that one group holds. A group has a place for each of their open questions.
func (gs *groups) endOfGroup(b *Block, from int) (to int) {
	load := 0
	for to = from; to < len(b.Boards); to++ {
		switch q := b.query(to); {
		case q == nil || b.kinds[to] != noOutcome:
		case q.isPlain():
			load++
		case q.isFirstMovesOnly():
			load += 4
		default:
			load += gs.coroutineLoad
		}
		if load > workers.MostInGroup {
			break
		}
	}
	return to
}

// take lends a group to a worker that has lanes, which limits their number.
func (gs *groups) take() *group {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	last := len(gs.idle) - 1
	if last < 0 {
		return new(group)
	}
	g := gs.idle[last]
	gs.idle = gs.idle[:last]
	return g
}

func (gs *groups) put(g *group) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	gs.idle = append(gs.idle, g)
}

// open takes note of a new batch.
func (gs *groups) open() {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	gs.batches++
}

// close takes note of the end of a batch. The last batch ends the coroutines.
func (gs *groups) close() {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	gs.batches--
	if gs.batches > 0 {
		return
	}
	var closing sync.WaitGroup
	for _, g := range gs.idle {
		closing.Go(g.close) // the caller's goroutine may be locked to its thread, and then could not
	}
	closing.Wait()
	gs.idle = nil
}
