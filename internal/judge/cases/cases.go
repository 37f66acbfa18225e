// Package cases chooses the inputs that tell a right program from a wrong one:
// the edges of the problem's limits, and boards on which a modelled mistake
// changes the answer. The choice depends on the seed and the count alone.
package cases

import (
	"cmp"
	"context"
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/search"
)

// Default is the number of cases that covers every model several times, and
// that a program with a slow start, such as a JVM, can still run in good time.
const Default = 200

// Suite is the cases of one check. It is safe for concurrent use.
type Suite struct {
	problem problem.Problem
	solver  *search.Solver
	seed    uint64
	workers int

	// Planned is the first cases, the small ones before the large. Random ones follow.
	Planned []problem.Case
	// Spare is more small, hard cases, for looking into a failure.
	Spare []problem.Case
	// SpareLarge is more cases of the largest side, for a mistake that shows only there.
	SpareLarge []problem.Case

	found map[string][]problem.Case // by the model's name
}

// Each use of random numbers has its own stream, so that none depends on the order of work.
const (
	edgeStream = iota + 1
	poolStream
	witnessStream
	freshStream
	slowStream
)

// New plans a suite for count runs. Zero workers means all cores.
func New(ctx context.Context, p problem.Problem, solver *search.Solver, seed int64, count, workers int) (*Suite, error) {
	workers = cmp.Or(workers, runtime.GOMAXPROCS(0))
	s := &Suite{problem: p, solver: solver, seed: uint64(seed), workers: workers, found: map[string][]problem.Case{}}
	rng := s.random(edgeStream, 0)
	first, small, large := opening(rng, p.Depth), smallEdges(rng), largeEdges(rng, p.Depth)
	pool, err := s.pool(ctx)
	if err != nil {
		return nil, err
	}
	s.Spare, s.SpareLarge = s.casesOf(pool), s.casesOf(rowEndBoards())
	for _, g := range pool[:spreadBoards] {
		large = append(large, spread(rng, g, grid.MaxSide-rng.IntN(2)*rng.IntN(14)))
	}
	// An eighth is left to chance, for the mistakes that nobody has modelled.
	room := count - count/8
	witnesses, err := s.cover(ctx, pool, slices.Concat(first, small), max(room-len(first)-len(small)-len(large), room/2))
	if err != nil {
		return nil, err
	}
	s.Planned = s.casesOf(first[:min(len(first), room)])
	// A short suite still gets some of each kind.
	for i := range max(len(small), len(witnesses), len(large)) {
		for _, kind := range [][]grid.Grid{small, witnesses, large} {
			if i < len(kind) && len(s.Planned) < room {
				s.Planned = append(s.Planned, p.Case(kind[i]))
			}
		}
	}
	slices.SortStableFunc(s.Planned, func(a, b problem.Case) int {
		return max(a.Side(), grid.Small) - max(b.Side(), grid.Small)
	})
	return s, nil
}

// Case returns case i, counting from 0.
func (s *Suite) Case(ctx context.Context, i int) (problem.Case, error) {
	if i < len(s.Planned) {
		return s.Planned[i], nil
	}
	rng := s.random(freshStream, i)
	switch {
	case s.problem.OneMove():
		// Several sizes in one input expose what a program keeps from one board to the next.
		c := make(problem.Case, 1+rng.IntN(12))
		for i := range c {
			c[i] = s.problem.Case(scattered(rng, 1+rng.IntN(grid.MaxSide)))[rng.IntN(4)]
		}
		return c, nil
	case i%2 == 0:
		return s.problem.Case(scattered(rng, 2+rng.IntN(1+rng.IntN(grid.MaxSide-1)))), nil
	}
	walk, err := s.tightWalk(ctx, rng, scattered(rng, 4+rng.IntN(5)), s.problem.Depth, 1)
	if err != nil {
		return nil, err
	}
	return s.problem.Case(walk[0]), nil
}

// Witnesses returns the cases that were found for a model, whether or not they are planned.
func (s *Suite) Witnesses(m *fault.Model) []problem.Case { return s.found[m.String()] }

func (s *Suite) casesOf(grids []grid.Grid) []problem.Case {
	list := make([]problem.Case, len(grids))
	for i, g := range grids {
		list[i] = s.problem.Case(g)
	}
	return list
}

func (s *Suite) random(stream, i int) *rand.Rand {
	var seed [32]byte
	binary.LittleEndian.PutUint64(seed[:], s.seed)
	binary.LittleEndian.PutUint64(seed[8:], uint64(stream))
	binary.LittleEndian.PutUint64(seed[16:], uint64(i))
	return rand.New(rand.NewChaCha8(seed))
}

// each calls work for 0 to n-1, on all the workers.
func (s *Suite) each(ctx context.Context, n int, work func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(s.workers)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error { return work(i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
