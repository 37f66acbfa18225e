package turns

import (
	"context"
	"slices"
	"time"
)

// Caller is one goroutine's standing in a Pool. A Caller that comes back
// for more work keeps its clock, and what is left of its turn.
type Caller struct {
	pool *Pool

	// The Pool writes these under its lock.
	seat                         int
	hasSeat, hasTurn, isAdmitted bool
	bytes                        int64
	wantsRoom                    bool
	served                       chan struct{} // closed when a wait has ended with a turn

	isTimed   bool          // Held has been called
	held      time.Duration // up to since
	since     time.Time
	turnBegan time.Duration // by held
}

// NewCaller returns a Caller that has neither seat nor turn.
func (p *Pool) NewCaller() Caller { return Caller{pool: p} }

// Seat is the number of the caller's seat, from 0 up.
func (c *Caller) Seat() int { return c.seat }

// Held is the time for which the caller has had a turn. The clock starts
// at the first call, so that work of under a microsecond need never read it.
func (c *Caller) Held() time.Duration {
	if c.hasTurn {
		now := time.Now()
		if c.isTimed {
			c.held += now.Sub(c.since)
		}
		c.isTimed, c.since = true, now
	}
	return c.held
}

// Acquire waits for a seat and a turn.
func (c *Caller) Acquire(ctx context.Context) error {
	if c.held-c.turnBegan < Whole {
		return c.await(ctx, &c.pool.first, false)
	}
	return c.await(ctx, &c.pool.later, false)
}

// AcquireAdmitted is Acquire for work that is known to be long. It also waits until the caller can be admitted.
func (c *Caller) AcquireAdmitted(ctx context.Context) error {
	return c.await(ctx, &c.pool.later, true)
}

// AcquireIdleCore is AcquireAdmitted for work that nobody should wait for. It reports whether it has succeeded at once.
func (c *Caller) AcquireIdleCore() bool {
	p := c.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	c.wantsRoom = true
	if !p.HasIdleCore() || !p.hasFreeTurn() || !p.canServe(c) {
		return false
	}
	p.serve(c)
	return true
}

// Release gives back the caller's seat and turn, if it has them.
func (c *Caller) Release() {
	if !c.hasSeat {
		return
	}
	if c.isTimed {
		c.Held()
	}
	p := c.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	p.endTurn(c)
	p.vacate(c)
	p.dispatch()
}

// IsAdmitted reports whether the caller may GiveWay.
func (c *Caller) IsAdmitted() bool { return c.isAdmitted }

// Admit reports whether the caller may keep its seat for as long as it likes. Those who wait for that come first.
// bytes is the memory that its work has taken beyond the usual, and a caller that is admitted may call again to update it.
func (c *Caller) Admit(bytes int64) bool {
	p := c.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	if !c.isAdmitted {
		if !p.hasRoom() || p.wantRoom > 0 {
			return false
		}
		c.isAdmitted = true
		p.admitted++
	}
	p.bytes += bytes - c.bytes
	c.bytes = bytes
	return true
}

// IsOwed reports whether the caller's turn is over, as of the last call of Held. It should then GiveWay or Release.
func (c *Caller) IsOwed() bool {
	p, used := c.pool, c.held-c.turnBegan
	return used >= Least && p.first.length.Load() > 0 || used >= Whole && p.later.length.Load() > 0
}

// GiveWay passes the turn of an admitted caller on, and waits for the next. After an error, the caller has only its seat.
func (c *Caller) GiveWay(ctx context.Context) error {
	c.Held()
	return c.await(ctx, &c.pool.later, false)
}

// await ends any turn that the caller has, and waits for a turn in one of the lines.
func (c *Caller) await(ctx context.Context, in *line, wantsRoom bool) error {
	p := c.pool
	if err := p.Ended(ctx); err != nil {
		return err
	}
	p.mu.Lock()
	c.wantsRoom = wantsRoom
	if !c.hasTurn && p.hasFreeTurn() && p.canServe(c) { // so no waiting caller can use that turn
		p.serve(c)
	} else {
		p.endTurn(c)
		c.wait(ctx, in)
	}
	p.mu.Unlock()
	if !c.hasTurn {
		return p.Ended(ctx)
	}
	if in == &p.later {
		c.turnBegan = c.held
	}
	if c.isTimed {
		c.since = time.Now()
	}
	return nil
}

// wait stands in a line until the caller is served, or ctx or the Pool ends. It needs the Pool's lock, and lets go of it meanwhile.
func (c *Caller) wait(ctx context.Context, in *line) {
	p := c.pool
	if len(p.later.callers) == 0 {
		p.laterIsDue = time.Now().Add(Whole)
	}
	if c.wantsRoom {
		p.wantRoom++
		defer func() { p.wantRoom-- }()
	}
	c.served = make(chan struct{})
	in.add(c)
	p.dispatch()
	p.mu.Unlock()
	select {
	case <-c.served:
	case <-ctx.Done():
	case <-p.closing:
	}
	p.mu.Lock()
	if !c.hasTurn {
		in.remove(slices.Index(in.callers, c))
	}
}
