package solve

import (
	"context"
	"errors"
	"fmt"

	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// Summary counts the records of a run. A resumed run counts the old records too.
type Summary struct {
	Records, Bad, Wrong, Unproved int64
}

// report turns the Solver's outcomes into records, messages and counts.
type report struct {
	Summary
	out     *writer
	stats   *stats // nil without --stats
	explain bool
	record  results.Record // reused, so that no record is allocated

	// An expected answer is compared with the last board's tile, if that tile is proved.
	lastTile       int
	lastTileProved bool
	depthWarned    bool
}

// isProvedTile reports whether an outcome is a proved answer with a tile. The answer of an empty board is left to isAnswer.
func isProvedTile(o *search.Outcome) bool { return o.Exact && o.Err == nil && o.Tile > 0 }

// takeTile is a short cut of take, for a bare board whose record is one proved tile. All records
// pass through one goroutine, so their cost limits the cores that a batch of small boards can use.
func (r *report) takeTile(number int64, tile int) {
	r.Records++
	r.lastTile = tile
	r.lastTileProved = true
	r.out.writeTile(number, tile)
}

// take handles the next job. An error ends the run.
func (r *report) take(job *search.Job, e *entry, outcome *search.Outcome) error {
	switch {
	case e.Fatal:
		return e.Err
	case e.Expect:
		r.compare(e)
		return nil
	case e.oldVerdict != nil:
		r.count(job, e, *e.oldVerdict)
		return nil
	case e.Err == nil && !isAnswer(job, outcome):
		return noAnswer(boardName(job.Number, e.ID), outcome.Err)
	}
	r.count(job, e, results.Verdict{Tile: outcome.Tile, Exact: outcome.Exact})
	r.write(job, e, outcome)
	return nil
}

// isAnswer reports whether an outcome is proved, or is a range that a limit on
// time or memory has left. No other outcome may become a record.
func isAnswer(job *search.Job, o *search.Outcome) bool {
	// Only an empty board makes no tile. Reading every board's tiles here would cost a cache miss for each record.
	isBlank := o.Tile == 0 && job.Board.Largest() > 0
	if isBlank || o.Bound < o.Tile {
		return false
	}
	if o.Exact {
		return o.Err == nil
	}
	return errors.Is(o.Err, context.DeadlineExceeded) || errors.Is(o.Err, search.ErrMemory)
}

func noAnswer(name string, cause error) error {
	if cause == nil {
		return fmt.Errorf("%s: the search gave no answer", name)
	}
	return fmt.Errorf("%s: the search gave no answer: %w", name, cause)
}

// compare checks an expected answer.
func (r *report) compare(e *entry) {
	if r.lastTileProved && r.lastTile != e.Expected {
		r.Wrong++
		r.warn(e, fmt.Sprintf("expected %d, but the answer is %d", e.Expected, r.lastTile))
	}
}

func (r *report) count(job *search.Job, e *entry, v results.Verdict) {
	r.Records++
	r.lastTile = v.Tile
	r.lastTileProved = v.Exact && e.Err == nil && !job.Query.TargetOnly
	if e.Err != nil {
		r.Bad++
	} else if !v.Exact {
		r.Unproved++
	}
}

func (r *report) write(job *search.Job, e *entry, outcome *search.Outcome) {
	// The fields are set one by one: a literal is built apart and then copied, which stalls the processor.
	r.record.Number = job.Number
	r.record.ID = e.ID
	r.record.Extra = nil
	r.record.Err = e.Err
	r.record.Board = job.Board
	r.record.Query = job.Query
	r.record.Outcome = outcome
	if e.Keys != nil {
		r.record.Extra = e.Keys.Extra
		if e.Keys.Depth && !r.depthWarned {
			r.depthWarned = true
			r.warn(e, `warning: a record's "depth" is ignored: to set it for one board, write "query": {"depth": N}`)
		}
	}
	if e.Err != nil {
		r.out.log(output.Line(e.Err.Error()) + "\n")
	} else if r.explain {
		r.out.log(explain(job, outcome))
	}
	if r.stats != nil {
		r.stats.add(&r.record)
	}
	r.out.write(&r.record)
}

func (r *report) warn(e *entry, message string) {
	r.out.log(fmt.Sprintf("%s: %s\n", output.Line(e.place()), message))
}
