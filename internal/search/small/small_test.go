package small

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/oracle"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/word"
)

// kinds is the kernels that run here and that a Search takes.
var kinds = slices.DeleteFunc(kernel.Available(), func(k *kernel.Kind) bool { return !k.SlidesWords() })

// untouched marks the entries that a search must leave alone.
const untouched = 99

// randomBoards returns boards of every shape up to 4x4, and some that are too large or too heavy for a word.
func randomBoards(t *testing.T, rng *rand.Rand, count int) []board.Board {
	boards := make([]board.Board, count)
	for i := 1; i < count; i++ { // the first stays the zero Board
		sides := []int{1, 2, 3, 3, 4, 4, 4, 4, 4, 5}
		rows := oracle.Random(rng, sides[rng.IntN(len(sides))], sides[rng.IntN(len(sides))], 1<<[]int{0, 1, 1, 5, 8, 11}[rng.IntN(6)])
		b, err := board.FromRows(rows)
		if err != nil {
			t.Fatal(err)
		}
		boards[i] = b
	}
	return boards
}

// expected is the oracle's tile, and its tile after each first move.
func expected(b board.Board, depth int) (largest int, each [4]int) {
	if !Fits((*packed.Board)(&b)) {
		skipped := packed.Tile(untouched)
		return skipped, [4]int{skipped, skipped, skipped, skipped}
	}
	rows := b.Rows()
	largest = oracle.Largest(rows)
	for i, move := range []byte(oracle.Moves) {
		if next := oracle.Move(rows, move); depth > 0 && !oracle.Equal(next, rows) {
			each[i] = oracle.Solve(next, depth-1).Tile
			largest = max(largest, each[i])
		}
	}
	return largest, each
}

func TestOracleOnEveryShapeAndDepth(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var searches []*Search
	for _, kind := range kinds {
		searches = append(searches, New(kind))
	}
	for depth := range MostMoves + 1 {
		boards := randomBoards(t, rng, max(1200>>max(depth-5, 0), 12))
		largest, each := make([]int, len(boards)), make([][4]int, len(boards))
		for i, b := range boards {
			largest[i], each[i] = expected(b, depth)
		}
		for k, s := range searches {
			ranks := slices.Repeat([]uint8{untouched}, len(boards))
			eachRanks := slices.Repeat([][4]uint8{{untouched, untouched, untouched, untouched}}, len(boards))
			nodes := make([]uint32, len(boards))
			s.Largest(boards, depth, ranks, nodes)
			s.EachMove(boards, depth, eachRanks, nodes)
			for i, b := range boards {
				var got [4]int
				for move, rank := range eachRanks[i] {
					got[move] = packed.Tile(rank)
				}
				if packed.Tile(ranks[i]) != largest[i] || got != each[i] {
					t.Fatalf("%v at depth %d of\n%v= %d and %v, want %d and %v", kinds[k], depth, b, packed.Tile(ranks[i]), got, largest[i], each[i])
				}
			}
		}
	}
}

// Hard boards fill the stack, and are too slow for the oracle. Package word checks them.
func TestHardBoardsAtTheGreatestDepth(t *testing.T) {
	b, err := board.Parse("2 4 2 8\n64 2 256 16\n4 128 8 2\n512 2 32 4")
	if err != nil {
		t.Fatal(err)
	}
	boards := append(slices.Repeat([]board.Board{b}, 200), classic(t, 2000)...)
	for _, kind := range kinds {
		s, ranks, nodes := New(kind), make([]uint8, len(boards)), make([]uint32, len(boards))
		if allocs := testing.AllocsPerRun(1, func() { s.Largest(boards, MostMoves, ranks, nodes) }); allocs > 0 {
			t.Errorf("%v allocates", kind)
		}
		for i, want := range byWords(boards, MostMoves) {
			if ranks[i] != want || (nodes[i] == 0) != (packed.Board(boards[i]).Top() == packed.Board(boards[i]).Ceiling()) {
				t.Fatalf("%v gives rank %d in %d nodes, want %d, for\n%v", kind, ranks[i], nodes[i], want, boards[i])
			}
		}
	}
}

func classic(t testing.TB, count int) []board.Board {
	boards, err := family.Boards("classic4", count, 1)
	if err != nil {
		t.Fatal(err)
	}
	return boards
}

var tables = cache.NewTable(1, 1<<20)

func byWords(boards []board.Board, depth int) []uint8 {
	var s word.Searcher
	var q question.Question
	ranks := make([]uint8, len(boards))
	for i := range boards {
		b := (*packed.Board)(&boards[i])
		q.Ask(*b, depth, b.Top(), b.Ceiling())
		if position, _ := word.Of(b); !q.Done() {
			s.Search(&q, position, tables, rand.Uint64(), false)
		}
		ranks[i] = q.Best()
	}
	return ranks
}

// BenchmarkLargest compares each kernel with package word, which shows where Takes should hold.
func BenchmarkLargest(b *testing.B) {
	boards := classic(b, 1<<14)
	ranks, nodes := make([]uint8, len(boards)), make([]uint32, len(boards))
	for _, depth := range []int{2, 5, 10, MostMoves} {
		measure := func(name string, size int, search func([]board.Board)) {
			b.Run(fmt.Sprintf("depth=%d/%s/boards=%d", depth, name, size), func(b *testing.B) {
				for b.Loop() {
					for some := range slices.Chunk(boards, size) {
						search(some)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(boards)), "ns/board")
			})
		}
		measure("word", 2048, func(some []board.Board) { byWords(some, depth) })
		for _, kind := range kinds {
			s := New(kind)
			for _, size := range []int{leastBoards, 2048} {
				measure(kind.String(), size, func(some []board.Board) { s.Largest(some, depth, ranks, nodes) })
			}
		}
	}
}
