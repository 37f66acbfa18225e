package board_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

func ExampleBoard_With() {
	b, _ := board.FromRows([][]int{{2, 2}, {0, 4}})
	b, _ = b.Move(board.Left)
	if b.At(0, 1) == 0 {
		b, _ = b.With(0, 1, 2) // a game's new tile
	}
	fmt.Println(b.Rows())
	// Output: [[4 2] [4 0]]
}

func emptyBoard(rows, cols int) board.Board {
	b, _ := board.Parse(fmt.Sprintf("%dx%d\n", rows, cols) + strings.Repeat(strings.Repeat("0 ", cols)+"\n", rows))
	return b
}

// The tiles take small boards into and out of the form of one word.
func TestWithEqualsFromRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		height, width := 1+random.IntN(6), 1+random.IntN(6)
		b := emptyBoard(height, width)
		rows := b.Rows()
		for range 100 {
			r, c := random.IntN(height), random.IntN(width)
			rows[r][c] = 1 << random.IntN(18) >> 1
			want, _ := board.FromRows(rows)
			got, err := b.With(r, c, rows[r][c])
			if err != nil || got != want || got.At(r, c) != rows[r][c] {
				t.Fatalf("%v with %d at %d, %d gives %v, %v", b, rows[r][c], r, c, got, err)
			}
			b = got
		}
	}
}

func TestBadCellsAndTiles(t *testing.T) {
	const largeTile = (packed.MaxSum-1)/2 + 1 // two of them are past the limit
	b, _ := board.FromRows([][]int{{largeTile, 2, 2}, {2, 2, 2}})
	for _, c := range []struct {
		row, col, tile int
		want           string
	}{
		{2, 0, 2, "[2][0] is outside the 2x3 board"}, {0, 3, 2, "outside"}, {-1, 0, 2, "outside"}, {0, -1, 2, "outside"},
		{0, 0, 6, "6 is not a power of two"}, {0, 0, -2, "-2 is not a tile"}, {1, 1, largeTile, "add up"},
	} {
		got, err := b.With(c.row, c.col, c.tile)
		if got != b || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gives %v, %v", c, got, err)
		}
		if strings.Contains(c.want, "outside") && b.At(c.row, c.col) != 0 {
			t.Errorf("%+v has a tile", c)
		}
	}
	if _, err := (board.Board{}).With(0, 0, 2); err == nil {
		t.Error("the zero Board has a cell")
	}
}

func TestWithAllocatesOnlyTheBoard(t *testing.T) {
	for side, want := range map[int]float64{4: 0, 20: 1} {
		b := emptyBoard(side, side)
		if got := testing.AllocsPerRun(10, func() { b, _ = b.With(1, 2, 4) }); got != want {
			t.Errorf("side %d: %v allocations", side, got)
		}
	}
}

func BenchmarkWith(b *testing.B) {
	for _, side := range []int{4, 20} {
		start, _ := emptyBoard(side, side).With(side-1, side-1, 2)
		b.Run(fmt.Sprint("side=", side), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = start.With(1, 2, 4)
			}
		})
	}
}
