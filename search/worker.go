package search

import (
	"context"
	"runtime"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	// pollEvery is the nodes between looks at the clock and the context: a few
	// milliseconds with the slowest kernel on the largest board.
	pollEvery = 256
	// yieldEvery is how long a search keeps its core. A context's timer, or the
	// goroutine that would cancel it, may be waiting for one.
	yieldEvery = 2 * time.Millisecond
	// mostTurnover is how many times an Unlimited search may overwrite its table.
	// Past that it mostly proves again what it had to forget.
	mostTurnover = 16
)

// limits is what can end the work on a board early.
type limits struct {
	ctx      context.Context
	timeout  time.Duration
	deadline time.Time // set at the first poll, so that an easy board never reads the clock
	endless  bool      // the depth is Unlimited
}

// quest is the question that one hunt asks.
type quest struct {
	board   packed.Board
	depth   int
	ceiling uint8 // stop once this is made
	tracing bool  // keep the line of each new best tile
}

// worker is the memory and the state of one thread of search.
type worker struct {
	solver *Solver
	kernel kernel.Kind
	table  *cache.Table
	frames []*frame
	path   wordPath
	onLong func() // called at each poll, so that a batch can deliver the boards before this one

	limits
	err    error  // why the work on this board ended early
	nodes  uint64 // for this board
	pollAt uint64
	since  time.Time // the last yield

	quest
	target uint8
	small  bool   // positions of up to 4x4 fit a word
	stop   bool   // unwind: the ceiling was made, or err is set, or the worker is wanted elsewhere
	cuts   uint64 // grows whenever the depth may have cut a line short
	began  uint64 // nodes when the hunt began
	scouts int    // the scouts sent so far
	line   board.Line
	traced uint8 // the exponent that line makes

	team     *team
	leads    bool
	splitPly int
	held     task // the last subtree that this worker claimed

	mark kernel.Plane // for spin; it also keeps other workers' counters off our cache lines
}

// start readies the worker for a new board.
func (w *worker) start(l limits) {
	if w.table == nil {
		w.table = cache.NewTable(w.solver.tableBytes)
	}
	w.table.Reset()
	w.limits, w.err, w.nodes, w.pollAt = l, nil, 0, pollEvery
	w.tracing, w.line = false, nil
}

// begin readies the worker for a new hunt.
func (w *worker) begin(q quest, target uint8) {
	w.quest, w.target, w.small = q, target, q.board.Ceiling() <= kernel.MaxWordExponent
	w.stop, w.began, w.scouts, w.traced = false, w.nodes, 0, 0
	w.leads, w.held = true, task{}
}

func (w *worker) count() {
	if w.nodes++; w.nodes >= w.pollAt {
		w.poll()
	}
}

// poll does all that a long search needs and a short one should not pay for.
func (w *worker) poll() {
	w.pollAt = w.nodes + pollEvery
	if w.onLong != nil {
		w.onLong()
	}
	if w.interrupted() || w.stop {
		return
	}
	if w.leads {
		w.sendScout()
		w.recruit()
	}
	if w.team != nil {
		w.keepUp()
	}
}

// interrupted reports that a limit has ended the work on this board, and then sets err and stop.
func (w *worker) interrupted() bool {
	if time.Since(w.since) >= yieldEvery {
		runtime.Gosched()
		w.since = time.Now()
	}
	if w.timeout > 0 && w.deadline.IsZero() {
		w.deadline = time.Now().Add(w.timeout)
	}
	switch {
	case w.err != nil:
	case w.ctx.Err() != nil:
		w.err = w.ctx.Err()
	case w.solver.closed.Load():
		w.err = ErrClosed
	case w.timeout > 0 && time.Until(w.deadline) <= 0:
		w.err = context.DeadlineExceeded
	case w.endless && w.table.Turnover() >= mostTurnover:
		w.err = ErrMemory
	default:
		return false
	}
	w.stop = true
	return true
}
