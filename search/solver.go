// Package search finds the largest tile that a board can make in a number of
// moves, and proves it. It turns each query into yes-or-no questions, has its
// workers answer them, and keeps batches in order. It
// never prints, exits or reads the environment.
//
// A proved answer and its line do not depend on the kernel, the number of
// workers, the memory limit or what the caches hold.
package search

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/small"
	"github.com/tilemax/tilemax/internal/search/workers"
)

// The default and the least for Config.Memory, in bytes.
const (
	DefaultMemory = 256 << 20
	MinMemory     = 1 << 20
)

// Config sets up a Solver. Zero values pick defaults.
type Config struct {
	// Workers is the most goroutines that search at once, over all calls. The
	// default is GOMAXPROCS. There is at most one for about each 3MiB of Memory, and 1024
	// in all. One batch, or one board, uses no more of them than GOMAXPROCS.
	Workers int
	// Memory is the most bytes that all searches and caches take together. They
	// grow as a search needs them. Less makes a search slower, never wrong.
	Memory int64
	// Kernel is "auto" (the default), "avx512", "avx2", "neon" or "portable".
	Kernel string
	// NoSharedCache turns off the cache of finished boards.
	NoSharedCache bool
}

// Solver answers queries. It is safe for concurrent use. Calls beyond its number
// of workers take turns: a long search gives way to a new call, and later goes on from where it was.
type Solver struct {
	pool   *workers.Pool
	kernel *kernel.Kind
	budget workers.Budget
	stats  counters

	groups        *groups
	smallSearches chan *small.Search // that are idle; no worker pauses with one

	shared     *cache.Shared // nil if it is off
	hasRepeats atomic.Bool   // it has had a board that was asked for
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
	budget := workers.Divide(c.Memory, c.Workers, runtime.GOMAXPROCS(0), !c.NoSharedCache)
	s := &Solver{kernel: kind, budget: budget, groups: newGroups(budget.GroupBytes - int64(small.Bytes))}
	s.smallSearches = make(chan *small.Search, budget.Turns)
	if budget.SharedCache > 0 {
		s.shared, err = cache.NewShared(budget.SharedCache)
		if err != nil {
			return nil, err
		}
	}
	s.pool = workers.NewPool(kind, budget)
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
	return s.solve(ctx, b, &q, nil)
}

// call is the memory of one call of Solve.
type call struct {
	worker workers.Worker
	task   task
}

// spareCalls spares a call its allocation.
var spareCalls = sync.Pool{New: func() any { return new(call) }}

// solve answers a query that has been checked.
func (s *Solver) solve(ctx context.Context, b board.Board, q *Query, watch func(Progress)) (Result, error) {
	if packed.Board(b).Side() == 0 {
		return Result{}, errInvalidBoard
	}
	c := spareCalls.Get().(*call)
	defer c.end()
	c.worker = s.pool.NewWorker()
	t, err := &c.task, c.worker.Acquire(ctx)
	if err == nil && q.isPlain() && q.isAnsweredAtOnce(packed.Board(b)) && answerWord(&c.worker, &t.question, packed.Board(b), q.Depth) {
		tile, nodes := packed.Tile(t.question.Best()), t.question.Nodes
		s.stats.add(1, nodes, 0)
		return Result{Tile: tile, Bound: tile, Exact: true, Nodes: nodes}, nil
	}
	t.begin(s, &c.worker, b, q, err)
	t.answerAlone(ctx, watcher{watch: watch})
	return t.result, t.err
}

func (c *call) end() {
	c.worker.Release()
	c.worker, c.task.solver, c.task.result = workers.Worker{}, nil, Result{}
	spareCalls.Put(c)
}

// answerWord is the short cut for a plain query that isAnsweredAtOnce, which takes
// less time than setting up a task. It reports whether it has proved the question.
func answerWord(w *workers.Worker, q *question.Question, b packed.Board, depth int) bool {
	q.Ask(b, depth, b.Top(), b.Ceiling())
	if !q.Done() {
		w.Try(q, 0, false)
	}
	return q.Proved()
}

// Close ends the searches under way with ErrClosed, and frees the Solver's
// memory and goroutines. It may be called more than once, and returns nil.
func (s *Solver) Close() error {
	if s == nil || s.pool == nil || s.pool.Closed() {
		return nil
	}
	s.pool.Close()
	if s.shared != nil {
		s.shared.Close()
	}
	return nil
}

func (s *Solver) check(ctx context.Context, q *Query) error {
	if s == nil || s.pool == nil || s.pool.Closed() {
		return ErrClosed
	}
	if ctx == nil {
		return errors.New("the context is nil")
	}
	return q.check()
}
