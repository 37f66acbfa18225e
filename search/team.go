package search

import (
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
)

// teamAfter is the nodes that a hunt takes alone before it calls for idle workers.
const teamAfter = 1 << 14

// task is a subtree at the split ply.
type task struct {
	key  cache.Key
	left int
}

// team is the workers on one hunt. Each walks the top of the tree by itself and
// searches only the subtrees at the split ply that it is first to claim, so a
// worker can join or leave at any time.
type team struct {
	helpers errgroup.Group
	target  atomic.Uint32
	failed  atomic.Bool // a limit has stopped a member
	drained atomic.Bool // a member found nothing left to claim

	mu      sync.Mutex
	claims  map[cache.Key]int // the most moves left with which each subtree was claimed
	dropped bool              // a helper left in the middle of a subtree
	nodes   uint64
	line    board.Line
	traced  uint8
}

// splitPlyFor gives some hundreds of subtrees to each worker, at about three successors to a node.
func splitPlyFor(workers int) int {
	ply := 7
	for ; workers > 4; workers /= 3 {
		ply++
	}
	return ply
}

// aim offers a target and returns the highest that any member has offered.
func (t *team) aim(target uint8) uint8 {
	for {
		old := t.target.Load()
		if old >= uint32(target) || t.target.CompareAndSwap(old, uint32(target)) {
			return max(uint8(old), target)
		}
	}
}

// claim reports whether the subtree is this worker's to search.
func (w *worker) claim(key cache.Key, left int) bool {
	if t := w.team; t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.claims[key] >= left {
			return false
		}
		t.claims[key] = left
	}
	w.held = task{key, left}
	return true
}

// recruit sets idle workers to help with a hunt that has proved long.
func (w *worker) recruit() {
	s := w.solver
	if w.nodes-w.began < teamAfter || s.workers == 1 || asWord(w.board, w.depth) {
		return
	}
	if w.team == nil {
		w.team = &team{claims: map[cache.Key]int{w.held.key: w.held.left}}
		w.aim(w.target)
	}
	for t := w.team; !t.drained.Load() && s.waiting.Load() == 0; {
		select {
		case helper := <-s.idle:
			helper.start(w.limits)
			helper.begin(w.quest, w.target)
			helper.team, helper.leads = t, false
			t.helpers.Go(helper.help)
		default:
			return
		}
	}
}

// keepUp takes over the team's target, and stops a helper that another caller is waiting for.
func (w *worker) keepUp() {
	w.aim(w.target)
	if w.team.failed.Load() || !w.leads && w.solver.waiting.Load() > 0 {
		w.stop = true
	}
}

func (w *worker) help() error {
	defer w.solver.release(w)
	w.searchRoot()
	t := w.team
	w.team = nil
	t.mu.Lock()
	defer t.mu.Unlock()
	t.nodes += w.nodes
	if w.traced > t.traced {
		t.line, t.traced = w.line, w.traced
	}
	switch {
	case w.err != nil:
		t.failed.Store(true)
	case w.stop:
		delete(t.claims, w.held.key)
		t.dropped = true
	default:
		t.drained.Store(true)
	}
	return w.err
}

// finishTogether waits for the helpers, searches what any of them dropped, and takes over their findings.
func (w *worker) finishTogether() {
	t := w.team
	for {
		if w.err != nil {
			t.failed.Store(true)
		}
		if err := t.helpers.Wait(); w.err == nil {
			w.err = err
		}
		if w.aim(w.target); w.stop || w.err != nil || !t.dropped {
			break
		}
		t.dropped = false
		t.drained.Store(false)
		w.searchRoot()
	}
	w.team = nil
	w.nodes += t.nodes
	if t.traced > w.traced {
		w.line, w.traced = t.line, t.traced
	}
}
