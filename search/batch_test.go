package search_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/search"
)

func TestBatchKeepsOrder(t *testing.T) {
	s, q := newSolver(t, search.Config{Workers: 4}), search.Query{Depth: 5}
	boards := slices.Concat(some(t, "classic4", 9000), some(t, "dense20", 50), []board.Board{{}}, some(t, "mixed8", 500))
	n := 0
	for got, err := range s.Batch(t.Context(), slices.Values(boards), q) {
		want, wantErr := s.Solve(t.Context(), boards[n], q)
		if got.Tile != want.Tile || !errors.Is(err, wantErr) {
			t.Fatalf("board %d: got %+v, %v; want %+v, %v", n, got, err, want, wantErr)
		}
		n++
	}
	if n != len(boards) {
		t.Fatalf("%d results for %d boards", n, len(boards))
	}
}

func TestBatchAnswersWhileItsSourceWaits(t *testing.T) {
	s, b, answered := newSolver(t, search.Config{}), some(t, "classic4", 1)[0], make(chan bool)
	n := 0
	for range s.Batch(t.Context(), func(yield func(board.Board) bool) {
		for yield(b) && <-answered {
			continue
		}
	}, search.Query{Depth: 5}) {
		n++
		answered <- n < 100
	}
	if n != 100 {
		t.Fatalf("%d results", n)
	}
}

func TestSlowBoardHoldsUpNoEarlierResultAndBoundsTheReading(t *testing.T) {
	s, easy := newSolver(t, search.Config{Workers: 2}), from(t, [][]int{{2, 2}})
	slow, q := hard(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var read atomic.Int64
	n := 0
	for _, err := range s.Batch(ctx, func(yield func(board.Board) bool) {
		for b := easy; yield(b); {
			b = easy
			if read.Add(1) == 3000 {
				b = slow
			}
		}
	}, q) {
		n++
		if n == 3000 {
			time.AfterFunc(100*time.Millisecond, cancel)
		}
		if errors.Is(err, context.Canceled) != (n > 3000) {
			t.Fatalf("result %d: %v", n, err)
		}
	}
	if n != 3001 || read.Load() > 3000+4096 {
		t.Fatalf("%d results, and %d boards read", n, read.Load())
	}
}

func TestBatchGoesOnAfterATimeout(t *testing.T) {
	slow, q := hard(t)
	q.Timeout = 10 * time.Millisecond
	var exact []bool
	for r := range newSolver(t, search.Config{}).Batch(t.Context(), slices.Values([]board.Board{slow, from(t, [][]int{{2}}), slow}), q) {
		exact = append(exact, r.Exact)
	}
	if !slices.Equal(exact, []bool{false, true, false}) {
		t.Fatalf("exact: %v", exact)
	}
}

func TestStoppingEarlyLeaksNoGoroutine(t *testing.T) {
	slow, q := hard(t)
	before := runtime.NumGoroutine()
	s := newSolver(t, search.Config{Workers: 3})
	for _, b := range some(t, "dense20", 70) { // the shared cache starts its goroutines at the 32nd answer that it keeps
		solve(t, s, b, search.Query{Depth: 10})
	}
	if runtime.NumGoroutine() <= before {
		t.Fatal("the shared cache has not started")
	}
	for range s.Batch(t.Context(), func(yield func(board.Board) bool) {
		for b := from(t, [][]int{{2}}); yield(b); {
			b = slow
		}
	}, q) {
		break
	}
	s.Close()
	for wait := 0; runtime.NumGoroutine() > before; wait++ {
		if wait == 500 {
			t.Fatalf("%d goroutines, and %d before", runtime.NumGoroutine(), before)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestCloseEndsABatchWhoseSourceIsBlocked(t *testing.T) {
	s, release := newSolver(t, search.Config{}), make(chan bool)
	defer close(release)
	var errs []error
	for _, err := range s.Batch(t.Context(), func(yield func(board.Board) bool) {
		_ = yield(from(t, [][]int{{2}})) && <-release
	}, search.Query{}) {
		errs = append(errs, err)
		s.Close()
	}
	if len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], search.ErrClosed) {
		t.Fatalf("got %v", errs)
	}
}

func TestAPanicInTheSourceReachesTheLoop(t *testing.T) {
	results := 0
	defer func() {
		if fault := recover(); fault != "no more" || results != 100 {
			t.Errorf("recovered %v after %d results", fault, results)
		}
	}()
	for range newSolver(t, search.Config{}).Batch(t.Context(), func(yield func(board.Board) bool) {
		for _, b := range some(t, "mixed8", 100) {
			yield(b)
		}
		panic("no more")
	}, search.Query{Depth: 5, Line: true}) {
		results++
	}
}

func TestRunGivesABadJobItsOwnError(t *testing.T) {
	b := from(t, [][]int{{2, 2}})
	jobs := []search.Job{{Board: b, Tag: 0}, {Board: b, Query: &search.Query{Depth: -1}, Tag: 1}, {Query: &search.Query{}, Tag: 2}, {Board: b, Query: &search.Query{Depth: 1}, Tag: 3}}
	n := 0
	for job, out := range newSolver(t, search.Config{}).Run(t.Context(), slices.Values(jobs)) {
		if job.Tag != n || (out.Err == nil) != (n == 3) || n == 3 && out.Tile != 4 {
			t.Errorf("job %d: %v gives %+v", n, job.Tag, out)
		}
		n++
	}
	if n != len(jobs) {
		t.Errorf("%d outcomes", n)
	}
}
