package workers

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/turns"
	"github.com/tilemax/tilemax/internal/search/walk"
)

// parcel is a branch on its way to another member.
type parcel struct {
	branch       *walk.Branch
	criticalPath uint64 // the nodes that had to be searched, one after another, before this branch
}

// team is the workers on one question. Each member has its own copy of the
// question, and its own part of the nodes, so no node is searched twice. Members
// keep a few spare branches ready, so that a member who runs out need not wait.
//
// The leader alone looks at the limits. A helper searches until no branch is spare or
// the team is stopped, so it never leaves nodes behind in a team that goes on.
type team struct {
	ctx     context.Context // ends when the team is stopped
	stop    context.CancelFunc
	tables  cache.Table
	salt    uint64
	helpers sync.WaitGroup
	changed chan struct{} // wakes a leader that has run out of nodes

	target        atomic.Uint32 // that of best, or 0 if best has overrun
	mostHelpers   atomic.Int32
	nodes, effort atomic.Uint64 // of the helpers

	mu           sync.Mutex
	best         question.Question // all that the members have found
	spare        []parcel
	active       int    // helpers
	criticalPath uint64 // the longest that has ended in a helper
	tally        *question.Tally
}

// member is one worker's place in the search of a question.
type member struct {
	worker   *Worker
	question *question.Question
	trial    *Trial
	team     *team // nil while the worker searches alone
	// notOwn is what must be taken from the question's nodes to give the critical path. It may wrap round.
	notOwn uint64
}

// newTeam returns a team for a question that its leader has begun.
func newTeam(leader *member) *team {
	s := &leader.worker.searcher
	t := &team{best: leader.question.Fork(), salt: s.walk.Salt(), changed: make(chan struct{}, 1)}
	t.ctx, t.stop = context.WithCancel(context.Background())
	t.target.Store(uint32(t.best.Target()))
	if leader.question.Tally != nil {
		t.tally = new(question.Tally)
	}
	if s.tables != nil {
		t.tables = leader.worker.pool.table
		s.useTables(t.tables)
	}
	return t
}

// allow sets how many helpers the team may have. A short search then does not pay
// for the memory of many workers, and little is searched under a target that is about to rise.
func (t *team) allow(helpers uint64) { t.mostHelpers.Store(int32(min(helpers, mostTurns))) }

// isExhausted reports that no branch is spare, and that every helper has searched all of its nodes.
func (t *team) isExhausted() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.active == 0 && len(t.spare) == 0 && t.ctx.Err() == nil
}

func (t *team) hasHelpers() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.active > 0
}

// awaitChange waits until a branch is spare or a helper has ended, but not so long that the leader misses a limit.
func (t *team) awaitChange() {
	select {
	case <-t.changed:
	case <-time.After(turns.Least):
	}
}

func (t *team) signalChange() {
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

func (m *member) criticalPath() uint64 { return m.question.Nodes - m.notOwn }

// waitFor lengthens the member's critical path to one that it has had to wait for.
func (m *member) waitFor(criticalPath uint64) {
	m.notOwn = m.question.Nodes - max(criticalPath, m.criticalPath())
}

// advance searches on, with a spare branch if the member's walk has ended. It returns
// the effort that it has spent, and whether the member has no node left.
func (m *member) advance() (spent uint64, exhausted bool) {
	s := &m.worker.searcher
	if m.team != nil && !s.walk.Busy() {
		if p, ok := m.team.takeSpare(); ok {
			m.adopt(p)
		}
	}
	return s.advance(m.trial.PollEffort)
}

func (t *team) takeSpare() (parcel, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.spare) == 0 {
		return parcel{}, false
	}
	p := t.spare[0]
	t.spare = t.spare[1:]
	return p, true
}

func (m *member) adopt(p parcel) {
	m.trial.count(HandOvers)
	m.keepUp()
	m.waitFor(p.criticalPath)
	m.worker.searcher.adopt(p.branch)
}

// keepUp makes the team's findings and the member's own the better of the two.
func (m *member) keepUp() {
	t, q := m.team, m.question
	if t == nil || t.target.Load() == uint32(q.Target()) && !q.Overran() {
		return
	}
	t.mu.Lock()
	t.best.Learn(q)
	best := t.best
	if best.Overran() {
		t.target.Store(0)
	} else {
		t.target.Store(uint32(best.Target()))
	}
	t.mu.Unlock()
	q.Learn(&best)
	m.worker.searcher.noteTarget()
}

// share gives branches to new helpers while there are free cores, and keeps the team's spare branches topped up.
func (m *member) share() {
	t, pool := m.team, m.worker.pool
	for !m.question.Done() {
		t.mu.Lock()
		helpers, spare := t.active, len(t.spare)
		t.mu.Unlock()
		recruits := helpers < int(t.mostHelpers.Load()) && pool.HasIdleCore()
		if !recruits && (helpers == 0 || spare > helpers/4) {
			return
		}
		if spare <= helpers/4 && !m.postBranch() && spare == 0 {
			return
		}
		if !recruits || !m.recruit() {
			return
		}
	}
}

// postBranch adds one of the member's branches to the spare ones, and reports whether it had one.
func (m *member) postBranch() bool {
	branch := m.worker.searcher.split(m.trial.BranchAge)
	if branch == nil {
		return false
	}
	m.keepUp() // whoever adopts the branch needs a target as high as the member's
	m.team.mu.Lock()
	m.team.spare = append(m.team.spare, parcel{branch, m.criticalPath()})
	m.team.mu.Unlock()
	m.team.signalChange()
	return true
}

// recruit starts a helper on a spare branch, and reports whether there was a worker for that.
func (m *member) recruit() bool {
	t := m.team
	w := new(m.worker.pool.NewWorker())
	if !w.caller.AcquireIdleCore() {
		return false
	}
	w.sitDown()
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.spare) == 0 || !w.searcher.borrowTree(false) { // another member was quicker, or the lanes are taken
		w.Release()
		return false
	}
	first := t.spare[0]
	t.spare = t.spare[1:]
	t.active++
	helper := &member{worker: w, question: new(t.best.Fork()), trial: m.trial, team: t}
	level := m.worker.searcher.level
	t.helpers.Go(func() { helper.help(first, level) })
	return true
}

// help searches a parcel and then the spare ones, and gives the worker back.
func (m *member) help(first parcel, level int) {
	t, w, q := m.team, m.worker, m.question
	if t.tally != nil {
		q.Tally = new(question.Tally)
	}
	w.lone[0] = q
	w.searcher.join(w.lone[:], t.tables, t.salt, level)
	m.adopt(first)
	counted := uint64(0)
	for exhausted := false; !exhausted && !q.Done() && t.ctx.Err() == nil; {
		var spent uint64
		spent, exhausted = m.advance()
		t.effort.Add(spent)
		t.nodes.Add(q.Nodes - counted)
		counted = q.Nodes
		m.keepUp()
		m.share()
		if w.shareCore(t.ctx, m.trial, w.Held(), true) != nil {
			t.stop() // the helper may leave nodes behind
		}
	}
	w.searcher.end()
	w.Release()

	t.mu.Lock()
	defer t.mu.Unlock()
	t.active--
	t.criticalPath = max(t.criticalPath, m.criticalPath())
	if t.tally != nil {
		t.tally.Add(q.Tally)
	}
	t.signalChange()
}
