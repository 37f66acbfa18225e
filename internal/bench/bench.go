// Package bench times the solver on the board families or on a user's boards,
// alone or beside another program. It runs only the commands that it is given,
// and writes only its report and a temporary file of boards.
package bench

import (
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/search"
)

// Options says what to measure.
type Options struct {
	Workloads []Workload
	Depth     int
	Seed      uint64
	// Count is the number of boards in a run. If it is 0, Time decides.
	Count int
	// Time is about how long a run takes.
	Time time.Duration
	// Runs is how often each workload is measured.
	Runs int
	// Benchstat chooses Go's benchmark format, in place of a table.
	Benchstat bool
	Config    search.Config
}

// Run prints the wall time that the search takes on each workload, with no reading or writing of text.
func Run(ctx context.Context, w io.Writer, opts Options) error {
	out, err := newReport(ctx, w, opts)
	if err != nil {
		return err
	}
	out.prose("\n")
	out.row(out.subject, "boards", "time/board", "boards/s", "nodes/board")
	for _, load := range opts.Workloads {
		for run := 0; run < opts.Runs && out.err == nil; run++ {
			count, c, err := measure(ctx, load, opts)
			if err != nil {
				return fmt.Errorf("%s: %w", load.name, err)
			}
			rate, nodes := figure(float64(c.boards)/max(c.elapsed, 1).Seconds()), figure(float64(c.nodes)/float64(c.boards))
			out.row(load.name, fmt.Sprint(count), perBoard(c.elapsed, c.boards), rate, nodes)
			out.benchmark("Solve", load.name, c.boards, c.elapsed, rate+" boards/s", nodes+" nodes/op")
		}
	}
	return out.err
}

// cost is what some boards took together.
type cost struct {
	boards  int
	elapsed time.Duration
	nodes   uint64
}

// measure fills a run, a family with more boards and a file with more passes. It also returns the boards in a pass.
func measure(ctx context.Context, load Workload, opts Options) (count int, c cost, err error) {
	if load.boards == nil {
		count, err = scale(load.family, opts.Count, opts.Time, func(count int) (time.Duration, error) {
			c = cost{}
			err := c.add(ctx, chunks(load.family, count, opts.Seed), opts)
			return c.elapsed, err
		})
		return count, c, err
	}
	for start := time.Now(); ; {
		err = c.add(ctx, slices.Values([][]board.Board{load.boards}), opts)
		if err != nil || opts.Count > 0 || time.Since(start) >= opts.Time {
			return len(load.boards), c, err
		}
	}
}

// add times one pass. It makes a new Solver, so that no pass finds an earlier one's answers in the cache.
func (c *cost) add(ctx context.Context, chunks iter.Seq[[]board.Board], opts Options) error {
	solver, err := search.New(opts.Config)
	if err != nil {
		return err
	}
	defer solver.Close()
	for boards := range chunks {
		start := time.Now()
		for result, err := range solver.Batch(ctx, slices.Values(boards), search.Query{Depth: opts.Depth}) {
			if err != nil {
				return err
			}
			c.nodes += result.Nodes
		}
		c.elapsed += time.Since(start)
		c.boards += len(boards)
	}
	return ctx.Err()
}
