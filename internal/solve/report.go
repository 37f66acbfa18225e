package solve

import (
	"fmt"
	"time"

	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// Summary counts what a run did. The faults include those among the kept records.
type Summary struct {
	Boards, Kept, CacheHits int64
	Nodes                   uint64
	Elapsed                 time.Duration
	Bad, Wrong, Unproved    int64
}

// report turns the Solver's outcomes into records, messages and counts.
type report struct {
	Summary
	out    *writer
	record results.Record
	last   results.Verdict // for the expected answer that may follow a board
}

// plain is the entry of a job that has none.
var plain entry

// take handles the next job. Its error ends the run.
func (r *report) take(job *search.Job, outcome *search.Outcome) error {
	e, tagged := job.Tag.(*entry)
	if !tagged {
		e = &plain
	}
	switch {
	case e.Fatal:
		return e.Err
	case e.Expect:
		if r.last.Exact && !job.Query.TargetOnly && r.last.Tile != e.Expected {
			r.Wrong++
			r.out.log(fmt.Sprintf("%s:%d: expected %d, but the answer is %d\n", output.Line(e.File), e.Line, e.Expected, r.last.Tile))
		}
		return nil
	case e.kept != nil:
		r.Kept++
		r.last = *e.kept
	default:
		r.Boards++
		r.last = results.Verdict{Tile: outcome.Tile, Exact: outcome.Exact}
		r.write(job, outcome, e)
	}
	if e.Err != nil {
		r.Bad++
	} else if !r.last.Exact {
		r.Unproved++
	}
	return nil
}

func (r *report) write(job *search.Job, outcome *search.Outcome, e *entry) {
	if e.Err != nil {
		r.out.log(output.Line(e.Err.Error()) + "\n")
	}
	r.Nodes += outcome.Nodes
	if outcome.Cached {
		r.CacheHits++
	}
	r.record = results.Record{Number: job.Number, ID: e.ID, Err: e.Err, Board: job.Board, Query: job.Query, Outcome: outcome}
	if e.Keys != nil {
		r.record.Extra = e.Keys.Extra
	}
	r.out.write(&r.record)
}

// Stats describes the run in a few lines.
func (s Summary) Stats(kernel string) string {
	seconds := max(s.Elapsed.Seconds(), 1e-9)
	return fmt.Sprintf("boards      %d (%.0f boards/s)\nnodes       %d (%.0f nodes/s)\ncache hits  %d\nkernel      %s\ntime        %.3fs\n",
		s.Boards, float64(s.Boards)/seconds, s.Nodes, float64(s.Nodes)/seconds, s.CacheHits, kernel, seconds)
}
