package search_test

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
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
	if n != 3001 || read.Load() > 3000+60000+2*7000 {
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

func TestStatsCountEveryBoardAndCacheHitsInAGroup(t *testing.T) {
	s, boards, q := newSolver(t, search.Config{Workers: 1}), some(t, "low20", 12), search.Query{Depth: 10}
	var want search.Stats
	count := func(r search.Result) {
		want.Boards, want.Nodes = want.Boards+1, want.Nodes+r.Nodes
		if r.Cached {
			want.CacheHits++
		}
	}
	tiles := map[board.Board]int{}
	for _, b := range slices.Concat(boards, some(t, "classic4", 3)) {
		r := solve(t, s, b, q)
		tiles[b] = r.Tile
		count(r)
	}
	// Cached boards are quick, so the blocks of this batch soon grow into groups.
	again, i := slices.Concat(slices.Repeat(boards, 20), some(t, "classic4", 3)), 0
	for _, q.Line = range []bool{false, true} {
		for r, err := range s.Batch(t.Context(), slices.Values(again[i%len(again):]), q) {
			if b := again[i%len(again)]; err != nil || r.Tile != tiles[b] || r.Bound != r.Tile || !r.Exact {
				t.Fatalf("board %d: %+v, %v; want %d", i, r, err, tiles[b])
			}
			count(r)
			i++
		}
		i = len(again) - 30
	}
	if got := s.Stats(); got != want || got.CacheHits < 100 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// Every form of outcome passes through the flat slices of a block, and small boards through their lanes.
func TestBatchGivesWhatSolveGives(t *testing.T) {
	s := newSolver(t, search.Config{NoSharedCache: true})
	boards := slices.Concat(some(t, "classic4", 700), []board.Board{{}, from(t, [][]int{{0}}), from(t, [][]int{{2, 4}})}, some(t, "mixed8", 40), some(t, "classic4", 200))
	for _, q := range []search.Query{
		{}, {EachMove: true}, {Depth: 5}, {Depth: 5, EachMove: true}, {Depth: 8, EachMove: true}, {Depth: 16},
		{Depth: 4, Line: true}, {Depth: 4, Target: 64, TargetOnly: true, EachSteps: true},
	} {
		n := 0
		for got, err := range s.Batch(t.Context(), slices.Values(boards), q) {
			want, wantErr := s.Solve(t.Context(), boards[n], q)
			got.Nodes, want.Nodes = 0, 0
			if !reflect.DeepEqual(got, want) || !errors.Is(err, wantErr) {
				t.Fatalf("%+v, board %d: got %+v, %v; want %+v, %v", q, n, got, err, want, wantErr)
			}
			n++
		}
		if n != len(boards) {
			t.Fatalf("%d results for %d boards", n, len(boards))
		}
	}
}

// The blocks have grown on easy boards when the slow ones come, so these are in one block.
func TestWorkersShareTheSlowBoardsOfABlock(t *testing.T) {
	withCores(t, 4)
	synctest.Test(t, func(t *testing.T) {
		slow, q := hard(t)
		q.Timeout = 20 * pollTime
		boards := slices.Concat(slices.Repeat([]board.Board{from(t, [][]int{{2}})}, 3000), slices.Repeat([]board.Board{slow}, 8))
		ctx, _ := pace(t.Context(), pollTime)
		var lastEasy time.Time
		timeOuts := 0
		for r, err := range newSolver(t, search.Config{Workers: 4, NoSharedCache: true}).Batch(ctx, slices.Values(boards), q) {
			if r.Exact {
				lastEasy = time.Now()
			} else if errors.Is(err, context.DeadlineExceeded) {
				timeOuts++
			}
		}
		if took := time.Since(lastEasy); timeOuts != 8 || took < q.Timeout || took > 4*q.Timeout {
			t.Errorf("%d time-outs in %v", timeOuts, took)
		}
	})
}

func TestIdleBatchesHoldLittle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const batches, memory = 20, 8 << 20
		s, boards := newSolver(t, search.Config{Workers: 2, Memory: memory, NoSharedCache: true}), some(t, "mixed8", 600)
		heap := func() (bytes int64, goroutines int) {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return int64(stats.HeapAlloc + stats.StackInuse), runtime.NumGoroutine()
		}
		bytesBefore, goroutinesBefore := heap()
		var open sync.WaitGroup
		t.Cleanup(open.Wait)
		for range batches {
			open.Go(func() {
				for range s.Batch(t.Context(), func(yield func(board.Board) bool) {
					slices.Values(boards)(yield)
					<-t.Context().Done()
				}, search.Query{Depth: 5, Line: true}) {
					continue
				}
			})
		}
		synctest.Wait()
		bytes, goroutines := heap()
		if s.Stats().Boards != batches*600 || bytes-bytesBefore > memory || goroutines-goroutinesBefore > 15*batches {
			t.Errorf("%+v: %d bytes and %d goroutines", s.Stats(), bytes-bytesBefore, goroutines-goroutinesBefore)
		}
	})
}
