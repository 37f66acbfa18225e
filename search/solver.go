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
	"runtime"
	"sync/atomic"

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

const (
	sharedPart   = 8         // the shared cache gets this fraction of the memory, if that is 1MiB or more
	workerMemory = 128 << 10 // a worker's least: its stack of positions and a small table
	mostWorkers  = 1024
)

// Config sets up a Solver. Zero values pick defaults.
type Config struct {
	// Workers is the most goroutines that search at once, over all calls. The
	// default is GOMAXPROCS. There is at most one for each 128KiB of Memory, and 1024 in all.
	Workers int
	// Memory is the most bytes that all tables and caches take together. They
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
	kernel     kernel.Kind
	workers    int
	tableBytes int64

	idle    chan *worker
	waiting atomic.Int32 // callers without a worker; helpers give theirs up for them

	shared   *cache.Shared // nil if it is off
	keepFrom atomic.Uint64 // the fewest nodes that make a board worth keeping

	closed  atomic.Bool
	closing chan struct{}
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
	s := &Solver{kernel: kind, closing: make(chan struct{})}
	s.keepFrom.Store(keepFromNodes)
	if part := c.Memory / sharedPart; !c.NoSharedCache && part >= MinMemory {
		if s.shared, err = cache.NewShared(part); err != nil {
			return nil, err
		}
		c.Memory -= part
	}
	s.workers = int(min(int64(c.Workers), c.Memory/workerMemory, mostWorkers))
	s.tableBytes = c.Memory/int64(s.workers) - workerMemory/2
	s.idle = make(chan *worker, s.workers)
	for range s.workers {
		s.idle <- &worker{solver: s, kernel: kind, splitPly: splitPlyFor(s.workers)}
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
	if err := s.check(ctx, &q); err != nil {
		return Result{}, err
	}
	if b == (board.Board{}) {
		return Result{}, errZeroBoard
	}
	w, err := s.acquire(ctx)
	if err != nil {
		return unsearched(packed.Board(b), &q, err)
	}
	defer s.release(w)
	var r Result
	err = w.answer(ctx, packed.Board(b), &q, &r)
	return r, err
}

// Close ends the searches under way with ErrClosed, and frees the Solver's
// memory and goroutines. It may be called more than once, and returns nil.
func (s *Solver) Close() error {
	if s == nil || s.idle == nil || s.closed.Swap(true) {
		return nil
	}
	close(s.closing)
	for range s.workers {
		<-s.idle
	}
	if s.shared != nil {
		s.shared.Close()
	}
	return nil
}

func (s *Solver) check(ctx context.Context, q *Query) error {
	if s == nil || s.idle == nil || s.closed.Load() {
		return ErrClosed
	}
	if ctx == nil {
		return errors.New("the context is nil")
	}
	return q.check()
}

func (s *Solver) acquire(ctx context.Context) (*worker, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if s.closed.Load() {
		return nil, ErrClosed
	}
	select {
	case w := <-s.idle:
		return w, nil
	default:
	}
	s.waiting.Add(1)
	defer s.waiting.Add(-1)
	select {
	case w := <-s.idle:
		return w, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-s.closing:
		return nil, ErrClosed
	}
}

func (s *Solver) release(w *worker) {
	w.limits = limits{}
	s.idle <- w
}
