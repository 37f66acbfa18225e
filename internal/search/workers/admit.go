package workers

// Any call may start on any worker, but a search must be admitted to keep its worker for long. The pool
// admits one search fewer than it has workers, so long searches can never shut out a short call.

import (
	"errors"
	"slices"
	"time"

	"github.com/tilemax/tilemax/internal/search/tree"
)

// admitAfter is how long a search may run without being admitted.
const admitAfter = 2 * time.Millisecond

// errCrowded ends a search that was not admitted. Requeue always takes it back.
var errCrowded = errors.New("the memory is taken by other long searches")

// hasRoom reports whether another long search may be admitted. It needs mu.
func (p *Pool) hasRoom() bool {
	return p.admitted < p.budget.workers-1 && p.deepWalkBytes <= p.budget.deepWalkBytes
}

// admit reports whether a worker's search may go on for as long as it takes.
func (p *Pool) admit(w *Worker) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.hasRoom() {
		return false
	}
	w.isAdmitted = true
	p.admitted++
	p.chargeWalk(w)
	return true
}

// chargeWalk counts the memory that an admitted worker's walk has beyond the usual. It needs mu.
func (p *Pool) chargeWalk(w *Worker) {
	p.deepWalkBytes -= w.deepWalkBytes
	w.deepWalkBytes = 0
	if w.isAdmitted {
		w.deepWalkBytes = max(w.searcher.walk.Bytes()-walkBytes, 0)
	}
	p.deepWalkBytes += w.deepWalkBytes
}

// dismiss ends a worker's admission, if it has one. It needs mu.
func (p *Pool) dismiss(w *Worker) {
	if w.isAdmitted {
		w.isAdmitted = false
		p.admitted--
		p.chargeWalk(w)
	}
}

// IsCrowdedOut reports that the search was not admitted. The caller must then call Requeue.
func (l *Limits) IsCrowdedOut() bool { return errors.Is(l.err, errCrowded) }

// Requeue gives back the worker of a search that was crowded out, waits until there is room, and returns
// another worker, on which the question must be searched anew. It returns nil if a limit has ended the wait.
func (p *Pool) Requeue(w *Worker, l *Limits) *Worker {
	l.trial.count(Requeues)
	began := time.Now()
	p.Release(w)
	w, l.err = p.acquire(l.ctx, &p.longCalls, true)
	l.paused += time.Since(began)
	return w
}

// tradeLanes gives a worker that can only walk the lanes of an idle worker, if one has them.
func (p *Pool) tradeLanes(w *Worker) (lanes *tree.Tree) {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.idle) - 1
	if last < 0 || !p.idle[last].hasLanes {
		return nil
	}
	idle := p.idle[last]
	lanes, idle.searcher.tree = idle.searcher.tree, w.searcher.tree
	w.hasLanes, idle.hasLanes = true, false
	p.idle = slices.Insert(p.idle[:last], 0, idle)
	return lanes
}
