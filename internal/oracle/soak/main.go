// Command soak compares every kernel that runs here with the oracle, on seeded
// boards of all shapes and queries, in mixed batches and one by one.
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

const batchBoards, reportEvery = 5000, 500_000

func main() {
	boards, seed := flag.Int("boards", 1_000_000, "how many boards"), flag.Uint64("seed", 1, "which boards")
	flag.Parse()
	debug.SetGCPercent(400) // the oracle makes much garbage
	if err := soak(*boards, *seed); err != nil {
		log.Fatal(err)
	}
}

func soak(boards int, seed uint64) error {
	var solvers []*search.Solver
	for _, kind := range kernel.Available() {
		s, err := search.New(search.Config{Kernel: kind.String()})
		if err != nil {
			return err
		}
		defer s.Close()
		solvers = append(solvers, s)
	}
	group, ctx := errgroup.WithContext(context.Background())
	group.SetLimit(runtime.GOMAXPROCS(0))
	var agreed atomic.Int64
	for first := 0; first < boards && ctx.Err() == nil; first += batchBoards {
		group.Go(func() error {
			count := min(batchBoards, boards-first)
			if err := trial.Run(ctx, solvers, trial.Cases(seed<<32+uint64(first), count)); err != nil {
				return err
			}
			if n := agreed.Add(int64(count)); n%reportEvery == 0 || n == int64(boards) {
				fmt.Printf("%d boards agree with the oracle on %v\n", n, kernel.Available())
			}
			return nil
		})
	}
	return group.Wait()
}
