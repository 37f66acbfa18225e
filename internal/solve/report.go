package solve

import (
	"fmt"

	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// Summary counts the records of a run, those that it kept among them.
type Summary struct {
	Records, Bad, Wrong, Unproved int64
}

// report turns the Solver's outcomes into records, messages and counts.
type report struct {
	Summary
	in     *feed
	out    *writer
	stats  *stats // nil unless they are wanted
	record results.Record

	proved      bool // the last board's largest tile is proved, so an expected answer is compared with it
	tile        int
	depthWarned bool
}

// plain is the entry of a job that has none.
var plain entry

func entryOf(job *search.Job) *entry {
	if e, ok := job.Tag.(*entry); ok {
		return e
	}
	return &plain
}

// take handles the next job. Its error ends the run.
func (r *report) take(job *search.Job, outcome *search.Outcome) error {
	e := entryOf(job)
	if weight := e.weight(); weight > 0 {
		r.in.held.Release(weight)
	}
	switch {
	case e.Fatal:
		return e.Err
	case e.Expect:
		if r.proved && r.tile != e.Expected {
			r.Wrong++
			r.warn(e, fmt.Sprintf("expected %d, but the answer is %d", e.Expected, r.tile))
		}
	case e.kept != nil:
		r.count(job, e, *e.kept)
	default:
		r.count(job, e, results.Verdict{Tile: outcome.Tile, Exact: outcome.Exact})
		r.write(job, e, outcome)
	}
	return nil
}

func (r *report) count(job *search.Job, e *entry, v results.Verdict) {
	r.Records++
	r.proved, r.tile = v.Exact && e.Err == nil && !job.Query.TargetOnly, v.Tile
	if e.Err != nil {
		r.Bad++
	} else if !v.Exact {
		r.Unproved++
	}
}

func (r *report) write(job *search.Job, e *entry, outcome *search.Outcome) {
	r.record = results.Record{Number: job.Number, ID: e.ID, Err: e.Err, Board: job.Board, Query: job.Query, Outcome: outcome}
	if e.Keys != nil {
		r.record.Extra = e.Keys.Extra
		if e.Keys.Depth && !r.depthWarned {
			r.depthWarned = true
			r.warn(e, `warning: a record's "depth" is ignored: to set it for one board, write "query": {"depth": N}`)
		}
	}
	if e.Err != nil {
		r.out.log(output.Line(e.Err.Error()) + "\n")
	} else if outcome.Explanation != nil {
		r.out.log(explain(boardName(job.Number, e.ID), outcome))
	}
	if r.stats != nil {
		r.stats.add(&r.record)
	}
	r.out.write(&r.record)
}

func (r *report) warn(e *entry, message string) {
	r.out.log(fmt.Sprintf("%s:%d: %s\n", output.Line(e.File), e.Line, message))
}
