// Command soak compares every kernel that runs here with the oracle, on seeded
// boards of all shapes and queries, in mixed batches and one by one. One board in
// fifty is a longer search, which runs with small thresholds and random stops.
//
//	go run ./internal/oracle/soak -boards 10000000 -seed 1
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/oracle/trial"
	"github.com/tilemax/tilemax/search"
)

const batchBoards, longShare, reportEvery = 5000, 50, 500_000

func main() {
	boards, seed := flag.Int("boards", 1_000_000, "how many boards"), flag.Uint64("seed", 1, "which boards")
	flag.Parse()
	debug.SetGCPercent(400) // the oracle makes much garbage
	cores := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(max(cores, 4)) // a team is no larger than this
	if err := soak(*boards, *seed, cores); err != nil {
		log.Fatal(err)
	}
}

func soak(boards int, seed uint64, cores int) error {
	group, ctx := errgroup.WithContext(context.Background())
	group.SetLimit(cores)
	var agreed atomic.Int64
	var counts trial.Counts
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

func soakBatch(ctx context.Context, seed uint64, count, workers int, counts *trial.Counts) error {
	long := trial.LongCases(seed, count/longShare)
	var solvers []*search.Solver
	for _, kind := range kernel.Available() {
		s, err := search.New(search.Config{Kernel: kind.String(), Workers: workers})
		if err != nil {
			return err
		}
		defer s.Close()
		solvers = append(solvers, s)
		if err := trial.RunWithStops(ctx, s, long, counts); err != nil {
			return err
		}
	}
	return trial.Run(ctx, solvers, trial.Cases(seed, count-len(long)))
}
