// Package turns shares a few cores fairly among many callers, and keeps the clock of each.
// It knows nothing of what the callers do.
//
// A caller needs two things to run. A seat stands for the memory of its work, and a turn is the
// right to use a core. There are more seats than turns, so a caller with long work can give
// up its turn, keep its seat, and go on later. The promises are:
//
//   - A caller that has not used up a whole turn goes before those that have.
//   - The others take turns in order, and a stream of new callers cannot stop them.
//   - A caller must be admitted to wait in its seat. One seat is never given to an admitted
//     caller, so there is always room for a short call.
//   - A caller's clock runs only while it has a turn.
package turns

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// ErrClosed says that the Pool is closed.
var ErrClosed = errors.New("the solver is closed")

const (
	// Whole is how long a turn lasts if others wait.
	Whole = 10 * time.Millisecond
	// Least is how long a turn lasts if a caller waits that has not used up a turn.
	Least = time.Millisecond
)

// Size is what a Pool shares out.
type Size struct {
	Cores int // the callers that can really run at once
	Turns int // at least Cores
	Seats int // more than Turns
	// Bytes is the extra memory of admitted callers at which no more than Cores are admitted.
	Bytes int64
}

// Pool gives seats and turns to Callers.
type Pool struct {
	size    Size
	closed  atomic.Bool
	closing chan struct{}

	mu        sync.Mutex
	freeSeats []int     // the lowest last
	vacated   sync.Cond // a seat has become free; only Close waits for that
	admitted  int
	bytes     int64 // of the admitted callers
	wantRoom  int   // the callers that wait to be admitted
	// first has the callers that have not used up a turn, and later has the others.
	first, later line
	laterIsDue   time.Time // from then on, the next turn goes to later

	running atomic.Int32 // written under mu
}

// line is callers that wait for a turn, in order.
type line struct {
	callers []*Caller
	length  atomic.Int32 // can be read without the Pool's lock
}

func (l *line) add(c *Caller) {
	l.callers = append(l.callers, c)
	l.length.Add(1)
}

func (l *line) remove(index int) {
	if index == 0 { // the usual case, which must not copy the others
		l.callers[0] = nil
		l.callers = l.callers[1:]
	} else {
		l.callers = slices.Delete(l.callers, index, index+1)
	}
	l.length.Add(-1)
}

// New returns a Pool, which must be closed.
func New(size Size) *Pool {
	p := &Pool{size: size, closing: make(chan struct{})}
	p.vacated.L = &p.mu
	for seat := size.Seats - 1; seat >= 0; seat-- {
		p.freeSeats = append(p.freeSeats, seat)
	}
	return p
}

// Close refuses all callers from now on, and waits until every seat is free.
func (p *Pool) Close() {
	if !p.closed.Swap(true) {
		close(p.closing)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.freeSeats) < p.size.Seats {
		p.vacated.Wait()
	}
}

// Closing returns a channel that is closed when Close is called.
func (p *Pool) Closing() <-chan struct{} { return p.closing }

// Closed reports whether Close was called.
func (p *Pool) Closed() bool { return p.closed.Load() }

// Ended returns why no work may go on, if none may. Close can end a caller's context too, so that comes second.
func (p *Pool) Ended(ctx context.Context) error {
	err := ctx.Err()
	if p.closed.Load() {
		return ErrClosed
	}
	return err
}

// Load returns how many callers have a turn, and how many wait for one.
func (p *Pool) Load() (running, waiting int) {
	return int(p.running.Load()), int(p.first.length.Load() + p.later.length.Load())
}

// HasIdleCore reports that a core is free, and that nobody waits.
func (p *Pool) HasIdleCore() bool {
	running, waiting := p.Load()
	return running < p.size.Cores && waiting == 0
}

// The methods from here on need mu.

func (p *Pool) hasFreeTurn() bool { return int(p.running.Load()) < p.size.Turns && !p.closed.Load() }

// hasRoom reports whether another caller may be admitted.
func (p *Pool) hasRoom() bool {
	hasMemory := p.bytes <= p.size.Bytes || p.admitted < p.size.Cores
	return hasMemory && p.admitted < p.size.Seats-1
}

// canServe reports whether a caller lacks nothing but a turn.
func (p *Pool) canServe(c *Caller) bool {
	if c.hasSeat {
		return true
	}
	return len(p.freeSeats) > 0 && (!c.wantsRoom || p.hasRoom())
}

// serve gives a turn to a caller that it canServe.
func (p *Pool) serve(c *Caller) {
	if !c.hasSeat {
		last := len(p.freeSeats) - 1
		c.seat, c.hasSeat = p.freeSeats[last], true
		p.freeSeats = p.freeSeats[:last]
	}
	if c.wantsRoom {
		c.isAdmitted = true
		p.admitted++
	}
	c.hasTurn = true
	p.running.Add(1)
}

func (p *Pool) endTurn(c *Caller) {
	if c.hasTurn {
		c.hasTurn = false
		p.running.Add(-1)
	}
}

// vacate frees a caller's seat. Low seats are used first, so few seats are ever used by a pool that is seldom full.
func (p *Pool) vacate(c *Caller) {
	if c.isAdmitted {
		p.admitted--
		p.bytes -= c.bytes
	}
	c.hasSeat, c.isAdmitted, c.bytes = false, false, 0
	place := len(p.freeSeats)
	for place > 0 && p.freeSeats[place-1] < c.seat {
		place--
	}
	p.freeSeats = slices.Insert(p.freeSeats, place, c.seat)
	if p.closed.Load() {
		p.vacated.Broadcast()
	}
}

// dispatch hands out the free turns.
func (p *Pool) dispatch() {
	for len(p.first.callers)+len(p.later.callers) > 0 && p.hasFreeTurn() {
		from, index := p.nextInLine()
		if index < 0 {
			return
		}
		next := from.callers[index]
		from.remove(index)
		p.serve(next)
		close(next.served)
	}
}

// nextInLine picks a waiting caller, or gives the index -1.
func (p *Pool) nextInLine() (from *line, index int) {
	index = slices.IndexFunc(p.later.callers, p.canServe)
	isDue := index >= 0 && !time.Now().Before(p.laterIsDue)
	if len(p.first.callers) > 0 && len(p.freeSeats) > 0 && !isDue {
		return &p.first, 0
	}
	p.laterIsDue = time.Now().Add(Whole)
	return &p.later, index
}
