package search

import (
	"cmp"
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
// A panic in boards is raised in the caller's loop, after the results before it.
//
// Boards share vectors, so a board's Nodes depend a little on its neighbours.
// Samples in a CPU profile carry the label phase=search, and those of a long search also board and stage.
func (s *Solver) Batch(ctx context.Context, boards iter.Seq[board.Board], q Query) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		err := s.check(ctx, &q)
		if err == nil && boards == nil {
			err = errNoBoards
		}
		if err != nil {
			yield(Result{}, err)
			return
		}
		jobs := func(yield func(Job) bool) {
			job := Job{Query: &q}
			for job.Board = range boards {
				job.Number++
				if !yield(job) {
					return
				}
			}
		}
		for _, out := range s.Run(ctx, jobs) {
			if !q.Line || out.Target != nil && !out.Target.Reached {
				out.Line = nil
			}
			if !yield(out.Result, out.Err) {
				return
			}
		}
	}
}

var errNoBoards = errors.New("the sequence of boards is nil")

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

var errZeroBoard = errors.New("the board is the zero Board: make one with board.FromRows or board.Parse")

func (j *Job) check() error {
	switch {
	case j.Query == nil:
		return errors.New("the job has no query")
	case packed.Board(j.Board).Side() == 0:
		return errZeroBoard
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
		out := Outcome{Err: s.check(ctx, &Query{})}
		if out.Err == nil && jobs == nil {
			out.Err = errNoBoards
		}
		if out.Err != nil {
			yield(&job, &out)
			return
		}
		open, cancel := context.WithCancel(pprof.WithLabels(ctx, pprof.Labels("phase", "search")))
		defer cancel()
		defer context.AfterFunc(s.pool.Closing(), cancel)()
		runners := &runners{solver: s}
		defer runners.close()
		complete := true
		for next, slot := range ordered.Map(open, s.cores, batchWindow, jobs, runners.answerRun) {
			complete = slot.isFilled()
			if !complete {
				break
			}
			job = *next // the last job stays valid after the loop, and its slot does not
			slot.read(&out)
			if !yield(&job, &out) || out.Err != nil && errors.Is(out.Err, s.pool.Ended(ctx)) {
				return
			}
		}
		job, out = Job{}, Outcome{Err: s.pool.Ended(ctx)}
		if !complete {
			out.Err = cmp.Or(out.Err, errUnproved)
		}
		if out.Err != nil {
			yield(&job, &out)
		}
	}
}
