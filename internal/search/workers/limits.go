package workers

import (
	"context"
	"errors"
	"runtime"
	"time"
)

// ErrMemory says that an Unlimited search has outgrown its table.
var ErrMemory = errors.New("the search cannot finish within the memory limit")

const (
	// yieldEvery is how long a search keeps its core while every core searches.
	// A new call, a context's timer or the goroutine that would cancel it may be waiting for a core.
	yieldEvery = time.Millisecond
	// mostTurnover is how many times an Unlimited search may overwrite its table.
	// Past that it mostly proves again what it had to forget.
	mostTurnover = 20
)

// Limits is what can end the work on a board early, and the clock of that work.
type Limits struct {
	ctx     context.Context
	timeout time.Duration
	endless bool // the search ends if it outgrows its table
	trial   *Trial
	err     error

	effort  uint64        // since the last poll
	began   time.Time     // at the first poll, so that an easy board never reads the clock
	elapsed time.Duration // without the time spent waiting for a turn
	paused  time.Duration // that time
}

// NewLimits returns limits whose timeout, if positive, counts from the first poll.
func NewLimits(ctx context.Context, timeout time.Duration, endless bool) Limits {
	return Limits{ctx: ctx, timeout: timeout, endless: endless}
}

// Err returns the limit that has ended the work, or nil.
func (l *Limits) Err() error { return l.err }

// Elapsed is the time of the work up to the last poll.
func (l *Limits) Elapsed() time.Duration { return l.elapsed }

// Paused is the time for which the work has waited after giving way.
func (l *Limits) Paused() time.Duration { return l.paused }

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
	l.effort = 0
	return true
}

// poll lets other searches and goroutines run if it is their turn, and reports whether the work may go on.
func (w *Worker) poll(l *Limits) bool {
	if l.err != nil {
		return false
	}
	w.shareCore(l)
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
	}
	if stop.Then != nil {
		stop.Then()
	}
	return l.err == nil
}

// Pace adds the nodes of work that has no polls of its own, and polls if that is due. It reports whether the work may go on.
func (w *Worker) Pace(l *Limits, nodes uint64) bool {
	const boardEffort = 4
	return !l.isDue(nodes+boardEffort) || w.poll(l)
}

// shareCore advances the clock, and gives way to waiting calls and to other goroutines.
func (w *Worker) shareCore(l *Limits) {
	now := time.Now()
	if l.began.IsZero() {
		l.began = now
	}
	if w.turnBegan.IsZero() {
		w.turnBegan, w.yielded = now, now
	}
	l.elapsed = now.Sub(l.began) - l.paused
	switch {
	case w.pool.giveWay(l.ctx, w, now.Sub(w.turnBegan)+l.trial.ExtraSlice):
		l.trial.count(Pauses)
		l.paused += time.Since(now)
	case now.Sub(w.yielded) >= yieldEvery:
		w.yielded = now
		if running, _ := w.pool.Load(); running >= runtime.GOMAXPROCS(0) {
			runtime.Gosched()
		}
	}
}
