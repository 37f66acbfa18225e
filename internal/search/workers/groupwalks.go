package workers

import (
	"github.com/tilemax/tilemax/internal/search/tree"
	"github.com/tilemax/tilemax/internal/search/walk"
)

const (
	mostWalks = 16
	// Beyond these, walks need too much memory to have many under way, and they seldom need the lanes.
	mostSideInTurn, mostDepthInTurn = 20, 24
)

// walksInTurn is the walks of a group, which take turns to hand a node to the tree. Each board then has
// few nodes in the lanes at a time, so little is searched in vain when one of them raises the target.
type walksInTurn struct {
	worker     *Worker
	limits     *Limits
	busy, most int // the first of the worker's walkers are under way
	turn       int
}

// walksAtOnce returns how many walks may be under way for the searcher's questions.
func (w *Worker) walksAtOnce() int {
	s := &w.searcher
	if s.mostLeft == 0 || !w.ownsTable {
		return 1
	}
	for _, q := range s.questions {
		if q.Board.Side() > mostSideInTurn || q.Depth > mostDepthInTurn {
			return 1
		}
	}
	return w.pool.budget.walks
}

// start adds a walk for one of the searcher's questions.
func (ws *walksInTurn) start(index int) {
	w := ws.worker
	if ws.busy == len(w.walkers) {
		w.walkers = append(w.walkers, &walker{walk: walk.New(w.pool.kind)})
	}
	w.searcher.walker = w.walkers[ws.busy]
	w.startWalk(index, ws.limits, ws.busy > 0)
	ws.turn = ws.busy
	ws.busy++
}

// advance gives one walk its turn. A question that has had its share of the effort is dropped.
func (ws *walksInTurn) advance() {
	w, s, thresholds := ws.worker, &ws.worker.searcher, ws.limits.thresholds()
	ws.turn %= ws.busy
	s.walker = w.walkers[ws.turn]
	q := s.questions[s.index]
	if q.Depth > tree.MostLeft && !q.Done() && s.effort-s.began >= thresholds.GroupEffort*uint64(ws.most) {
		ws.limits.trial.count(GroupTimeOuts)
		q.Drop()
	}
	if s.walkToNode(thresholds.PollEffort) {
		ws.turn++
		if ws.busy == 1 {
			s.planFlush()
		}
		return
	}
	if s.walk.Busy() {
		return
	}
	ws.busy--
	w.walkers[ws.turn], w.walkers[ws.busy] = w.walkers[ws.busy], w.walkers[ws.turn]
}
