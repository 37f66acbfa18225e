// Package ordered maps a stream on several goroutines and keeps its order, in
// bounded memory. An item is handed on as soon as it arrives, so a source may
// block between items, and small items travel in runs, so they cost no
// hand-off each.
package ordered

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// runTime is how long a worker should be busy with one run: long enough to
	// hide the hand-off and fill vectors, short enough to share out a batch evenly.
	runTime = 16 * time.Millisecond
	// peekEvery is how often the finished items of an unfinished run are delivered.
	peekEvery = 20 * time.Millisecond
	// grace is how long a stopped stream waits for a source that is blocked in its own code.
	grace = 20 * time.Millisecond
)

// Run is consecutive items for one worker, and the places for their results.
type Run[In, Out any] struct {
	In       []In
	Out      []Out
	done     atomic.Int32
	finished chan struct{}
}

// Done lets the first n results be delivered while the rest are being worked on.
// It is worth calling only where an item may be slow.
func (r *Run[In, Out]) Done(n int) { r.done.Store(int32(n)) }

// stream is a ring of slots. The source writes at tail, workers claim from
// claimed, and the consumer frees at head; all three only grow. Items and
// results lie apart, so that each cache line has one writer.
type stream[In, Out any] struct {
	in   []In
	out  []Out
	runs chan *Run[In, Out] // in order

	claiming sync.Mutex
	claimed  uint64

	head atomic.Uint64
	room chan struct{} // head has moved
	_    [64]byte      // the source writes tail for every item, so it gets a cache line to itself

	tail    atomic.Uint64
	awaited atomic.Bool   // a worker waits for tail to move
	more    chan struct{} // tail has moved
	ended   chan struct{} // closed when the source has returned
	fault   any           // what the source panicked with; valid once ended is closed
}

// Map yields each item of source, in order, with the result that work has filled
// in. Both are valid until the next pair is yielded, and work always finds a zero
// result. At most window items are held, and window must be a power of two.
//
// When ctx ends, work should return soon. The runs that were begun are still
// yielded, with a zero result for each item that work has left. No goroutine outlives the
// iteration, except that a source which blocks is left when it next yields.
// A panic in the source is raised in the caller, after the items before it.
func Map[In, Out any](ctx context.Context, workers, window int, source iter.Seq[In],
	work func(context.Context, *Run[In, Out]),
) iter.Seq2[*In, *Out] {
	return func(yield func(*In, *Out) bool) {
		s := &stream[In, Out]{
			in: make([]In, window), out: make([]Out, window), runs: make(chan *Run[In, Out], window),
			room: make(chan struct{}, 1), more: make(chan struct{}, 1), ended: make(chan struct{}),
		}
		ctx, cancel := context.WithCancel(ctx)
		var group errgroup.Group
		go s.fill(ctx, source)
		for range workers {
			group.Go(func() error {
				s.work(ctx, max(window/workers/4, 1), work)
				return nil
			})
		}
		go func() {
			_ = group.Wait() // the workers return no error
			close(s.runs)
		}()
		defer s.stop(cancel)
		if s.deliver(yield) {
			s.raiseFault()
		}
	}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (s *stream[In, Out]) fill(ctx context.Context, source iter.Seq[In]) {
	defer close(s.ended)
	defer func() { s.fault = recover() }()
	size := uint64(len(s.in))
	tail, limit := uint64(0), size
	for item := range source {
		s.in[tail&(size-1)] = item
		tail++
		s.tail.Store(tail)
		if s.awaited.Load() && s.awaited.Swap(false) {
			signal(s.more)
		}
		for tail == limit && ctx.Err() == nil {
			limit = s.head.Load() + size
			if tail == limit {
				select {
				case <-s.room:
				case <-ctx.Done():
				}
			}
		}
		if ctx.Err() != nil {
			return
		}
	}
}

// work takes runs that grow while they are quick, and shrink when they are slow.
func (s *stream[In, Out]) work(ctx context.Context, most int, work func(context.Context, *Run[In, Out])) {
	for length := 1; ; {
		run := s.claim(ctx, length)
		if run == nil {
			return
		}
		start := time.Now()
		work(ctx, run)
		fits := len(run.In) * int(runTime) / int(min(time.Since(start), time.Second)+1)
		length = max(min(fits, 2*length, most), 1)
		close(run.finished)
		// Let the consumer, and after it the source, have this core now. Else they
		// wait until every worker has run dry, and the cores then idle behind them.
		runtime.Gosched()
	}
}

// claim waits for items and takes up to length of them. It returns nil at the end.
func (s *stream[In, Out]) claim(ctx context.Context, length int) *Run[In, Out] {
	s.claiming.Lock()
	defer s.claiming.Unlock()
	for ended := false; s.tail.Load() == s.claimed; {
		if ended {
			return nil
		}
		s.awaited.Store(true)
		if s.tail.Load() != s.claimed {
			break
		}
		select {
		case <-s.more:
		case <-s.ended:
			ended = true
		case <-ctx.Done():
			return nil
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	first := int(s.claimed & uint64(len(s.in)-1))
	end := min(len(s.in), first+min(length, int(s.tail.Load()-s.claimed)))
	s.claimed += uint64(end - first)
	run := &Run[In, Out]{In: s.in[first:end], Out: s.out[first:end], finished: make(chan struct{})}
	s.runs <- run // never blocks: there are no more runs than slots
	return run
}

// deliver reports whether it has yielded all that there was.
func (s *stream[In, Out]) deliver(yield func(*In, *Out) bool) bool {
	peek := time.NewTicker(peekEvery)
	defer peek.Stop()
	for run := range s.runs {
		for next, finished := 0, false; !finished; {
			first, ready := next, len(run.In)
			select {
			case <-run.finished:
				finished = true
			case <-peek.C:
				ready = int(run.done.Load())
			}
			for ; next < ready; next++ {
				if !yield(&run.In[next], &run.Out[next]) {
					return false
				}
			}
			clear(run.In[first:next])
			clear(run.Out[first:next])
		}
		s.head.Add(uint64(len(run.In)))
		signal(s.room)
	}
	return true
}

// raiseFault panics on the caller's goroutine if the source did on its own.
func (s *stream[In, Out]) raiseFault() {
	select {
	case <-s.ended:
		if s.fault != nil {
			panic(s.fault)
		}
	default:
	}
}

func (s *stream[In, Out]) stop(cancel context.CancelFunc) {
	cancel()
	for open := true; open; {
		_, open = <-s.runs
	}
	select {
	case <-s.ended:
	case <-time.After(grace):
	}
}
