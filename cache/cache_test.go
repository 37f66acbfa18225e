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
	for bytes, least := range map[int64]int{1 << 21: 17000, 50 << 10: 1000} {
		table, rng := cache.NewTable(2, bytes), rand.New(rand.NewPCG(1, 1))
		keys := make([]cache.Key, 20000)
		for i := range keys {
			keys[i] = cache.Key{Lo: rng.Uint64(), Hi: rng.Uint64()}
		}
		for range 2 { // the second search grows over the buckets of the first
			table.Open()
			for i, key := range keys {
				if table.Visit(key, 1+i%50, 400) {
					t.Fatalf("key %d is seen before its visit", i)
				}
			}
			found := 0
			for _, key := range keys {
				if table.Visit(key, 1, 400) {
					found++
				}
			}
			if found < least || int64(found) > 2*bytes/64*3 {
				t.Errorf("%d bytes keep %d keys", bytes, found)
			}
			table.Close()
		}
	}
}

func TestTableSeesOnlyTheSameKeyWithNoMoreMoves(t *testing.T) {
	table, key := cache.NewTable(1, 0), cache.Key{Lo: 1, Hi: 1}
	table.Open()
	for _, left := range []int{11, 12, 65534, 65535, 1 << 30, cache.Forever} {
		if table.Visit(key, left, 16) || !table.Visit(key, min(left, 65534), 16) {
			t.Errorf("%d moves left are not told from fewer", left)
		}
	}
	table.Open() // a second search, which must not empty the table under the first
	if !table.Visit(key, cache.Forever, 16) || table.Visit(cache.Key{Lo: 1, Hi: 2}, 11, 16) {
		t.Error("a key is lost, or is taken for another")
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
