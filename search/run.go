package search

import (
	"context"
	"runtime/pprof"
	"sync"
	"time"

	"github.com/tilemax/tilemax/internal/ordered"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/workers"
)

// run is consecutive jobs of a batch, and the slots for their outcomes.
type run = ordered.Run[Job, slot]

// slot carries an Outcome from a worker's core to the caller's. For a small board that trip is a
// good part of the cost, so the usual outcome, a proved tile and perhaps its first moves, travels without an Outcome.
//
// The zero slot holds no outcome. A slot is zero until it is filled, and again once it has been delivered.
type slot struct {
	proved   bool // tile is the proved answer, and full is nil
	tile     int
	eachMove *[4]FirstMove
	nodes    uint64
	elapsed  time.Duration
	full     *Outcome
}

func (s *slot) isFilled() bool { return s.proved || s.full != nil }

func (s *slot) fill(r *Result, err error) {
	plain := r.Exact && !r.Cached && r.Line == nil && r.Target == nil && r.EachSteps == nil && r.Explanation == nil
	if !plain {
		*s = slot{nodes: r.Nodes, full: &Outcome{Result: *r, Err: err}}
		return
	}
	*s = slot{proved: true, tile: r.Tile, nodes: r.Nodes}
	if r.EachMove != nil {
		s.eachMove = (*[4]FirstMove)(r.EachMove)
	}
}

// read copies the outcome of a filled slot.
func (s *slot) read(to *Outcome) {
	if s.proved {
		*to = Outcome{}
		to.Tile, to.Bound, to.Exact, to.Nodes = s.tile, s.tile, true, s.nodes
		if s.eachMove != nil {
			to.EachMove = s.eachMove[:]
		}
	} else {
		*to = *s.full
	}
	to.Elapsed = s.elapsed
}

// runner answers the runs of one batch, on one of the batch's goroutines.
type runner struct {
	solver  *Solver
	hadTurn bool
	// pace has the runner give way between boards that are too quick to poll.
	pace  workers.Limits
	group group
	alone task
}

// runners lends each of a batch's goroutines a runner.
type runners struct {
	solver *Solver
	mu     sync.Mutex
	idle   []*runner
}

// answerRun answers consecutive jobs. If the batch ends meanwhile, the last slots stay empty.
func (rs *runners) answerRun(ctx context.Context, r *run) {
	pprof.SetGoroutineLabels(ctx)
	rs.mu.Lock()
	next := &runner{solver: rs.solver}
	if last := len(rs.idle) - 1; last >= 0 {
		next, rs.idle = rs.idle[last], rs.idle[:last]
	}
	rs.mu.Unlock()
	next.answerRun(ctx, r)
	rs.mu.Lock()
	rs.idle = append(rs.idle, next)
	rs.mu.Unlock()
}

// close ends the coroutines. The caller's goroutine may be locked to its thread, and then could not.
func (rs *runners) close() {
	var closing sync.WaitGroup
	closing.Go(func() {
		for _, r := range rs.idle {
			r.group.close()
		}
	})
	closing.Wait()
}

func (rn *runner) answerRun(ctx context.Context, r *run) {
	pool := rn.solver.pool
	w, err := pool.Acquire(ctx, rn.hadTurn)
	if err != nil {
		return
	}
	rn.alone.worker = w // a long search may trade it for another
	defer func() {
		if rn.alone.worker != nil {
			pool.Release(rn.alone.worker)
		}
	}()
	rn.hadTurn, rn.pace = true, workers.NewLimits(ctx, 0, false)
	for first := 0; first < len(r.In) && pool.Ended(ctx) == nil; {
		end := rn.answerTogether(ctx, rn.alone.worker, r, first)
		for ; first < end; first++ {
			if r.Out[first].isFilled() {
				continue
			}
			r.Done(first)
			if !rn.answerAlone(ctx, &r.In[first], &r.Out[first]) {
				return
			}
		}
	}
}

// answerTogether takes the jobs from first up to the end that it returns, and fills the slots of those that are quick to answer.
func (rn *runner) answerTogether(ctx context.Context, w *workers.Worker, r *run, first int) (end int) {
	s, began, pausedBefore := rn.solver, time.Now(), rn.pace.Paused()
	for end = first; end < len(r.In) && !rn.group.isFull() && rn.pace.Err() == nil; end++ {
		job, out := &r.In[end], &r.Out[end]
		switch err := job.check(); {
		case job.Skip:
			out.fill(&Result{}, nil)
		case err != nil:
			out.fill(&Result{}, err)
		case answerWord(w, &rn.alone.question, packed.Board(job.Board), job.Query, out):
			w.Pace(&rn.pace, out.nodes)
		case !job.Query.Explain && len(r.In) > 1:
			rn.group.add(s, w, job, end)
		}
	}
	members, paused := rn.group.answer(ctx, w)
	for _, m := range members {
		if m.err == nil {
			r.Out[m.slot].fill(&m.result, nil)
		}
	}
	paused += rn.pace.Paused() - pausedBefore
	rn.shareTime(r.Out[first:end], time.Since(began)-paused)
	return end
}

// shareTime divides the time of a group in proportion to the nodes, counting one more for each board. It also adds the boards to Stats.
func (rn *runner) shareTime(slots []slot, elapsed time.Duration) {
	var boards, nodes, cacheHits uint64
	for i := range slots {
		s := &slots[i]
		nodes += s.nodes
		if s.proved || s.full != nil && s.full.Exact {
			boards++
		}
		if s.full != nil && s.full.Cached {
			cacheHits++
		}
	}
	rn.solver.stats.add(boards, nodes, cacheHits)
	each := float64(elapsed) / float64(nodes+uint64(len(slots)))
	for i := range slots {
		slots[i].elapsed = time.Duration(each * float64(slots[i].nodes+1))
	}
}

// answerAlone fills a job's slot, and reports whether the batch goes on.
func (rn *runner) answerAlone(ctx context.Context, job *Job, out *slot) bool {
	t, pool := &rn.alone, rn.solver.pool
	t.worker.Pace(&rn.pace, t.nodes) // those of the board before
	began := time.Now()
	t.begin(rn.solver, t.worker, job.Board, job.Query, pool.Ended(ctx))
	paused := t.answerAlone(ctx, watcher{watch: job.Watch, number: job.Number, labels: ctx})
	ended := pool.Ended(ctx) != nil
	lineToTarget := t.query.Line && t.result.Target != nil && t.result.Target.Reached
	if ended && t.err != nil && t.result.Line == nil && !lineToTarget {
		t.result.Line = t.path.Line()
	}
	out.fill(&t.result, t.err)
	out.elapsed = time.Since(began) - paused
	return !ended
}
