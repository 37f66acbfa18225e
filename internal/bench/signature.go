package bench

import (
	"context"

	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/search"
)

// Signature counts the nodes that one worker searches on a fixed set of
// boards. It is the same for every kernel and machine, and it changes when the
// search does: an edit that should only be faster must leave it alone.
func Signature(ctx context.Context, kernel string) (uint64, error) {
	const boardsOfEach, seed, depth, memory = 6, 1, 8, 16 << 20
	solver, err := search.New(search.Config{Workers: 1, Memory: memory, Kernel: kernel, NoSharedCache: true})
	if err != nil {
		return 0, err
	}
	defer solver.Close()
	var nodes uint64
	for _, f := range family.All() {
		for b := range f.Stream(boardsOfEach, seed) {
			result, err := solver.Solve(ctx, b, search.Query{Depth: depth, Line: true})
			if err != nil {
				return 0, err
			}
			nodes += result.Nodes
		}
	}
	return nodes, nil
}
