package solve

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/search"
)

// Progress says when the progress bar shows.
type Progress int

// By default the bar shows only at a terminal, and once the work has proved long.
const (
	ProgressAuto Progress = iota
	ProgressOn
	ProgressOff
)

const (
	longWork = time.Second
	// longBoard is how long a board is searched before it is shown in the bar's place.
	longBoard = 500 * time.Millisecond
)

// bar draws progress on one line of the job's log. It ignores errors in drawing, which must not end a run.
type bar struct {
	job     *Job
	in      *feed
	start   time.Time
	size    int64 // of all inputs, or -1 if any is a pipe
	count   *progressbar.ProgressBar
	visible bool // something has reached the log

	oldest atomic.Pointer[status] // of the boards that are being searched
	line   string                 // the status that stands in the bar's place, if any

	wanted            bool
	resultsAtTerminal bool
	inputAtTerminal   bool
}

// status is how far the search of a board has come.
type status struct {
	number  int64
	elapsed time.Duration
	line    string
}

func newBar(j *Job, in *feed) *bar {
	return &bar{
		job: j, in: in, start: time.Now(),
		wanted:            j.Progress == ProgressOn || j.Progress == ProgressAuto && isTerminal(j.Log),
		resultsAtTerminal: isTerminal(j.Out),
		inputAtTerminal:   j.Names[0] == "-" && isTerminal(os.Stdin),
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Write passes the drawing on to the log once the bar is due. Earlier drawing is dropped.
// The bar runs unseen from the start, so that its rate covers the whole run.
func (b *bar) Write(p []byte) (int, error) {
	userMayBeTyping := b.inputAtTerminal && !b.in.ended.Load()
	isDue := time.Since(b.start) >= longWork && !userMayBeTyping
	if b.job.Progress == ProgressOn || isDue {
		b.visible = true
		return b.job.Log.Write(p)
	}
	return len(p), nil
}

// total estimates the boards to be answered from the share of the input that is read. It returns -1 if that share is unknown.
func (b *bar) total() int64 {
	ended := b.in.ended.Load() // first, so that the counts of an ended input are final
	read := b.in.boardsRead.Load()
	bytes := b.in.bytesRead.Load()
	switch {
	case ended:
		return max(read, 1)
	case b.size < 0 || bytes == 0:
		return -1
	}
	return max(int64(float64(read)*float64(b.size)/float64(bytes)), read+1)
}

// watcher returns the Watch function for the jobs, or nil if no bar is wanted.
func (b *bar) watcher() func(search.Progress) {
	if !b.wanted {
		return nil
	}
	return b.watch
}

// watch is called by the workers. It keeps the status of the oldest board, which holds up the results.
func (b *bar) watch(p search.Progress) {
	oldest := b.oldest.Load()
	if oldest != nil && p.Number > oldest.number {
		return
	}
	rate, prefix := humanize.ComputeSI(float64(p.Nodes) / max(p.Elapsed.Seconds(), 1e-9))
	line := fmt.Sprintf("board %d: best tile %d, bound %d, %.1f%s nodes/s [%v]",
		p.Number, p.Tile, p.Bound, rate, prefix, p.Elapsed.Truncate(time.Second))
	b.oldest.Store(&status{number: p.Number, elapsed: p.Elapsed, line: line})
}

// draw shows a long search, or else how many boards are done. lastNumber is the number of the last board done.
func (b *bar) draw(done, lastNumber int64) {
	if !b.wanted {
		return
	}
	s := b.oldest.Load()
	if s != nil && s.number <= lastNumber {
		b.oldest.Store(nil)
		s = nil
	}
	isLong := s != nil && (done == 0 || s.elapsed >= longBoard)
	if b.count == nil || !isLong {
		b.drawCount(done)
	} else if s.line != b.line {
		b.clear()
		b.line = s.line
		fmt.Fprint(b, "\r", s.line)
	}
}

func (b *bar) drawCount(done int64) {
	if b.line != "" {
		b.clear()
	}
	if b.count == nil {
		b.size = inputSize(b.job.Names)
		b.count = newCountBar(b, b.total())
	}
	total := b.total()
	if total > 0 && total != b.count.GetMax64() {
		b.count.ChangeMax64(total)
	}
	_ = b.count.Set64(done)
}

func newCountBar(log io.Writer, total int64) *progressbar.ProgressBar {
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

// clear empties the line, so that something else can be written there.
func (b *bar) clear() {
	switch {
	case !b.visible:
	case b.line != "":
		fmt.Fprint(b, "\r", strings.Repeat(" ", len(b.line)), "\r")
	default:
		_ = b.count.Clear()
	}
	b.line = ""
}

func (b *bar) finish(done int64) {
	if b.visible || b.job.Progress == ProgressOn {
		b.drawCount(done)
		fmt.Fprintln(b.job.Log)
	}
}
