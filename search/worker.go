package search

import (
	"context"
	"errors"
	"iter"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	// groupTime is how long boards that share vectors may take. After that one of them is slow, and each starts
	// again by itself, where it has its own limits and helpers and holds up no earlier result.
	groupTime = 20 * time.Millisecond
)

var errTooSlow = errors.New("a board of the group is slow")

// worker is the memory of one thread of search.
type worker struct {
	solver   *Solver
	index    int
	tree     tree
	alone    task    // the board that is searched by itself
	group    []*task // those that are searched together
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
	deep := false
	for _, h := range hunts {
		if h.depth > 1 && (h.depth > mostLevels || w.solver.memory.levels < 4*(mostLevels+1)*kernel.PlaneBytes(h.board.Side())) {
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

// answerRun answers consecutive jobs of a batch, in groups.
func (s *Solver) answerRun(ctx context.Context, r *run) {
	pprof.SetGoroutineLabels(ctx)
	w, err := s.acquire(ctx)
	if err != nil { // the batch ends here, so the rest of the run is never seen
		result := unsearched(r.In[0].Board, r.In[0].Query, err)
		r.Out[0] = shorten(&result, err)
		return
	}
	defer s.release(w)
	for done := 0; done < len(r.In); {
		began := time.Now()
		end, rest := w.answerGroup(ctx, r, done)
		shareTime(r.Out[done:end], time.Since(began))
		for _, i := range rest {
			r.Done(i)
			if w.answerAlone(ctx, &r.In[i], &r.Out[i]); s.ended(ctx) != nil && w.alone.err != nil {
				return
			}
		}
		done = end
	}
}

// shareTime divides the time of a group in proportion to the nodes, counting one more for each board.
func shareTime(outs []shortOutcome, elapsed time.Duration) {
	nodes := uint64(len(outs))
	for i := range outs {
		nodes += outs[i].nodes
	}
	each := float64(elapsed) / float64(nodes)
	for i := range outs {
		outs[i].elapsed = time.Duration(each * float64(outs[i].nodes+1))
	}
}

func (w *worker) answerAlone(ctx context.Context, job *Job, out *shortOutcome) {
	t, began := &w.alone, time.Now()
	t.begin(ctx, w, job.Board, job.Query)
	t.watcher = watcher{watch: job.Watch, number: job.Number, labels: true}
	if t.err = w.solver.ended(ctx); t.answer() != nil && w.solver.ended(ctx) != nil && t.result.Line == nil {
		t.result.Line = kept(t.line)
	}
	t.watcher.end(ctx)
	*out = shorten(&t.result, t.err)
	out.elapsed = time.Since(began)
}

// answerGroup answers the jobs from first up to end, but for the rest, which must be answered alone.
func (w *worker) answerGroup(ctx context.Context, r *run, first int) (end int, rest []int) {
	group, memory := w.group[:0], w.tree.memory.stacks
	for end = first; end < len(r.In) && len(group) < mostHunts && memory > 0; end++ {
		job, out := &r.In[end], &r.Out[end]
		b, q := packed.Board(job.Board), job.Query
		switch err := checkJob(job); {
		case err != nil:
			*out = shorten(&Result{}, err)
		case q.isPlain() && b.IsWord() && q.Depth <= mostLevels:
			*out = w.answerWord(b, q.Depth)
		case q.Explain || asWord(b, q.Depth):
			*out, rest = shortOutcome{}, append(rest, end)
		default:
			if len(group) == len(w.group) {
				w.group = append(w.group, new(task))
			}
			group = w.group[:len(group)+1]
			group[len(group)-1].begin(ctx, w, job.Board, q)
			group[len(group)-1].index = end
			if q.Depth > mostLevels {
				memory -= b.Side() * b.Side() * min(q.Depth, 2*maxBoundedDepth) // about what its stack takes
			}
		}
	}
	if len(group) > 1 {
		w.searchTogether(ctx, group)
	}
	for _, t := range group {
		if r.Out[t.index] = (shortOutcome{}); len(group) > 1 && t.err == nil {
			r.Out[t.index] = shorten(&t.result, nil)
		} else {
			rest = append(rest, t.index)
		}
		t.ctx, t.hunt.stack = nil, stack{}
	}
	slices.Sort(rest)
	return end, rest
}

func checkJob(job *Job) error {
	switch {
	case job.Query == nil:
		return errors.New("the job has no query")
	case packed.Board(job.Board).Side() == 0:
		return errZeroBoard
	}
	return job.Query.check()
}

// answerWord is the short cut for the commonest job, which takes less time than setting up a task.
func (w *worker) answerWord(b packed.Board, depth int) shortOutcome {
	h := &w.alone.hunt
	h.ask(b, depth, b.Top()+1, ceilingOf(b, depth))
	if h.raised = nil; h.target <= h.ceiling {
		searchWord(h, nil, false, nil)
	}
	return shortOutcome{tile: packed.Tile(h.target - 1), nodes: h.nodes}
}

// searchTogether answers the tasks in rounds. In each, every task runs until it
// needs a hunt, and then one tree searches them all.
func (w *worker) searchTogether(ctx context.Context, group []*task) {
	limits := limits{ctx: ctx, solver: w.solver, timeout: groupTime}
	for _, t := range group {
		if t.timeout > 0 {
			limits.timeout = min(limits.timeout, t.timeout)
		}
		t.resume = t.start()
	}
	poll := func() {
		if limits.exceeded() {
			for _, t := range group {
				if !t.hunt.over && t.resume != nil {
					t.err, t.hunt.over = errTooSlow, true
				}
			}
		}
	}
	for {
		w.hunts = w.hunts[:0]
		for _, t := range group {
			if t.resume != nil && t.resume() {
				w.hunts = append(w.hunts, &t.hunt)
			} else {
				t.resume = nil
			}
		}
		if len(w.hunts) == 0 {
			return
		}
		poll()
		w.search(w.hunts, poll, nil)
	}
}

// start returns a function that runs the task on, and reports whether it has stopped at a hunt.
func (t *task) start() (resume func() bool) {
	if t.query.isPlain() && t.query.Depth <= maxBoundedDepth { // it has one hunt, so it needs no goroutine
		return t.resumePlain
	}
	next, _ := iter.Pull(func(wait func(struct{}) bool) { // it always runs to its end
		t.wait = wait
		_ = t.answer()
	})
	return func() bool {
		_, waits := next()
		return waits
	}
}
