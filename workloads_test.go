package tilemax_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/search"
)

// shape is some boards with the tiles of a family, or with other tiles.
type shape struct {
	family     string
	rows, cols int
	tiles      string
	count      int
}

// workload is a batch unlike the seven families at depths 5 and 10. A change that suits those may still ruin one of these.
type workload struct {
	name   string
	shapes []shape
	query  search.Query
	config search.Config
	// nodes is what every twentieth board takes when solved alone. Update it only when you mean to change which nodes are searched.
	nodes uint64
}

func mixed(rows, cols, count int) shape { return shape{"mixed8", rows, cols, "", count} }

var workloads = []workload{
	{name: "32x32,128-workers", shapes: []shape{{"dense20", 32, 32, "", 100}}, query: search.Query{Depth: 8}, config: search.Config{Workers: 128}, nodes: 1579},
	{name: "32x32,2MiB", shapes: []shape{{"dense20", 32, 32, "", 100}}, query: search.Query{Depth: 8}, config: search.Config{Memory: 2 << 20}, nodes: 1579},
	{name: "1x32,depth-20", shapes: []shape{mixed(1, 32, 20000)}, query: search.Query{Depth: 20}, nodes: 4360},
	{name: "32x1,unlimited", shapes: []shape{mixed(32, 1, 20000)}, query: search.Query{Depth: search.Unlimited}, nodes: 4364},
	{name: "2x32,depth-10", shapes: []shape{mixed(2, 32, 400)}, query: search.Query{Depth: 10}, nodes: 11706},
	{name: "5x5,depth-20", shapes: []shape{mixed(5, 5, 8000)}, query: search.Query{Depth: 20}, nodes: 21649},
	{name: "8x8,depth-14", shapes: []shape{mixed(8, 8, 400)}, query: search.Query{Depth: 14}, nodes: 55827},
	{name: "8x8,unlimited", shapes: []shape{mixed(8, 8, 4000)}, query: search.Query{Depth: search.Unlimited}, nodes: 18355},
	{name: "8x8,moves", shapes: []shape{mixed(8, 8, 10000)}, query: search.Query{Depth: 5, Line: true}, nodes: 22230},
	{name: "8x8,each-move", shapes: []shape{mixed(8, 8, 10000)}, query: search.Query{Depth: 5, EachMove: true}, nodes: 20374},
	{name: "8x8,each-steps", shapes: []shape{mixed(8, 8, 10000)}, query: search.Query{Depth: 5, EachSteps: true}, nodes: 30550},
	{name: "4x4,depth-14,moves", shapes: []shape{{"classic4", 4, 4, "", 20000}}, query: search.Query{Depth: 14, Line: true}, nodes: 153725},
	{name: "4x4,large-tiles,unlimited", shapes: []shape{{"classic4", 4, 4, "4096..65536", 20000}}, query: search.Query{Depth: search.Unlimited}, nodes: 32396},
	{name: "seven-shapes,depth-8", query: search.Query{Depth: 8}, nodes: 6656, shapes: []shape{
		mixed(1, 9, 100), mixed(2, 32, 100), mixed(3, 3, 100), mixed(5, 17, 100), mixed(16, 9, 100), mixed(32, 3, 100), mixed(20, 20, 100),
	}},
}

func (w *workload) boards(t testing.TB) (boards []board.Board) {
	for _, s := range w.shapes {
		f, err := family.Named(s.family)
		if err == nil {
			f, err = f.Resized(s.rows, s.cols)
		}
		if err == nil && s.tiles != "" {
			f, err = f.WithTiles(s.tiles)
		}
		if err != nil {
			t.Fatal(err)
		}
		boards = slices.AppendSeq(boards, f.Stream(s.count, 1))
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(boards), func(i, j int) { boards[i], boards[j] = boards[j], boards[i] })
	return boards
}

func BenchmarkWorkload(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			w.config.Workers = max(w.config.Workers, 1)
			measure(b, w.config, w.boards(b), w.query)
		})
	}
}

// The boards are solved one by one, on one worker and with one kernel, since only then are the nodes the same in every run.
func TestWorkloadsTakeThePinnedNodes(t *testing.T) {
	for _, w := range workloads {
		solver, err := search.New(search.Config{Workers: 1, Kernel: "portable", Memory: w.config.Memory, NoSharedCache: true})
		if err != nil {
			t.Fatal(err)
		}
		boards := w.boards(t)
		for _, b := range boards[:len(boards)/20] {
			if _, err := solver.Solve(t.Context(), b, w.query); err != nil {
				t.Fatal(err)
			}
		}
		if nodes := solver.Stats().Nodes; nodes != w.nodes {
			t.Errorf("%s takes %d nodes, but %d are pinned", w.name, nodes, w.nodes)
		}
		solver.Close()
	}
}

// BenchmarkShortCalls makes 200 calls at depth 5 on two workers that long searches keep busy, and reports how long they take.
// The calls come half a millisecond apart, and each is timed from when it was due.
func BenchmarkShortCalls(b *testing.B) {
	boards, deep := boardsOf(b, "dense20", 5), search.Query{Depth: 23}
	for _, load := range []string{"three-calls", "batch"} {
		b.Run("beside="+load, func(b *testing.B) {
			solver, err := search.New(search.Config{Workers: 2})
			if err != nil {
				b.Fatal(err)
			}
			defer solver.Close()
			for i := range 3 { // Close ends them
				if load == "three-calls" {
					go func() { _, _ = solver.Solve(b.Context(), boards[i], deep) }()
				} else if i == 0 {
					go func() {
						for range solver.Batch(b.Context(), slices.Values(boards), deep) {
							continue
						}
					}()
				}
			}
			time.Sleep(100 * time.Millisecond)
			var times []time.Duration
			for b.Loop() {
				times = append(times, timeShortCalls(b, solver, boards[:200])...)
			}
			slices.Sort(times)
			b.ReportMetric(1000*times[len(times)/2].Seconds(), "median-ms")
			b.ReportMetric(1000*times[len(times)*99/100].Seconds(), "p99-ms")
		})
	}
}

func timeShortCalls(b *testing.B, solver *search.Solver, boards []board.Board) []time.Duration {
	times, start := make([]time.Duration, len(boards)), time.Now()
	var calls sync.WaitGroup
	for i, one := range boards {
		calls.Go(func() {
			due := start.Add(time.Duration(i) * 500 * time.Microsecond)
			time.Sleep(time.Until(due))
			ctx, cancel := context.WithTimeout(b.Context(), 100*time.Millisecond)
			defer cancel()
			if _, err := solver.Solve(ctx, one, search.Query{Depth: 5}); err != nil {
				b.Error(err)
			}
			times[i] = time.Since(due)
		})
	}
	calls.Wait()
	return times
}
