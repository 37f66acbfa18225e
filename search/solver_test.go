package search_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/internal/oracle"
	"github.com/tilemax/tilemax/search"
)

func some(t testing.TB, name string, count int) []board.Board {
	t.Helper()
	boards, err := family.Boards(name, count, 3)
	if err != nil {
		t.Fatal(err)
	}
	return boards
}

// hard is a board and a query that no test waits for.
func hard(t testing.TB) (board.Board, search.Query) {
	return some(t, "dense20", 1)[0], search.Query{Depth: 28, Line: true, EachMove: true}
}

func TestMisuseIsAnError(t *testing.T) {
	b, s := from(t, [][]int{{2, 2}}), newSolver(t, search.Config{})
	for _, c := range []search.Config{{Workers: -1}, {Memory: -1}, {Memory: search.MinMemory - 1}, {Kernel: "mmx"}} {
		if _, err := search.New(c); err == nil {
			t.Errorf("New accepts %+v", c)
		}
	}
	for _, q := range []search.Query{{Depth: -1}, {Target: -2}, {Timeout: -1}, {TargetOnly: true}} {
		if _, err := s.Solve(t.Context(), b, q); err == nil {
			t.Errorf("Solve accepts %+v", q)
		}
	}
	var none context.Context
	if _, err := s.Solve(none, b, search.Query{}); err == nil {
		t.Error("Solve accepts a nil context")
	}
	if _, err := s.Solve(t.Context(), board.Board{}, search.Query{Depth: 5}); err == nil {
		t.Error("Solve accepts the zero Board")
	}
	s.Close()
	for _, closed := range []*search.Solver{s, nil, {}} {
		errs := []error{}
		_, err := closed.Solve(t.Context(), b, search.Query{})
		for _, err := range closed.Batch(t.Context(), slices.Values([]board.Board{b}), search.Query{}) {
			errs = append(errs, err)
		}
		if !errors.Is(err, search.ErrClosed) || len(errs) != 1 || !errors.Is(errs[0], search.ErrClosed) || closed.Close() != nil {
			t.Errorf("a closed solver gives %v and %v", err, errs)
		}
	}
}

// A search allocates for each beam, for each 31 moves of a line, and as its table
// and stack grow. The queries reach all of those, and the cycle rule.
func TestNoAllocationForANode(t *testing.T) {
	s := newSolver(t, search.Config{Workers: 1, NoSharedCache: true})
	allocations := func(b board.Board, depth int) float64 {
		return testing.AllocsPerRun(1, func() { _, _ = s.Solve(context.Background(), b, search.Query{Depth: depth}) })
	}
	for _, name := range family.Names() {
		if n := allocations(some(t, name, 1)[0], 9); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
	reached := map[string]uint64{}
	for _, c := range []struct {
		board board.Board
		depth int
	}{{some(t, "half20", 1)[0], 15}, {some(t, "sparse20", 1)[0], 18}, {stuck(t), search.Unlimited}} {
		r := solve(t, s, c.board, search.Query{Depth: c.depth, Explain: true})
		if n := allocations(c.board, c.depth); n > float64(r.Nodes)/20 {
			t.Errorf("depth %d: %v allocations for %d nodes", c.depth, n, r.Nodes)
		}
		reached["beam"] += r.Explanation.BeamNodes
		for _, cut := range r.Explanation.Cuts {
			reached[cut.Rule] += cut.Nodes
		}
	}
	if reached["beam"] == 0 || reached["table"] == 0 || reached["cycle"] == 0 {
		t.Errorf("the searches reached only %v", reached)
	}
}

// stuck is a board whose tiles add up to more than any line makes, so that an unlimited search must try them all.
func stuck(t testing.TB) board.Board {
	return from(t, [][]int{{2, 64, 4, 1024, 8, 0}, {512, 16, 256, 32, 128, 2}, {4, 0, 2048, 8, 0, 16}, {0, 4096, 0, 0, 8192, 1}, {32, 0, 16384, 64, 0, 0}})
}

// checkCutOff checks that an unproved result is true as far as it goes.
func checkCutOff(t *testing.T, b board.Board, r search.Result, atLeast int) {
	t.Helper()
	if made := oracle.Largest(oracle.Play(b.Rows(), r.Line.String())); r.Exact || made != r.Tile || r.Tile < atLeast || r.Bound < r.Tile {
		t.Errorf("cut off at %+v, whose line makes %d; want at least %d", r, made, atLeast)
	}
}

func TestLimitsEndASearch(t *testing.T) {
	b, q := hard(t)
	s := newSolver(t, search.Config{Workers: 3})

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	r, err := s.Solve(ended, b, q)
	checkCutOff(t, b, r, b.Largest())
	if !errors.Is(err, context.Canceled) || r.Bound <= r.Tile {
		t.Errorf("an ended context gives %+v, %v", r, err)
	}

	soon, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	r, err = s.Solve(soon, b, q)
	checkCutOff(t, b, r, b.Largest())
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a deadline gives %v", err)
	}

	time.AfterFunc(50*time.Millisecond, func() { s.Close() })
	r, err = s.Solve(t.Context(), b, q)
	checkCutOff(t, b, r, b.Largest())
	if !errors.Is(err, search.ErrClosed) {
		t.Errorf("closing gives %v", err)
	}
}

func TestACutOffAnswerBracketsTheRealOne(t *testing.T) {
	s, cut := newSolver(t, search.Config{NoSharedCache: true}), 0
	for _, b := range slices.Concat(some(t, "half20", 6), some(t, "mixed8", 20)) {
		q := search.Query{Depth: 10, Line: true, EachMove: true}
		want := solve(t, s, b, q)
		q.Timeout = time.Nanosecond // ends the search at its first poll
		r, err := s.Solve(t.Context(), b, q)
		if err == nil {
			continue
		}
		cut++
		checkCutOff(t, b, r, b.Largest())
		if r.Tile > want.Tile || r.Bound < want.Tile {
			t.Errorf("%d..%d, but the answer is %d", r.Tile, r.Bound, want.Tile)
		}
		for d, m := range r.EachMove {
			if m.Tile > want.EachMove[d].Tile || m.Bound < want.EachMove[d].Tile {
				t.Errorf("move %d: %+v, but the answer is %d", d, m, want.EachMove[d].Tile)
			}
		}
	}
	if cut == 0 {
		t.Error("no search was cut off")
	}
}

func TestUnlimitedSearchRunsOutOfMemory(t *testing.T) {
	b := some(t, "dense20", 1)[0]
	s := newSolver(t, search.Config{Workers: 8, Memory: search.MinMemory})
	r, err := s.Solve(t.Context(), b, search.Query{Depth: search.Unlimited, Line: true})
	checkCutOff(t, b, r, 8192)
	if !errors.Is(err, search.ErrMemory) {
		t.Errorf("got %v, want ErrMemory", err)
	}
}

func TestAnswersDoNotDependOnTheConfiguration(t *testing.T) {
	type question struct {
		board board.Board
		query search.Query
		want  search.Result
	}
	var questions []question
	plain := newSolver(t, search.Config{Workers: 1, NoSharedCache: true})
	for name, depth := range map[string]int{"half20": 12, "apart20": 10, "mixed8": 16, "sparse20": 14} {
		for _, b := range some(t, name, 2) {
			q := search.Query{Depth: depth, Line: true}
			questions = append(questions, question{b, q, solve(t, plain, b, q)})
		}
	}
	for _, c := range []search.Config{{Workers: 2}, {Workers: 5, NoSharedCache: true}, {Workers: 3, Memory: 4 * search.MinMemory}, {Memory: search.MinMemory}} {
		s := newSolver(t, c)
		var group sync.WaitGroup
		for i, q := range questions {
			group.Go(func() {
				time.Sleep(time.Duration(i) * 7 * time.Millisecond) // so that callers come while helpers are at work
				r, err := s.Solve(t.Context(), q.board, q.query)
				r.Nodes = q.want.Nodes
				if err != nil || !reflect.DeepEqual(r, q.want) {
					t.Errorf("%+v: got %+v, %v; want %+v", c, r, err, q.want)
				}
			})
		}
		group.Wait()
	}
}

func TestSharedCacheKnowsEveryOrientation(t *testing.T) {
	s, plain := newSolver(t, search.Config{}), newSolver(t, search.Config{NoSharedCache: true})
	rows := some(t, "dense20", 1)[0].Rows()[:17]
	for turn := range 8 {
		q := search.Query{Depth: 10, Line: turn%3 != 0}
		got, want := solve(t, s, from(t, rows), q), solve(t, plain, from(t, rows), q)
		if got.Tile != want.Tile || got.Line.String() != want.Line.String() || got.Cached != (turn > 0) {
			t.Errorf("orientation %d: got %+v, want %+v", turn, got, want)
		}
		rows = []func([][]int) [][]int{oracle.Mirror, oracle.Transpose}[turn%2](rows)
	}
	if solve(t, s, from(t, rows), search.Query{Depth: 9}).Cached {
		t.Error("an answer was taken from another depth")
	}
}

func TestSharedCacheNoticesThatEasyBoardsRepeat(t *testing.T) {
	s, plain := newSolver(t, search.Config{}), newSolver(t, search.Config{NoSharedCache: true})
	q, easy, cached := search.Query{Depth: 7}, 0, 0
	for _, b := range some(t, "mixed8", 2000) {
		want := solve(t, plain, b, q)
		if want.Nodes < 20 || want.Nodes > 500 {
			continue
		}
		solve(t, s, b, q)
		again := solve(t, s, b, q)
		if again.Tile != want.Tile {
			t.Fatalf("got %d, want %d for\n%v", again.Tile, want.Tile, b)
		}
		easy++
		if again.Cached {
			cached++
		}
	}
	if cached <= easy/2 {
		t.Errorf("%d of %d easy boards came from the cache at their second time", cached, easy)
	}
}
