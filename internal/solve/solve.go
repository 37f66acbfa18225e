// Package solve is the work of `tilemax solve`. Boards flow one way, in
// order, and no more boards are held than the Solver's window:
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
	File     *outfile.File // the file behind Out, or nil
	Progress Progress
	Stats    bool
	Explain  bool // describe each search in the Log; Query.Explain must be set too
}

// Run does the job. Whatever the error, the boards before it have been answered.
func (j *Job) Run(ctx context.Context) (Summary, error) {
	work, cancel := context.WithCancel(ctx)
	defer cancel()
	pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("phase", "write")))
	defer pprof.SetGoroutineLabels(ctx)

	old, err := openOldRecords(j)
	if err != nil {
		return Summary{}, err
	}
	in := newFeed(j, old)
	progress := newBar(j, in)
	if progress.wanted {
		in.watch = progress.watch
	}
	r := report{out: newWriter(j, in, progress, cancel), explain: j.Explain}
	if j.Stats {
		r.stats = newStats()
	}
	showsOnlyTile := results.ShowsOnlyTile(j.Format, &j.Query) && !j.Stats && !j.Explain
	var unfinished string
	for job, outcome := range j.Solver.Run(work, in.jobs(work)) {
		if showsOnlyTile && job.Tag == nil && isProvedTile(outcome) {
			r.takeTile(job.Number, outcome.Tile)
			continue
		}
		// An interrupted board gets no record, so that a resumed run can answer it.
		if outcome.Err != nil && isInterruption(work, outcome.Err) {
			err = outcome.Err
			unfinished = describeInterrupted(job, outcome, j.Explain)
			break
		}
		e := entryOf(job)
		err = r.take(job, e, outcome)
		if err != nil {
			break
		}
		in.release(e)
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

// isInterruption reports whether an error ends the whole run, and not just one board's search.
func isInterruption(ctx context.Context, err error) bool {
	return errors.Is(err, ctx.Err()) || errors.Is(err, search.ErrClosed)
}
