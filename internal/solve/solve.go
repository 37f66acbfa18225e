// Package solve is the work of `tilemax solve`. The input moves in parts, each a block of boards:
//
//	feed (one goroutine) -> part: parse, search, report (a worker each) -> writer (one goroutine, in order)
package solve

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime/pprof"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/solve/outfile"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// Job is one run of solve.
type Job struct {
	Names     []string // "-" is standard input
	Input     input.Options
	KeepGoing bool

	Solver *search.Solver
	Query  search.Query

	Format   results.Format
	Out, Log io.Writer
	File     *outfile.File // the file behind Out, or nil
	Progress Progress
	Stats    bool
	Explain  bool // describe each search in the Log; Query.Explain must be set too
}

// Run does the job. Whatever the error, the boards before it have been answered.
func (j *Job) Run(ctx context.Context) (Summary, error) {
	work, cancel := context.WithCancel(ctx)
	defer cancel()
	pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("phase", "write", "serial", "write")))
	defer pprof.SetGoroutineLabels(ctx)

	old, err := openOldRecords(j)
	if err != nil {
		return Summary{}, err
	}
	defer old.close()
	in := newFeed(j, old)
	out := newWriter(j, in, cancel)
	err = j.Solver.RunBlocks(work, func(_ context.Context, boards int) search.Part { return in.cut(boards, out) })
	err = cmp.Or(out.close(), err)
	in.close()
	if ctx.Err() != nil {
		fmt.Fprint(j.Log, out.unfinished)
	}
	if j.Stats {
		fmt.Fprint(j.Log, out.stats.describe(j.Solver.Kernel(), out.bar.start))
	}
	return out.summary, err
}
