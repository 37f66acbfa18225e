package bench

import (
	"iter"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/family"
)

const (
	// runCells limits a run whose length is left to scale: about 200 MB as text.
	runCells = 64 << 20
	// chunkCells limits the boards that are held in memory at once.
	chunkCells = 8 << 20
)

// scale calls run with more and more boards until it takes about the given
// time, and returns the last count. A fixed count, if positive, is run once.
func scale(f family.Family, fixed int, goal time.Duration, run func(count int) (time.Duration, error)) (int, error) {
	if fixed > 0 {
		_, err := run(fixed)
		return fixed, err
	}
	limit := runCells / f.Cells()
	for count := 1; ; {
		elapsed, err := run(count)
		if err != nil || elapsed >= goal*2/3 || count == limit {
			return count, err
		}
		// Boards differ a thousandfold in cost, so a short run predicts little.
		growth := min(float64(goal)/float64(max(elapsed, 1)), 8)
		count = min(int(float64(count)*growth)+1, limit)
	}
}

// chunks makes boards ahead of the clock. A chunk is valid until the next is asked for.
func chunks(f family.Family, count int, seed uint64) iter.Seq[[]board.Board] {
	return func(yield func([]board.Board) bool) {
		chunk := make([]board.Board, 0, min(count, chunkCells/f.Cells()))
		for b := range f.Stream(count, seed) {
			if len(chunk) == cap(chunk) {
				if !yield(chunk) {
					return
				}
				chunk = chunk[:0]
			}
			chunk = append(chunk, b)
		}
		yield(chunk)
	}
}
