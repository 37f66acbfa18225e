// Package bench times the solver on the board families, alone or beside
// another program. It runs only the commands that it is given, and writes only
// its report and a temporary file of boards.
package bench

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/search"
)

// Options says what to measure.
type Options struct {
	Families []family.Family
	Depth    int
	Seed     uint64
	// Count is the number of boards in a run. If it is 0, Time decides.
	Count int
	// Time is about how long to measure each family.
	Time   time.Duration
	Config search.Config
}

// Run prints the wall time that the search takes on each family, with no reading or writing of text.
func Run(ctx context.Context, w io.Writer, opts Options) error {
	out := &report{w: w}
	if err := out.heading(ctx, opts); err != nil {
		return err
	}
	const layout = "%-10s %9s %12s %12s %12s\n"
	out.printf("\n"+layout, "family", "boards", "time/board", "boards/s", "nodes/board")
	for _, f := range opts.Families {
		if out.err != nil {
			break
		}
		var elapsed time.Duration
		var nodes uint64
		count, err := scale(f, opts.Count, opts.Time, func(count int) (_ time.Duration, err error) {
			elapsed, nodes, err = timeBatch(ctx, f, count, opts)
			return elapsed, err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name(), err)
		}
		out.printf(layout, f.Name(), fmt.Sprint(count), perBoard(elapsed, count),
			figure(float64(count)/elapsed.Seconds()), figure(float64(nodes)/float64(count)))
	}
	return out.err
}

// timeBatch makes a new Solver, so that no run finds an earlier run's answers in the cache.
func timeBatch(ctx context.Context, f family.Family, count int, opts Options) (elapsed time.Duration, nodes uint64, err error) {
	solver, err := search.New(opts.Config)
	if err != nil {
		return 0, 0, err
	}
	defer solver.Close()
	for boards := range chunks(f, count, opts.Seed) {
		start := time.Now()
		for result, err := range solver.Batch(ctx, slices.Values(boards), search.Query{Depth: opts.Depth}) {
			if err != nil {
				return 0, 0, err
			}
			nodes += result.Nodes
		}
		elapsed += time.Since(start)
		if err := ctx.Err(); err != nil {
			return 0, 0, err
		}
	}
	return max(elapsed, 1), nodes, nil
}
