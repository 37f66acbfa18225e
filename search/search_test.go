package search_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/oracle"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/tree"
	"github.com/tilemax/tilemax/search"
)

func newSolver(t testing.TB, c search.Config) *search.Solver {
	t.Helper()
	s, err := search.New(c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// everyKernel returns a solver for each kernel that runs here.
func everyKernel(t testing.TB) (solvers []*search.Solver) {
	for _, kind := range kernel.Available() {
		solvers = append(solvers, newSolver(t, search.Config{Kernel: kind.String(), Workers: 1, NoSharedCache: true}))
	}
	return solvers
}

func from(t testing.TB, rows [][]int) board.Board {
	t.Helper()
	b, err := board.FromRows(rows)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func solve(t testing.TB, s *search.Solver, b board.Board, q search.Query) search.Result {
	t.Helper()
	r, err := s.Solve(t.Context(), b, q)
	if err != nil || !r.Exact || r.Tile != r.Bound && !q.TargetOnly {
		t.Fatalf("%+v of\n%v= %+v, %v", q, b, r, err)
	}
	return r
}

// agree checks a board's tile and line, with and without asking for the line, on every solver.
func agree(t *testing.T, solvers []*search.Solver, rows [][]int, depth int) {
	t.Helper()
	want, b := oracle.Solve(rows, depth), from(t, rows)
	for _, s := range solvers {
		plain, r := solve(t, s, b, search.Query{Depth: depth}), solve(t, s, b, search.Query{Depth: depth, Line: true})
		if plain.Tile != want.Tile || r.Tile != want.Tile || r.Line.String() != want.Line {
			t.Fatalf("%s at depth %d of\n%v= %d, or %d by %v; want %v", s.Kernel(), depth, b, plain.Tile, r.Tile, r.Line, want)
		}
	}
}

// smallest picks a smallest tile: 1, the judges' 2, near where a word's cells overflow, or near the limit.
func smallest(rng *rand.Rand) int { return 1 << []int{0, 1, 1, 8, 11, 13, 15, 33}[rng.IntN(8)] }

func TestRulesOfTheGame(t *testing.T) {
	solvers := everyKernel(t)
	for _, c := range []struct {
		name, board string
		depth, tile int
		line        string
	}{
		{"the judge's sample", "3\n2 2 2\n4 4 4\n8 8 8", 5, 16, "L"},
		{"an empty board", "0 0\n0 0", 5, 0, ""},
		{"no moves", "1x2\n2 2", 0, 2, ""},
		{"the same direction twice", "1x4\n2 2 2 2", 2, 8, "LL"},
		{"a tile merges once in a move", "1x3\n2 2 4", 1, 4, ""},
		{"the wall decides the pairs", "1x4\n2 2 2 4", 2, 8, "RL"},
		{"tiles of 1", "1 1\n1 1", 5, 4, "UL"},
		{"past a 4-bit cell", "16384 16384\n16384 16384", 5, 65536, "UL"},
		{"at the limit", "1x2\n4503599627370496 4503599627370496", search.Unlimited, 1 << 53, "L"},
		{"no move changes anything", "2 4\n4 2", search.Unlimited, 4, ""},
	} {
		b, err := board.Parse(c.board)
		if err != nil {
			t.Fatal(err)
		}
		agree(t, solvers, b.Rows(), c.depth)
		if r := solve(t, solvers[0], b, search.Query{Depth: c.depth, Line: true}); r.Tile != c.tile || r.Line.String() != c.line {
			t.Errorf("%s: %d by %q, want %d by %q", c.name, r.Tile, r.Line, c.tile, c.line)
		}
	}
}

// These boards tell a rule from a near miss that random boards seldom show.
func TestOracleOnWitnesses(t *testing.T) {
	solvers := everyKernel(t)
	// A slide that merges nothing is needed after one that paired three equal tiles.
	agree(t, solvers, [][]int{{8, 4, 8, 8, 8}, {4, 8, 2, 4, 2}}, 5)
	// The search for the line follows one for a larger tile.
	agree(t, solvers, [][]int{{128, 4, 16, 128}, {16, 32, 64, 32}, {8, 2, 16, 0}, {0, 0, 16, 128}}, 18)
	// A position comes again with more moves left than it was refuted for.
	agree(t, solvers, [][]int{{128, 0, 8, 128}, {256, 0, 64, 2}, {2, 16, 4, 16}}, 16)
	// The same, on a board that fits no word.
	agree(t, solvers, [][]int{{8, 1024, 4, 2, 4}, {128, 512, 2, 4096, 2}, {32, 4, 32, 8, 256}, {2048, 32, 16, 16, 8}}, 24)
}

func TestOracleAtEverySide(t *testing.T) {
	solvers, rng := everyKernel(t), rand.New(rand.NewPCG(1, 0))
	for side := 1; side <= board.MaxSide; side++ {
		agree(t, solvers, oracle.Random(rng, side, side, smallest(rng)), 4)
		agree(t, solvers, oracle.Random(rng, side, 1+rng.IntN(board.MaxSide), smallest(rng)), 1+rng.IntN(4))
		agree(t, solvers, oracle.Random(rng, 1+rng.IntN(3), side, smallest(rng)), 6)
	}
}

func TestOracleOnSmallBoards(t *testing.T) {
	solvers, rng := everyKernel(t), rand.New(rand.NewPCG(2, 0))
	for range 600 {
		agree(t, solvers, oracle.Random(rng, 1+rng.IntN(5), 1+rng.IntN(5), smallest(rng)), rng.IntN(8))
	}
}

func TestOracleDeep(t *testing.T) {
	solvers, rng := everyKernel(t), rand.New(rand.NewPCG(3, 0))
	for range 100 {
		agree(t, solvers, oracle.Random(rng, 3+rng.IntN(2), 3+rng.IntN(3), smallest(rng)), 9+rng.IntN(4))
	}
}

func TestOracleUnlimited(t *testing.T) {
	solvers, rng := everyKernel(t), rand.New(rand.NewPCG(4, 0))
	for i := range 200 {
		depth := []int{search.Unlimited, search.Unlimited, 1 << 30, 70, 30}[i%5]
		agree(t, solvers, oracle.Random(rng, 2+rng.IntN(3), 2+rng.IntN(3), smallest(rng)), depth)
	}
}

// staircase is a board packed into a corner, with one pair among distinct tiles,
// so that the tiles circle for many moves before the pair meets, or for ever.
func staircase(rng *rand.Rand) [][]int {
	rows, tile := make([][]int, 4+rng.IntN(4)), 1
	var cells []*int
	for r, width := 0, 7; r < len(rows); r, width = r+1, max(1, width-rng.IntN(3)) {
		rows[r] = make([]int, 7)
		for c := range min(width, 45-len(cells)) {
			cells = append(cells, &rows[r][c])
		}
	}
	rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	for _, cell := range cells[1:] {
		*cell, tile = tile, 2*tile
	}
	*cells[0] = tile / 2
	return rows
}

func TestOracleOnLongCycles(t *testing.T) {
	solvers, rng := everyKernel(t), rand.New(rand.NewPCG(5, 0))
	long, never := 0, 0
	for tries := 0; long < 4 || never < 4; tries++ {
		if tries == 5000 {
			t.Fatalf("too easy: %d boards need a long line, and %d never merge", long, never)
		}
		rows := staircase(rng)
		b := from(t, rows)
		endless := solve(t, solvers[0], b, search.Query{Depth: search.Unlimited}).Tile
		if solve(t, solvers[0], b, search.Query{Depth: 64}).Tile > b.Largest() {
			continue
		}
		if endless == b.Largest() {
			never++
			if never <= 4 {
				agree(t, solvers, rows, 300)
			}
			continue
		}
		long++
		moves := len(oracle.Solve(rows, 300).Line)
		for _, depth := range []int{max(moves-1, 0), moves, 300} {
			agree(t, solvers, rows, depth)
		}
	}
}

func TestOracleOnMixedBatches(t *testing.T) {
	solvers := append(everyKernel(t), newSolver(t, search.Config{Workers: 3}), newSolver(t, search.Config{Memory: search.MinMemory}))
	if err := runTrial(t.Context(), solvers, trialCases(6, 2500)); err != nil {
		t.Fatal(err)
	}
}

func TestOracleAfterAFirstMove(t *testing.T) {
	// After L, the spent axis is the only way to 8.
	c := trialCase{Rows: [][]int{{0, 2}, {4, 0}, {2, 4}}, Query: search.Query{Depth: 3, EachMove: true, EachSteps: true}}
	if err := runTrial(t.Context(), everyKernel(t), []trialCase{c}); err != nil {
		t.Fatal(err)
	}
}

// Two large tiles among small ones are where the meeting rule decides.
func TestOracleOnTilesThatMustMeet(t *testing.T) {
	solvers, rng := everyKernel(t), rand.New(rand.NewPCG(8, 0))
	var batch []trialCase // only a batch takes such shallow boards to the lanes
	for range 400 {
		rows := oracle.Random(rng, 4+rng.IntN(5), 5+rng.IntN(4), 1)
		for range 2 {
			rows[rng.IntN(len(rows))][rng.IntN(len(rows[0]))] = 1 << 20
		}
		agree(t, solvers, rows, 3+rng.IntN(2))
		batch = append(batch, trialCase{Rows: rows, Query: search.Query{Depth: 4}})
	}
	if err := runTrial(t.Context(), solvers, batch); err != nil {
		t.Fatal(err)
	}
}

// Tiles that add up to just the next power of two are where the mass rule cuts with many moves left.
func TestOracleWhereEveryTileCounts(t *testing.T) {
	solvers, rng := everyKernel(t), rand.New(rand.NewPCG(9, 0))
	for range 30 {
		tiles, moves := []int{1 << 15}, 10+rng.IntN(3)
		for i := range moves - 1 {
			tiles = append(tiles, 1<<(14-i))
		}
		tiles = append(tiles, tiles[len(tiles)-1])
		tiles = append(tiles, make([]int, 16-len(tiles))...)
		rows := slices.Collect(slices.Chunk(tiles, 8))
		slices.Reverse(rows[1])
		depth := moves + rng.IntN(3)
		agree(t, solvers, rows, depth)

		// A beam that is wide enough for every node loses only what its rules cut.
		var q question.Question
		b := packed.Board(from(t, rows))
		q.Ask(b, depth, b.Top(), b.Ceiling())
		for range tree.Beam(kernel.Available()[0], &q, 1<<16, 0) {
			continue
		}
		if got, want := packed.Tile(q.Best()), oracle.Solve(rows, depth).Tile; got != want {
			t.Fatalf("a beam finds %d and not %d at depth %d of %v", got, want, depth, rows)
		}
	}
}

// batchOf checks boards of one size in a batch that fills the lanes. A function, if given, first changes each board.
func batchOf(t *testing.T, count, rows, cols int, q search.Query, change func(*rand.Rand, [][]int)) {
	t.Helper()
	rng, cases := rand.New(rand.NewPCG(10, uint64(rows*cols+q.Depth))), make([]trialCase, count)
	var boards []board.Board
	for i := range cases {
		cases[i] = trialCase{Rows: oracle.Random(rng, rows, cols, 1), Query: q}
		if change != nil {
			change(rng, cases[i].Rows)
		}
		boards = append(boards, from(t, cases[i].Rows))
	}
	for _, s := range everyKernel(t) {
		checked := 0
		for result, err := range s.Batch(t.Context(), slices.Values(boards), q) {
			if err := cmp.Or(err, cases[checked].Check(result, nil)); err != nil {
				t.Fatalf("%s: %v", s.Kernel(), err)
			}
			checked++
		}
		if checked != count {
			t.Fatalf("%s gives %d results for %d boards", s.Kernel(), checked, count)
		}
	}
}

// Only a batch has enough nodes at such depths for the look-ahead to run.
func TestOracleWithTheLookAhead(t *testing.T) {
	for depth := 3; depth <= 6; depth++ {
		batchOf(t, 300, 6, 6, search.Query{Depth: depth}, nil)
		batchOf(t, 100, 4, 9, search.Query{Depth: depth, Line: true}, nil)
	}
	// Two tiles make a target that is as far above the tiles of 1 as four bits hold, or one rank farther.
	for _, tile := range []int{1 << 14, 1 << 15} {
		batchOf(t, 300, 6, 6, search.Query{Depth: 4}, func(rng *rand.Rand, rows [][]int) {
			rows[rng.IntN(3)][rng.IntN(6)], rows[3+rng.IntN(3)][rng.IntN(6)] = tile, tile
		})
	}
}

func TestOracleOnSmallBatches(t *testing.T) {
	for depth := 1; depth <= 6; depth++ {
		batchOf(t, 400, 4, 4, search.Query{Depth: depth}, nil)
	}
}

func TestSymmetricBoardsHaveEqualAnswers(t *testing.T) {
	solvers, rng := everyKernel(t), rand.New(rand.NewPCG(7, 0))
	for i := range 48 {
		rows := oracle.Random(rng, 1+rng.IntN(board.MaxSide), 1+rng.IntN(board.MaxSide), smallest(rng))
		want := solve(t, solvers[0], from(t, rows), search.Query{Depth: 7}).Tile
		for turn := range 7 {
			rows = []func([][]int) [][]int{oracle.Mirror, oracle.Transpose}[turn%2](rows)
			if got := solve(t, solvers[i%len(solvers)], from(t, rows), search.Query{Depth: 7}).Tile; got != want {
				t.Fatalf("%v gives %d, and another orientation %d", rows, got, want)
			}
		}
	}
}
