package input

import (
	"context"
	"iter"
	"math/bits"
	"slices"
	"time"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/ordered"
)

const (
	inlineText = 512 << 10 // how much is read before goroutines are worth starting
	maxWorkers = 8         // more would only wait for the one that assembles
)

// block is whole lines, and what can be made of them without the lines before.
type block struct {
	text    []byte // with room for lex.Overhang bytes more
	tooLong bool   // the block stands for one line that was refused

	tokens  lex.Block
	records []record // in place of tokens, for JSON Lines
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
			busy += time.Since(began)
			if !yield(&b) {
				return
			}
		}
		workers = min(workers, maxWorkers)
		window := 2 << bits.Len(uint(workers))
		cut := func(yield func(*block) bool) {
			ring := make([]block, window+1) // one is being filled while the window is full
			for i := 0; s.cut(&b); i = (i + 1) % len(ring) {
				own := &ring[i]
				own.text, own.tooLong = append(slices.Grow(own.text[:0], len(b.text)+lex.Overhang), b.text...), b.tooLong
				if !yield(own) {
					return
				}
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
