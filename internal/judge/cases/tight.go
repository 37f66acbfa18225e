package cases

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/search"
)

// A random board hides most mistakes: it has moves to spare, and many lines to
// its answer. A tight board, whose answer needs every move, has neither.
const (
	poolWalks    = 160
	boardsInWalk = 4
	// maxClimb is the most changes that are tried to make a board tight.
	maxClimb = 200
	// stride is the number of changes tried between two boards of a walk.
	stride = 10
)

// pool returns the small boards among which witnesses are sought, in random order.
func (s *Suite) pool(ctx context.Context) ([]grid.Grid, error) {
	walks := make([][]grid.Grid, poolWalks)
	err := s.each(ctx, poolWalks, func(i int) (err error) {
		rng := s.random(poolStream, i+1)
		side, depth := [...]int{3, 4, 4, 5, 5}[i%5], s.problem.Depth
		// A board that needs one move more exposes the programs that reach too far.
		if i%4 == 0 && !s.problem.OneMove() {
			depth++
		}
		walks[i], err = s.tightWalk(ctx, rng, scattered(rng, side), depth, boardsInWalk)
		return err
	})
	pool := slices.Concat(walks...)
	// Scaling changes no line, but some mistakes show only with large tiles.
	for i := 0; i < len(pool); i += 3 {
		lift := grid.MaxExponent - pool[i].Top()
		pool[i] = pool[i].Map(func(exponent byte) byte { return exponent + lift })
	}
	s.random(poolStream, 0).Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	return pool, err
}

// tightWalk alters g a cell at a time, and keeps each change after which the
// answer needs no fewer moves. Once it needs depth moves, or the climb has taken
// too long, the walk goes on and returns count boards from along the way.
func (s *Suite) tightWalk(ctx context.Context, rng *rand.Rand, g grid.Grid, depth, count int) ([]grid.Grid, error) {
	var walk []grid.Grid
	for step, needs, next := 0, 0, 0; len(walk) < count; step++ {
		if changed := mutated(rng, g); changed.Legal() {
			result, err := s.solver.Solve(ctx, changed.Board(), search.Query{Depth: depth, Line: true})
			if err != nil {
				return nil, err
			}
			if len(result.Line) >= needs {
				g, needs = changed, len(result.Line)
			}
		}
		if step >= next && (needs == depth || step >= maxClimb) {
			walk, next = append(walk, g), step+stride
		}
	}
	return walk, nil
}

// mutated returns g with two cells swapped, or one emptied or made nearly like another.
func mutated(rng *rand.Rand, g grid.Grid) grid.Grid {
	g = g.Clone()
	tiles := g.Tiles()
	from, to := tiles[rng.IntN(len(tiles))], rng.IntN(len(g.Cells))
	switch rng.IntN(5) {
	case 0:
		g.Cells[from] = 0
	case 1, 2:
		g.Cells[from], g.Cells[to] = g.Cells[to], g.Cells[from]
	default:
		g.Cells[to] = g.Cells[from] + byte(rng.IntN(3)) - 1
	}
	return g
}
