package search

import "sync/atomic"

// Stats is a Solver's present load, and its totals since New.
type Stats struct {
	// BusyWorkers is the workers that are searching now, helpers included.
	BusyWorkers int
	// WaitingCalls is the calls that wait for a worker now: new ones, and long searches that have given way.
	WaitingCalls int
	// Boards counts the boards that have a result, proved or not.
	Boards uint64
	// Nodes counts the nodes of those boards, and those of long searches that are still under way.
	Nodes uint64
	// CacheHits counts the boards whose answer the shared cache had.
	CacheHits uint64
}

// Stats is cheap, and may be called at any time from any goroutine.
func (s *Solver) Stats() Stats {
	if s == nil || s.pool == nil {
		return Stats{}
	}
	busy, waiting := s.pool.Load()
	return Stats{busy, waiting, s.stats.boards.Load(), s.stats.nodes.Load(), s.stats.cacheHits.Load()}
}

type counters struct{ boards, nodes, cacheHits atomic.Uint64 }

func (c *counters) add(boards, nodes, cacheHits uint64) {
	c.boards.Add(boards)
	c.nodes.Add(nodes)
	if cacheHits > 0 {
		c.cacheHits.Add(cacheHits)
	}
}
