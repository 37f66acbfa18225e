package search_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/internal/search/workers"
	"github.com/tilemax/tilemax/search"
)

// These tests run real searches on the clock of synctest, which moves only when a search sleeps at a poll.

// pollTime is how long the work between two polls takes on that clock.
const pollTime = time.Millisecond

// paced is a Trial that sleeps at each poll, and counts the polls and the events.
type paced struct {
	workers.Trial
	polls  atomic.Int64
	counts trialCounts
}

// pace makes the polls cheap, and lets a search be long after a few.
func pace(ctx context.Context, sleep time.Duration) (context.Context, *paced) {
	p := &paced{}
	p.Thresholds, p.Counts = workers.UsualThresholds(), &p.counts.Events
	p.PollEffort, p.LongWork, p.HelperEffort = 64, 1<<17, 1<<40
	p.AtPoll = func() workers.Stop {
		p.polls.Add(1)
		time.Sleep(sleep)
		return workers.Stop{}
	}
	return workers.WithTrial(ctx, &p.Trial), p
}

// keepBusy starts calls that outlast the test, and returns their Trials.
func keepBusy(t *testing.T, s *search.Solver, calls int) (trials []*paced) {
	var long sync.WaitGroup
	t.Cleanup(long.Wait)
	for _, b := range some(t, "dense20", calls) {
		ctx, p := pace(t.Context(), pollTime)
		trials = append(trials, p)
		long.Go(func() {
			if r, err := s.Solve(ctx, b, search.Query{Depth: 28, EachMove: true}); r.Exact || !errors.Is(err, context.Canceled) {
				t.Errorf("a long call gave %+v, %v", r, err)
			}
		})
	}
	return trials
}

func TestTurnsGoRoundLongSearches(t *testing.T) {
	withCores(t, 2)
	synctest.Test(t, func(t *testing.T) {
		s := newSolver(t, search.Config{Workers: 2, NoSharedCache: true})
		trials := keepBusy(t, s, 5)
		time.Sleep(500 * pollTime)
		for i, p := range trials {
			if polls := p.polls.Load(); polls < 180 || polls > 220 {
				t.Errorf("search %d has had %d polls of 1000", i, polls)
			}
		}
		if stats := s.Stats(); stats.BusyWorkers != 2 || stats.WaitingCalls != 3 {
			t.Errorf("%+v", stats)
		}
	})
}

// With little memory most of the searches wait for room, and with more they all take turns.
func TestTurnsLeaveEachTimeoutWhole(t *testing.T) {
	withCores(t, 2)
	const polls = 30
	f, _ := family.Named("dense20")
	f, _ = f.Resized(32, 32)
	for _, memory := range []int64{8 << 20, search.DefaultMemory} {
		synctest.Test(t, func(t *testing.T) {
			s := newSolver(t, search.Config{Workers: 2, Memory: memory, NoSharedCache: true})
			var calls sync.WaitGroup
			var requeues atomic.Uint64
			for b := range f.Stream(12, 1) {
				calls.Go(func() {
					ctx, p := pace(t.Context(), pollTime)
					_, err := s.Solve(ctx, b, search.Query{Depth: search.Unlimited, Line: true, Timeout: polls * pollTime})
					if got := p.polls.Load(); !errors.Is(err, context.DeadlineExceeded) || got != polls+1 {
						t.Errorf("%d bytes: %v after %d polls", memory, err, got)
					}
					requeues.Add(p.Counts[workers.Requeues].Load())
				})
			}
			calls.Wait()
			if memory < search.DefaultMemory && requeues.Load() == 0 {
				t.Error("no search has waited for room")
			}
		})
	}
}

// The short calls are slow on the clock, as on a loaded machine, and the memory holds no further long search.
func TestTurnsLeaveRoomForAShortCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSolver(t, search.Config{Workers: 1, Memory: search.MinMemory})
		keepBusy(t, s, 8)
		time.Sleep(100 * pollTime)
		ctx, p := pace(t.Context(), 20*pollTime)
		p.LongWork = workers.UsualThresholds().LongWork
		ctx, cancel := context.WithTimeout(ctx, 2000*pollTime)
		defer cancel()
		for _, b := range some(t, "mixed8", 4) {
			for _, depth := range []int{6, search.Unlimited} {
				if _, err := s.Solve(ctx, b, search.Query{Depth: depth}); err != nil {
					t.Fatal(err)
				}
			}
		}
		if p.polls.Load() < 4 || p.Counts[workers.Pauses].Load() > 0 || s.Stats().WaitingCalls < 7 {
			t.Errorf("%d polls, %v, %+v", p.polls.Load(), &p.counts, s.Stats())
		}
	})
}

func TestTurnsGiveABatchItsShare(t *testing.T) {
	withCores(t, 2)
	boards, alone := some(t, "classic4", 500), 0
	for _, others := range []int{0, 2, 8} {
		t.Run(fmt.Sprint(others), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newSolver(t, search.Config{Workers: 2, NoSharedCache: true})
				keepBusy(t, s, others)
				ctx, _ := pace(t.Context(), pollTime)
				ctx, cancel := context.WithTimeout(ctx, 600*pollTime)
				defer cancel()
				for range s.Batch(ctx, func(yield func(board.Board) bool) {
					for i := 0; yield(boards[i%len(boards)]); i++ {
						continue
					}
				}, search.Query{Depth: 5, Line: true}) {
					continue
				}
				answered := int(s.Stats().Boards)
				if others == 0 {
					alone = answered
				}
				if answered < max(alone/(others+1)/2, 100) {
					t.Errorf("%d boards, and %d alone", answered, alone)
				}
			})
		})
	}
}

func TestAPausedSearchGoesOnFromWhereItWas(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, q := newSolver(t, search.Config{Workers: 1, NoSharedCache: true}), search.Query{Depth: 10, Line: true}
		ctx, p := pace(t.Context(), pollTime)
		alone := map[board.Board]search.Result{}
		for _, b := range some(t, "half20", 3) {
			alone[b], _ = s.Solve(ctx, b, q)
		}
		var calls sync.WaitGroup
		for b, want := range alone {
			calls.Go(func() {
				if got, _ := s.Solve(ctx, b, q); !got.Exact || got.Nodes != want.Nodes || !slices.Equal(got.Line, want.Line) {
					t.Errorf("with pauses %+v, and without %+v", got, want)
				}
			})
		}
		calls.Wait()
		if p.Counts[workers.Pauses].Load() == 0 {
			t.Error("no search has paused")
		}
	})
}

func TestAWaitingCallEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSolver(t, search.Config{Workers: 1, NoSharedCache: true})
		b, q := hard(t)
		for range s.Stream(t.Context(), b, q) { // which holds the only worker
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			r, err := s.Solve(ctx, b, q)
			cancel()
			checkCutOff(t, b, r, b.Largest())
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("got %v", err)
			}
			return
		}
		t.Error("the stream has yielded nothing")
	})
}

// The memory holds one narrow beam at a time, and several searches each want a beam at nearly every poll.
func TestBeamsThatCompeteForMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, q := newSolver(t, search.Config{Workers: 4, Memory: 2 * search.MinMemory}), search.Query{Depth: 8}
		ctx, p := pace(t.Context(), 10*pollTime)
		p.BeamShare, p.BeamDepth, p.HelperEffort = 3000, 0, 4096
		tiles := map[board.Board]int{}
		for _, b := range some(t, "half20", 8) {
			r, _ := s.Solve(ctx, b, q)
			tiles[b] = r.Tile
		}
		if p.Counts[workers.BeamsPutOff].Load() > 0 {
			t.Errorf("alone, a beam finds the memory taken: %v", &p.counts)
		}
		var calls sync.WaitGroup
		for b, want := range tiles {
			calls.Go(func() {
				if r, err := s.Solve(ctx, b, q); err != nil || r.Tile != want {
					t.Errorf("got %+v, %v; want %d", r, err, want)
				}
			})
		}
		calls.Wait()
		if p.Counts[workers.BeamsPutOff].Load() == 0 {
			t.Errorf("no beam has found the memory taken: %v", &p.counts)
		}
	})
}

func TestSearchesThatWaitForRoomGiveTheSameAnswers(t *testing.T) {
	cases := longCases(2, 40)
	jobs, err := trialJobs(cases)
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		s := newSolver(t, search.Config{Workers: 1, Memory: search.MinMemory})
		ctx, p := pace(t.Context(), pollTime)
		p.Thresholds = smallThresholds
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
		if p.Counts[workers.Requeues].Load() == 0 {
			t.Errorf("no search has waited for room: %v", &p.counts)
		}
	})
}
