package search_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tilemax/tilemax/internal/oracle"
	"github.com/tilemax/tilemax/internal/search/workers"
	"github.com/tilemax/tilemax/search"
)

// smallThresholds is reached by a search of a few dozen nodes.
var smallThresholds = workers.Thresholds{
	PollEffort: 8, WalkSteps: 1, FirstLevel: 3, HelperEffort: 8, BranchAge: 2, BeamShare: 100_000,
	LongWork: 1 << 10, GroupWork: 1 << 28, GroupEffort: 1 << 9,
}

var eventNames = [workers.EventCount]string{
	workers.HandOvers: "hand-overs", workers.Beams: "beams", workers.BeamsPutOff: "beams put off",
	workers.GroupTimeOuts: "group time-outs", workers.Pauses: "pauses", workers.Requeues: "requeues",
}

// trialCounts is what runWithStops has reached.
type trialCounts struct {
	Events   [workers.EventCount]atomic.Uint64
	Proved   atomic.Uint64 // results that were the oracle's
	Unproved atomic.Uint64 // results that were cut off, and bracketed the oracle's
}

func (c *trialCounts) String() string {
	text := fmt.Sprintf("%d proved, %d cut off", c.Proved.Load(), c.Unproved.Load())
	for event := range workers.EventCount {
		text += fmt.Sprintf(", %d %s", c.Events[event].Load(), eventNames[event])
	}
	return text
}

// longCases returns seeded cases that take dozens to thousands of nodes, and that no word holds. Each has a timeout that no search reaches.
func longCases(seed uint64, count int) []trialCase {
	rng, cases := rand.New(rand.NewPCG(seed, 1)), trialCases(seed, count)
	for i := range cases {
		c := &cases[i]
		rows, cols, depth := 5+rng.IntN(3), 4+rng.IntN(3), 6+rng.IntN(2)
		if rng.IntN(3) == 0 {
			rows, cols, depth = 2, 5+rng.IntN(2), []int{9, 13, 20, 70, search.Unlimited}[rng.IntN(5)]
		}
		c.Rows, c.Query.Depth, c.Query.Timeout = oracle.Random(rng, rows, cols, 2), depth, time.Hour
		if c.Query.Target > 0 {
			c.Query.Target = max(oracle.Largest(c.Rows)<<(1+rng.IntN(3)), 1)
		}
	}
	return cases
}

// runWithStops searches the cases with thresholds so small that they reach teams, beams and pauses, and
// stops searches at random polls. A batch and single calls run at once. It returns the first result that is not true.
func runWithStops(ctx context.Context, s *search.Solver, cases []trialCase, counts *trialCounts) error {
	jobs, err := trialJobs(cases)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.Go(func() error { return stopBatches(ctx, s, jobs[:len(jobs)/2], counts) })
	group.Go(func() error { return stopCalls(ctx, s, jobs[len(jobs)/2:], counts) })
	return group.Wait()
}

// withStops returns a context whose searches are stopped by each cause about once in 300 polls.
func withStops(ctx context.Context, counts *trialCounts) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	return workers.WithTrial(ctx, &workers.Trial{
		Thresholds: smallThresholds, GivesWay: true, Counts: &counts.Events,
		AtPoll: func() (stop workers.Stop) {
			stop.TimeOut, stop.FullTable = rand.IntN(300) == 0, rand.IntN(300) == 0
			if rand.IntN(300) == 0 || stop.TimeOut && rand.IntN(4) == 0 {
				stop.Then = cancel
			}
			return stop
		},
	}), cancel
}

// stopBatches starts a new batch with the remaining jobs each time that a batch is cancelled.
func stopBatches(ctx context.Context, s *search.Solver, jobs []search.Job, counts *trialCounts) error {
	for len(jobs) > 0 && ctx.Err() == nil {
		batch, cancel := withStops(ctx, counts)
		var fault error
		for job, out := range s.Run(batch, slices.Values(jobs)) {
			if job.Tag != nil {
				fault = errors.Join(fault, counts.check(jobs[0].Tag.(*trialCase), out.Result, out.Err))
				jobs = jobs[1:]
			}
		}
		cancel()
		if fault != nil {
			return fmt.Errorf("kernel %s, in a stopped batch: %w", s.Kernel(), fault)
		}
	}
	return nil
}

func stopCalls(ctx context.Context, s *search.Solver, jobs []search.Job, counts *trialCounts) error {
	for _, job := range jobs {
		call, cancel := withStops(ctx, counts)
		got, err := s.Solve(call, job.Board, *job.Query)
		cancel()
		if fault := counts.check(job.Tag.(*trialCase), got, err); fault != nil {
			return fmt.Errorf("kernel %s, in a stopped call: %w", s.Kernel(), fault)
		}
	}
	return nil
}

func (c *trialCounts) check(of *trialCase, got search.Result, err error) error {
	if err == nil {
		c.Proved.Add(1)
	} else {
		c.Unproved.Add(1)
	}
	return of.Check(got, err)
}
