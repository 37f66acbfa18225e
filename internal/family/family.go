// Package family makes the seeded boards that benchmarks and tests run on.
// A family, a size and a seed give the same boards in every release.
package family

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// Family is a distribution of boards. Get one from Named.
type Family struct {
	name       string
	rows, cols int
	empty      uint64 // the percentage of cells that are empty
	kinds      uint64 // tiles are drawn evenly from 2 to 2^kinds
	apart      bool   // two 1024s lie in opposite corners: the worst case for bounds
}

var families = [...]Family{
	{name: "dense20", rows: 20, cols: 20, empty: 0, kinds: 10},
	{name: "half20", rows: 20, cols: 20, empty: 50, kinds: 10},
	{name: "sparse20", rows: 20, cols: 20, empty: 90, kinds: 10},
	{name: "low20", rows: 20, cols: 20, empty: 10, kinds: 3},
	{name: "apart20", rows: 20, cols: 20, empty: 5, kinds: 5, apart: true},
	{name: "mixed8", rows: 8, cols: 8, empty: 25, kinds: 7},
	{name: "classic4", rows: 4, cols: 4, empty: 25, kinds: 5},
}

// All returns the families, in the order of the benchmark tables.
func All() []Family { return slices.Clone(families[:]) }

// Names lists the names of All.
func Names() []string {
	names := make([]string, len(families))
	for i, f := range families {
		names[i] = f.name
	}
	return names
}

// Named returns the family with this name.
func Named(name string) (Family, error) {
	if i := slices.Index(Names(), name); i >= 0 {
		return families[i], nil
	}
	return Family{}, fmt.Errorf("there is no family %q: choose from %s", name, strings.Join(Names(), ", "))
}

// Boards returns the first boards of a family.
func Boards(name string, count int, seed uint64) ([]board.Board, error) {
	f, err := Named(name)
	if err != nil {
		return nil, err
	}
	if count < 0 {
		return nil, fmt.Errorf("count %d is negative", count)
	}
	return slices.Collect(f.Stream(count, seed)), nil
}

// Name is the name that Named takes.
func (f Family) Name() string { return f.name }

// Cells is the number of cells on each board.
func (f Family) Cells() int { return f.rows * f.cols }

// Resized returns the same mix of tiles on a board of another size.
func (f Family) Resized(rows, cols int) (Family, error) {
	if err := packed.CheckSize(rows, cols); err != nil {
		return Family{}, err
	}
	f.rows, f.cols = rows, cols
	return f, nil
}

// Stream yields count boards, none of them empty. A larger count yields the same boards first.
func (f Family) Stream(count int, seed uint64) iter.Seq[board.Board] {
	return func(yield func(board.Board) bool) {
		source := newRandom(f.name, seed)
		cells := make([]byte, f.Cells())
		for range count {
			f.fill(cells, &source)
			b, _ := packed.New(f.rows, f.cols, cells) // the size was checked, and the tiles are small
			if !yield(board.Board(b)) {
				return
			}
		}
	}
}

// fill draws a board's cells as packed.New takes them, where 2 stands for the tile 2 and 11 for 1024.
func (f Family) fill(cells []byte, source *random) {
	const two, corner = 2, 11
	var seen byte
	for i := range cells {
		// One draw serves a cell: its high half picks empty or not, and its low half the tile.
		draw := source.next()
		cell := two + byte(uint64(uint32(draw))*f.kinds>>32)
		if (draw>>32)*100>>32 < f.empty {
			cell = 0
		}
		cells[i] = cell
		seen |= cell
	}
	switch {
	case f.apart:
		cells[0], cells[len(cells)-1] = corner, corner
	case seen == 0:
		cells[0] = two
	}
}
