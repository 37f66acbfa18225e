package search

import "github.com/tilemax/tilemax/internal/kernel"

// worker is the memory of one thread of search.
type worker struct {
	solver   *Solver
	index    int
	tree     tree
	alone    task    // the board that is searched by itself
	group    []*task // those that are searched together
	waiting  []*task // those of them that have a hunt
	hunts    []*hunt
	lastSalt uint64 // of the hunt that the table was last emptied for
}

// ready makes, at a worker's first use, what it always needs.
func (w *worker) ready() *worker {
	if s := w.solver; w.tree.kind == nil {
		w.tree = tree{kind: s.kernel, scratch: kernel.NewScratch(), memory: s.memory}
		w.hunts, w.alone.pollAlone = make([]*hunt, 0, 1), w.alone.poll
	}
	return w
}

func (w *worker) table() *table { return &w.solver.tables[w.index] }

// search runs hunts that no other worker has a part in yet.
func (w *worker) search(hunts []*hunt, poll func(), tally *tally) {
	deep, side := false, 0
	for _, h := range hunts {
		side = max(side, h.board.Side())
	}
	levels := w.solver.memory.levelsFor(side)
	for _, h := range hunts {
		if h.depth > levels {
			h.salt, deep = w.solver.hunts.Add(2), true
			w.lastSalt = h.salt
		}
	}
	if deep {
		w.table().reset()
	}
	w.tree.marks, w.tree.poll, w.tree.tally = w.solver.tables[w.index:][:1], poll, tally
	w.tree.steps, w.tree.effort = 0, 0
	w.tree.search(hunts)
}
