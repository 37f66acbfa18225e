package trial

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

// Counts is what RunWithStops has reached.
type Counts struct {
	Events   [workers.EventCount]atomic.Uint64
	Proved   atomic.Uint64 // results that were the oracle's
	Unproved atomic.Uint64 // results that were cut off, and bracketed the oracle's
}

func (c *Counts) String() string {
	text := fmt.Sprintf("%d proved, %d cut off", c.Proved.Load(), c.Unproved.Load())
	for event := range workers.EventCount {
		text += fmt.Sprintf(", %d %v", c.Events[event].Load(), event)
	}
	return text
}

// LongCases returns seeded cases that take dozens to thousands of nodes, and that no word holds. Each has a timeout that no search reaches.
func LongCases(seed uint64, count int) []Case {
	rng, cases := rand.New(rand.NewPCG(seed, 1)), Cases(seed, count)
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

// RunWithStops searches the cases with thresholds so small that they reach teams, beams and pauses, and
// stops searches at random polls. A batch and single calls run at once. It returns the first result that is not true.
func RunWithStops(ctx context.Context, s *search.Solver, cases []Case, counts *Counts) error {
	jobs, err := Jobs(cases)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.Go(func() error { return stopBatches(ctx, s, jobs[:len(jobs)/2], counts) })
	group.Go(func() error { return stopCalls(ctx, s, jobs[len(jobs)/2:], counts) })
	return group.Wait()
}

// withStops returns a context whose searches are stopped by each cause about once in 300 polls.
func withStops(ctx context.Context, counts *Counts) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	return workers.WithTrial(ctx, &workers.Trial{
		Thresholds: workers.SmallThresholds(), GivesWay: true, Counts: &counts.Events,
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
func stopBatches(ctx context.Context, s *search.Solver, jobs []search.Job, counts *Counts) error {
	for len(jobs) > 0 && ctx.Err() == nil {
		batch, cancel := withStops(ctx, counts)
		var fault error
		for job, out := range s.Run(batch, slices.Values(jobs)) {
			if job.Tag != nil {
				fault = errors.Join(fault, counts.check(jobs[0].Tag.(*Case), out.Result, out.Err))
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

func stopCalls(ctx context.Context, s *search.Solver, jobs []search.Job, counts *Counts) error {
	for _, job := range jobs {
		call, cancel := withStops(ctx, counts)
		got, err := s.Solve(call, job.Board, *job.Query)
		cancel()
		if fault := counts.check(job.Tag.(*Case), got, err); fault != nil {
			return fmt.Errorf("kernel %s, in a stopped call: %w", s.Kernel(), fault)
		}
	}
	return nil
}

func (c *Counts) check(of *Case, got search.Result, err error) error {
	if err == nil {
		c.Proved.Add(1)
	} else {
		c.Unproved.Add(1)
	}
	return of.Check(got, err)
}
