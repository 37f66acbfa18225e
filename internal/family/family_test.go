package family

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"testing"
)

// Users rely on a seed giving the same boards for ever. Never update this digest.
func TestBoardsNeverChange(t *testing.T) {
	const want = "d89c0526d5465555d58a32501a8109bd69d538ace0d0f9bed29c3257e88a13ab"
	digest := sha256.New()
	for _, name := range Names() {
		for _, seed := range []uint64{0, 1, math.MaxUint64} {
			boards, err := Boards(name, 20, seed)
			if err != nil {
				t.Fatal(err)
			}
			for _, b := range boards {
				fmt.Fprint(digest, b.Rows())
			}
		}
	}
	if got := fmt.Sprintf("%x", digest.Sum(nil)); got != want {
		t.Errorf("the boards' digest is %s, want %s", got, want)
	}
}

func TestDistributions(t *testing.T) {
	for _, want := range []struct {
		name        string
		side, kinds int
		empty       float64
	}{
		{"dense20", 20, 10, 0}, {"half20", 20, 10, 0.5}, {"sparse20", 20, 10, 0.9}, {"low20", 20, 3, 0.1},
		{"apart20", 20, 5, 0.05}, {"mixed8", 8, 7, 0.25}, {"classic4", 4, 5, 0.25},
	} {
		const cells = 160_000
		boards, _ := Boards(want.name, cells/want.side/want.side, 1)
		shares := map[int]float64{}
		for _, b := range boards {
			tiles := slices.Concat(b.Rows()...)
			if want.name == "apart20" {
				if tiles[0] != 1024 || tiles[len(tiles)-1] != 1024 {
					t.Fatalf("no 1024s in the corners of\n%v", b)
				}
				tiles = tiles[1 : len(tiles)-1]
			}
			for _, tile := range tiles {
				shares[tile] += 1.0 / cells
			}
		}
		expected := map[int]float64{0: want.empty}
		for e := 1; e <= want.kinds; e++ {
			expected[1<<e] = (1 - want.empty) / float64(want.kinds)
		}
		for _, tile := range []int{0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048} {
			if math.Abs(shares[tile]-expected[tile]) > 0.05*expected[tile] {
				t.Errorf("%s: tile %d has a share of %.4f, want %.4f", want.name, tile, shares[tile], expected[tile])
			}
		}
	}
}

func TestResizedBoardsAreNeverEmpty(t *testing.T) {
	sparse, _ := Named("sparse20")
	tiny, err := sparse.Resized(1, 2)
	if err != nil {
		t.Fatal(err)
	}
	for b := range tiny.Stream(100, 1) {
		if rows, cols := b.Size(); rows != 1 || cols != 2 || b.Largest() == 0 {
			t.Fatalf("got\n%v", b)
		}
	}
}

func TestVariedFamily(t *testing.T) {
	classic, _ := Named("classic4")
	varied, _ := classic.WithEmpty(0.4)
	varied, err := varied.WithTiles("8..32")
	if err != nil {
		t.Fatal(err)
	}
	counts := map[int]float64{}
	for b := range varied.Stream(5000, 1) {
		for _, tile := range slices.Concat(b.Rows()...) {
			counts[tile]++
		}
	}
	for tile, want := range map[int]float64{0: 0.4, 8: 0.2, 16: 0.2, 32: 0.2} {
		if got := counts[tile] / 80_000; math.Abs(got-want) > 0.01 || len(counts) != 4 {
			t.Errorf("tile %d has a share of %.3f among %v", tile, got, counts)
		}
	}
}

func TestBadArguments(t *testing.T) {
	_, unknown := Boards("dense", 1, 1)
	_, negative := Boards("dense20", -1, 1)
	_, wide := families[0].Resized(4, 33)
	if unknown == nil || negative == nil || wide == nil {
		t.Errorf("want three errors, got %v, %v, %v", unknown, negative, wide)
	}
}
