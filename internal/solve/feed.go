package solve

import (
	"context"
	"fmt"
	"io"
	"iter"
	"runtime/pprof"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// maxQueries is how many spellings of a query are remembered, so that each is parsed once.
const maxQueries = 256

// feed turns the input into the Solver's jobs, on a goroutine of its own.
type feed struct {
	job      *Job
	old      *oldRecords // nil once no record of an earlier run is left
	watch    func(search.Progress)
	queries  map[string]*search.Query
	heldText *semaphore.Weighted

	_          [64]byte     // boardsRead changes with every board, so it stays off the cache line above
	boardsRead atomic.Int64 // the boards that this run owes a record
	bytesRead  atomic.Int64 // of the inputs as they are stored
	ended      atomic.Bool
}

func newFeed(j *Job, old *oldRecords) *feed {
	return &feed{job: j, old: old, queries: map[string]*search.Query{}, heldText: semaphore.NewWeighted(maxHeldText)}
}

// jobs yields a job for each item of the input. An error that ends the run is the last job.
func (f *feed) jobs(ctx context.Context) iter.Seq[search.Job] {
	return func(yield func(search.Job) bool) {
		pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("phase", "read")))
		defer f.ended.Store(true)
		if err := f.run(ctx, yield); err != nil {
			yield(search.Job{Skip: true, Tag: &entry{Item: input.Item{Err: err, Fatal: true}}})
		}
	}
}

func (f *feed) run(ctx context.Context, yield func(search.Job) bool) error {
	if f.old != nil {
		f.old.startRereading()
		defer f.old.stopRereading()
	}
	opts := f.job.Input
	opts.Open = f.open
	// With --target-only and no --target, each board must bring a target, or gets an error.
	flagsAreComplete := results.CheckQuery(&f.job.Query) == nil
	job := search.Job{Query: &f.job.Query, Watch: f.watch} // reused, since a new Job for each board costs a copy more
	for item := range input.Boards(f.job.Names, opts) {
		if !item.Expect {
			job.Number++
		}
		job.Board = item.Board
		isBare := item.ID == "" && item.Keys == nil && item.Err == nil && !item.Expect
		if !isBare || f.old != nil || !flagsAreComplete {
			if err := f.attach(ctx, &job, &entry{Item: item}); err != nil {
				return err
			}
		}
		if !item.Expect && f.old == nil {
			f.boardsRead.Add(1)
		}
		if !yield(job) {
			return nil
		}
		if job.Tag != nil {
			job = search.Job{Query: &f.job.Query, Watch: f.watch, Number: job.Number}
		}
	}
	if f.old != nil {
		return f.old.finish()
	}
	return nil
}

// attach completes an entry and makes it the job's Tag. An error ends the run.
func (f *feed) attach(ctx context.Context, job *search.Job, e *entry) error {
	if e.Fatal {
		return e.Err
	}
	if f.old != nil && !e.Expect {
		verdict, err := f.old.next(&e.Item, job.Number)
		if err != nil {
			return err
		}
		e.oldVerdict = verdict
		if verdict == nil {
			f.old = nil
		}
	}
	if e.Err == nil && !e.Expect {
		q, err := f.queryOf(e)
		if err != nil {
			e.Err = fmt.Errorf("%s: %w", e.place(), err)
		} else {
			job.Query = q
		}
	}
	if e.Err != nil && !f.job.KeepGoing {
		return e.Err
	}
	job.Tag = e
	job.Skip = !e.needsSearch()
	return f.hold(ctx, e)
}

// hold waits until there is room for an entry's text.
func (f *feed) hold(ctx context.Context, e *entry) error {
	size := e.textSize()
	if size <= longText {
		return nil
	}
	e.heldText = int64(min(size, maxHeldText))
	return f.heldText.Acquire(ctx, e.heldText)
}

// release drops the long text of an entry that has been written, and makes room for more.
// It is called on the writing goroutine.
func (f *feed) release(e *entry) {
	if e.heldText > 0 {
		f.heldText.Release(e.heldText)
		*e = entry{}
	}
}

// queryOf returns the query of the flags, with the keys of the entry's own query in it.
func (f *feed) queryOf(e *entry) (*search.Query, error) {
	if e.Keys == nil || e.Keys.Query == nil {
		return &f.job.Query, results.CheckQuery(&f.job.Query)
	}
	text := e.Keys.Query
	if known, ok := f.queries[string(text)]; ok {
		return known, nil
	}
	q, err := results.ParseQuery(text, f.job.Query)
	if err != nil {
		return nil, err
	}
	if err := f.job.Format.Fit(&q); err != nil {
		return nil, err
	}
	if len(f.queries) == maxQueries {
		clear(f.queries)
	}
	if len(text) <= longText {
		f.queries[string(text)] = &q
	}
	return &q, nil
}

func (f *feed) open(name string) (io.ReadCloser, error) {
	open := input.Open
	if f.job.File != nil {
		open = f.job.File.OpenInput
	}
	file, err := open(name)
	return countingReader{file, &f.bytesRead}, err
}

type countingReader struct {
	io.ReadCloser
	bytes *atomic.Int64
}

func (c countingReader) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	c.bytes.Add(int64(n))
	return n, err
}
