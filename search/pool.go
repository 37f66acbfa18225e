package search

import (
	"context"
	"sync/atomic"
)

// pool lends a Solver's workers to callers, and to teams while no caller waits.
type pool struct {
	idle    chan *worker
	waiting atomic.Int32 // callers without a worker; helpers give theirs up for them
	tables  marks        // one for each worker

	closed  atomic.Bool
	closing context.Context // ends when closed is set
	close   context.CancelFunc
}

// ended returns why no search may go on, if none may. Close also ends a batch's context, so that comes second.
func (p *pool) ended(ctx context.Context) error {
	err := ctx.Err()
	if p.closed.Load() {
		return ErrClosed
	}
	return err
}

func (p *pool) acquire(ctx context.Context) (*worker, error) {
	if err := p.ended(ctx); err != nil {
		return nil, err
	}
	if w := p.borrow(); w != nil {
		return w, nil
	}
	p.waiting.Add(1)
	defer p.waiting.Add(-1)
	select {
	case w := <-p.idle:
		return w.ready(), nil
	case <-ctx.Done():
	case <-p.closing.Done():
	}
	return nil, p.ended(ctx)
}

// borrow returns an idle worker, or nil if there is none to spare.
func (p *pool) borrow() *worker {
	if p.waiting.Load() > 0 {
		return nil
	}
	select {
	case w := <-p.idle:
		return w.ready()
	default:
		return nil
	}
}

func (p *pool) release(w *worker) {
	w.alone.ctx, w.alone.watcher.watch = nil, nil // they are the caller's
	p.idle <- w
}
