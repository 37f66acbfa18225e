package solve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime/pprof"
	"strings"
	"sync/atomic"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// entry is the Tag of a job that is more than a plain board. One that needs no
// search, such as an error or an expected answer, goes with the zero Board.
type entry struct {
	input.Item                  // Fatal is set for any error that ends the run
	kept       *results.Verdict // of the record that an earlier run wrote, if any
}

// feed turns the input into the Solver's jobs, on a goroutine of its own.
type feed struct {
	job  *Job
	kept *bufio.Reader // the lines that an earlier run wrote, or nil

	_     [64]byte     // what follows is written for every board
	read  atomic.Int64 // boards fed to be answered
	bytes atomic.Int64 // of the inputs as they are stored
	ended atomic.Bool
}

func newFeed(j *Job) *feed {
	f := &feed{job: j}
	if j.File != nil {
		f.kept = j.File.Kept()
	}
	return f
}

func (f *feed) jobs(ctx context.Context) iter.Seq[search.Job] {
	return func(yield func(search.Job) bool) {
		pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("phase", "read")))
		defer f.ended.Store(true)
		if err := f.run(yield); err != nil {
			yield(search.Job{Query: &f.job.Query, Tag: &entry{Item: input.Item{Err: err, Fatal: true}}})
		}
	}
}

func (f *feed) run(yield func(search.Job) bool) error {
	j, number := f.job, int64(0)
	opts := j.Input
	opts.Open = f.open
	for item := range input.Boards(j.Names, opts) {
		if item.Err != nil && (item.Fatal || !j.KeepGoing) {
			return item.Err
		}
		if !item.Expect {
			number++
		}
		job := search.Job{Query: &j.Query, Number: number}
		switch {
		case item.Expect:
			job.Tag = &entry{Item: item}
		case f.resuming():
			verdict, err := f.skip(number)
			if err != nil {
				return err
			}
			job.Tag = &entry{item, &verdict}
		default:
			if job.Board = item.Board; item.ID != "" || item.Keys != nil || item.Err != nil {
				job.Tag = &entry{Item: item}
			}
			f.read.Add(1)
		}
		if !yield(job) {
			return nil
		}
	}
	if f.resuming() {
		return errors.New("cannot resume: the output has more lines than the input has boards")
	}
	return nil
}

func (f *feed) resuming() bool {
	if f.kept != nil {
		if _, err := f.kept.Peek(1); errors.Is(err, io.EOF) {
			f.kept = nil
		}
	}
	return f.kept != nil
}

// skip takes a board's answer from the kept lines.
func (f *feed) skip(number int64) (results.Verdict, error) {
	line, err := f.kept.ReadString('\n')
	if err != nil {
		return results.Verdict{}, fmt.Errorf("cannot resume: %w", err)
	}
	verdict, err := f.job.Format.Parse(strings.TrimSuffix(line, "\n"))
	if err != nil {
		err = fmt.Errorf("cannot resume: the output's record of board %d is damaged: %w", number, err)
	}
	return verdict, err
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
