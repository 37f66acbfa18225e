package ordered_test

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tilemax/tilemax/internal/ordered"
)

type run = ordered.Run[int, int]

func double(_ context.Context, r *run) {
	for i, n := range r.In {
		r.Out[i] = 2 * n
		if rand.IntN(50) == 0 {
			runtime.Gosched()
		}
	}
}

// naturals yields 0, 1, 2 and so on below end, and counts what it has yielded.
func naturals(end int, read *atomic.Int64) func(func(int) bool) {
	return func(yield func(int) bool) {
		for n := 0; n < end; n++ {
			read.Add(1)
			if !yield(n) {
				return
			}
		}
	}
}

func TestOrderAndWindowAtAnySize(t *testing.T) {
	for _, workers := range []int{1, 2, 7} {
		for _, window := range []int{1, 4, 256} {
			for _, count := range []int{0, 1, 3000} {
				var read atomic.Int64
				next := 0
				for item, out := range ordered.Map(t.Context(), workers, window, naturals(count, &read), double) {
					in := *item
					if ahead := int(read.Load()) - next; in != next || *out != 2*next || ahead > window {
						t.Fatalf("%d workers, window %d: item %d is %d, %d, with %d read ahead", workers, window, next, in, *out, ahead)
					}
					next++
				}
				if next != count {
					t.Fatalf("%d workers, window %d: %d of %d items", workers, window, next, count)
				}
			}
		}
	}
}

func TestASourceMayWaitForEachResult(t *testing.T) {
	answered, n := make(chan bool), 0
	for range ordered.Map(t.Context(), 3, 64, func(yield func(int) bool) {
		for yield(1) && <-answered {
			continue
		}
	}, double) {
		n++
		answered <- n < 500
	}
	if n != 500 {
		t.Fatalf("%d results", n)
	}
}

func TestDoneDeliversTheStartOfASlowRun(t *testing.T) {
	var read atomic.Int64
	var slow atomic.Int64 // an item inside a run, which waits for the result before it
	seen := make(chan bool)
	for in := range ordered.Map(t.Context(), 1, 64, naturals(1<<30, &read), func(_ context.Context, r *run) {
		if len(r.In) > 1 && slow.CompareAndSwap(0, int64(r.In[1])) {
			r.Done(1)
			<-seen
		}
	}) {
		if int64(*in+1) == slow.Load() {
			close(seen)
			break
		}
	}
}

func TestStoppingLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	for _, byContext := range []bool{false, true} {
		var read atomic.Int64
		ctx, cancel := context.WithCancel(t.Context())
		for item := range ordered.Map(ctx, 4, 16, naturals(1<<30, &read), double) {
			in := *item
			if in == 100 && !byContext {
				break
			}
			if in == 100 {
				cancel()
			}
		}
		cancel()
		if read.Load() > 100+2*16 {
			t.Errorf("%d items were read", read.Load())
		}
	}
	for wait := 0; runtime.NumGoroutine() > before; wait++ {
		if wait == 500 {
			t.Fatalf("%d goroutines, and %d before", runtime.NumGoroutine(), before)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestAPanicInTheSourceFollowsItsItems(t *testing.T) {
	items := 0
	defer func() {
		if fault := recover(); fault != "gone" || items != 2 {
			t.Errorf("recovered %v after %d items", fault, items)
		}
	}()
	for range ordered.Map(t.Context(), 2, 8, func(yield func(int) bool) {
		_ = yield(1) && yield(2)
		panic("gone")
	}, double) {
		items++
	}
}
