package input

import (
	"context"
	"iter"
	"math/bits"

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
		for read := 0; workers < 2 || read < inlineText; read += len(b.text) {
			if !s.cut(&b) {
				return
			}
			if work(&b); !yield(&b) {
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
			for _, slot := range run.Slots {
				work(slot.In)
			}
		}
		for slot := range ordered.Map(context.Background(), workers, window, cut, workOnRun) {
			if !yield(slot.In) {
				return
			}
		}
	}
}
