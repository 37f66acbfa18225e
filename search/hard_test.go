package search_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tilemax/tilemax/internal/oracle"
	"github.com/tilemax/tilemax/search"
)

// No line merges apart20's two large tiles this soon, so the whole tree is searched, whatever the order.
func TestManyWorkersSearchNoNodeTwice(t *testing.T) {
	withCores(t, 64)
	b, q := some(t, "apart20", 1)[0], search.Query{Depth: 11, Explain: true}
	one := solve(t, newSolver(t, search.Config{Workers: 1}), b, q)
	many := solve(t, newSolver(t, search.Config{Workers: 64}), b, q)
	if one.Tile != 1024 || many.Tile != 1024 || many.Nodes > one.Nodes*11/10 {
		t.Errorf("one worker: %d in %d nodes; 64 workers: %d in %d", one.Tile, one.Nodes, many.Tile, many.Nodes)
	}
	if one.Explanation.Chain != one.Nodes || many.Explanation.Chain >= many.Nodes {
		t.Errorf("chains of %d and %d nodes", one.Explanation.Chain, many.Explanation.Chain)
	}
}

func TestHelpersThatGiveWayLoseNoNodes(t *testing.T) {
	withCores(t, 3)
	b, q := some(t, "apart20", 1)[0], search.Query{Depth: 11}
	want := solve(t, newSolver(t, search.Config{Workers: 1}), b, q)
	s := newSolver(t, search.Config{Workers: 3, NoSharedCache: true})
	ctx, cancel := context.WithCancel(t.Context())
	var callers sync.WaitGroup
	callers.Go(func() {
		for easy := some(t, "mixed8", 1)[0]; ctx.Err() == nil; time.Sleep(200 * time.Microsecond) {
			_, _ = s.Solve(ctx, easy, search.Query{Depth: 3})
		}
	})
	got := solve(t, s, b, q)
	cancel()
	callers.Wait()
	if got.Tile != want.Tile || got.Nodes < want.Nodes*95/100 || got.Nodes > want.Nodes*11/10 {
		t.Errorf("%d in %d nodes; alone, %d in %d", got.Tile, got.Nodes, want.Tile, want.Nodes)
	}
}

func TestTheBeamSettlesADeepBoard(t *testing.T) {
	b := some(t, "dense20", 1)[0]
	r := solve(t, newSolver(t, search.Config{Workers: 1}), b, search.Query{Depth: 52, Explain: true})
	if last := r.Explanation.Found[len(r.Explanation.Found)-1]; r.Tile != 65536 || last.Tile != r.Tile || !last.Beam {
		t.Errorf("got %d, and last found %+v", r.Tile, last)
	}
}

func TestStreamYieldsShorterLinesToATarget(t *testing.T) {
	b, q := some(t, "dense20", 1)[0], search.Query{Depth: search.Unlimited, Target: 65536, TargetOnly: true}
	var lengths []int
	for r, err := range newSolver(t, search.Config{Workers: 2}).Stream(t.Context(), b, q) {
		if err != nil || r.Exact || r.Bound < r.Tile {
			t.Fatalf("got %+v, %v", r, err)
		}
		if r.Nodes > 20_000_000 { // dozens of times what beams need, if none is cut off
			t.Fatalf("after %d nodes, only lines of %v moves", r.Nodes, lengths)
		}
		if !r.Target.Reached {
			continue
		}
		if made := oracle.Largest(oracle.Play(b.Rows(), r.Line.String())); made != q.Target || len(r.Line) != r.Target.Moves {
			t.Fatalf("%+v has a line of %d moves to %d", r.Target, len(r.Line), made)
		}
		lengths = append(lengths, len(r.Line))
		if len(r.Line) <= 60 {
			break
		}
	}
	if len(lengths) < 2 || !slices.IsSortedFunc(lengths, func(a, b int) int { return b - a }) {
		t.Errorf("lines of %v moves", lengths)
	}
}

func TestStreamEndsWithWhatSolveReturns(t *testing.T) {
	s, b := newSolver(t, search.Config{NoSharedCache: true}), some(t, "dense20", 1)[0]
	q := search.Query{Depth: 12, Line: true}
	var tiles []int
	var last search.Result
	for r, err := range s.Stream(t.Context(), b, q) {
		if err != nil || last.Exact {
			t.Fatalf("%+v, %v after %+v", r, err, last)
		}
		tiles, last = append(tiles, r.Tile), r
	}
	if want := solve(t, s, b, q); len(tiles) < 2 || !slices.IsSorted(tiles) || !last.Exact || !slices.Equal(last.Line, want.Line) {
		t.Errorf("tiles %v, and then %+v; want %+v", tiles, last, want)
	}
}

func TestAnInterruptedJobHasItsLine(t *testing.T) {
	b, q := some(t, "dense20", 1)[0], search.Query{Depth: 28}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job := search.Job{Board: b, Query: &q, Watch: func(p search.Progress) {
		if p.Tile > b.Largest() {
			cancel()
		}
	}}
	yielded := 0
	for _, out := range newSolver(t, search.Config{}).Run(ctx, slices.Values([]search.Job{job})) {
		yielded++
		checkCutOff(t, b, out.Result, 2*b.Largest())
		if !errors.Is(out.Err, context.Canceled) {
			t.Errorf("got %v", out.Err)
		}
	}
	if yielded != 1 {
		t.Errorf("%d outcomes were yielded, want 1", yielded)
	}
}

func TestAnExplanationAddsUp(t *testing.T) {
	s := newSolver(t, search.Config{Workers: 3, NoSharedCache: true})
	for name, depth := range map[string]int{"classic4": 12, "half20": 13, "mixed8": search.Unlimited} {
		b := some(t, name, 1)[0]
		r := solve(t, s, b, search.Query{Depth: depth, Line: depth < 20, Explain: true})
		e, nodes := r.Explanation, uint64(0)
		for _, level := range e.Levels {
			nodes += level.Nodes
		}
		if nodes != r.Nodes || e.Found[0].Tile != 2*b.Largest() || e.Found[len(e.Found)-1].Tile != r.Tile || (e.Shortening > 0) != (depth < 20) {
			t.Errorf("%s: %d by %d nodes, explained as %+v", name, r.Tile, r.Nodes, e)
		}
	}
}
