package cache_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/oracle"
)

func TestTableKeepsMostOfWhatFitsAndInventsNothing(t *testing.T) {
	for bytes, least := range map[int64]int{1 << 22: 18000, 100 << 10: 4000} {
		table, rng := cache.NewTable(bytes), rand.New(rand.NewPCG(1, 1))
		for range 2 { // the second round grows over the first one's buckets
			keys := make([]cache.Key, 20000)
			for i := range keys {
				keys[i] = cache.Key{Lo: rng.Uint64(), Hi: rng.Uint64()}
				table.Store(keys[i], 9, 1+i%50, 1)
			}
			found := 0
			for i, key := range keys {
				left := table.Refuted(key, 10)
				if left != 0 && left != 1+i%50 || table.Refuted(key, 8) != 0 || table.Refuted(cache.Key{Lo: key.Lo}, 10) != 0 {
					t.Fatalf("key %d has a fact that was not stored", i)
				}
				found += min(left, 1)
			}
			if found < least || int64(found) > bytes/64*3 {
				t.Errorf("%d bytes keep %d keys", bytes, found)
			}
			table.Reset()
			if table.Refuted(keys[len(keys)-1], 10) != 0 {
				t.Error("a key outlives Reset")
			}
		}
	}
}

func TestTableNeverRoundsMovesUp(t *testing.T) {
	table, key := cache.NewTable(0), cache.Key{Lo: 1}
	for _, left := range []int{65534, 65535, 1 << 40, cache.Forever} {
		table.Store(key, 1, left, 1)
		if got := table.Refuted(key, 1); got > left || got < 65534 || left == cache.Forever && got != left {
			t.Errorf("stored %d, got %d", left, got)
		}
	}
}

func TestSharedTellsOrientationsFromOtherBoards(t *testing.T) {
	shared, err := cache.NewShared(1 << 20)
	if err != nil {
		t.Fatal(err)
	}
	get := func(rows [][]int, depth int) bool {
		b, _ := board.FromRows(rows)
		answer, ok := shared.Get(b, depth)
		return ok && answer.Tile == 64
	}
	rows := [][]int{{2, 4, 2}, {2, 8, 0}}
	b, _ := board.FromRows(rows)
	shared.Put(b, 5, cache.Answer{Tile: 64})
	for turn := range 8 {
		rows = []func([][]int) [][]int{oracle.Mirror, oracle.Transpose}[turn%2](rows)
		if !get(rows, 5) {
			t.Errorf("%v is missed", rows)
		}
	}
	if get(rows, 6) || get([][]int{{2, 4}, {2, 2}, {8, 0}}, 5) {
		t.Error("another depth or shape is a hit")
	}
	if get([][]int{{2, 8, 2}, {2, 4, 0}}, 5) {
		t.Error("another board with the same fingerprint is a hit")
	}
	shared.Close()
	shared.Put(b, 5, cache.Answer{Tile: 64})
	if get(rows, 5) {
		t.Error("a closed cache has a hit")
	}
}

func TestSharedKeepsMoreThanTheLatestBoards(t *testing.T) {
	shared, err := cache.NewShared(4 << 20)
	if err != nil {
		t.Fatal(err)
	}
	defer shared.Close()
	rng := rand.New(rand.NewPCG(1, 1))
	var boards [][][]int
	for i := range 500 {
		boards = append(boards, oracle.Random(rng, 5+rng.IntN(28), 5+rng.IntN(28), 2))
		b, _ := board.FromRows(boards[i])
		shared.Put(b, 9, cache.Answer{Steps: i})
	}
	deadline := time.Now().Add(time.Minute)
	for i, rows := range boards {
		b, _ := board.FromRows(oracle.Transpose(oracle.Mirror(rows)))
		for answer, ok := shared.Get(b, 9); !ok || answer.Steps != i; answer, ok = shared.Get(b, 9) {
			if ok || time.Now().After(deadline) {
				t.Fatalf("board %d gives %+v, %v", i, answer, ok)
			}
			time.Sleep(time.Millisecond) // ristretto writes in the background
		}
	}
}
