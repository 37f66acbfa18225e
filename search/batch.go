package search

import (
	"context"
	"errors"
	"iter"
	"runtime/pprof"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/ordered"
	"github.com/tilemax/tilemax/internal/packed"
)

// batchWindow is the most boards that a batch reads ahead of the result that it last yielded.
const batchWindow = 4096

// outcome carries a result from a worker's core to the caller's. For a small
// board that trip is a good part of the cost, so the usual result travels short.
type outcome struct {
	tile  int
	nodes uint64
	full  *fullOutcome // in place of those, unless the result is exact and has nothing else
}

type fullOutcome struct {
	result Result
	err    error
}

func shorten(r *Result, err error) outcome {
	if err != nil || r.Cached || r.Line != nil || r.EachMove != nil || r.Target != nil {
		return outcome{full: &fullOutcome{*r, err}}
	}
	return outcome{tile: r.Tile, nodes: r.Nodes}
}

// Batch answers the same query for many boards at once, and yields what Solve
// would return for each, in input order. It holds at most 4096 boards, and
// yields each result as soon as those before it are done, also while boards blocks.
//
// An error of one board, such as its Timeout, does not end the batch. A bad
// query, a closed Solver or the end of ctx does, and is the last thing yielded.
//
// boards runs on a goroutine of its own. Breaking out of the loop stops all the
// batch's goroutines; if boards is blocked at that time, it is stopped when it next yields.
//
// Samples in a CPU profile carry the label phase=search.
func (s *Solver) Batch(ctx context.Context, boards iter.Seq[board.Board], q Query) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		err := s.check(ctx, &q)
		if err == nil && boards == nil {
			err = errors.New("the sequence of boards is nil")
		}
		if err != nil {
			yield(Result{}, err)
			return
		}
		labelled := pprof.WithLabels(ctx, pprof.Labels("phase", "search"))
		for _, out := range ordered.Map(ctx, s.workers, batchWindow, boards,
			func(ctx context.Context, run *ordered.Run[board.Board, outcome]) {
				pprof.SetGoroutineLabels(labelled)
				s.answerRun(ctx, run, &q)
			}) {
			if out.full == nil {
				if !yield(Result{Tile: out.tile, Bound: out.tile, Exact: true, Nodes: out.nodes}, nil) {
					return
				}
				continue
			}
			err := out.full.err
			if !yield(out.full.result, err) || err != nil && (errors.Is(err, ErrClosed) || errors.Is(err, ctx.Err())) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(Result{}, err)
		}
	}
}

func (s *Solver) answerRun(ctx context.Context, run *ordered.Run[board.Board, outcome], q *Query) {
	done := 0
	w, err := s.acquire(ctx)
	if err == nil {
		defer s.release(w)
		w.onLong = func() { run.Done(done) }
		defer func() { w.onLong = nil }()
	}
	var r Result
	for ; done < len(run.In); done++ {
		b := packed.Board(run.In[done])
		if err != nil { // the batch ends here, so the rest of the run is never seen
			r, err = unsearched(b, q, err)
			run.Out[done] = shorten(&r, err)
			return
		}
		run.Out[done] = shorten(&r, w.answer(ctx, b, q, &r))
		err = ctx.Err()
	}
}

// Job is one board of a stream, with a query of its own.
type Job struct {
	Board board.Board
	// Query must not change until the job is yielded. Jobs may share one.
	Query *Query
	// Number, if positive, is the label "board" on the CPU samples of a long search.
	Number int64
	// Watch, if set, is given what is known so far, whenever a long search
	// improves on it and otherwise about ten times a second. It is called on
	// a worker's goroutine, and the search waits for it.
	Watch func(Progress)
	// Tag is the caller's own, and comes back as it is.
	Tag any
}

// Progress is what a search knows before it has ended.
type Progress struct {
	Number int64 // of the Job
	Result
	Elapsed time.Duration
}

// Outcome is what Solve would return for a job.
type Outcome struct {
	Result
	Err error
	// Elapsed is the time that the job took. Boards that were searched together
	// split their time in proportion to their nodes.
	Elapsed time.Duration
}

// Run is Batch for boards that have a query each. It yields each job with its
// outcome, and both are valid until the next is yielded. A bad query is that job's error.
// If ctx ends or the Solver closes, that error is in the last outcome, whose
// job is the zero Job unless it was under way.
func (s *Solver) Run(ctx context.Context, jobs iter.Seq[Job]) iter.Seq2[*Job, *Outcome] {
	return func(yield func(*Job, *Outcome) bool) {
		for job, out := range ordered.Map(ctx, s.workers, batchWindow, jobs,
			func(ctx context.Context, run *ordered.Run[Job, Outcome]) {
				for i, job := range run.In {
					out, began := &run.Out[i], time.Now()
					out.Result, out.Err = s.Solve(ctx, job.Board, *job.Query)
					out.Elapsed = time.Since(began)
					run.Done(i + 1)
				}
			}) {
			if !yield(&job, out) || out.Err != nil && (errors.Is(out.Err, ErrClosed) || errors.Is(out.Err, ctx.Err())) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(&Job{}, &Outcome{Err: err})
		}
	}
}
