package search

import (
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/small"
	"github.com/tilemax/tilemax/internal/search/workers"
)

// smallAtOnce is how many boards go to package small with no look at the limits.
const smallAtOnce = 1024

// answerSmall answers the boards of up to 4x4, wherever enough of them have one query that package small takes.
func (r *runner) answerSmall(done *totals) error {
	b := r.block
	for from, to := 0, 0; from < len(b.Boards); from = to {
		q, fitting := b.query(from), 0
		for to = from; to < len(b.Boards) && fitting < smallAtOnce && b.query(to) == q; to++ {
			if small.Fits((*packed.Board)(&b.Boards[to])) {
				fitting++
			}
		}
		if q == nil || q.check() != nil || !q.asksOnlyTiles() || !small.Takes(r.solver.kernel, q.Depth, fitting) {
			continue
		}
		if err := r.worker.Rest(r.ctx); err != nil {
			return err
		}
		began := r.worker.Held()
		boards, nodes := uint64(fitting), r.searchSmall(q, from, to)
		b.divideTime(from, to, r.worker.Held()-began, boards+nodes)
		r.solver.stats.add(boards, nodes, 0)
		done.work += (boards + nodes) * workers.NodeWork(kernel.WordSide*kernel.WordSide)
	}
	return nil
}

// searchSmall gives an outcome to those of some boards that fit, and returns their nodes.
func (r *runner) searchSmall(q *Query, from, to int) (nodes uint64) {
	var search *small.Search
	select {
	case search = <-r.solver.smallSearches:
	default:
		search = small.New(r.solver.kernel)
	}
	defer func() { r.solver.smallSearches <- search }()
	b, kind := r.block, inRanks
	if q.EachMove {
		kind = inEachMove
		search.EachMove(b.Boards[from:to], q.Depth, b.eachMove[from:], b.nodes[from:])
	} else {
		search.Largest(b.Boards[from:to], q.Depth, b.ranks[from:], b.nodes[from:])
	}
	for index := from; index < to; index++ {
		board := (*packed.Board)(&b.Boards[index])
		if !small.Fits(board) {
			continue
		}
		b.kinds[index] = kind
		nodes += uint64(b.nodes[index])
		if each := &b.eachMove[index]; kind == inEachMove {
			b.ranks[index] = max(board.Top(), each[0], each[1], each[2], each[3])
		}
	}
	return nodes
}
