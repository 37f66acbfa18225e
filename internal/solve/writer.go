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

// writer buffers records. It flushes when the buffer is full, and on a timer that
// also draws the progress bar. Where another program may be waiting for an
// answer, the writer also flushes as soon as every board that was read has its record.
type writer struct {
	job         *Job
	in          *feed
	cancel      context.CancelFunc // ends the search when a write fails
	bufferLimit int
	interactive bool  // another program may be waiting
	boardsRead  int64 // a recent value of in.boardsRead, which is costly to load for every record

	mu         sync.Mutex
	buffer     []byte
	records    int64
	lastNumber int64 // of the last record's board
	err        error
	bar        *bar
	timer      *time.Timer // nil once closed
}

func newWriter(j *Job, in *feed, bar *bar, cancel context.CancelFunc) *writer {
	w := &writer{job: j, in: in, cancel: cancel, bufferLimit: flushBytes, interactive: true, bar: bar}
	if j.File != nil && j.File.Resumable() {
		w.bufferLimit = flushFileBytes
		w.interactive = false
	}
	if header := j.Format.Header(); header != "" && in.old == nil {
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
	w.endRecord(r.Number)
	w.mu.Unlock()
}

// writeTile is a quicker write, for a record that is one proved tile.
func (w *writer) writeTile(number int64, tile int) {
	w.mu.Lock()
	w.buffer = results.AppendTile(w.buffer, tile)
	w.endRecord(number)
	w.mu.Unlock()
}

// endRecord counts the record that was just buffered, and flushes if a flush is due.
func (w *writer) endRecord(number int64) {
	w.lastNumber = number
	w.records++
	if len(w.buffer) >= w.bufferLimit || w.interactive && w.isCaughtUp() {
		w.flush()
	}
}

// isCaughtUp reports whether every board that was read has its record.
func (w *writer) isCaughtUp() bool {
	if w.records >= w.boardsRead {
		w.boardsRead = w.in.boardsRead.Load()
	}
	return w.records >= w.boardsRead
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
	if w.timer == nil {
		return
	}
	if format, ok := w.job.Format.(results.Int64); ok && !w.isCaughtUp() {
		w.buffer = format.AppendHeartbeat(w.buffer)
	}
	w.flush()
	w.bar.draw(w.records, w.lastNumber)
	w.timer.Reset(flushEvery)
}

func (w *writer) flush() {
	if len(w.buffer) > 0 && w.err == nil {
		if w.bar.resultsAtTerminal {
			w.bar.clear()
		}
		_, w.err = w.job.Out.Write(w.buffer)
	}
	w.buffer = w.buffer[:0]
	if w.err != nil {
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
