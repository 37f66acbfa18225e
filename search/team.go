package search

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tilemax/tilemax/board"
)

const (
	// effortPerHelper is also what a hunt takes alone before it calls on idle workers.
	effortPerHelper = 1 << 13
	// settleAfter is the effort for each member after which large parcels are a small part of the whole.
	settleAfter = 1 << 15
	// leastTeam is how large a team may grow however few the cores are. More would only delay a stop.
	leastTeam = 64
)

// parcel is nodes that one worker hands to another.
type parcel struct {
	stack
	chain uint64 // the nodes that had to be searched, one after another, before these
}

// team is the workers on one hunt. A member with nodes to spare hands some
// to an idle worker, so no node is searched twice. Each has a copy of the hunt,
// and they share its target. The leader is the one that began it; the others come and go.
type team struct {
	mostMembers int
	target      atomic.Uint32
	nodes       atomic.Uint64 // of the helpers
	helpers     atomic.Int32
	mostHelpers atomic.Int32
	settled     atomic.Bool // see settleAfter
	failed      atomic.Bool
	leaderWaits atomic.Bool

	mu      sync.Mutex
	changed sync.Cond  // for the leader
	spare   []parcel   // for the next member that is free
	line    board.Line // makes the rank below the target
	chain   uint64     // the longest
	overran bool
	err     error
}

// member is one worker's place in a team.
type member struct {
	*team
	worker *worker
	hunt   *hunt
	limits *limits
	// The longest chain of dependent nodes that ends in this member is chainAt plus its hunt's nodes.
	chainAt uint64
}

// newTeam returns the leader of a team for a hunt that is under way.
func newTeam(w *worker, h *hunt, l *limits) *member {
	t := &team{line: slices.Clone(h.line), mostMembers: min(w.solver.workers, max(runtime.GOMAXPROCS(0), leastTeam))}
	t.changed.L = &t.mu
	t.target.Store(uint32(h.target))
	w.tree.marks = w.solver.tables
	return &member{team: t, worker: w, hunt: h, limits: l}
}

// grow lets the team have a helper for each part of the effort so far. A short hunt then does not pay
// for the memory of many workers, and little is searched under a target that is about to rise.
func (t *team) grow(effort uint64) {
	t.mostHelpers.Store(int32(min(effort/effortPerHelper, uint64(t.mostMembers-1))))
	t.settled.Store(effort/uint64(t.mostMembers) >= settleAfter)
}

// keepUp makes the team's target and the member's the higher of the two, and stops the hunt if a limit has.
func (m *member) keepUp() {
	h := m.hunt
	if m.limits.err != nil || h.overran || m.failed.Load() {
		m.failed.Store(true)
		h.over = true
	}
	if m.target.Load() == uint32(h.target) {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if target := uint8(m.target.Load()); target > h.target {
		h.line = append(h.line[:0], m.line...)
		h.raise(target)
		m.worker.tree.raises++
	} else {
		m.line = append(m.line[:0], h.line...)
		m.target.Store(uint32(h.target))
	}
}

// share hands nodes to a leader that waits, and to idle workers, for as long as there are both.
func (m *member) share() {
	s, t := m.worker.solver, &m.worker.tree
	give := func(to *stack) { t.giveSome(to, m.settled.Load()) }
	for !m.hunt.over && t.hasSpare() {
		if m.leaderWaits.CompareAndSwap(true, false) {
			m.leave(m.parcel(give))
			continue
		}
		if m.helpers.Load() >= m.mostHelpers.Load() {
			return
		}
		w := s.borrow()
		if w == nil {
			return
		}
		m.helpers.Add(1)
		h, limits := &w.alone.hunt, *m.limits
		h.ask(m.hunt.board, m.hunt.depth, m.hunt.target, m.hunt.ceiling)
		h.mostMoves, h.salt, h.raised, limits.marks = m.hunt.mostMoves, m.hunt.salt, nil, 0
		w.tree.tally = t.tally.fork()
		go (&member{team: m.team, worker: w, hunt: h, limits: &limits}).help(m.parcel(give))
	}
}

func (m *member) parcel(give func(*stack)) parcel {
	p := parcel{chain: m.chainAt + m.hunt.nodes}
	give(&p.stack)
	return p
}

// leave puts a parcel where the leader will find it, if no helper does first.
func (m *member) leave(p parcel) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.spare = append(m.spare, p)
	m.changed.Signal()
}

// search searches a parcel.
func (m *member) search(p parcel) {
	m.keepUp()
	m.chainAt = max(m.chainAt+m.hunt.nodes, p.chain) - m.hunt.nodes
	p.giveNewest(&m.hunt.stack, len(p.nodes))
	m.worker.tree.finish()
	m.keepUp()
}

// help searches a parcel on a borrowed worker, and gives the worker back, early if another caller waits for one.
func (m *member) help(p parcel) {
	w, h, counted := m.worker, m.hunt, uint64(0)
	count := func() {
		m.nodes.Add(h.nodes - counted)
		counted = h.nodes
	}
	if w.lastSalt != h.salt {
		w.lastSalt = h.salt
		w.table().reset()
	}
	w.tree.marks = w.solver.tables
	w.tree.begin(append(w.hunts[:0], h))
	w.tree.poll = func() {
		count()
		m.limits.marks = h.marks
		m.limits.exceeded()
		if m.keepUp(); w.solver.waiting.Load() > 0 && !h.over {
			m.leave(m.parcel(w.tree.giveAll))
		}
		m.share()
	}
	m.search(p)
	count()

	m.mu.Lock()
	defer m.mu.Unlock()
	m.chain = max(m.chain, m.chainAt+h.nodes)
	m.overran = m.overran || h.overran
	if m.err == nil {
		m.err = m.limits.err
	}
	w.tree.tally.join()
	w.solver.release(w)
	m.helpers.Add(-1)
	m.changed.Signal()
}

// lead searches what the helpers hand back until all are done, and takes over their findings.
func (m *member) lead() {
	for m.keepUp(); ; {
		m.mu.Lock()
		for len(m.spare) == 0 && m.helpers.Load() > 0 {
			m.leaderWaits.Store(true)
			m.changed.Wait()
		}
		m.leaderWaits.Store(false)
		if len(m.spare) == 0 {
			m.mu.Unlock()
			break
		}
		p := m.spare[0]
		m.spare = slices.Delete(m.spare, 0, 1)
		m.mu.Unlock()
		m.search(p)
	}
	m.keepUp()
	h := m.hunt
	m.chain = max(m.chain, m.chainAt+h.nodes)
	h.nodes, h.overran = h.nodes+m.nodes.Load(), h.overran || m.overran
	if m.limits.err == nil {
		m.limits.err = m.err
	}
}
