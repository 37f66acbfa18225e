package solve

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/tilemax/tilemax/internal/solve/results"
)

const (
	flushBytes = 64 << 10
	// flushFileBytes is larger, since a write to a resumable file may have to wait for the disk.
	flushFileBytes = 1 << 20
	// flushEvery, with the batch's own delay, gets a result written within 200 ms.
	flushEvery = 50 * time.Millisecond
)

// writer buffers records. It writes them when the buffer is full, and on a timer,
// which also draws the progress bar. Where a program may be waiting for an
// answer, it also writes them as soon as every board that was read has one.
type writer struct {
	job    *Job
	in     *feed
	cancel context.CancelFunc // ends the search when a write fails
	limit  int                // of the buffer
	prompt bool               // a program may be waiting
	read   int64              // boards known to have been read

	mu      sync.Mutex
	buffer  []byte
	records int64
	number  int64 // of the last record
	err     error
	bar     *bar
	timer   *time.Timer // nil once closed
}

func newWriter(j *Job, in *feed, bar *bar, cancel context.CancelFunc) *writer {
	w := &writer{job: j, in: in, cancel: cancel, limit: flushBytes, prompt: true, bar: bar}
	if j.File != nil && j.File.Resumable() {
		w.limit, w.prompt = flushFileBytes, false
	}
	if header := j.Format.Header(); header != "" && in.kept == nil {
		w.buffer = append([]byte(header), '\n')
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = time.AfterFunc(flushEvery, w.tick)
	return w
}

func (w *writer) write(r *results.Record) {
	w.mu.Lock()
	w.buffer = w.job.Format.Append(w.buffer, r)
	w.number = r.Number
	if w.records++; w.records >= w.read {
		w.read = w.in.read.Load()
	}
	if w.prompt && w.records >= w.read || len(w.buffer) >= w.limit {
		w.flush()
	}
	w.mu.Unlock()
}

// log writes whole lines to the job's log, clear of the progress bar.
func (w *writer) log(lines string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.bar.clear()
	fmt.Fprint(w.job.Log, lines)
}

func (w *writer) tick() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil {
		w.flush()
		w.bar.draw(w.records, w.number)
		w.timer.Reset(flushEvery)
	}
}

func (w *writer) flush() {
	if len(w.buffer) > 0 && w.err == nil {
		if w.bar.shared {
			w.bar.clear()
		}
		_, w.err = w.job.Out.Write(w.buffer)
	}
	if w.buffer = w.buffer[:0]; w.err != nil {
		w.cancel()
	}
}

func (w *writer) close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer.Stop()
	w.timer = nil
	w.flush()
	w.bar.finish(w.records)
	return w.err
}
