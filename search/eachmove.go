package search

import (
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
)

// A shallow query for the first moves alone is four questions that do not depend on one another. A group
// takes all four in one round. On small boards that is much quicker than a coroutine that pauses four times.

// isFirstMovesOnly reports whether the four questions are all that the query needs.
func (q *Query) isFirstMovesOnly() bool {
	return q.firstMovesGiveLargest() && q.Target == 0 && !q.EachSteps
}

// runFirstMoves is runToQuestions for a query that isFirstMovesOnly.
func (m *groupTask) runFirstMoves(open []*question.Question) []*question.Question {
	if m.stage == "" {
		m.stage = firstMoves
		if more := m.startFirstMoves(open); len(more) > len(open) {
			return more
		}
	}
	m.finishFirstMoves()
	return open
}

// startFirstMoves asks the question after each first move, and appends those that need a longer search.
func (m *groupTask) startFirstMoves(open []*question.Question) []*question.Question {
	next := m.firstMoves()
	for move := range next {
		b, q := &next[move], &m.afterMove[move]
		m.changes[move] = b.Side() > 0
		if !m.changes[move] {
			continue
		}
		q.Ask(*b, m.query.Depth-1, b.Top(), b.Ceiling())
		if !q.Done() {
			m.worker.Try(q, briefDepth, false)
		}
		if !q.Done() {
			open = append(open, q)
		}
	}
	return open
}

// finishFirstMoves fills in the result, once the group has searched the questions.
func (m *groupTask) finishFirstMoves() {
	each := make([]FirstMove, 4)
	for move, changes := range m.changes {
		if !changes {
			continue
		}
		q := &m.afterMove[move]
		if !q.Proved() {
			m.err = errUnproved
		}
		tile := packed.Tile(q.Best())
		each[move] = FirstMove{Changes: true, Tile: tile, Bound: tile}
		m.best = max(m.best, q.Best())
		m.nodes += q.Nodes
	}
	m.result.EachMove, m.result.Bound = each, packed.Tile(m.best)
	m.conclude()
}
