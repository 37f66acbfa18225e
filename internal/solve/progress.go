package solve

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/tilemax/tilemax/internal/input"
)

// Progress says when the progress bar shows.
type Progress int

// By default the bar shows only at a terminal, and once the work has proved long.
const (
	ProgressAuto Progress = iota
	ProgressOn
	ProgressOff
)

const longWork = time.Second

// bar draws progress on the job's log. It ignores errors in drawing, which must not end a run.
type bar struct {
	job     *Job
	in      *feed
	start   time.Time
	size    int64 // of all inputs, or -1 if one is a pipe
	shown   *progressbar.ProgressBar
	visible bool // some of it has been drawn

	// Whether the log, the results and the input are at a terminal.
	watched, shared, typed bool
}

func newBar(j *Job, in *feed) bar {
	return bar{
		job: j, in: in, start: time.Now(),
		watched: isTerminal(j.Log), shared: isTerminal(j.Out), typed: j.Names[0] == "-" && isTerminal(os.Stdin),
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Write passes the drawing on once it is due. The bar itself runs from the
// start, or its rate would count the boards of the time that it was hidden.
func (b *bar) Write(p []byte) (int, error) {
	if b.job.Progress == ProgressOn || time.Since(b.start) >= longWork && (!b.typed || b.in.ended.Load()) {
		b.visible = true
		return b.job.Log.Write(p)
	}
	return len(p), nil
}

// total estimates the boards to be answered from the share of the input that is read, or is -1.
func (b *bar) total() int64 {
	ended, read, bytes := b.in.ended.Load(), b.in.read.Load(), b.in.bytes.Load()
	switch {
	case ended:
		return max(read, 1)
	case b.size < 0 || bytes == 0:
		return -1
	}
	return max(int64(float64(read)*float64(b.size)/float64(bytes)), read+1)
}

func (b *bar) draw(done int64) {
	if b.shown == nil {
		if b.job.Progress == ProgressOff || b.job.Progress == ProgressAuto && !b.watched {
			return
		}
		b.size = inputSize(b.job.Names)
		b.shown = show(b, b.total())
	}
	if total := b.total(); total > 0 && total != b.shown.GetMax64() {
		b.shown.ChangeMax64(total)
	}
	_ = b.shown.Set64(done)
}

func show(log io.Writer, total int64) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(log), progressbar.OptionSetWidth(20), progressbar.OptionThrottle(200*time.Millisecond),
		progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString("boards"),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionShowElapsedTimeOnFinish())
}

func inputSize(names []string) (size int64) {
	for _, name := range names {
		info, err := input.Stat(name)
		if err != nil || !info.Mode().IsRegular() {
			return -1
		}
		size += info.Size()
	}
	return size
}

// makeWay clears the bar's line before results are written to the same screen.
func (b *bar) makeWay() {
	if b.visible && b.shared {
		_ = b.shown.Clear()
	}
}

func (b *bar) finish(done int64) {
	if b.visible || b.job.Progress == ProgressOn {
		b.draw(done)
		fmt.Fprintln(b.job.Log)
	}
}
