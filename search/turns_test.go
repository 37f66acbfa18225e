package search_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/oracle/trial"
	"github.com/tilemax/tilemax/internal/search/workers"
	"github.com/tilemax/tilemax/search"
)

// eventually waits for a condition that must come about, however slow the machine is.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting until %s", what)
		}
	}
}

// Each long search outlasts the test, so a short call can only return if one gives way.
func TestLongSearchesGiveWayAndAllGoOn(t *testing.T) {
	for _, memory := range []int64{search.DefaultMemory, 4 * search.MinMemory} {
		s := newSolver(t, search.Config{Workers: 2, Memory: memory})
		ctx, cancel := context.WithCancel(t.Context())
		var long sync.WaitGroup
		count := map[bool]int{true: 5, false: 2}[memory == search.DefaultMemory]
		polls := make([]atomic.Int64, count)
		for i, b := range some(t, "dense20", count) {
			counting := &workers.Trial{Thresholds: workers.UsualThresholds(), AtPoll: func() workers.Stop {
				polls[i].Add(1)
				return workers.Stop{}
			}}
			long.Go(func() {
				for range s.Batch(workers.WithTrial(ctx, counting), slices.Values([]board.Board{b}), search.Query{Depth: 28}) {
					continue
				}
			})
		}
		for round := range int64(2) {
			for i := range polls {
				before := polls[i].Load()
				eventually(t, "a long search goes on", func() bool { return polls[i].Load() > before+round })
			}
			for _, b := range some(t, "mixed8", 10) {
				solve(t, s, b, search.Query{Depth: 5})
			}
		}
		if busy := s.Stats().BusyWorkers; busy > 2 {
			t.Errorf("%d workers are busy", busy)
		}
		cancel()
		long.Wait()
		if stats := s.Stats(); stats.BusyWorkers != 0 || stats.WaitingCalls != 0 {
			t.Errorf("after the end: %+v", stats)
		}
	}
}

func TestAPausedSearchGoesOnFromWhereItWas(t *testing.T) {
	s, boards, q := newSolver(t, search.Config{Workers: 1, NoSharedCache: true}), some(t, "half20", 3), search.Query{Depth: 10, Line: true}
	var counts trial.Counts
	ctx := workers.WithTrial(t.Context(), &workers.Trial{Thresholds: workers.UsualThresholds(), ExtraSlice: time.Second, Counts: &counts.Events})
	for counts.Events[workers.Pauses].Load() == 0 {
		got := make([]search.Result, len(boards))
		var calls sync.WaitGroup
		for i, b := range boards {
			calls.Go(func() { got[i], _ = s.Solve(ctx, b, q) })
		}
		calls.Wait()
		for i, b := range boards {
			if want := solve(t, s, b, q); !got[i].Exact || got[i].Nodes != want.Nodes || !slices.Equal(got[i].Line, want.Line) {
				t.Fatalf("with pauses %+v, and without %+v", got[i], want)
			}
		}
	}
}

// The second call holds the only worker for longer than the first call's timeout.
func TestATimeoutLeavesOutAPause(t *testing.T) {
	const timeout = time.Second
	s, b := newSolver(t, search.Config{Workers: 1, NoSharedCache: true}), some(t, "mixed8", 1)[0]
	q, small := search.Query{Depth: 8, Timeout: timeout}, workers.SmallThresholds()
	var second sync.WaitGroup
	var started, slept sync.Once
	sleeper := &workers.Trial{Thresholds: small, AtPoll: func() workers.Stop {
		slept.Do(func() { time.Sleep(timeout) })
		return workers.Stop{}
	}}
	var counts trial.Counts
	first := &workers.Trial{Thresholds: small, ExtraSlice: time.Second, Counts: &counts.Events, AtPoll: func() workers.Stop {
		started.Do(func() {
			second.Go(func() { _, _ = s.Solve(workers.WithTrial(t.Context(), sleeper), b, search.Query{Depth: 8}) })
			eventually(t, "the second call waits", func() bool { return s.Stats().WaitingCalls == 1 })
		})
		return workers.Stop{}
	}}
	began := time.Now()
	r, err := s.Solve(workers.WithTrial(t.Context(), first), b, q)
	if took := time.Since(began); err != nil || !r.Exact || took < timeout || counts.Events[workers.Pauses].Load() == 0 {
		t.Errorf("after %v and %v: %+v, %v", took, &counts, r, err)
	}
	second.Wait()
}

func TestAWaitingCallEndsWithItsContext(t *testing.T) {
	s, release := newSolver(t, search.Config{Workers: 1}), make(chan bool)
	b, q := hard(t)
	var holder sync.WaitGroup
	holder.Go(func() {
		for range s.Stream(t.Context(), b, q) {
			<-release
			return
		}
	})
	eventually(t, "the worker is busy", func() bool { return s.Stats().BusyWorkers == 1 })
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	r, err := s.Solve(ctx, b, q)
	checkCutOff(t, b, r, b.Largest())
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	close(release)
	holder.Wait()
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
	// Cached boards are quick, so the runs of this batch soon grow into groups.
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

// The memory holds one narrow beam at a time, and several searches each want a beam at nearly every poll.
func TestBeamsThatCompeteForMemory(t *testing.T) {
	s, boards, q := newSolver(t, search.Config{Workers: 4, Memory: 2 * search.MinMemory, NoSharedCache: true}), some(t, "half20", 8), search.Query{Depth: 8}
	var counts trial.Counts
	thresholds := workers.UsualThresholds()
	thresholds.BeamShare, thresholds.BeamDepth, thresholds.PollEffort = 3000, 0, 64
	ctx := workers.WithTrial(t.Context(), &workers.Trial{Thresholds: thresholds, ExtraSlice: time.Second, Counts: &counts.Events})
	eventually(t, "a beam finds the memory taken", func() bool {
		var calls sync.WaitGroup
		for _, b := range boards {
			want := solve(t, s, b, q).Tile
			calls.Go(func() {
				if r, err := s.Solve(ctx, b, q); err != nil || r.Tile != want {
					t.Errorf("got %+v, %v; want %d", r, err, want)
				}
			})
		}
		calls.Wait()
		return counts.Events[workers.BeamsPutOff].Load() > 0
	})
	before := counts.Events[workers.BeamsPutOff].Load()
	if _, err := s.Solve(ctx, boards[0], q); err != nil || counts.Events[workers.BeamsPutOff].Load() != before {
		t.Errorf("alone, a beam still finds the memory taken: %v, %v", &counts, err)
	}
}

// The least memory has workers for three long searches, and the calls outlast the test.
func TestLongSearchesLeaveAWorkerForShortCalls(t *testing.T) {
	s := newSolver(t, search.Config{Workers: 1, Memory: search.MinMemory})
	var counts trial.Counts
	ctx, cancel := context.WithCancel(workers.WithTrial(t.Context(), &workers.Trial{Thresholds: workers.UsualThresholds(), Counts: &counts.Events}))
	var long sync.WaitGroup
	for _, b := range some(t, "dense20", 8) {
		long.Go(func() {
			r, err := s.Solve(ctx, b, search.Query{Depth: 28, EachMove: true})
			if r.Exact || !errors.Is(err, context.Canceled) {
				t.Errorf("a long call gave %+v, %v", r, err)
			}
		})
	}
	eventually(t, "five long calls wait for room", func() bool { return counts.Events[workers.Requeues].Load() >= 5 })
	for _, b := range some(t, "mixed8", 10) {
		solve(t, s, b, search.Query{Depth: 5})
	}
	cancel()
	long.Wait()
}

func TestSearchesThatWaitForRoomGiveTheSameAnswers(t *testing.T) {
	s, cases := newSolver(t, search.Config{Workers: 1, Memory: search.MinMemory}), trial.LongCases(2, 40)
	jobs, err := trial.Jobs(cases)
	if err != nil {
		t.Fatal(err)
	}
	var counts trial.Counts
	ctx := workers.WithTrial(t.Context(), &workers.Trial{Thresholds: workers.SmallThresholds(), ExtraSlice: time.Second, Counts: &counts.Events})
	eventually(t, "a search is crowded out", func() bool {
		var calls sync.WaitGroup
		for i, job := range jobs {
			calls.Go(func() {
				r, err := s.Solve(ctx, job.Board, *job.Query)
				if fault := errors.Join(err, cases[i].Check(r, err)); fault != nil {
					t.Error(fault)
				}
			})
		}
		calls.Wait()
		return counts.Events[workers.Requeues].Load() > 0
	})
}

// A word is searched with no poll, so a batch of words must give way between its boards.
func TestABatchOfSmallBoardsCanGiveWay(t *testing.T) {
	for _, q := range []search.Query{{Depth: 12}, {Depth: 12, Line: true}} {
		var polls atomic.Int64
		counting := &workers.Trial{Thresholds: workers.UsualThresholds(), AtPoll: func() workers.Stop {
			polls.Add(1)
			return workers.Stop{}
		}}
		var nodes uint64
		for r := range newSolver(t, search.Config{Workers: 1}).Batch(workers.WithTrial(t.Context(), counting), slices.Values(some(t, "classic4", 3000)), q) {
			nodes += r.Nodes
		}
		if polls.Load() < int64(nodes/5000) {
			t.Errorf("%+v: %d polls in %d nodes", q, polls.Load(), nodes)
		}
	}
}
