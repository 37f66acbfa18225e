package search_test

import (
	"context"
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/search"
)

const batchBoards, longShare, reportEvery = 5000, 50, 500_000

var (
	soakBoards = flag.Int("soak", 0, "how many boards TestSoak takes")
	soakSeed   = flag.Uint64("seed", 1, "which boards TestSoak takes")
)

// TestSoak compares every kernel that runs here with the oracle, on seeded boards of all shapes and queries, in mixed
// batches and one by one. One board in fifty is a longer search, which runs with small thresholds and random stops.
func TestSoak(t *testing.T) {
	if *soakBoards == 0 {
		t.Skip("give it a number of boards, as in -soak 3000000")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // the oracle makes much garbage
	cores := runtime.GOMAXPROCS(0)
	withCores(t, max(cores, 4)) // a team is no larger than this
	if err := soak(t.Context(), *soakBoards, *soakSeed, cores); err != nil {
		t.Fatal(err)
	}
}

func soak(ctx context.Context, boards int, seed uint64, cores int) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cores)
	var agreed atomic.Int64
	var counts trialCounts
	for first := 0; first < boards && ctx.Err() == nil; first += batchBoards {
		group.Go(func() error {
			count := min(batchBoards, boards-first)
			if err := soakBatch(ctx, seed<<32+uint64(first), count, 1+first/batchBoards%4, &counts); err != nil {
				return err
			}
			if n := agreed.Add(int64(count)); n%reportEvery == 0 || n == int64(boards) {
				fmt.Printf("%d boards agree with the oracle on %v; with stops: %v\n", n, kernel.Available(), &counts)
			}
			return nil
		})
	}
	return group.Wait()
}

func soakBatch(ctx context.Context, seed uint64, count, workers int, counts *trialCounts) error {
	long := longCases(seed, count/longShare)
	var solvers []*search.Solver
	for _, kind := range kernel.Available() {
		s, err := search.New(search.Config{Kernel: kind.String(), Workers: workers})
		if err != nil {
			return err
		}
		defer s.Close()
		solvers = append(solvers, s)
		if err := runWithStops(ctx, s, long, counts); err != nil {
			return err
		}
	}
	return runTrial(ctx, solvers, trialCases(seed, count-len(long)))
}
