package search

import (
	"cmp"
	"context"
	"errors"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/workers"
)

// briefDepth is the most moves for which a question is searched on the spot, since waiting for shared lanes would cost more.
const briefDepth = 3

// errUnproved ends a task whose question was left open though none of its own limits was reached. The board is then searched again alone.
var errUnproved = errors.New("the search was given up")

// task is the work on one board. answer.go turns its query into questions, and this file has them searched.
type task struct {
	solver *Solver
	worker *workers.Worker // it has no seat if the wait for one has failed
	board  packed.Board
	query  Query
	result Result
	// err is why some question has no proof. Once it is set, nothing more is searched.
	err error

	question question.Question
	best     uint8         // the largest rank that the board is known to make
	path     question.Path // that makes best, unless the cache or the first moves told of it
	nodes    uint64        // of the questions that have ended
	stage    stage

	known       cache.Answer // what the shared cache had
	nodesBefore uint64       // nodes when the search for the largest tile began
	goal        goal         // while hasGoal is set, the tile whose shortest line is sought
	hasGoal     bool

	// waitForGroup is set in a group. It pauses the task until the group has searched the task's question.
	waitForGroup func(bool) bool

	// The rest is for a task that is searched alone.
	limits  workers.Limits
	plan    workers.BeamPlan
	watcher watcher
	account *account // nil unless the search is explained
}

// begin readies the task for a board. If err is set, the task only reports what is known with no search.
func (t *task) begin(s *Solver, w *workers.Worker, b board.Board, q *Query, err error) {
	t.solver, t.worker, t.board, t.query, t.err = s, w, packed.Board(b), *q, err
	t.result, t.stage, t.nodes = Result{}, "", 0
	t.result.TargetOnly = q.TargetOnly
	t.best, t.path = t.board.Top(), question.Path{}
}

// answerAlone answers with all the help that a long search can get, and leaves the outcome in result and err.
func (t *task) answerAlone(ctx context.Context, observers watcher) {
	t.limits, t.watcher = workers.NewLimits(ctx, t.query.Timeout, t.query.Depth == Unlimited), observers
	if t.query.Explain && t.worker.IsSeated() {
		t.account = newAccount(t.worker)
		t.question.Tally = &t.account.tally
		t.question.OnRaise = func() { t.note(&t.question) }
	}
	t.answer()
	cacheHits := uint64(0)
	if t.result.Cached {
		cacheHits = 1
	}
	t.solver.stats.add(1, t.nodes-t.watcher.counted, cacheHits)
	t.watcher.end()
	// All these are the caller's, or of this board alone.
	t.limits, t.watcher, t.account = workers.Limits{}, watcher{}, nil
	t.question.Tally, t.question.OnRaise = nil, nil
}

// largest returns the largest rank up to ceiling that a board can make in depth moves, or
// best if there is none above that. best is at least the board's own largest rank.
// The answer is proved only while t.err is nil.
func (t *task) largest(b packed.Board, depth int, best, ceiling uint8) uint8 {
	if t.startQuestion(b, depth, best, ceiling) {
		t.search()
	}
	return t.takeAnswer()
}

// startQuestion sets up a question, and reports whether it is left for a longer search.
func (t *task) startQuestion(b packed.Board, depth int, best, ceiling uint8) bool {
	q := &t.question
	q.Ask(b, depth, best, ceiling)
	if q.Done() || t.err != nil {
		return false
	}
	brief := briefDepth
	if t.query.isPlain() { // its one question costs a group no further round
		brief = 1
	}
	t.worker.Try(q, brief, t.query.needsPaths())
	// A depth beyond any bound is first searched as Unlimited, so that a position counts as seen however it was reached.
	if depth > question.BoundedDepth && depth != Unlimited {
		q.Depth, q.MostMoves = Unlimited, depth
	}
	return !q.Done()
}

// search has the open question searched: in its group, or else alone.
func (t *task) search() {
	q := &t.question
	if t.waitForGroup != nil {
		t.waitForGroup(true)
	} else {
		t.searchAlone()
	}
	if q.Overran() && t.limits.Err() == nil {
		q.Reopen()
		t.search()
	}
}

func (t *task) searchAlone() {
	if !t.hasGoal {
		t.plan = workers.BeamPlan{}
	}
	if t.limits.Err() == nil {
		t.worker.Search(&t.question, &t.limits, &t.plan, (*observer)(t))
	}
}

// takeAnswer returns the best rank of the question, and sets t.err unless that is proved.
func (t *task) takeAnswer() uint8 {
	q := &t.question
	t.note(q)
	t.nodes += q.Nodes
	q.Nodes = 0
	if t.err == nil {
		t.err = t.limits.Err()
	}
	if !q.Proved() {
		t.err = cmp.Or(t.err, errUnproved)
	}
	return q.Best()
}

// note takes over a larger tile that a question has made from the board itself, or a shorter line to it.
func (t *task) note(q *question.Question) {
	made, path := q.Made()
	if made < t.best || made == t.best && path.Len() >= t.path.Len() || q.Board != t.board {
		return
	}
	if t.account != nil && made > t.best {
		t.account.found(t.best, made, t.nodes+t.question.Nodes, q != &t.question)
	}
	t.best, t.path = made, path
}
