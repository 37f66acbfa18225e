package search

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// Batch answers the same query for many boards at once, and yields what Solve
// would return for each, in input order. It yields each result as soon as those before it
// are done, also while boards blocks. It reads at most 60,000 boards ahead, and 7,000 more for each worker.
//
// An error of one board, such as its Timeout, does not end the batch. A bad
// query, a closed Solver or the end of ctx does, and is the last thing yielded.
//
// boards runs on a goroutine of its own. Breaking out of the loop stops all the
// batch's goroutines; if boards is blocked at that time, it is stopped when it next yields.
//
// A panic in boards is raised in the caller's loop, after the results before it.
//
// Boards share vectors, so a board's Nodes depend a little on its neighbours.
// Samples in a CPU profile carry the label phase=search, and those of a long search also board and stage.
func (s *Solver) Batch(ctx context.Context, boards iter.Seq[board.Board], q Query) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		if err := s.check(ctx, &q); err != nil {
			yield(Result{}, err)
			return
		}
		var out Outcome
		parse := func(b *Block, boards []board.Board, first int64) {
			b.Boards, b.Shared = boards, Job{Query: &q, Number: first}
		}
		err := runSequence(ctx, s, boards, parse, func(b *Block, index int) bool {
			b.Outcome(index, &out, nil)
			if !q.Line || out.Target != nil && !out.Target.Reached {
				out.Line = nil
			}
			return yield(out.Result, out.Err) && !s.isEnd(ctx, out.Err)
		})
		if err != nil {
			yield(Result{}, err)
		}
	}
}

// isEnd reports whether a board's error is that of the whole batch.
func (s *Solver) isEnd(ctx context.Context, err error) bool {
	return err != nil && errors.Is(err, s.pool.Ended(ctx))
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
	// a worker's goroutine, and the search waits for it. It must not call the Solver.
	Watch func(Progress)
	// Tag is the caller's own, and comes back as it is.
	Tag any
	// Skip passes the job through without a search, so that a Tag can keep its
	// place among the results. Board and Query are ignored, and the Outcome is zero.
	Skip bool
}

// fault says why a job cannot be answered, unless it can or is skipped.
func (j Job) fault() error {
	switch {
	case j.Skip:
		return nil
	case j.Query == nil:
		return invalid("the job has no query")
	case packed.Board(j.Board).Side() == 0:
		return errInvalidBoard
	}
	return j.Query.check()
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
// job is the zero Job unless it was under way. Then it has the Line to its Tile, even unasked.
func (s *Solver) Run(ctx context.Context, jobs iter.Seq[Job]) iter.Seq2[*Job, *Outcome] {
	return func(yield func(*Job, *Outcome) bool) {
		var job Job
		var out Outcome
		parse := func(b *Block, jobs []Job, _ int64) {
			b.Boards, b.Jobs = b.Boards[:0], jobs
			for i := range jobs {
				b.Boards = append(b.Boards, jobs[i].Board)
			}
		}
		err := runSequence(ctx, s, jobs, parse, func(b *Block, index int) bool {
			job = b.Jobs[index] // the last job stays valid after the loop, and its block does not
			b.Outcome(index, &out, nil)
			return yield(&job, &out) && !s.isEnd(ctx, out.Err)
		})
		if err != nil {
			yield(&Job{}, &Outcome{Err: err})
		}
	}
}
