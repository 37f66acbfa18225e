// Package workers runs searches. It owns their memory (Pool), what can stop a search (Limits), how nodes
// pass from a walk to lanes (searcher), when a beam runs, and how several workers share one question (team).
// Package turns decides who may search when.
//
// It drives packages word, walk and tree, which never call back. It knows questions, and nothing of queries or results.
package workers

import (
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/search/tree"
	"github.com/tilemax/tilemax/internal/search/turns"
)

// Pool is the memory that the searches of one Solver share, and the turns to use it.
type Pool struct {
	*turns.Pool
	kind   *kernel.Kind
	budget Budget
	table  cache.Table
	beams  *semaphore.Weighted // of bytes
	seats  []*seat             // each is made at its first use

	mu        sync.Mutex
	idleTrees []*tree.Tree
	lentTrees int
}

// NewPool returns a Pool, which must be closed.
func NewPool(kind *kernel.Kind, budget Budget) *Pool {
	return &Pool{
		Pool: turns.New(budget.Size), kind: kind, budget: budget, seats: make([]*seat, budget.Seats),
		table: cache.NewTable(budget.Cores, budget.tableBytes), beams: semaphore.NewWeighted(budget.beamBytes),
	}
}

// Close stops all searches, waits for their workers, and frees the memory.
func (p *Pool) Close() {
	p.Pool.Close()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.seats, p.table, p.idleTrees = nil, nil, nil
}

// lendTree returns nil if the memory for lanes is taken. Long searches leave
// the last tree to the groups of batches, unless each core has only one.
func (p *Pool) lendTree(forGroup bool) *tree.Tree {
	most := p.budget.trees
	if !forGroup {
		most = max(most-1, p.budget.Cores)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.lentTrees >= most {
		return nil
	}
	p.lentTrees++
	last := len(p.idleTrees) - 1
	if last < 0 {
		return tree.New(p.kind, p.budget.laneBytes)
	}
	t := p.idleTrees[last]
	p.idleTrees = p.idleTrees[:last]
	return t
}

func (p *Pool) returnTree(t *tree.Tree) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lentTrees--
	p.idleTrees = append(p.idleTrees, t)
}
