package input

import (
	"context"
	"iter"
	"math/bits"
	"time"

	"github.com/tilemax/tilemax/internal/ordered"
)

const (
	inlineText = 512 << 10 // how much is read before goroutines are worth starting
	maxWorkers = 8         // more would only wait for the one that assembles
)

// block is whole lines, and what each of them is when taken by itself.
type block struct {
	text    []byte // with room for overhang bytes more
	tooLong bool   // the block stands for one line that was refused

	codes []byte
	lines []line
	cells []byte

	records []record // in place of lines, for JSON Lines
}

// blocks yields the rest of s in order, after work has been done on each block.
// A block is valid until the next is yielded.
func (s *source) blocks(workers int, work func(*block)) iter.Seq[*block] {
	return func(yield func(*block) bool) {
		var b block
		var busy time.Duration
		start := time.Now()
		// A block costs more on another core, so the work is spread only once it has taken a worker's share of the time.
		for read := 0; workers < 2 || read < inlineText || busy < time.Since(start)/time.Duration(workers+1); read += len(b.text) {
			if !s.cut(&b) {
				return
			}
			began := time.Now()
			work(&b)
			if busy += time.Since(began); !yield(&b) {
				return
			}
		}
		workers = min(workers, maxWorkers)
		window := 2 << bits.Len(uint(workers))
		cut := func(yield func(*block) bool) {
			ring := make([]block, window+1) // one is being filled while the window is full
			for i := 0; s.cut(&ring[i]) && yield(&ring[i]); {
				i = (i + 1) % len(ring)
			}
		}
		workOnRun := func(_ context.Context, run *ordered.Run[*block, struct{}]) {
			for _, b := range run.In {
				work(b)
			}
		}
		for b := range ordered.Map(context.Background(), workers, window, cut, workOnRun) {
			if !yield(b) {
				return
			}
		}
	}
}
