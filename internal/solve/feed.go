package solve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime/pprof"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
)

// note is an item that the Solver has no use for: an id, an error, or an
// expected answer. It is due before the record with that index is written.
type note struct {
	index int64
	item  input.Item
}

// feed gives the Solver its boards, on a goroutine of its own, and queues the notes beside them.
type feed struct {
	job     *Job
	skipped int64 // boards that an earlier run answered; fixed before the first is fed

	mu      sync.Mutex
	notes   []note
	pending atomic.Int64 // len(notes)
	kept    tally
	err     error

	_     [64]byte     // what follows is written for every board
	read  atomic.Int64 // boards fed
	bytes atomic.Int64 // of the inputs as they are stored
	ended atomic.Bool
}

func newFeed(j *Job) *feed { return &feed{job: j} }

func (f *feed) boards(ctx context.Context) iter.Seq[board.Board] {
	return func(yield func(board.Board) bool) {
		pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("phase", "read")))
		kept := tally{job: f.job}
		err := f.run(ctx, &kept, yield)
		f.ended.Store(true)
		f.mu.Lock()
		defer f.mu.Unlock()
		f.kept, f.err = kept, err
	}
}

func (f *feed) run(ctx context.Context, kept *tally, yield func(board.Board) bool) error {
	j, read := f.job, int64(0)
	opts := j.Input
	opts.Open = f.open
	for item := range input.Boards(j.Names, opts) {
		switch {
		case item.Err != nil && (item.Fatal || !j.KeepGoing):
			return item.Err
		case item.Expect && read == 0:
			kept.compare(item)
			continue
		case read == 0 && f.resuming():
			if err := errors.Join(f.skip(item, kept), ctx.Err()); err != nil {
				return err
			}
			continue
		case item.Expect || item.ID != "" || item.Err != nil:
			f.mu.Lock()
			f.notes = append(f.notes, note{read, item})
			f.pending.Add(1)
			f.mu.Unlock()
		}
		if item.Expect {
			continue
		}
		// A bad board goes as the zero Board, and so keeps its place.
		read++
		if f.read.Store(read); !yield(item.Board) {
			return nil
		}
	}
	if f.resuming() {
		return errors.New("cannot resume: the output has more lines than the input has boards")
	}
	return nil
}

func (f *feed) resuming() bool {
	if f.job.Kept == nil {
		return false
	}
	_, err := f.job.Kept.Peek(1)
	return !errors.Is(err, io.EOF)
}

// skip takes a board's answer from the kept lines.
func (f *feed) skip(item input.Item, kept *tally) error {
	f.skipped++
	line, err := f.job.Kept.ReadString('\n')
	if err != nil {
		return fmt.Errorf("cannot resume: %w", err)
	}
	verdict, err := f.job.Format.Parse(strings.TrimSuffix(line, "\n"))
	if err != nil {
		return fmt.Errorf("cannot resume: the output's record of board %d is damaged: %w", f.skipped, err)
	}
	kept.add(item.Err, verdict)
	return nil
}

// note returns the next note that is due at an index.
func (f *feed) note(index int64) (item input.Item, ok bool) {
	if f.pending.Load() == 0 {
		return item, false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if ok = f.notes[0].index <= index; ok {
		item, f.notes = f.notes[0].item, f.notes[1:]
		f.pending.Add(-1)
	}
	return item, ok
}

// outcome is the tally of the kept lines, and the error that ended the input.
func (f *feed) outcome() (tally, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.kept, f.err
}

func (f *feed) open(name string) (io.ReadCloser, error) {
	open := f.job.Input.Open
	if open == nil {
		open = input.Open
	}
	file, err := open(name)
	if err != nil {
		return nil, err
	}
	return counter{file, &f.bytes}, nil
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
