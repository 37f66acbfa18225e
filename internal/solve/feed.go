package solve

import (
	"context"
	"fmt"
	"io"
	"iter"
	"runtime/pprof"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

const (
	// The Solver's window counts boards, not bytes. So entries with more than
	// longText of the user's text also wait until they fit in heldText together.
	longText, heldText = 1 << 10, 4 << 20
	// mostQueries is how many spellings of a query are remembered, so that each is parsed once.
	mostQueries = 256
)

// entry is the Tag of a job that is more than a plain board. One that needs no
// search, such as an error or an expected answer, goes with the zero Board.
type entry struct {
	input.Item                  // Fatal is set for any error that ends the run
	kept       *results.Verdict // of the record that an earlier run wrote, if any
}

// weight is the entry's share of heldText.
func (e *entry) weight() int64 {
	size := len(e.ID)
	if e.Keys != nil {
		size += len(e.Keys.Query) + len(e.Keys.Extra)
	}
	if size <= longText {
		return 0
	}
	return int64(min(size, heldText))
}

// feed turns the input into the Solver's jobs, on a goroutine of its own.
type feed struct {
	job     *Job
	kept    *kept // nil once no record of an earlier run is left
	watch   func(search.Progress)
	queries map[string]*search.Query
	held    *semaphore.Weighted

	_     [64]byte     // what follows is written for every board
	read  atomic.Int64 // boards fed to be answered
	bytes atomic.Int64 // of the inputs as they are stored
	ended atomic.Bool
}

func newFeed(j *Job, k *kept) *feed {
	return &feed{job: j, kept: k, queries: map[string]*search.Query{}, held: semaphore.NewWeighted(heldText)}
}

func (f *feed) jobs(ctx context.Context) iter.Seq[search.Job] {
	return func(yield func(search.Job) bool) {
		pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("phase", "read")))
		defer f.ended.Store(true)
		if err := f.run(ctx, yield); err != nil {
			yield(search.Job{Query: &f.job.Query, Tag: &entry{Item: input.Item{Err: err, Fatal: true}}})
		}
	}
}

func (f *feed) run(ctx context.Context, yield func(search.Job) bool) error {
	if f.kept != nil {
		f.kept.start()
		defer f.kept.stop()
	}
	opts := f.job.Input
	opts.Open = f.open
	var number int64
	for item := range input.Boards(f.job.Names, opts) {
		if !item.Expect {
			number++
		}
		job := search.Job{Board: item.Board, Query: &f.job.Query, Number: number, Watch: f.watch}
		if item.ID != "" || item.Keys != nil || item.Err != nil || item.Expect || f.kept != nil {
			if err := f.tag(ctx, &job, &entry{Item: item}); err != nil {
				return err
			}
		}
		if !item.Expect && f.kept == nil {
			f.read.Add(1)
		}
		if !yield(job) {
			return nil
		}
	}
	if f.kept != nil {
		return f.kept.finish()
	}
	return nil
}

// tag completes the job of an entry. Its error ends the run.
func (f *feed) tag(ctx context.Context, job *search.Job, e *entry) (err error) {
	if e.Fatal {
		return e.Err
	}
	if f.kept != nil && !e.Expect {
		if e.kept, err = f.kept.next(&e.Item, job.Number); err != nil {
			return err
		}
		if e.kept == nil {
			f.kept = nil
		}
	}
	if e.Err == nil && e.Keys != nil && e.Keys.Query != nil {
		if q, err := f.query(e.Keys.Query); err != nil {
			e.Err = fmt.Errorf("%s:%d: %w", e.File, e.Line, err)
		} else {
			job.Query = q
		}
	}
	if e.Err != nil && !f.job.KeepGoing {
		return e.Err
	}
	if job.Tag = e; e.Err != nil || e.kept != nil {
		job.Board = board.Board{}
	}
	if weight := e.weight(); weight > 0 {
		return f.held.Acquire(ctx, weight)
	}
	return nil
}

func (f *feed) query(text []byte) (*search.Query, error) {
	if q, ok := f.queries[string(text)]; ok {
		return q, nil
	}
	q, err := results.ParseQuery(text, f.job.Query)
	if err == nil {
		err = f.job.Format.Fit(&q)
	}
	if len(f.queries) == mostQueries {
		clear(f.queries)
	}
	if err == nil && len(text) <= longText {
		f.queries[string(text)] = &q
	}
	return &q, err
}

func (f *feed) open(name string) (io.ReadCloser, error) {
	open := input.Open
	if f.job.File != nil {
		open = f.job.File.OpenInput
	}
	file, err := open(name)
	return counter{file, &f.bytes}, err
}

type counter struct {
	io.ReadCloser
	bytes *atomic.Int64
}

func (c counter) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	c.bytes.Add(int64(n))
	return n, err
}
