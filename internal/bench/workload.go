package bench

import (
	"fmt"
	"iter"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
)

// Workload is one row of a report: a family, or the boards of a file.
type Workload struct {
	name   string
	family family.Family
	boards []board.Board // nil for a family
}

// Generated returns the workload of a family.
func Generated(f family.Family) Workload { return Workload{name: f.Name(), family: f} }

// Load reads a file into memory, so that reading is not timed. A positive count takes only its first boards.
func Load(name string, opts input.Options, count int) (Workload, error) {
	const leastCells = 16 // a smaller board takes as much memory
	w, cells := Workload{name: output.Line(name)}, 0
	for item := range input.Boards([]string{name}, opts) {
		switch rows, cols := item.Board.Size(); {
		case item.Err != nil:
			return w, item.Err
		case item.Keys != nil && item.Keys.Query != nil:
			return w, fmt.Errorf(`%s:%d: bench asks every board the same; to time a "query", use solve --with seconds`, name, item.Line)
		case !item.Expect:
			cells += max(rows*cols, leastCells)
			if cells > runCells {
				return w, fmt.Errorf("%s: bench holds %d million cells at most; --count %d takes the boards that fit", name, runCells/1_000_000, len(w.boards))
			}
			w.boards = append(w.boards, item.Board)
			if len(w.boards) == count {
				return w, nil
			}
		}
	}
	if w.boards == nil {
		return w, fmt.Errorf("%s: no board was found", name)
	}
	return w, nil
}

// stream returns a family's first boards for a seed, or all those of a file.
func (w Workload) stream(count int, seed uint64) iter.Seq[board.Board] {
	if w.boards != nil {
		return slices.Values(w.boards)
	}
	return w.family.Stream(count, seed)
}

// origin tells a user where to find the boards of stream.
func (w Workload) origin(count int, seed uint64) string {
	if w.boards != nil {
		return w.name
	}
	return fmt.Sprintf("tilemax gen --family %s --count %d --seed %d", w.name, count, seed)
}
