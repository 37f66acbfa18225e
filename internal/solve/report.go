package solve

import (
	"context"
	"errors"
	"fmt"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// Summary counts the records of a run. A resumed run counts the old records too.
type Summary struct {
	Records, Bad, Wrong, Unproved int64
}

func (s *Summary) add(more Summary) {
	s.Records += more.Records
	s.Bad += more.Bad
	s.Wrong += more.Wrong
	s.Unproved += more.Unproved
}

// mostKeptText is the largest buffer that a report keeps. A record with --with extra can take several times that.
const mostKeptText = 1 << 20

// report turns the outcomes of consecutive boards into records, messages and counts.
type report struct {
	job *Job

	Summary
	oldRecords int64 // those of Records that an earlier run wrote
	text, log  []byte
	stats      stats
	last       results.Verdict // of the last board; Exact only if an expected answer can be compared with its Tile
	err        error           // ends the run after these records
	unfinished string          // what is known of the board that err has interrupted

	// These are used again for each board, so that none is allocated.
	record   results.Record
	outcome  search.Outcome
	eachMove [4]search.FirstMove
}

// empty forgets what has been written.
func (r *report) empty() {
	r.Summary, r.oldRecords, r.stats = Summary{}, 0, stats{}
	r.text, r.log = r.text[:0], nil
	if cap(r.text) > mostKeptText {
		r.text = nil
	}
}

// takeTile is a short cut of take, for a board whose record is one proved tile.
func (r *report) takeTile(tile int) {
	r.Records++
	r.last = results.Verdict{Tile: tile, Exact: true}
	r.text = results.AppendTile(r.job.Format, r.text, tile)
}

// take handles the next board.
func (r *report) take(job *search.Job, item *input.Item, outcome *search.Outcome) {
	if old, ok := job.Tag.(results.Verdict); ok {
		r.oldRecords++
		r.count(job, old)
		return
	}
	fault := faultOf(item, job)
	switch {
	case fault != nil && (item.Fatal || !r.job.KeepGoing):
		r.err = fault
	case fault != nil || isAnswer(job, outcome):
		r.count(job, results.Verdict{Tile: outcome.Tile, Exact: outcome.Exact, Bad: fault != nil})
		r.write(job, item, outcome, fault)
	case errors.Is(outcome.Err, context.Canceled):
		// An interrupted board gets no record, so that a resumed run can answer it.
		r.err = outcome.Err
		r.unfinished = describeInterrupted(job, item.ID, outcome, r.job.Explain)
	default:
		r.err = noAnswer(boardName(job.Number, item.ID), outcome.Err)
	}
}

// faultOf says why a board is bad, or returns nil.
func faultOf(item *input.Item, job *search.Job) error {
	if err, ok := job.Tag.(error); ok && item.Err == nil {
		return err
	}
	return item.Err
}

// isAnswer reports whether an outcome is proved, or is a range that a limit on
// time or memory has left. No other outcome may become a record.
func isAnswer(job *search.Job, o *search.Outcome) bool {
	isBlank := o.Tile == 0 && job.Board.Largest() > 0 // only an empty board makes no tile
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

// compare checks the expected answer of a board that had a verdict.
func (r *report) compare(v results.Verdict, expected *input.Item) {
	if v.Exact && v.Tile != expected.Expected {
		r.Wrong++
		r.log = fmt.Appendf(r.log, "%s: expected %d, but the answer is %d\n", output.Line(place(expected)), expected.Expected, v.Tile)
	}
}

func (r *report) count(job *search.Job, v results.Verdict) {
	r.Records++
	r.last = results.Verdict{Tile: v.Tile, Exact: v.Exact && !v.Bad && !job.Query.TargetOnly}
	if v.Bad {
		r.Bad++
	} else if !v.Exact {
		r.Unproved++
	}
}

func (r *report) write(job *search.Job, item *input.Item, outcome *search.Outcome, fault error) {
	// The fields are set one by one: a literal is built apart and then copied, which stalls the processor.
	r.record.Number = job.Number
	r.record.ID = item.ID
	r.record.Extra = nil
	r.record.Err = fault
	r.record.Board = job.Board
	r.record.Query = job.Query
	r.record.Outcome = outcome
	if item.Keys != nil {
		r.record.Extra = item.Keys.Extra
	}
	if fault != nil {
		r.log = fmt.Appendln(r.log, output.Line(fault.Error()))
	} else if r.job.Explain {
		r.log = append(r.log, explain(job, item.ID, outcome)...)
	}
	if r.job.Stats {
		r.stats.add(&r.record)
	}
	r.text = r.job.Format.Append(r.text, &r.record)
}

// place names an item's file and line, for a message.
func place(item *input.Item) string { return fmt.Sprintf("%s:%d", item.File, item.Line) }
