package search_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/search/workers"
	"github.com/tilemax/tilemax/search"
)

// withCores lets a team have that many members, however few cores the machine has.
func withCores(t *testing.T, cores int) {
	before := runtime.GOMAXPROCS(cores)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

type cause string

var causes = []cause{"cancel", "close", "time-out", "memory"}

// stopPlan stops a search for a first cause at some poll, and for a second cause just after that poll, or at the next.
type stopPlan struct {
	poll          int64
	first, second cause
	atNextPoll    bool
}

// stopper carries out a stopPlan.
type stopper struct {
	stopPlan
	solver *search.Solver
	cancel context.CancelFunc
	polls  atomic.Int64
}

func (s *stopper) atPoll() (stop workers.Stop) {
	switch s.polls.Add(1) - s.poll {
	case 0:
		s.apply(s.first, &stop)
		switch {
		case s.atNextPoll:
		case s.second == "cancel" || s.second == "close":
			stop.Then = func() { s.apply(s.second, nil) }
		default:
			s.apply(s.second, &stop)
		}
	case 1:
		if s.atNextPoll {
			s.apply(s.second, &stop)
		}
	}
	return stop
}

func (s *stopper) apply(c cause, stop *workers.Stop) {
	switch c {
	case "cancel":
		s.cancel()
	case "close":
		go s.solver.Close() // which waits for this search
		for err := error(nil); !errors.Is(err, search.ErrClosed); runtime.Gosched() {
			_, err = s.solver.Solve(context.Background(), board.Board{}, search.Query{})
		}
	case "time-out":
		stop.TimeOut = true
	case "memory":
		stop.FullTable = true
	}
}

// entry is a way into the Solver. It passes on every result that it gets, with the index of its job, or -1 for the end of a batch.
type entry func(ctx context.Context, s *search.Solver, jobs []search.Job, take func(int, search.Result, error))

var errProgress = errors.New("the search goes on")

var entries = map[string]entry{
	"Solve": func(ctx context.Context, s *search.Solver, jobs []search.Job, take func(int, search.Result, error)) {
		r, err := s.Solve(ctx, jobs[0].Board, *jobs[0].Query)
		take(0, r, err)
	},
	"Stream": func(ctx context.Context, s *search.Solver, jobs []search.Job, take func(int, search.Result, error)) {
		for r, err := range s.Stream(ctx, jobs[0].Board, *jobs[0].Query) {
			if err == nil && !r.Exact {
				err = errProgress
			}
			take(0, r, err)
		}
	},
	"Batch": func(ctx context.Context, s *search.Solver, jobs []search.Job, take func(int, search.Result, error)) {
		var boards []board.Board
		for _, job := range jobs {
			boards = append(boards, job.Board)
		}
		i := 0
		for r, err := range s.Batch(ctx, slices.Values(boards), *jobs[0].Query) {
			if r.Bound == 0 && err != nil {
				i = -1
			}
			take(i, r, err)
			i++
		}
	},
	"Run": func(ctx context.Context, s *search.Solver, jobs []search.Job, take func(int, search.Result, error)) {
		i := 0
		for job, out := range s.Run(ctx, slices.Values(jobs)) {
			if job.Tag == nil {
				i = -1
			}
			take(i, out.Result, out.Err)
			i++
		}
	},
	"RunBlocks": func(ctx context.Context, s *search.Solver, jobs []search.Job, take func(int, search.Result, error)) {
		next := &wholePart{Block: search.Block{Jobs: jobs}, take: take}
		err := s.RunBlocks(ctx, func(context.Context, int) (part search.Part) {
			if next != nil {
				part, next = next, nil
			}
			return part
		})
		if err != nil {
			take(-1, search.Result{}, err)
		}
	},
}

// wholePart is all the jobs in one block, so that they start as a group.
type wholePart struct {
	search.Block
	take func(int, search.Result, error)
}

func (p *wholePart) Parse() *search.Block {
	for _, job := range p.Jobs {
		p.Boards = append(p.Boards, job.Board)
	}
	return &p.Block
}

func (p *wholePart) Format(int, int) {}
func (p *wholePart) Bytes() int      { return 0 }

func (p *wholePart) Write(from, to int) error {
	for i := from; i < to; i++ {
		var out search.Outcome
		p.Outcome(i, &out, nil)
		p.take(i, out.Result, out.Err)
	}
	return nil
}

// runPlan runs the cases through an entry, and checks every result. It reports whether the search has come as far as the plan's poll.
func runPlan(t *testing.T, run entry, cases []trialCase, members int, plan stopPlan, counts *trialCounts) bool {
	jobs, err := trialJobs(cases)
	if err != nil {
		t.Fatal(err)
	}
	solver, err := search.New(search.Config{Workers: members, NoSharedCache: true})
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stop, thresholds := &stopper{stopPlan: plan, solver: solver, cancel: cancel}, smallThresholds
	thresholds.PollEffort, thresholds.BeamShare = 128, 5000
	ctx = workers.WithTrial(ctx, &workers.Trial{Thresholds: thresholds, AtPoll: stop.atPoll, Counts: &counts.Events})
	last, lastErr := -1, error(nil)
	run(ctx, solver, jobs, func(i int, r search.Result, err error) {
		last, lastErr = i, err
		if i < 0 {
			return
		}
		if fault := cases[i].Check(r, err); fault != nil {
			t.Fatalf("%+v, result %d: %v", plan, i, fault)
		}
		if err != nil && err != errProgress { //nolint:errorlint // it is never wrapped
			counts.Unproved.Add(1)
		}
	})
	if last != len(cases)-1 && !errors.Is(lastErr, context.Canceled) && !errors.Is(lastErr, search.ErrClosed) {
		t.Fatalf("%+v: the results end after %d of %d, with %v", plan, last+1, len(cases), lastErr)
	}
	return stop.polls.Load() >= plan.poll
}

func TestEveryStopGivesATrueResult(t *testing.T) {
	withCores(t, 3)
	defer debug.SetGCPercent(debug.SetGCPercent(2000)) // each plan makes a Solver, and collecting those would take most of the time
	boards := [][][]int{
		{{2, 64, 4, 16, 8}, {32, 16, 2, 0, 8}, {4, 0, 0, 0, 1}},
		{{8, 4, 8, 8, 8}, {4, 8, 2, 4, 2}},
		{{16, 2, 32, 4, 8}, {64, 1, 0, 2, 0}},
	}
	queries := []search.Query{
		{Depth: search.Unlimited, Line: true, Timeout: time.Hour},
		{Depth: 7, EachMove: true, Timeout: time.Hour},
		{Depth: 8, Target: 128, Line: true, EachSteps: true, Timeout: time.Hour},
	}
	var plans []stopPlan
	for _, first := range causes {
		for _, second := range causes {
			plans = append(plans, stopPlan{first: first, second: second})
			if first != second && first != "cancel" && first != "close" { // after those two, no poll follows
				plans = append(plans, stopPlan{first: first, second: second, atNextPoll: true})
			}
		}
	}
	var counts trialCounts
	for _, q := range queries {
		var cases []trialCase
		for _, rows := range boards {
			cases = append(cases, trialCase{Rows: rows, Query: q})
		}
		for _, mode := range []struct {
			name            string
			boards, members int
		}{{"alone", 1, 1}, {"team", 1, 3}, {"group", 3, 1}} {
			for name, run := range entries {
				if (mode.boards > 1) != (name == "RunBlocks") {
					continue
				}
				t.Run(fmt.Sprintf("depth=%d/%s/%s", min(q.Depth, 99), mode.name, name), func(t *testing.T) {
					for _, plan := range plans {
						for plan.poll = 1; runPlan(t, run, cases[:mode.boards], mode.members, plan, &counts); {
							plan.poll++
						}
					}
				})
			}
		}
	}
	t.Log(&counts)
	for _, event := range []workers.Event{workers.HandOvers, workers.Beams, workers.GroupTimeOuts} {
		if counts.Events[event].Load() == 0 || counts.Unproved.Load() == 0 {
			t.Errorf("the stops reached only %v", &counts)
		}
	}
}

func TestOracleWithRandomStops(t *testing.T) {
	withCores(t, 4)
	var counts trialCounts
	cases := longCases(1, 120)
	for _, members := range []int{1, 4} {
		if err := runWithStops(t.Context(), newSolver(t, search.Config{Workers: members}), cases, &counts); err != nil {
			t.Fatal(err)
		}
	}
	if counts.Proved.Load() == 0 || counts.Unproved.Load() == 0 {
		t.Errorf("the stops reached only %v", &counts)
	}
}

// The second cause comes from the loop itself, while boards that time out are being searched.
func TestABatchCancelledAfterATimeoutProvesNothingFalse(t *testing.T) {
	boards, s := some(t, "dense20", 300), newSolver(t, search.Config{})
	for stopAt := range 40 {
		ctx, cancel := context.WithCancel(t.Context())
		n := 0
		for r, err := range s.Batch(ctx, slices.Values(boards), search.Query{Depth: 19, Timeout: 80 * time.Microsecond, EachMove: true}) {
			if err == nil || r.Exact {
				t.Fatalf("result %d is %+v, %v", n, r, err)
			}
			if n == stopAt {
				cancel()
			}
			n++
		}
		cancel()
	}
}

func TestStreamLetsItsLoopLockTheThread(t *testing.T) {
	b, results := some(t, "dense20", 1)[0], 0
	defer runtime.UnlockOSThread()
	for range newSolver(t, search.Config{}).Stream(t.Context(), b, search.Query{Depth: 12}) {
		if results == 0 {
			runtime.LockOSThread()
		}
		results++
	}
	if results < 2 {
		t.Errorf("%d results", results)
	}
}
