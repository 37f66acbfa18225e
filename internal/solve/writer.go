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
	// flushEvery, with the batch's own delay, gets a result written within 200 ms.
	flushEvery = 50 * time.Millisecond
)

// writer buffers records. It writes them when the buffer is full, when no board
// is waiting, and on a timer, which also draws the progress bar.
type writer struct {
	job    *Job
	in     *feed
	read   int64              // boards known to have been read
	cancel context.CancelFunc // ends the search when a write fails

	mu      sync.Mutex
	buffer  []byte
	records int64
	err     error
	bar     bar
	timer   *time.Timer // nil once closed
}

func newWriter(j *Job, in *feed, cancel context.CancelFunc) *writer {
	w := &writer{job: j, in: in, cancel: cancel, bar: newBar(j, in)}
	if header := j.Format.Header(); header != "" {
		if in.resuming() {
			_, w.err = in.kept.ReadString('\n')
		} else {
			w.buffer = append([]byte(header), '\n')
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = time.AfterFunc(flushEvery, w.tick)
	return w
}

func (w *writer) write(r *results.Record) {
	w.mu.Lock()
	w.buffer = w.job.Format.Append(w.buffer, r)
	w.records++
	if w.records >= w.read {
		w.read = w.in.read.Load()
	}
	if w.records >= w.read || len(w.buffer) >= flushBytes {
		w.flush()
	}
	w.mu.Unlock()
}

func (w *writer) log(lines string) { fmt.Fprint(w.job.Log, lines) }

func (w *writer) tick() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil {
		w.flush()
		w.bar.draw(w.records)
		w.timer.Reset(flushEvery)
	}
}

func (w *writer) flush() {
	if len(w.buffer) > 0 && w.err == nil {
		w.bar.makeWay()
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
