package solve

import (
	"sync/atomic"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/search"
)

// spareParts is how many written parts are kept to be used again.
const spareParts = 4

// feed cuts the input into parts, and keeps what passes from one part to the next.
type feed struct {
	job    *Job
	cutter *input.Cutter
	spare  chan *part // a sync.Pool would keep one for each processor, however few workers there are

	// These belong to the goroutine that cuts.
	settled chan struct{} // of the latest part
	isCut   bool          // that part is the last

	// The parts use these one at a time, in order.
	numbered int64       // boards so far
	old      *oldRecords // nil once no record of an earlier run is left

	boardsRead atomic.Int64 // the boards that this run owes a record
	bytesRead  atomic.Int64 // of the inputs as they are stored
	ended      atomic.Bool
}

func newFeed(j *Job, old *oldRecords) *feed {
	opts := j.Input
	if j.File != nil {
		opts.Open = j.File.OpenInput
	}
	f := &feed{job: j, cutter: input.NewCutter(j.Names, opts), spare: make(chan *part, spareParts), old: old, settled: make(chan struct{})}
	close(f.settled)
	return f
}

// cut returns the next part. The last part has no boards, and after it comes nil.
func (f *feed) cut(boards int, out *writer) search.Part {
	if f.isCut {
		return nil
	}
	var p *part
	select {
	case p = <-f.spare:
	default:
		p = &part{feed: f, out: out, report: report{job: f.job}}
	}
	f.isCut = !f.cutter.Cut(&p.in, boards)
	if f.isCut {
		p.in = input.Block{}
	}
	p.isLast = f.isCut
	p.before, p.settled = f.settled, make(chan struct{})
	f.settled = p.settled
	return p
}

// recycle takes back a part that has been written.
func (f *feed) recycle(p *part) {
	select {
	case f.spare <- p:
	default:
	}
}

// settle completes the boards of a parsed part, and returns the number of the first.
func (f *feed) settle(p *part) int64 {
	if p.isLast {
		f.ended.Store(true)
	} else {
		f.cutter.Settle(&p.in)
	}
	boards := int64(len(p.in.Boards))
	f.boardsRead.Add(boards)
	f.bytesRead.Add(p.in.Stored)
	f.numbered += boards
	return f.numbered - boards + 1
}

// close closes the input, unless a read may still be waiting for it.
func (f *feed) close() {
	if f.ended.Load() {
		f.cutter.Close()
	}
}
