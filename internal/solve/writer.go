package solve

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/solve/results"
)

const (
	// fileBufferBytes is buffered for a resumable file, where a write may have to wait for the disk.
	fileBufferBytes = 1 << 20
	// tickEvery, with the batch's own delay, gets a result into that file within 200 ms.
	tickEvery = 50 * time.Millisecond
)

// writer writes the reports in order, and adds them up. Another program may be waiting for
// an answer, so only a resumable file is buffered. A timer empties that buffer, and draws the progress bar.
type writer struct {
	job    *Job
	in     *feed
	cancel context.CancelFunc // ends the search when a write on the timer fails
	closed chan struct{}

	summary    Summary
	stats      stats
	last       results.Verdict // see report
	unfinished string

	mu         sync.Mutex
	buffer     []byte
	records    int64 // of this run
	lastNumber int64 // of the last record's board
	err        error
	bar        *bar
}

func newWriter(j *Job, in *feed, cancel context.CancelFunc) *writer {
	w := &writer{job: j, in: in, cancel: cancel, closed: make(chan struct{}), bar: newBar(j, in)}
	if header := j.Format.Header(); header != "" && in.old == nil {
		w.write([]byte(header + "\n"))
	}
	go w.keepTime()
	return w
}

// take writes a report that reaches up to the board of some number, and empties it. Before the report may
// come the expected answer of the last report's last board. An error ends the run.
func (w *writer) take(r *report, expected *input.Item, lastNumber int64) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if expected != nil {
		var before report
		before.compare(w.last, expected)
		w.add(&before)
	}
	w.add(r)
	w.lastNumber = lastNumber
	return cmp.Or(w.err, r.err)
}

func (w *writer) add(r *report) {
	if len(r.log) > 0 {
		w.bar.clear()
		_, _ = w.job.Log.Write(r.log) // a lost message must not end a run
	}
	w.write(r.text)
	if r.Records > 0 {
		w.last = r.last
	}
	w.records += r.Records - r.oldRecords
	w.summary.add(r.Summary)
	w.stats.merge(&r.stats)
	w.unfinished = r.unfinished
	r.empty()
}

func (w *writer) write(text []byte) {
	isBuffered := w.job.File != nil && w.job.File.Resumable()
	if isBuffered && len(w.buffer)+len(text) <= fileBufferBytes {
		w.buffer = append(w.buffer, text...)
		return
	}
	w.flush()
	w.writeNow(text)
}

func (w *writer) flush() {
	w.writeNow(w.buffer)
	w.buffer = w.buffer[:0]
}

func (w *writer) writeNow(text []byte) {
	if len(text) == 0 || w.err != nil {
		return
	}
	if w.bar.resultsAtTerminal {
		w.bar.clear()
	}
	_, w.err = w.job.Out.Write(text)
}

func (w *writer) keepTime() {
	ticker := time.NewTicker(tickEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			w.tick()
		case <-w.closed:
			return
		}
	}
}

func (w *writer) tick() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if format, ok := w.job.Format.(results.Int64); ok && w.records < w.in.boardsRead.Load() {
		w.write(format.AppendHeartbeat(nil))
	}
	w.flush()
	if w.err != nil {
		w.cancel()
	}
	w.bar.draw(w.records, w.lastNumber)
}

func (w *writer) close() error {
	w.closed <- struct{}{} // once this is received, no tick is under way
	w.flush()
	w.bar.finish(w.records)
	return w.err
}
