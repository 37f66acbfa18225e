package workers

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/tilemax/tilemax/internal/packed"
)

// ErrMemory says that an Unlimited search has outgrown its table.
var ErrMemory = errors.New("the search cannot finish within the memory limit")

// errTooLong ends a group that has done its most work.
var errTooLong = errors.New("the boards take too long together")

const (
	// yieldEvery is how long a search keeps its core while every core searches.
	// A new call, a context's timer or the goroutine that would cancel it may be waiting for a core.
	yieldEvery = time.Millisecond
	// mostTurnover is how many times an Unlimited search may overwrite its table.
	// Past that it mostly proves again what it had to forget.
	mostTurnover = 20
	// leastNodeWork is the part of a node's work that does not depend on its cells.
	leastNodeWork = 64
	// deepWalk is the frames, times NodeWork, at which a walk is long by its memory: about half a MiB.
	deepWalk = 1 << 17
)

// NodeWork is what one node of a board with so many cells costs. Work, and never time, decides whether a search is long and how large
// a block is, so that a busy machine decides as an idle one does. A vector kernel does about five million in a millisecond.
func NodeWork(cells int) uint64 { return uint64(leastNodeWork + cells) }

// workOn sets the limits to the size of the board that is searched next.
func (l *Limits) workOn(b packed.Board) {
	rows, cols := b.Size()
	l.nodeWork = NodeWork(rows * cols)
}

// Limits is what can end the work on a board early.
type Limits struct {
	ctx      context.Context
	timeout  time.Duration
	endless  bool   // the search ends if it outgrows its table
	mostWork uint64 // or 0 for any amount
	trial    *Trial
	err      error

	effort   uint64 // since the last poll
	nodeWork uint64 // of the boards that are being searched
	work     uint64 // up to the last poll

	isTimed bool
	began   time.Duration // Worker.Held at the first poll, so that an easy board never reads the clock
	elapsed time.Duration
}

// NewLimits returns limits whose timeout, if positive, counts from the first poll.
func NewLimits(ctx context.Context, timeout time.Duration, endless bool) Limits {
	return Limits{ctx: ctx, timeout: timeout, endless: endless, nodeWork: leastNodeWork}
}

// Err returns the limit that has ended the work, or nil.
func (l *Limits) Err() error { return l.err }

// Elapsed is the time for which the work has had a turn, up to the last poll.
func (l *Limits) Elapsed() time.Duration { return l.elapsed }

// thresholds returns the usual thresholds, unless the context has a Trial.
func (l *Limits) thresholds() *Thresholds {
	if l.trial == nil {
		l.trial = trialOf(l.ctx)
	}
	return &l.trial.Thresholds
}

// isDue adds some effort, and reports whether that is enough for the next poll.
func (l *Limits) isDue(effort uint64) bool {
	l.effort += effort
	if l.effort < l.thresholds().PollEffort {
		return false
	}
	l.work += l.effort * l.nodeWork
	l.effort = 0
	return true
}

func (l *Limits) isLong() bool { return l.work >= l.trial.LongWork }

// poll lets other searches and goroutines run if it is their turn, and reports whether the work may go on.
func (w *Worker) poll(l *Limits) bool {
	if l.err != nil {
		return false
	}
	held := w.Held()
	if !l.isTimed {
		l.isTimed, l.began = true, held
	}
	l.elapsed = held - l.began
	var stop Stop
	if l.trial.AtPoll != nil {
		stop = l.trial.AtPoll()
	}
	l.err = w.pool.Ended(l.ctx)
	switch {
	case l.err != nil:
	case l.timeout > 0 && (l.elapsed >= l.timeout || stop.TimeOut):
		l.err = context.DeadlineExceeded
	case l.endless && (w.searcher.turnover() >= mostTurnover || stop.FullTable):
		l.err = ErrMemory
	case l.mostWork > 0 && l.work >= l.mostWork:
		l.err = errTooLong
	default:
		l.err = w.shareCore(l.ctx, l.trial, held, l.isLong())
	}
	if stop.Then != nil {
		stop.Then()
	}
	return l.err == nil
}

// Pace adds the nodes of work that has no polls of its own, and polls if that is due.
func (w *Worker) Pace(l *Limits, nodes uint64) {
	const boardEffort = 4
	if l.isDue(nodes + boardEffort) {
		w.poll(l)
	}
}

// shareCore gives way to other goroutines, and for long work also to waiting calls. Short work is never paused.
func (w *Worker) shareCore(ctx context.Context, trial *Trial, held time.Duration, isLong bool) error {
	running, waiting := w.pool.Load()
	isOwed := w.caller.IsOwed() || trial.GivesWay && waiting > 0
	if isLong && isOwed && w.admit() {
		trial.count(Pauses)
		return w.caller.GiveWay(ctx)
	}
	if held-w.yielded >= yieldEvery {
		w.yielded = held
		if running >= runtime.GOMAXPROCS(0) {
			runtime.Gosched()
		}
	}
	return nil
}

// admit reports whether the worker may keep its seat for as long as its search takes.
func (w *Worker) admit() bool { return w.caller.Admit(max(w.searcher.walk.Bytes()-walkBytes, 0)) }
