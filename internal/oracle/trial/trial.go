// Package trial compares solvers with the oracle, on seeded boards of every
// shape and queries of every kind. The search's tests and the soak command share it.
package trial

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/oracle"
	"github.com/tilemax/tilemax/search"
)

// Case is a question.
type Case struct {
	Rows  [][]int
	Query search.Query
}

// Cases returns seeded cases. The oracle visits every position, so the larger a board, the less deep its query.
func Cases(seed uint64, count int) []Case {
	rng, cases := rand.New(rand.NewPCG(seed, 0)), make([]Case, count)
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
		c := Case{oracle.Random(rng, rows, cols, 1<<[]int{0, 1, 1, 8, 11, 13, 15, 33}[rng.IntN(8)]), search.Query{Depth: depth}}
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

// Run gives the cases to each solver as one batch, and every sixteenth also by itself. It returns the first difference from the oracle.
func Run(ctx context.Context, solvers []*search.Solver, cases []Case) error {
	jobs, wants := make([]search.Job, len(cases)), make([]search.Result, len(cases))
	for i := range cases {
		b, err := board.FromRows(cases[i].Rows)
		if err != nil {
			return err
		}
		jobs[i], wants[i] = search.Job{Board: b, Query: &cases[i].Query}, cases[i].expected()
	}
	for _, s := range solvers {
		i := 0
		for _, out := range s.Run(ctx, slices.Values(jobs)) {
			if out.Err != nil || !cases[i].agrees(out.Result, wants[i]) {
				return cases[i].difference(s, out.Result, out.Err, wants[i])
			}
			i++
		}
		if i != len(cases) {
			return fmt.Errorf("kernel %s: %d outcomes for %d boards", s.Kernel(), i, len(cases))
		}
		for i := 0; i < len(cases); i += 16 {
			if got, err := s.Solve(ctx, jobs[i].Board, cases[i].Query); err != nil || !cases[i].agrees(got, wants[i]) {
				return cases[i].difference(s, got, err, wants[i])
			}
		}
	}
	return nil
}

func (c *Case) difference(s *search.Solver, got search.Result, err error, want search.Result) error {
	return fmt.Errorf("kernel %s, board %v, query %+v:\n got %+v, target %+v, error %w\nwant %+v, target %+v",
		s.Kernel(), c.Rows, c.Query, got, got.Target, err, want, want.Target)
}

// expected is the oracle's result.
func (c *Case) expected() search.Result {
	q, records := c.Query, oracle.Records(c.Rows, c.Query.Depth)
	want, goal := search.Result{Tile: records[len(records)-1].Tile}, q.Target
	if goal == 0 {
		goal = want.Tile
	}
	steps, line := stepsTo(records, goal)
	if q.Target > 0 {
		want.Target = &steps
	}
	for i := 0; q.Line && i < len(line); i++ {
		want.Line = append(want.Line, board.Direction(slices.Index([]byte(oracle.Moves), line[i])))
	}
	if !q.EachMove && !q.EachSteps {
		return want
	}
	eachMove, eachSteps := make([]search.FirstMove, 4), make([]search.FirstSteps, 4)
	for d, move := range []byte(oracle.Moves) {
		if next := oracle.Move(c.Rows, move); q.Depth > 0 && !oracle.Equal(next, c.Rows) {
			records := oracle.Records(next, q.Depth-1)
			tile := records[len(records)-1].Tile
			steps, _ := stepsTo(records, goal)
			if steps.Reached {
				steps.Moves++
			}
			eachMove[d], eachSteps[d] = search.FirstMove{Changes: true, Tile: tile, Bound: tile}, search.FirstSteps{Changes: true, Exact: true, Steps: steps}
		}
	}
	if q.EachMove {
		want.EachMove = eachMove
	}
	if q.EachSteps {
		want.EachSteps = eachSteps
	}
	return want
}

func stepsTo(records []oracle.Record, tile int) (search.Steps, string) {
	for _, r := range records {
		if r.Tile >= tile {
			return search.Steps{Reached: true, Moves: len(r.Line)}, r.Line
		}
	}
	return search.Steps{}, ""
}

func (c *Case) agrees(got, want search.Result) bool {
	sameSteps := func(a, b search.Steps) bool { return a.Reached == b.Reached && a.Moves == b.Moves }
	tile := got.Tile == want.Tile && got.Bound == want.Tile || c.Query.TargetOnly && got.Tile <= want.Tile && want.Tile <= got.Bound
	return got.Exact && tile && slices.Equal(got.Line, want.Line) && slices.Equal(got.EachMove, want.EachMove) &&
		(got.Target == nil) == (want.Target == nil) && (got.Target == nil || sameSteps(*got.Target, *want.Target)) &&
		slices.EqualFunc(got.EachSteps, want.EachSteps, func(a, b search.FirstSteps) bool {
			return a.Changes == b.Changes && a.Exact == b.Exact && sameSteps(a.Steps, b.Steps)
		})
}
