// Package solve is the work of `tilemax solve`: it reads boards, has a Solver
// answer them, and writes the records in order, without holding more than the
// Solver's window.
package solve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/pprof"
	"time"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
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
	Kept     *bufio.Reader // the lines that an earlier run wrote to Out, or nil
	Progress Progress
}

// Summary counts what a run did. The faults include those among the kept lines.
type Summary struct {
	Boards, Kept, CacheHits int64
	Nodes                   uint64
	Elapsed                 time.Duration
	Bad, Wrong, Unproved    int64
}

// Run does the job. Whatever the error, the boards before it have been answered.
func (j *Job) Run(ctx context.Context) (Summary, error) {
	start := time.Now()
	work, cancel := context.WithCancel(ctx)
	defer cancel()
	pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("phase", "write")))
	defer pprof.SetGoroutineLabels(ctx)

	in := newFeed(j)
	out := newWriter(j, in, cancel)
	total, err := j.answer(work, in, out)
	if err == nil {
		var kept tally
		kept, err = in.outcome()
		total.Kept, total.Bad = kept.Boards, total.Bad+kept.Bad
		total.Wrong, total.Unproved = total.Wrong+kept.Wrong, total.Unproved+kept.Unproved
	}
	if failed := out.close(); failed != nil {
		err = failed
	}
	total.Elapsed = time.Since(start)
	return total.Summary, err
}

func (j *Job) answer(ctx context.Context, in *feed, out *writer) (tally, error) {
	t := tally{job: j}
	var record results.Record
	var read int64 // boards known to have been read
	for result, err := range j.Solver.Batch(ctx, in.boards(ctx), j.Query) {
		// An interrupted board gets no record, so that a resumed run can answer it.
		if err != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, search.ErrClosed)) {
			return t, err
		}
		record.Item, record.Result = input.Item{}, result
		for item, ok := in.note(t.Boards); ok; item, ok = in.note(t.Boards) {
			if item.Expect {
				t.compare(item)
			} else {
				record.Item = item
			}
		}
		if record.Item.Err != nil {
			fmt.Fprintln(j.Log, output.Line(record.Item.Err.Error()))
		}
		t.add(record.Item.Err, results.Verdict{Tile: result.Tile, Exact: result.Exact})
		t.Nodes += result.Nodes
		if result.Cached {
			t.CacheHits++
		}
		if t.Boards >= read {
			read = in.read.Load()
		}
		record.Board = in.skipped + t.Boards
		out.write(&record, t.Boards >= read)
	}
	for item, ok := in.note(t.Boards); ok; item, ok = in.note(t.Boards) {
		t.compare(item)
	}
	return t, nil
}

// tally counts records, and compares each with the expected answer that may follow it.
type tally struct {
	Summary
	job  *Job
	last results.Verdict
}

func (t *tally) add(bad error, v results.Verdict) {
	t.Boards++
	switch t.last = v; {
	case bad != nil:
		t.Bad++
	case !v.Exact:
		t.Unproved++
	}
}

func (t *tally) compare(item input.Item) {
	if t.last.Exact && !t.job.Query.TargetOnly && t.last.Tile != item.Expected {
		t.Wrong++
		fmt.Fprintf(t.job.Log, "%s:%d: expected %d, but the answer is %d\n", output.Line(item.File), item.Line, item.Expected, t.last.Tile)
	}
}

// Stats describes the run in a few lines.
func (s Summary) Stats(kernel string) string {
	seconds := max(s.Elapsed.Seconds(), 1e-9)
	return fmt.Sprintf("boards      %d (%.0f boards/s)\nnodes       %d (%.0f nodes/s)\ncache hits  %d\nkernel      %s\ntime        %.3fs\n",
		s.Boards, float64(s.Boards)/seconds, s.Nodes, float64(s.Nodes)/seconds, s.CacheHits, kernel, seconds)
}
