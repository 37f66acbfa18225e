// Package workers runs searches. It owns who may search when (Pool), what can stop
// a search (Limits), how nodes pass from a walk to lanes (searcher), when a beam
// runs, and how several workers share one question (team).
//
// It drives packages word, walk and tree, which never call back. It knows questions, and nothing of queries or results.
package workers

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/search/table"
)

// ErrClosed says that the Pool is closed.
var ErrClosed = errors.New("the solver is closed")

const (
	// A search keeps its turn for shortSlice if a new call waits, and for longSlice if only other long searches do.
	shortSlice = time.Millisecond
	longSlice  = 10 * time.Millisecond
)

// Pool lends workers, and turns to use them. A Worker is the memory of one
// search, and a turn is the right to run. There are more workers than turns,
// so a long search can give up its turn, keep its worker, and go on later.
type Pool struct {
	kind   *kernel.Kind
	budget Budget
	tables table.Set
	beams  *semaphore.Weighted // of bytes

	closed  atomic.Bool
	closing context.Context // ends when closed is set
	close   context.CancelFunc

	mu            sync.Mutex
	freeTurns     int
	idle          []*Worker // those with lanes last
	made          int
	admitted      int // see admit.go
	deepWalkBytes int64
	returned      sync.Cond // a worker has become idle; only Close waits for that
	// New calls go first, since most are short. Long searches and batches take turns among themselves.
	newCalls, longCalls []*waiter
	lastLongTurn        time.Time

	// These are written under mu, and polled without it.
	waitingNew, waitingLong, running atomic.Int32
}

// waiter is a goroutine that waits for a turn.
type waiter struct {
	worker    *Worker // nil if it also needs a worker
	needsRoom bool    // it is a long search that was not admitted
	since     time.Time
	ready     chan struct{} // closed once it has both
}

// NewPool returns a Pool, which must be closed.
func NewPool(kind *kernel.Kind, budget Budget) *Pool {
	p := &Pool{
		kind: kind, budget: budget, freeTurns: budget.turns,
		tables: table.NewSet(budget.Cores, budget.tableBytes), beams: semaphore.NewWeighted(budget.beamBytes),
	}
	p.returned.L = &p.mu
	p.closing, p.close = context.WithCancel(context.Background())
	return p
}

// Closing returns a context that ends when Close is called.
func (p *Pool) Closing() context.Context { return p.closing }

// Closed reports whether Close was called.
func (p *Pool) Closed() bool { return p.closed.Load() }

// Close stops all searches, waits for their workers, and frees the memory.
func (p *Pool) Close() {
	p.closed.Store(true)
	p.close()
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.idle) < p.made {
		p.returned.Wait()
	}
	p.idle, p.made, p.tables = nil, 0, nil
}

// Ended returns why no search may go on, if none may. Close also ends a batch's context, so that comes second.
func (p *Pool) Ended(ctx context.Context) error {
	err := ctx.Err()
	if p.closed.Load() {
		return ErrClosed
	}
	return err
}

// Load returns how many workers are searching, and how many calls wait for a turn.
func (p *Pool) Load() (running, waiting int) {
	return int(p.running.Load()), int(p.waitingNew.Load() + p.waitingLong.Load())
}

// Acquire waits for a worker and a turn. A batch that comes back for its next run sets hadTurn, and then waits behind new calls.
func (p *Pool) Acquire(ctx context.Context, hadTurn bool) (*Worker, error) {
	if hadTurn {
		return p.acquire(ctx, &p.longCalls, false)
	}
	return p.acquire(ctx, &p.newCalls, false)
}

func (p *Pool) acquire(ctx context.Context, queue *[]*waiter, needsRoom bool) (*Worker, error) {
	if err := p.Ended(ctx); err != nil {
		return nil, err
	}
	p.mu.Lock()
	if p.closed.Load() { // Close may be past its wait for the workers
		p.mu.Unlock()
		return nil, ErrClosed
	}
	if p.freeTurns > 0 && p.canServe(needsRoom) {
		w := p.takeIdle()
		p.mu.Unlock()
		return w, nil
	}
	me := p.enqueue(queue, nil)
	me.needsRoom = needsRoom
	p.mu.Unlock()
	if !p.wait(ctx, queue, me) {
		return nil, p.Ended(ctx)
	}
	return me.worker, nil
}

// borrow returns an admitted worker with lanes and a turn, for a team. It returns nil unless a core is free for that.
func (p *Pool) borrow() *Worker {
	if !p.hasFreeCore() {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	hasLanes := p.made < p.budget.withLanes
	if last := len(p.idle) - 1; last >= 0 {
		hasLanes = p.idle[last].hasLanes
	}
	if p.freeTurns == 0 || !hasLanes || !p.hasRoom() {
		return nil
	}
	w := p.takeIdle()
	w.isAdmitted = true
	p.admitted++
	return w
}

func (p *Pool) hasFreeCore() bool {
	running, waiting := p.Load()
	return running < p.budget.Cores && waiting == 0
}

// Release gives back a worker, and its turn if it has one.
func (p *Pool) Release(w *Worker) {
	if !w.ownsTable {
		w.searcher.walk.Shrink(walkBytes)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dismiss(w)
	if w.hasLanes {
		p.idle = append(p.idle, w)
	} else {
		p.idle = slices.Insert(p.idle, 0, w)
	}
	p.endTurn(w)
	if p.closed.Load() {
		p.returned.Broadcast()
	}
}

// giveWay passes a worker's turn to a waiting call, if the worker has had it for long enough,
// and waits for the next turn. It reports whether it has waited. If ctx ends first, the worker has no turn.
func (p *Pool) giveWay(ctx context.Context, w *Worker, held time.Duration) bool {
	isOwed := held >= shortSlice && p.waitingNew.Load() > 0 || held >= longSlice && p.waitingLong.Load() > 0
	if !isOwed {
		return false
	}
	p.mu.Lock()
	p.chargeWalk(w)
	p.endTurn(w)
	me := p.enqueue(&p.longCalls, w)
	p.dispatch() // the turn comes straight back if nobody else could use it
	p.mu.Unlock()
	p.wait(ctx, &p.longCalls, me)
	return true
}

// wait reports whether the waiter has got its turn before ctx or the pool ended.
func (p *Pool) wait(ctx context.Context, queue *[]*waiter, me *waiter) bool {
	select {
	case <-me.ready:
		return true
	case <-ctx.Done():
	case <-p.closing.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	index := slices.Index(*queue, me)
	if index >= 0 {
		p.dequeue(queue, index)
	}
	return index < 0
}

// The methods from here on need mu.

// canServe reports whether there is a worker for a call that has none.
func (p *Pool) canServe(needsRoom bool) bool {
	hasWorker := len(p.idle) > 0 || p.made < p.budget.workers
	return hasWorker && (!needsRoom || p.hasRoom())
}

// takeIdle returns a worker with a turn. Both must be free.
func (p *Pool) takeIdle() *Worker {
	var w *Worker
	if last := len(p.idle) - 1; last >= 0 {
		w, p.idle = p.idle[last], p.idle[:last]
	} else {
		w = newWorker(p, p.made)
		p.made++
	}
	p.beginTurn(w)
	return w
}

func (p *Pool) beginTurn(w *Worker) {
	w.hasTurn, w.turnBegan = true, time.Time{}
	p.freeTurns--
	p.running.Add(1)
}

func (p *Pool) endTurn(w *Worker) {
	if w.hasTurn {
		w.hasTurn = false
		p.freeTurns++
		p.running.Add(-1)
	}
	p.dispatch()
}

// dispatch hands out the free turns.
func (p *Pool) dispatch() {
	for p.freeTurns > 0 && len(p.newCalls)+len(p.longCalls) > 0 && !p.closed.Load() {
		queue, index := p.nextInLine()
		if index < 0 {
			return
		}
		next := (*queue)[index]
		p.dequeue(queue, index)
		if next.worker == nil {
			next.worker = p.takeIdle()
		} else {
			p.beginTurn(next.worker)
		}
		close(next.ready)
	}
}

// nextInLine picks a waiter, or gives the index -1. New calls go first, but a stream of them must not stop the long searches.
func (p *Pool) nextInLine() (queue *[]*waiter, index int) {
	index = slices.IndexFunc(p.longCalls, func(w *waiter) bool { return w.worker != nil || p.canServe(w.needsRoom) })
	overdue := index >= 0 && min(time.Since(p.longCalls[index].since), time.Since(p.lastLongTurn)) >= longSlice
	if len(p.newCalls) > 0 && p.canServe(false) && !overdue {
		return &p.newCalls, 0
	}
	p.lastLongTurn = time.Now()
	return &p.longCalls, index
}

func (p *Pool) enqueue(queue *[]*waiter, w *Worker) *waiter {
	me := &waiter{worker: w, since: time.Now(), ready: make(chan struct{})}
	*queue = append(*queue, me)
	p.publishWaiting()
	return me
}

func (p *Pool) dequeue(queue *[]*waiter, index int) {
	if index == 0 {
		(*queue)[0] = nil
		*queue = (*queue)[1:]
	} else {
		*queue = slices.Delete(*queue, index, index+1)
	}
	p.publishWaiting()
}

func (p *Pool) publishWaiting() {
	p.waitingNew.Store(int32(len(p.newCalls)))
	p.waitingLong.Store(int32(len(p.longCalls)))
}
