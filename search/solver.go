// Package search finds the largest tile that a board can make in a number of
// moves, and proves it. It owns the search, its bounds, its division among
// workers, and ordered batches. It never prints, exits or reads the environment.
//
// A proved answer and its line do not depend on the kernel, the number of
// workers, the memory limit or what the caches hold.
package search

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
)

// The default and the least for Config.Memory, in bytes.
const (
	DefaultMemory = 256 << 20
	MinMemory     = 1 << 20
)

// Config sets up a Solver. Zero values pick defaults.
type Config struct {
	// Workers is the most goroutines that search at once, over all calls. The
	// default is GOMAXPROCS. There is at most one for each 1MiB of Memory, and 1024 in all.
	Workers int
	// Memory is the most bytes that all searches and caches take together. They
	// grow as a search needs them. Less makes a search slower, never wrong.
	Memory int64
	// Kernel is "auto" (the default), "avx512", "avx2", "neon" or "portable".
	Kernel string
	// NoSharedCache turns off the cache of finished boards.
	NoSharedCache bool
}

// Solver answers queries. It is safe for concurrent use: calls beyond its
// number of workers wait for one to be free.
type Solver struct {
	*pool
	kernel     *kernel.Kind
	workers    int
	memory     budget
	yieldEvery time.Duration

	beams *semaphore.Weighted // of bytes
	hunts atomic.Uint64       // so far, to salt the keys of each

	shared   *cache.Shared // nil if it is off
	keepFrom atomic.Uint64 // the fewest nodes that make a board worth keeping
}

// New returns a Solver, which must be closed. A kernel that this processor lacks is an error.
func New(c Config) (*Solver, error) {
	kind, err := kernel.Choose(c.Kernel)
	if err != nil {
		return nil, err
	}
	if c.Workers == 0 {
		c.Workers = runtime.GOMAXPROCS(0)
	}
	if c.Memory == 0 {
		c.Memory = DefaultMemory
	}
	if c.Workers < 0 {
		return nil, fmt.Errorf("the number of workers, %d, is negative", c.Workers)
	}
	if c.Memory < MinMemory {
		return nil, fmt.Errorf("%d bytes of memory is too little: the least is 1MiB", c.Memory)
	}
	s := &Solver{pool: new(pool), kernel: kind}
	s.workers, s.memory = divide(c)
	if s.memory.shared > 0 {
		if s.shared, err = cache.NewShared(s.memory.shared); err != nil {
			return nil, err
		}
	}
	s.keepFrom.Store(keepFromNodes)
	s.closing, s.close = context.WithCancel(context.Background())
	s.yieldEvery = yieldEvery / time.Duration(max(s.workers/runtime.GOMAXPROCS(0), 1))
	s.tables, s.beams = make(marks, s.workers), semaphore.NewWeighted(s.memory.beams)
	s.idle = make(chan *worker, s.workers)
	for i := range s.workers {
		s.tables[i].bytes = s.memory.table
		s.idle <- &worker{solver: s, index: i}
	}
	return s, nil
}

// Kernel returns the name of the kernel in use.
func (s *Solver) Kernel() string {
	if s == nil {
		return ""
	}
	return s.kernel.String()
}

// Solve answers a query about one board. A long search is shared among the idle workers.
//
// If ctx ends, the query's Timeout passes or memory runs out, Solve returns the
// context's error, context.DeadlineExceeded or ErrMemory, together with the
// best tile found and a proved bound.
func (s *Solver) Solve(ctx context.Context, b board.Board, q Query) (Result, error) {
	return s.solve(ctx, b, q, nil)
}

// Stream is Solve that also yields what is known so far, each time that a long
// search finds a larger tile or a shorter line to the target. Those results are
// not exact and have no error. The last is what Solve returns. The search waits
// for the loop's body, which must not wait for the Solver, and ends with the loop.
func (s *Solver) Stream(ctx context.Context, b board.Board, q Query) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		if err := s.check(ctx, &q); err != nil {
			yield(Result{}, err)
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		// The search has a goroutine of its own, so that a panic in the loop cannot unwind it.
		next, stop := iter.Pull2(func(pass func(Result, error) bool) {
			var last Result
			pass(s.solve(ctx, b, q, func(p Progress) {
				if p.Tile != last.Tile || len(p.Line) != len(last.Line) {
					if last = p.Result; !pass(last, nil) {
						cancel()
					}
				}
			}))
		})
		defer stop()
		for r, err, ok := next(); ok && yield(r, err); {
			r, err, ok = next()
		}
	}
}

func (s *Solver) solve(ctx context.Context, b board.Board, q Query, watch func(Progress)) (Result, error) {
	if err := s.check(ctx, &q); err != nil {
		return Result{}, err
	}
	if packed.Board(b).Side() == 0 {
		return Result{}, errZeroBoard
	}
	w, err := s.acquire(ctx)
	if err != nil {
		return unsearched(b, &q, err), err
	}
	defer s.release(w)
	if short := (shortOutcome{}); q.isPlain() && w.answerWord(packed.Board(b), q.Depth, &short) {
		return Result{Tile: short.tile, Bound: short.tile, Exact: true, Nodes: short.nodes}, nil
	}
	t := &w.alone
	t.begin(ctx, w, b, &q)
	t.watcher.watch = watch
	err = t.answer()
	return t.result, err
}

// Close ends the searches under way with ErrClosed, and frees the Solver's
// memory and goroutines. It may be called more than once, and returns nil.
func (s *Solver) Close() error {
	if s == nil || s.pool == nil || s.closed.Swap(true) {
		return nil
	}
	s.close()
	for range s.workers {
		<-s.idle
	}
	s.tables = nil
	if s.shared != nil {
		s.shared.Close()
	}
	return nil
}

func (s *Solver) check(ctx context.Context, q *Query) error {
	if s == nil || s.pool == nil || s.closed.Load() {
		return ErrClosed
	}
	if ctx == nil {
		return errors.New("the context is nil")
	}
	return q.check()
}
