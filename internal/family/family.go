// Package family makes the seeded boards that benchmarks and tests run on.
// A family, a size and a seed give the same boards in every release.
package family

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// Family is a distribution of boards. Get one from Named.
type Family struct {
	name       string
	rows, cols int
	empty      float64 // the share of cells that are empty
	low, high  uint    // tiles are drawn evenly from the powers of two in this range
	apart      bool    // two 1024s lie in opposite corners: the worst case for bounds
}

var families = [...]Family{
	{name: "dense20", rows: 20, cols: 20, empty: 0, low: 2, high: 1024},
	{name: "half20", rows: 20, cols: 20, empty: 0.5, low: 2, high: 1024},
	{name: "sparse20", rows: 20, cols: 20, empty: 0.9, low: 2, high: 1024},
	{name: "low20", rows: 20, cols: 20, empty: 0.1, low: 2, high: 8},
	{name: "apart20", rows: 20, cols: 20, empty: 0.05, low: 2, high: 32, apart: true},
	{name: "mixed8", rows: 8, cols: 8, empty: 0.25, low: 2, high: 128},
	{name: "classic4", rows: 4, cols: 4, empty: 0.25, low: 2, high: 32},
}

// Names lists the families, in the order of the benchmark tables.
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
	return f, f.checkSum()
}

// WithEmpty returns the family with another share of empty cells.
func (f Family) WithEmpty(share float64) (Family, error) {
	if !(share >= 0 && share <= 1) {
		return Family{}, fmt.Errorf("%v is not a share from 0 to 1, such as 0.4", share)
	}
	f.empty = share
	return f, nil
}

// WithTiles returns the family with the tiles of a range such as "2..64", or with one tile alone.
func (f Family) WithTiles(text string) (Family, error) {
	first, last, both := strings.Cut(text, "..")
	if !both {
		last = first
	}
	low, errLow := strconv.ParseUint(first, 10, 0)
	high, errHigh := strconv.ParseUint(last, 10, 0)
	if errLow != nil || errHigh != nil || low > high {
		return Family{}, fmt.Errorf("%q is not a range of tiles such as 2..64", text)
	}
	for _, tile := range []uint64{low, high} {
		if bits.OnesCount64(tile) != 1 {
			return Family{}, fmt.Errorf("%d is not a power of two", tile)
		}
	}
	f.low, f.high = uint(low), uint(high)
	return f, f.checkSum()
}

func (f Family) checkSum() error {
	if f.high > packed.MaxSum/uint(f.Cells()) {
		return fmt.Errorf("%d cells of %d would be too much: %w", f.Cells(), f.high, packed.ErrTooLarge)
	}
	return nil
}

// Stream yields count boards, none of them empty unless every cell must be. A
// larger count yields the same boards first.
func (f Family) Stream(count int, seed uint64) iter.Seq[board.Board] {
	return func(yield func(board.Board) bool) {
		source := newRandom(f.name, seed)
		cells := make([]byte, f.Cells())
		for range count {
			f.fill(cells, &source)
			b, _ := packed.New(f.rows, f.cols, cells) // the size and the sum were checked
			if !yield(board.Board(b)) {
				return
			}
		}
	}
}

// fill draws a board's cells as packed.New takes them, where 2 stands for the tile 2 and 11 for 1024.
func (f Family) fill(cells []byte, source *random) {
	const corner = 11
	least, kinds := byte(bits.Len(f.low)), uint64(bits.Len(f.high/f.low))
	empty := uint64(math.Ceil(f.empty * (1 << 32)))
	var seen byte
	for i := range cells {
		// One draw serves a cell: its high half picks empty or not, and its low half the tile.
		draw := source.next()
		cell := least + byte(uint64(uint32(draw))*kinds>>32)
		if draw>>32 < empty {
			cell = 0
		}
		cells[i] = cell
		seen |= cell
	}
	switch {
	case f.apart:
		cells[0], cells[len(cells)-1] = corner, corner
	case seen == 0 && f.empty < 1:
		cells[0] = least
	}
}
