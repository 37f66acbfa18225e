package search

import (
	"context"
	"iter"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/workers"
)

// group answers several boards at once, so that their nodes share lanes. It works in rounds: every
// task runs until it has an open question, and then one search takes all those questions.
// A group belongs to one goroutine at a time, and is used again from step to step.
type group struct {
	members   []*groupTask // those beyond size are spare
	size      int
	waiting   []*groupTask
	questions []*question.Question
	timeout   time.Duration // the least of the members' own, or 0
}

// groupTask is a task that is a member of a group.
type groupTask struct {
	task
	index int // in the block
	// These are for a query that isFirstMovesOnly.
	afterMove [4]question.Question
	changes   [4]bool
	// A query with several questions runs as a coroutine, which pauses at each. It is
	// kept for the member's next boards, since a new stack costs more than an easy board.
	resume func() (paused, ok bool)
	stop   func()
}

// add makes a board a member.
func (g *group) add(s *Solver, w *workers.Worker, b board.Board, q *Query, index int) {
	if g.size == len(g.members) {
		g.members = append(g.members, new(groupTask))
	}
	m := g.members[g.size]
	m.begin(s, w, b, q, nil)
	m.index = index
	g.size++
	if q.Timeout > 0 && (g.timeout == 0 || q.Timeout < g.timeout) {
		g.timeout = q.Timeout
	}
}

// answer runs the members' tasks to their end, empties the group, and returns them. A task with an error must be answered again, alone.
func (g *group) answer(ctx context.Context, w *workers.Worker) []*groupTask {
	members, limits := g.members[:g.size], workers.NewGroupLimits(ctx, g.timeout)
	g.size, g.timeout = 0, 0
	for running := members; ; running = g.waiting {
		g.waiting, g.questions = g.waiting[:0], g.questions[:0]
		for _, m := range running {
			before, nodes := len(g.questions), m.nodes
			g.questions = m.runToQuestions(g.questions)
			w.Pace(&limits, m.nodes-nodes) // if a limit ends the work, SearchGroup proves nothing more
			if len(g.questions) > before {
				g.waiting = append(g.waiting, m)
			}
		}
		if len(g.questions) == 0 {
			return members
		}
		w.SearchGroup(g.questions, &limits)
	}
}

// runToQuestions runs a task on, and appends the open questions at which it has paused. A task that adds none has ended.
func (m *groupTask) runToQuestions(open []*question.Question) []*question.Question {
	var paused bool
	switch {
	case m.query.isPlain():
		paused = m.runPlain()
	case m.query.isFirstMovesOnly():
		return m.runFirstMoves(open)
	default:
		paused = m.runCoroutine()
	}
	if paused {
		open = append(open, &m.question)
	}
	return open
}

func (m *groupTask) runCoroutine() (paused bool) {
	if m.resume == nil {
		m.resume, m.stop = iter.Pull(func(pause func(bool) bool) {
			m.waitForGroup = pause
			for ok := true; ok; ok = pause(false) {
				m.answer()
			}
		})
	}
	paused, _ = m.resume()
	return paused
}

// runPlain is answer for a query with just one question. Sparing it the coroutine makes a small board half as fast again.
func (m *groupTask) runPlain() (paused bool) {
	if m.stage == "" {
		m.stage = proving
		if m.startLargest() {
			return true
		}
	}
	m.finishLargest()
	m.conclude()
	return false
}

// close ends the coroutines.
func (g *group) close() {
	for _, m := range g.members {
		if m.stop != nil {
			m.stop()
		}
	}
}
