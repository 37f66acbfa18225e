// Package tilemax_test holds the benchmarks, and the tests of the project as a whole.
package tilemax_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/search"
)

// boardsOf returns enough boards of a family that the processor cannot learn their branches.
func boardsOf(b *testing.B, name string, depth int) []board.Board {
	count := map[string]int{"classic4": 40000, "mixed8": 8000}[name]
	count = max(count, 2000)
	if depth > 5 && name != "classic4" {
		count /= 50
	}
	boards, err := family.Boards(name, count, 1)
	if err != nil {
		b.Fatal(err)
	}
	return boards
}

// solveAll solves the boards as one batch on a new Solver, so that no run finds the last one's answers cached.
func solveAll(b *testing.B, c search.Config, boards []board.Board, q search.Query) (nodes uint64) {
	solver, err := search.New(c)
	if err != nil {
		b.Fatal(err)
	}
	defer solver.Close()
	for result, err := range solver.Batch(b.Context(), slices.Values(boards), q) {
		if err != nil {
			b.Fatal(err)
		}
		nodes += result.Nodes
	}
	return nodes
}

func measure(b *testing.B, c search.Config, boards []board.Board, q search.Query) {
	var nodes uint64
	b.ReportAllocs()
	for b.Loop() {
		nodes += solveAll(b, c, boards, q)
	}
	solved := float64(b.N * len(boards))
	b.ReportMetric(solved/b.Elapsed().Seconds(), "boards/s")
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
	b.ReportMetric(float64(nodes)/solved, "nodes/board")
}

func BenchmarkSolve(b *testing.B) {
	for _, depth := range []int{5, 10} {
		for _, name := range family.Names() {
			b.Run(fmt.Sprintf("depth=%d/family=%s", depth, name), func(b *testing.B) {
				measure(b, search.Config{Workers: 1, NoSharedCache: true}, boardsOf(b, name, depth), search.Query{Depth: depth})
			})
		}
	}
}

func BenchmarkKernel(b *testing.B) {
	for _, kind := range kernel.Available() {
		b.Run("kernel="+kind.String(), func(b *testing.B) {
			measure(b, search.Config{Workers: 1, NoSharedCache: true, Kernel: kind.String()}, boardsOf(b, "dense20", 10), search.Query{Depth: 10})
		})
	}
}

// BenchmarkOneCall solves boards one call at a time, and the same boards as a batch.
func BenchmarkOneCall(b *testing.B) {
	for _, name := range []string{"classic4", "mixed8", "dense20"} {
		b.Run("family="+name, func(b *testing.B) {
			boards, config := boardsOf(b, name, 5), search.Config{Workers: 1}
			solver, err := search.New(config)
			if err != nil {
				b.Fatal(err)
			}
			defer solver.Close()
			var calls, batch time.Duration
			for b.Loop() {
				start := time.Now()
				for _, one := range boards {
					if _, err := solver.Solve(b.Context(), one, search.Query{Depth: 5}); err != nil {
						b.Fatal(err)
					}
				}
				calls, start = calls+time.Since(start), time.Now()
				solveAll(b, config, boards, search.Query{Depth: 5})
				batch += time.Since(start)
			}
			b.ReportMetric(1e6*calls.Seconds()/float64(b.N*len(boards)), "µs/call")
			b.ReportMetric(1e6*batch.Seconds()/float64(b.N*len(boards)), "µs/board-in-a-batch")
		})
	}
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// BenchmarkSharedCache runs a batch at depth 10 without the cache and with it, in
// turn, and reports the median gain. Each board is there once, or ten times.
func BenchmarkSharedCache(b *testing.B) {
	for _, c := range []struct {
		family string
		count  int
	}{{"dense20", 60}, {"sparse20", 1000}, {"mixed8", 1000}} {
		for _, copies := range []int{1, 10} {
			b.Run(fmt.Sprintf("family=%s/copies=%d", c.family, copies), func(b *testing.B) {
				boards, err := family.Boards(c.family, c.count/min(copies, 3), 1)
				if err != nil {
					b.Fatal(err)
				}
				boards = slices.Repeat(boards, copies)
				rand.New(rand.NewPCG(1, 1)).Shuffle(len(boards), func(i, j int) { boards[i], boards[j] = boards[j], boards[i] })
				seconds := func(off bool) float64 {
					start := time.Now()
					solveAll(b, search.Config{Workers: 1, NoSharedCache: off}, boards, search.Query{Depth: 10})
					return time.Since(start).Seconds()
				}
				var gains []float64
				for b.Loop() {
					gains = append(gains, seconds(true)/seconds(false))
				}
				b.ReportMetric(median(gains), "gain")
			})
		}
	}
}

// BenchmarkStop reports the longest that a deep search runs on after its deadline.
func BenchmarkStop(b *testing.B) {
	hard := boardsOf(b, "dense20", 25)[0]
	for _, kind := range kernel.Available() {
		b.Run("kernel="+kind.String(), func(b *testing.B) {
			solver, err := search.New(search.Config{Kernel: kind.String()})
			if err != nil {
				b.Fatal(err)
			}
			defer solver.Close()
			var worst time.Duration
			for i := 0; b.Loop(); i++ {
				deadline := time.Now().Add(time.Millisecond << (i % 9))
				ctx, cancel := context.WithDeadline(b.Context(), deadline)
				_, err := solver.Solve(ctx, hard, search.Query{Depth: 25, Line: true})
				worst = max(worst, time.Since(deadline))
				cancel()
				if !errors.Is(err, context.DeadlineExceeded) {
					b.Fatalf("the search ended with %v", err)
				}
			}
			b.ReportMetric(1000*worst.Seconds(), "ms-late")
		})
	}
}
