package search

import (
	"context"
	"errors"
	"iter"
	"runtime/pprof"
	"slices"
	"sync"
	"time"

	"github.com/tilemax/tilemax/internal/packed"
)

// groupTime is how long boards that share vectors may take. After that one of them is slow, and those
// that are left start again one by one, with their own limits and helpers, and hold up no earlier result.
const groupTime = 20 * time.Millisecond

var errTooSlow = errors.New("a board of the group is slow")

// batch answers the jobs of one Run, in groups whose nodes share vectors.
type batch struct {
	solver *Solver

	mu    sync.Mutex
	spare []*coroutine // kept, since a new one's stack costs more than an easy board
}

// answerRun answers consecutive jobs.
func (b *batch) answerRun(ctx context.Context, r *run) {
	pprof.SetGoroutineLabels(ctx)
	s := b.solver
	w, err := s.acquire(ctx)
	if err != nil { // the batch ends here, so the rest of the run is never seen
		r.Out[0] = shorten(new(unsearched(r.In[0].Board, r.In[0].Query, err)), err)
		return
	}
	defer s.release(w)
	for done := 0; done < len(r.In); {
		began := time.Now()
		end, rest := b.answerGroup(ctx, w, r, done)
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
func (b *batch) answerGroup(ctx context.Context, w *worker, r *run, first int) (end int, rest []int) {
	group, memory := w.group[:0], w.tree.memory.stacks
	for end = first; end < len(r.In) && len(group) < mostHunts && memory > 0; end++ {
		job, out := &r.In[end], &r.Out[end]
		cells, q := packed.Board(job.Board), job.Query
		switch err := checkJob(job); {
		case job.Skip:
			*out = shortOutcome{full: new(Outcome)}
		case err != nil:
			*out = shorten(&Result{}, err)
		case q.isPlain() && w.answerWord(cells, q.Depth, out):
		case q.Explain:
			*out, rest = shortOutcome{}, append(rest, end)
		case asWord(cells, q.Depth):
			w.alone.begin(ctx, w, job.Board, q)
			*out = shorten(&w.alone.result, w.alone.answer())
		default:
			if len(group) == len(w.group) {
				w.group = append(w.group, new(task))
			}
			group = w.group[:len(group)+1]
			group[len(group)-1].begin(ctx, w, job.Board, q)
			group[len(group)-1].index = end
			if q.Depth > mostLevels {
				memory -= cells.Side() * cells.Side() * min(q.Depth, maxBoundedDepth) // about what its stack takes
			}
		}
	}
	if len(group) > 1 {
		b.searchTogether(ctx, w, group)
	}
	for _, t := range group {
		if r.Out[t.index] = (shortOutcome{}); len(group) > 1 && t.err == nil {
			r.Out[t.index] = shorten(&t.result, nil)
		} else {
			rest = append(rest, t.index)
		}
		t.ctx = nil
	}
	w.trimStacks()
	slices.Sort(rest)
	return end, rest
}

// trimStacks frees what the group's stacks have grown by, beyond the worker's memory for them.
func (w *worker) trimStacks() {
	memory := w.tree.memory.stacks
	for _, t := range w.group {
		if memory -= t.hunt.stack.capacity(); memory < 0 {
			t.hunt.stack = stack{}
		}
	}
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

// answerWord is the short cut for the commonest job, which takes less time than setting up a task. It reports whether it has the answer.
func (w *worker) answerWord(b packed.Board, depth int, out *shortOutcome) bool {
	if !b.IsWord() {
		return false
	}
	h := &w.alone.hunt
	h.ask(b, depth, b.Top()+1, ceilingOf(b, depth))
	if h.raised = nil; !h.over {
		searchWord(h, w.table(), false, nil)
	}
	*out = shortOutcome{tile: packed.Tile(h.target - 1), nodes: h.nodes}
	return h.over || depth <= wordDepth
}

// searchTogether answers the tasks in rounds. In each, every task runs until it
// needs a hunt, and then one tree searches them all.
func (b *batch) searchTogether(ctx context.Context, w *worker, group []*task) {
	limits := limits{ctx: ctx, solver: w.solver, timeout: groupTime}
	for _, t := range group {
		if t.timeout > 0 {
			limits.timeout = min(limits.timeout, t.timeout)
		}
	}
	waiting := append(w.waiting[:0], group...)
	poll := func() {
		if !limits.exceeded() {
			return
		}
		for _, t := range waiting {
			if h := &t.hunt; !h.over && (h.depth != Unlimited || h.nodes == 0 || h.hasWaiting()) {
				t.err, h.over = errTooSlow, true
			}
		}
	}
	for w.waiting = waiting; ; {
		if waiting = slices.DeleteFunc(waiting, func(t *task) bool { return !b.resume(t) }); len(waiting) == 0 {
			return
		}
		w.hunts = w.hunts[:0]
		for _, t := range waiting {
			w.hunts = append(w.hunts, &t.hunt)
		}
		poll()
		w.search(w.hunts, poll, nil)
	}
}

// coroutine answers one task after another, and stops at each hunt.
type coroutine struct {
	task *task
	next func() (atHunt, ok bool)
	stop func()
}

// resume runs a task on, and reports whether it has stopped at a hunt.
func (b *batch) resume(t *task) bool {
	if t.query.isPlain() && (t.query.Depth <= maxBoundedDepth || t.query.Depth == Unlimited) {
		return t.resumePlain()
	}
	if t.coroutine == nil {
		t.coroutine = b.takeCoroutine()
		t.coroutine.task = t
	}
	atHunt, _ := t.coroutine.next()
	if !atHunt {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.spare, t.coroutine = append(b.spare, t.coroutine), nil
	}
	return atHunt
}

func (b *batch) takeCoroutine() *coroutine {
	b.mu.Lock()
	defer b.mu.Unlock()
	if last := len(b.spare) - 1; last >= 0 {
		c := b.spare[last]
		b.spare = b.spare[:last]
		return c
	}
	c := new(coroutine)
	c.next, c.stop = iter.Pull(func(yield func(bool) bool) {
		for ok := true; ok; ok = yield(false) {
			c.task.wait = yield
			_ = c.task.answer() // it stays in the task
		}
	})
	return c
}

// close ends the coroutines. The caller's goroutine may be locked to its thread, and then could not.
func (b *batch) close() {
	var closing sync.WaitGroup
	closing.Go(func() {
		for _, c := range b.spare {
			c.stop()
		}
	})
	closing.Wait()
}
