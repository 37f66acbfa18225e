package search

import (
	"context"
	"runtime"
	"time"

	"github.com/tilemax/tilemax/internal/kernel"
)

const (
	// yieldEvery is how long a search keeps its core, if there is one for each worker.
	// A context's timer, or the goroutine that would cancel it, may be waiting for one.
	yieldEvery = 2 * time.Millisecond
	// mostTurnover is how many times an Unlimited search may overwrite its table.
	// Past that it mostly proves again what it had to forget.
	mostTurnover = 16
)

// limits is what can end the work on a board early. Each worker has a copy.
type limits struct {
	ctx     context.Context
	solver  *Solver
	timeout time.Duration
	endless bool // the query's depth is Unlimited

	began   time.Time // at the first check, so that an easy board never reads the clock
	elapsed time.Duration
	yielded time.Duration
	marks   uint64 // the positions stored so far
	err     error
}

// exceeded reports whether a limit has ended the work, and then sets err. It lets other goroutines run now and then.
func (l *limits) exceeded() bool {
	if l.began.IsZero() {
		l.began = time.Now()
	}
	if l.elapsed = time.Since(l.began); l.elapsed-l.yielded >= l.solver.yieldEvery {
		runtime.Gosched()
		l.elapsed = time.Since(l.began)
		l.yielded = l.elapsed
	}
	switch {
	case l.err != nil:
	case l.solver.ended(l.ctx) != nil:
		l.err = l.solver.ended(l.ctx)
	case l.timeout > 0 && l.elapsed >= l.timeout:
		l.err = context.DeadlineExceeded
	case l.endless && l.marks/mostTurnover >= l.solver.memory.tableKeys():
		l.err = ErrMemory
	}
	return l.err != nil
}

// budget divides Config.Memory. The first two are for the whole Solver, and the rest for each worker.
type budget struct {
	shared, beams  int64
	levels, stacks int
	table          int64
}

const (
	workerMemory = 1 << 20 // with less, too many nodes would wait on a stack, at several times the cost
	mostWorkers  = 1024
)

// divide returns how many workers the memory allows, and its parts.
func divide(c Config) (workers int, b budget) {
	if part := c.Memory / 8; !c.NoSharedCache && part >= MinMemory {
		b.shared = part
	}
	b.beams = c.Memory / 4
	rest := c.Memory - b.shared - b.beams
	workers = int(min(int64(c.Workers), max(rest/workerMemory, 1), mostWorkers))
	each := rest / int64(workers)
	b.levels, b.stacks = int(min(each*3/4, 4<<20)), int(min(each/20, 4<<20))
	b.table = each - int64(b.levels+2*b.stacks) // a stack has room to grow into
	return workers, b
}

// levelsFor is the most moves left with which nodes of a board can wait in lanes. A level is two queues and a step, and one is for the stacks.
func (b *budget) levelsFor(side int) int {
	return min(max(b.levels/(4*kernel.PlaneBytes(side))-1, 0), mostLevels)
}

// tableKeys is how many positions a worker's table holds: three in 64 bytes.
func (b *budget) tableKeys() uint64 { return uint64(b.table) / 64 * 3 }
