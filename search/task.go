package search

import (
	"context"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// task is the work on one board. answer.go turns its query into hunts, and this file runs them.
type task struct {
	worker *worker
	board  packed.Board
	query  Query
	result Result
	limits

	hunt  hunt
	best  uint8      // the largest rank that the board is known to make
	line  board.Line // that makes it, unless the cache told of it
	nodes uint64     // of the hunts that have ended
	stage stage

	// A task in a group stops at each hunt, by calling wait.
	index     int
	wait      func(bool) bool
	coroutine *coroutine

	// The rest is for a task that is searched alone.
	pollAlone func()
	member    *member // nil until its hunt has helpers
	plan      beamPlan
	goal      *goal // what the beams are to improve, if not the hunt itself
	watcher   watcher
	account   *account
}

func (t *task) begin(ctx context.Context, w *worker, b board.Board, q *Query) {
	t.worker, t.board, t.query, t.result = w, packed.Board(b), *q, Result{}
	t.limits = limits{ctx: ctx, solver: w.solver, timeout: q.Timeout, endless: q.Depth == Unlimited}
	t.best, t.line, t.nodes, t.stage = t.board.Top(), t.line[:0], 0, ""
	t.wait, t.watcher, t.account, t.hunt.raised = nil, watcher{}, nil, nil
	if q.Explain {
		t.account = newAccount()
		t.hunt.raised = func() { t.note(&t.hunt) }
	}
}

// largest returns the largest rank up to ceiling that b can make in depth moves, or
// best if there is none above that, and the line to it, which holds until the next hunt.
// best is at least b's own largest. The answer is proved only while t.err is nil.
func (t *task) largest(b packed.Board, depth int, best, ceiling uint8) (uint8, board.Line) {
	h := &t.hunt
	if !t.pose(b, depth, best, ceiling) {
		return t.settle()
	}
	if depth > maxBoundedDepth && depth != Unlimited {
		h.depth, h.mostMoves = Unlimited, depth
		if t.run(); !h.overran || h.target > h.ceiling || t.err != nil {
			return t.settle()
		}
		h.depth, h.mostMoves, h.over, h.overran = depth, 0, false, false
	}
	t.run()
	return t.settle()
}

// pose sets up a hunt, and reports whether it is left for a tree to search.
func (t *task) pose(b packed.Board, depth int, best, ceiling uint8) bool {
	h := &t.hunt
	if h.ask(b, depth, best+1, min(ceiling, ceilingOf(b, depth))); h.over || t.err != nil {
		return false
	}
	if b.IsWord() {
		searchWord(h, t.worker.table(), !t.query.isPlain() || depth > wordDepth, t.account.tally())
		if t.account != nil {
			t.account.Chain += h.nodes
		}
	}
	return !asWord(b, depth) && !h.over
}

// settle returns what the hunt has found.
func (t *task) settle() (uint8, board.Line) {
	h := &t.hunt
	t.note(h)
	t.nodes, h.nodes = t.nodes+h.nodes, 0
	return h.target - 1, h.line
}

// note takes over a larger tile that a hunt has made from the board itself, or a shorter line to it.
func (t *task) note(h *hunt) {
	if h.made < t.best || h.made == t.best && len(h.line) >= len(t.line) || h.board != t.board {
		return
	}
	if t.account != nil && h.made > t.best {
		t.account.found(t.best, h.made, t.allNodes(), h != &t.hunt)
	}
	t.best, t.line = h.made, append(t.line[:0], h.line...)
}

func (t *task) allNodes() uint64 {
	if t.member != nil {
		return t.nodes + t.hunt.nodes + t.member.nodes.Load()
	}
	return t.nodes + t.hunt.nodes
}

// run searches the hunt: in its group, or else alone and with what help it can get.
func (t *task) run() {
	if t.wait != nil {
		t.wait(true)
		return
	}
	w, h := t.worker, &t.hunt
	if t.goal == nil {
		t.plan = beamPlan{}
	}
	before := h.nodes
	w.search(append(w.hunts[:0], h), t.pollAlone, t.account.tally())
	chain := h.nodes
	if m := t.member; m != nil {
		m.lead()
		t.member, chain, t.plan.exact = nil, m.chain, t.plan.exact+m.nodes.Load()
	}
	t.plan.exact += w.tree.effort
	if t.account != nil {
		t.account.Chain += chain - before
	}
}

// poll does all that a long hunt needs and a short one should not pay for.
func (t *task) poll() {
	h, tree := &t.hunt, &t.worker.tree
	t.marks, h.marks = t.marks+h.marks, 0
	if h.over = t.exceeded() || h.over; !h.over {
		t.sendBeam()
	}
	if t.member == nil && !h.over && tree.effort >= effortPerHelper && len(t.solver.idle) > 0 {
		t.member = newTeam(t.worker, h, &t.limits)
	}
	t.workWithTeam()
	t.note(h)
	t.report(t.stage)
}

func (t *task) workWithTeam() {
	if m := t.member; m != nil {
		m.grow(t.worker.tree.effort + m.nodes.Load())
		m.keepUp()
		m.share()
	}
}

// kept returns a copy of a line for the caller to keep, which is nil for no moves.
func kept(line board.Line) board.Line {
	if len(line) == 0 {
		return nil
	}
	return slices.Clone(line)
}
