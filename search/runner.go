package search

import (
	"context"
	"time"

	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/workers"
)

// runner answers boards of one batch, on one goroutine at a time.
type runner struct {
	solver *Solver
	ctx    context.Context
	worker workers.Worker // it keeps what is left of its turn from block to block
	block  *Block
	pace   workers.Limits // has the runner give way between boards that are too quick to poll
	task   task
}

// totals is what some boards have taken.
type totals struct {
	work  uint64 // see workers.NodeWork
	bytes int    // of their outcomes, beyond boardBytes
}

func (t *totals) add(more totals) {
	t.work += more.work
	t.bytes += more.bytes
}

func newRunner(ctx context.Context, s *Solver) *runner {
	return &runner{solver: s, ctx: ctx, worker: s.pool.NewWorker()}
}

// begin waits for a turn to work on a block.
func (r *runner) begin(b *Block) error {
	r.block, r.pace = b, workers.NewLimits(r.ctx, 0, false)
	return r.worker.Acquire(r.ctx)
}

func (r *runner) end() {
	r.worker.Release()
	r.block = nil
}

// answer does a step. An error says that the batch has ended.
func (r *runner) answer(s step) (totals, error) {
	if s.isAlone {
		return r.answerAlone(s.from)
	}
	if r.worker.IsSeated() && r.worker.Rest(r.ctx) == nil {
		return r.answerTogether(s.from, s.to), nil
	}
	return totals{}, nil // the first board's own step says what is known of it
}

// answerTogether gives an outcome to those of some boards that are quick to answer.
func (r *runner) answerTogether(from, to int) totals {
	b, w, began := r.block, &r.worker, r.worker.Held()
	var g *group
	for index := from; index < to && r.pace.Err() == nil; index++ {
		if b.kinds[index] != noOutcome {
			continue
		}
		q, board := b.query(index), packed.Board(b.Boards[index])
		switch {
		case q == nil || q.check() != nil || board.Side() == 0:
			b.setOutcome(index, &Result{}, b.Job(index).fault())
		case q.Explain:
		case q.isAnsweredAtOnce(board):
			r.answerAtOnce(index, q)
			w.Pace(&r.pace, b.nodesOf(index))
		case to-from > 1 && w.BorrowLanes():
			if g == nil {
				g = r.solver.groups.take()
			}
			g.add(r.solver, w, b.Boards[index], q, index)
		}
	}
	if g != nil {
		for _, m := range g.answer(r.ctx, w) {
			if m.err == nil {
				b.setOutcome(m.index, &m.result, nil)
			}
		}
		r.solver.groups.put(g)
	}
	return r.account(from, to, w.Held()-began)
}

func (r *runner) answerAtOnce(index int, q *Query) {
	b, t := r.block, &r.task
	if q.isPlain() {
		if answerWord(&r.worker, &t.question, packed.Board(b.Boards[index]), q.Depth) {
			b.kinds[index], b.ranks[index], b.nodes[index] = inRanks, t.question.Best(), uint32(t.question.Nodes)
		}
		return
	}
	t.begin(r.solver, &r.worker, b.Boards[index], q, nil)
	t.limits = workers.NewLimits(r.ctx, q.Timeout, false)
	t.answer()
	if t.err == nil {
		b.setOutcome(index, &t.result, nil)
	}
}

// account adds to Stats those of some boards that have just got their outcome, and so have no time yet.
func (r *runner) account(from, to int, elapsed time.Duration) (done totals) {
	b := r.block
	var boards, nodes, cacheHits uint64
	for index := from; index < to; index++ {
		if b.kinds[index] == noOutcome || b.elapsed[index] != 0 {
			continue
		}
		done.add(b.totalsOf(index))
		if other := b.others[index]; other != nil && !other.Exact {
			continue
		} else if other != nil && other.Cached {
			cacheHits++
		}
		boards++
		nodes += b.nodesOf(index)
	}
	r.solver.stats.add(boards, nodes, cacheHits)
	b.divideTime(from, to, elapsed, nodes+boards)
	return done
}

// answerAlone gives a board its outcome, as Solve would.
func (r *runner) answerAlone(index int) (totals, error) {
	job, t, pool := r.block.Job(index), &r.task, r.solver.pool
	if job.Skip || job.fault() != nil { // the batch has ended before its step came to it
		r.block.setOutcome(index, &Result{}, job.fault())
		return totals{}, nil
	}
	err := pool.Ended(r.ctx)
	if err == nil {
		err = r.worker.Rest(r.ctx)
	}
	began := r.worker.Held()
	t.begin(r.solver, &r.worker, job.Board, job.Query, err)
	t.answerAlone(r.ctx, watcher{watch: job.Watch, number: job.Number, labels: r.ctx})
	err = pool.Ended(r.ctx)
	lineToTarget := t.query.Line && t.result.Target != nil && t.result.Target.Reached
	if err != nil && t.err != nil && t.result.Line == nil && !lineToTarget {
		t.result.Line = t.path.Line()
	}
	r.block.setOutcome(index, &t.result, t.err)
	r.block.elapsed[index] = r.worker.Held() - began
	return r.block.totalsOf(index), err
}
