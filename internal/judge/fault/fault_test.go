package fault

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/oracle"
)

func TestFaultySlides(t *testing.T) {
	tests := []struct{ mistake, variant, row, want string }{
		{"twice", "with the next tile", "2 2 4 0", "8 0 0 0"},
		{"twice", "with the next tile", "4 2 2 0", "4 4 0 0"},
		{"twice", "with either neighbour", "4 2 2 0", "8 0 0 0"},
		{"after a gap", "within the pair", "2 0 2 4", "8 0 0 0"},
		{"after a gap", "within the pair", "2 2 0 4", "4 4 0 0"},
		{"after a gap", "beyond the pair", "2 2 0 4", "8 0 0 0"},
		{"after a gap", "beyond the pair", "2 0 2 4", "4 4 0 0"},
		{"gap", "", "2 0 2 0", "2 2 0 0"},
		{"wrong end", "", "2 2 2 0", "2 4 0 0"},
		{"last pair", "in a full row", "2 4 8 8", "2 4 8 8"},
		{"last pair", "in a full row", "0 4 8 8", "4 16 0 0"},
		{"incomplete", "after merging", "2 2 4 0", "4 0 4 0"},
		{"lone", "after the pairs", "2 2 4 0", "4 0 0 0"},
		{"boxed", "above 127", "64 64 128 128", "128 128 128 0"},
	}
	models := OneMove()
	for _, test := range tests {
		i := slices.IndexFunc(models, func(m Model) bool { return strings.Contains(m.Mistake, test.mistake) && m.Variant == test.variant })
		b, err := board.Parse("1x4\n" + test.row)
		if i < 0 || err != nil {
			t.Fatalf("%+v: model %d, %v", test, i, err)
		}
		g := gridOf([][]int{b.Rows()[0], make([]int, 4), make([]int, 4), make([]int, 4)})
		moved := new(Engine).Move(&models[i], g, board.Left).Board()
		if got := fmt.Sprint(moved.Rows()[0]); got != "["+test.want+"]" {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func gridOf(rows [][]int) grid.Grid {
	return grid.Make(len(rows), func(r, c int) byte { return byte(max(bits.Len(uint(rows[r][c]))-1, 0)) })
}

func TestTrueRulesAndShortcut(t *testing.T) {
	rng, models := rand.New(rand.NewPCG(1, 2)), All()
	var engine Engine
	misses := 0
	for range 40 {
		side := 1 + rng.IntN(4)
		rows := oracle.Random(rng, side, side, 2)
		rows[0][0] = 2
		g, right := gridOf(rows), oracle.Solve(rows, 4)
		if tile, known := engine.Best(&Model{}, g, 4); !known || tile != right.Tile {
			t.Fatalf("%v: the true rules give %d, want %d", rows, tile, right.Tile)
		}
		line, _ := board.ParseLine(right.Line)
		for _, m := range models {
			tile, _ := engine.Best(&m, g, 4)
			want := tile < right.Tile
			if m.Overreaches() {
				want = tile > right.Tile
			}
			if got := engine.Misses(&m, g, 4, right.Tile, line); got != want {
				t.Fatalf("%v: %s answers %d for %d, but Misses is %v", rows, &m, tile, right.Tile, got)
			} else if got {
				misses++
			}
		}
	}
	if misses == 0 {
		t.Error("no model ever missed")
	}
}
