package source

import (
	"bytes"
	"context"
	"iter"
	"math/bits"
	"slices"
	"time"

	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/ordered"
)

const (
	// InlineText is how much is read before goroutines are worth starting.
	InlineText = 512 << 10

	maxWorkers = 8           // more would only wait for the goroutine that takes their blocks
	maxQueued  = 2 * maxRead // a block with a longer line is not worth the memory of a queue
)

// Block is whole lines, and what can be made of them without the lines before.
type Block[T any] struct {
	Text    []byte // with room for lex.Overhang bytes more
	TooLong bool   // the block stands for one line that was refused
	Made    T
}

// Work is what is done to each block, perhaps on several goroutines.
type Work[T any] struct {
	Do        func(*Block[T])
	Workers   int
	MostLines int // in a block, or 0 for any number
}

// Blocks yields the rest of s in order, after the work has been done on each block.
// A block is valid until the next is yielded.
func (w Work[T]) Blocks(s *Source) iter.Seq[*Block[T]] {
	return func(yield func(*Block[T]) bool) {
		var b Block[T]
		var read int
		var busy time.Duration
		start := time.Now()
		for more := w.cut(s, &b); more; {
			// A block costs more on another core, so the work is spread only once it has taken a worker's share of the time.
			spread := w.Workers > 1 && read >= InlineText && busy >= time.Since(start)/time.Duration(w.Workers+1)
			if spread && len(b.Text) <= maxQueued {
				more = w.spread(s, &b, yield)
				read = 0
				continue
			}
			began := time.Now()
			w.Do(&b)
			busy += time.Since(began)
			read += len(b.Text)
			more = yield(&b) && w.cut(s, &b)
		}
	}
}

// spread works on next and the blocks after it side by side. It reports whether it has stopped at a large block, which it leaves in next.
func (w Work[T]) spread(s *Source, next *Block[T], yield func(*Block[T]) bool) bool {
	workers := min(w.Workers, maxWorkers)
	window := 2 << bits.Len(uint(workers))
	more := true
	copies := func(yield func(*Block[T]) bool) {
		ring := make([]Block[T], window+1) // one block is being filled while the window is full
		for i := 0; more && len(next.Text) <= maxQueued; i = (i + 1) % len(ring) {
			own := &ring[i]
			own.Text = append(slices.Grow(own.Text[:0], len(next.Text)+lex.Overhang), next.Text...)
			own.TooLong = next.TooLong
			more = yield(own) && w.cut(s, next)
		}
	}
	workOnRun := func(_ context.Context, run *ordered.Run[*Block[T], struct{}]) {
		for _, b := range run.In {
			w.Do(b)
		}
	}
	for b := range ordered.Map(context.Background(), workers, window, copies, workOnRun) {
		if !yield(*b) {
			return false
		}
	}
	return more
}

// cut gives b the whole lines at hand, which are valid until the next read. It reports whether there were any.
func (w Work[T]) cut(s *Source, b *Block[T]) bool {
	if s.tooLong {
		s.discardLine()
	}
	first := s.LineEnd(0)
	s.tooLong = first > MaxText+1
	b.Text, b.TooLong = s.Rest[:0], s.tooLong
	if first == 0 || s.tooLong {
		return s.tooLong
	}
	end := min(len(s.Rest), first+maxRead)
	for w.MostLines > 0 && bytes.Count(s.Rest[first:end], []byte{'\n'}) > w.MostLines {
		end = (first + end) / 2
	}
	end = bytes.LastIndexByte(s.Rest[:end], '\n') + 1
	b.Text, s.Rest = s.Rest[:end], s.Rest[end:]
	return true
}
