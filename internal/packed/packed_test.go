package packed

import (
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestAppendNumber(t *testing.T) {
	for shift := range strconv.IntSize {
		for _, n := range []int{1<<shift - 1, 1 << shift, 1<<shift + 1, -1 << shift} {
			if got := string(AppendNumber([]byte("x"), n)); got != "x"+strconv.Itoa(n) {
				t.Errorf("%d is written %q", n, got)
			}
		}
	}
}

func TestWeigh(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		cells, top := make([]byte, 1+random.IntN(MaxSide*MaxSide)), 1+random.IntN(20)
		var wantSum, wantSeen uint64
		for i := range cells {
			cells[i] = byte(random.IntN(top))
			wantSum, wantSeen = wantSum+uint64(Tile(cells[i])), wantSeen|uint64(Tile(cells[i]))
		}
		if sum, seen := weigh(cells); sum != wantSum || seen != wantSeen {
			t.Fatalf("%v: got %d and %b, want %d and %b", cells, sum, seen, wantSum, wantSeen)
		}
	}
}
