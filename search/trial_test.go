package search_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/oracle"
	"github.com/tilemax/tilemax/search"
)

// A trial compares solvers with the oracle, on seeded boards of every shape and queries of every kind.

// trialCase is a board and a query.
type trialCase struct {
	Rows  [][]int
	Query search.Query

	want *search.Result // the oracle's, once it has been needed
}

// trialCases returns seeded cases. The oracle visits every position, so the larger a board, the less deep its query.
func trialCases(seed uint64, count int) []trialCase {
	rng, cases := rand.New(rand.NewPCG(seed, 0)), make([]trialCase, count)
	for i := range cases {
		rows, cols, depth := 1+rng.IntN(6), 1+rng.IntN(6), rng.IntN(5)
		switch kind := rng.IntN(400); {
		case kind < 4:
			rows, cols, depth = 1+rng.IntN(board.MaxSide), 1+rng.IntN(board.MaxSide), rng.IntN(5)
		case kind < 12:
			rows, cols, depth = 1+rng.IntN(9), 1+rng.IntN(9), 4+rng.IntN(3)
		case kind < 18:
			rows, cols, depth = 2+rng.IntN(3), 2+rng.IntN(4), 7+rng.IntN(8)
		case kind < 24:
			rows, cols, depth = 1+rng.IntN(3), 2+rng.IntN(4), []int{20, 40, 70, 1 << 30, search.Unlimited}[rng.IntN(5)]
		}
		// The smallest tile is 1, the judges' 2, near where a word's cells overflow, or far above.
		c := trialCase{Rows: oracle.Random(rng, rows, cols, 1<<[]int{0, 1, 1, 8, 11, 13, 15, 33}[rng.IntN(8)]), Query: search.Query{Depth: depth}}
		if rng.IntN(2) == 0 {
			c.Rows = oracle.Transpose(c.Rows)
		}
		c.Query.Line, c.Query.EachMove, c.Query.EachSteps = rng.IntN(3) == 0, rng.IntN(12) == 0, rng.IntN(12) == 0
		if rng.IntN(6) == 0 {
			c.Query.Target, c.Query.TargetOnly = max(oracle.Largest(c.Rows)<<rng.IntN(4)-rng.IntN(2), 1), rng.IntN(2) == 0
		}
		cases[i] = c
	}
	return cases
}

// trialJobs returns a job for each case, with the case as its Tag.
func trialJobs(cases []trialCase) ([]search.Job, error) {
	jobs := make([]search.Job, len(cases))
	for i := range cases {
		b, err := board.FromRows(cases[i].Rows)
		if err != nil {
			return nil, err
		}
		jobs[i] = search.Job{Board: b, Query: &cases[i].Query, Tag: &cases[i]}
	}
	return jobs, nil
}

// runTrial gives the cases to each solver as one batch, and every sixteenth also by itself. It returns the first difference from the oracle.
func runTrial(ctx context.Context, solvers []*search.Solver, cases []trialCase) error {
	jobs, err := trialJobs(cases)
	if err != nil {
		return err
	}
	for _, s := range solvers {
		i := 0
		for _, out := range s.Run(ctx, slices.Values(jobs)) {
			if err := cmp.Or(out.Err, cases[i].Check(out.Result, nil)); err != nil {
				return fmt.Errorf("kernel %s, in a batch: %w", s.Kernel(), err)
			}
			i++
		}
		if i != len(cases) {
			return fmt.Errorf("kernel %s: %d outcomes for %d boards", s.Kernel(), i, len(cases))
		}
		for i := 0; i < len(cases); i += 16 {
			got, err := s.Solve(ctx, jobs[i].Board, cases[i].Query)
			if err := cmp.Or(err, cases[i].Check(got, nil)); err != nil {
				return fmt.Errorf("kernel %s, alone: %w", s.Kernel(), err)
			}
		}
	}
	return nil
}
