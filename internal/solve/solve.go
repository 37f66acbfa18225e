// Package solve is the work of `tilemax solve`. All that is read flows one way,
// in order, and no more of it is held than the Solver's window:
//
//	input -> feed -> Solver.Run -> report -> writer
package solve

import (
	"cmp"
	"context"
	"errors"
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
	File     *outfile.File // if set, it is Out
	Progress Progress
	Stats    bool
}

// Run does the job. Whatever the error, the boards before it have been answered.
func (j *Job) Run(ctx context.Context) (Summary, error) {
	work, cancel := context.WithCancel(ctx)
	defer cancel()
	pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("phase", "write")))
	defer pprof.SetGoroutineLabels(ctx)

	earlier, err := resume(j)
	if err != nil {
		return Summary{}, err
	}
	in := newFeed(j, earlier)
	progress := newBar(j, in)
	if progress.wanted {
		in.watch = progress.watch
	}
	r := report{in: in, out: newWriter(j, in, progress, cancel)}
	if j.Stats {
		r.stats = newStats()
	}
	var unfinished string
	for job, outcome := range j.Solver.Run(work, in.jobs(work)) {
		// An interrupted board gets no record, so that a resumed run can answer it.
		if err = outcome.Err; err != nil && (errors.Is(err, work.Err()) || errors.Is(err, search.ErrClosed)) {
			unfinished = soFar(job, outcome)
			break
		}
		if err = r.take(job, outcome); err != nil {
			break
		}
	}
	err = cmp.Or(r.out.close(), err)
	if ctx.Err() != nil {
		fmt.Fprint(j.Log, unfinished)
	}
	if j.Stats {
		fmt.Fprint(j.Log, r.stats.describe(j.Solver.Kernel()))
	}
	return r.Summary, err
}
