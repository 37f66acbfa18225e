package bench

import (
	"context"

	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/search"
)

// signatureSet is a few boards of each family at a depth that every one is quick
// at, and then those that reach the table, the beam search and the cycle rule.
var signatureSet = []struct {
	families []string
	query    search.Query
}{
	{family.Names(), search.Query{Depth: 8, Line: true}},
	{[]string{"sparse20", "classic4"}, search.Query{Depth: 17}},
	{[]string{"dense20"}, search.Query{Depth: 13}},
	{[]string{"mixed8", "classic4", "sparse20"}, search.Query{Depth: search.Unlimited}},
}

// Signature counts the nodes that one worker searches on a fixed set of
// boards. It changes when the search does, and is the same for every kernel and machine,
// except that AVX-512 with VBMI2 fills its lanes in another order. An edit that should only be faster must leave it alone.
func Signature(ctx context.Context, kernel string) (nodes uint64, err error) {
	err = solveSignatureSet(ctx, kernel, false, func(r search.Result) { nodes += r.Nodes })
	return nodes, err
}

func solveSignatureSet(ctx context.Context, kernel string, explain bool, take func(search.Result)) error {
	const boardsOfEach, seed, memory = 6, 1, 16 << 20
	solver, err := search.New(search.Config{Workers: 1, Memory: memory, Kernel: kernel, NoSharedCache: true})
	if err != nil {
		return err
	}
	defer solver.Close()
	for _, part := range signatureSet {
		part.query.Explain = explain
		for _, name := range part.families {
			boards, err := family.Boards(name, boardsOfEach, seed)
			if err != nil {
				return err
			}
			for _, b := range boards {
				result, err := solver.Solve(ctx, b, part.query)
				if err != nil {
					return err
				}
				take(result)
			}
		}
	}
	return nil
}
