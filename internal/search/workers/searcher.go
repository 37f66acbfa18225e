package workers

import (
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/tree"
	"github.com/tilemax/tilemax/internal/search/walk"
)

const (
	// walkEffort is about what a step of a walk costs, in nodes that are slid in lanes.
	walkEffort = 3
	// walkedDepth is the most moves for which a whole question is never worth the lanes, unless it shares them.
	walkedDepth = 5
	// leastLevel is the fewest moves left with which a node repays being copied from a walk into a lane.
	leastLevel = 4
	// adaptEvery is the steps of a walk after which searcher.level is reconsidered.
	adaptEvery = 256
)

// walker is a walk, and how far it has come with one of the searcher's questions.
type walker struct {
	walk      *walk.Walk
	index     int    // of the question
	lanesFrom uint64 // the walk's steps before it hands out any node
	flushAt   uint64 // the walk's steps at which the tree is next emptied
	usedLanes bool
	began     uint64 // the searcher's effort when the walk started
}

// searcher is the exact search of one worker. A walk searches near the root,
// and hands the nodes that are near the leaves to a tree, which searches them in lanes.
type searcher struct {
	*walker // whose turn it is
	pool    *Pool
	tree    *tree.Tree // nil until one is borrowed

	questions []*question.Question
	mostLeft  int // that the tree has room for; 0 if the tree is not in use
	level     int // a walk hands out the nodes that have at most this many moves left
	flushing  bool
	effort    uint64
	adapted   struct{ steps, effort uint64 } // when level was last reconsidered

	tables        cache.Table // nil unless they are open
	firstTurnover int
}

// begin readies the searcher for questions whose boards are alike in shape.
func (s *searcher) begin(questions []*question.Question) {
	s.questions, s.effort, s.flushing = questions, 0, false
	s.beginTree()
}

// findLanes lets a searcher that has had no tree so far use one, in the middle of a lone question.
func (s *searcher) findLanes(level int) {
	if s.tree != nil {
		return
	}
	s.beginTree()
	if s.mostLeft > 0 {
		s.follow(0, s.walk.Steps(), level)
	}
}

// borrowTree reports whether the searcher has a tree.
func (s *searcher) borrowTree(forGroup bool) bool {
	if s.tree == nil {
		s.tree = s.pool.lendTree(forGroup)
	}
	return s.tree != nil
}

// beginTree sets mostLeft, and readies the tree if that is not 0.
func (s *searcher) beginTree() {
	questions, side, depth := s.questions, 0, 0
	for _, q := range questions {
		side, depth = max(side, q.Board.Side()), max(depth, q.Depth)
	}
	s.mostLeft = 0
	rows, cols := questions[0].Board.Size()
	// A board of one line has hardly any choices, and the tree has no rule that sees it.
	if min(rows, cols) == 1 || len(questions) == 1 && depth <= walkedDepth || !s.borrowTree(false) {
		return
	}
	if most := min(s.tree.MostLeftFor(side), depth); most >= max(min(depth, leastLevel), tree.LeastLeft) {
		s.mostLeft = most
		s.tree.Begin(questions, most)
	}
}

// end frees what the questions have held.
func (s *searcher) end() {
	if s.mostLeft > 0 {
		s.tree.End()
	}
	s.useTables(nil)
	s.questions = nil
}

// useTables opens some tables for the walk, and closes those that it had.
func (s *searcher) useTables(tables cache.Table) {
	tables.Open()
	s.tables.Close()
	s.tables, s.firstTurnover = tables, 0
	s.firstTurnover = s.turnover()
	s.walk.UseTables(tables)
}

// turnover is how many times the walk's tables have been overwritten.
func (s *searcher) turnover() int {
	if s.tables == nil {
		return 0
	}
	return s.tables.Turnover() - s.firstTurnover
}

// follow points the searcher at the question that its walk has just started or joined.
func (s *searcher) follow(index int, lanesFrom uint64, level int) {
	s.index, s.level, s.usedLanes = index, min(s.mostLeft, level), false
	s.lanesFrom, s.flushAt, s.began = lanesFrom, 2*lanesFrom+kernel.Lanes, s.effort
	s.adapted.steps, s.adapted.effort = lanesFrom, s.effort
	if len(s.questions) > 1 {
		s.level = s.mostLeft
	}
}

// walkOn searches the walk's nodes for about some effort, or until the walk has none left. It returns the effort that it has spent.
func (s *searcher) walkOn(effort uint64) uint64 {
	start, q := s.effort, s.questions[s.index]
	for s.walk.Busy() && s.effort-start < effort {
		if s.mostLeft > 0 && !q.Done() && s.stepTree() {
			continue
		}
		if s.walkToNode(effort - (s.effort - start)) {
			s.planFlush()
		}
	}
	return s.effort - start
}

// walkToNode walks for at most about some effort, and reports whether it has ended by handing a node to the tree.
// Unless the question is done, the tree must have no work to do first.
func (s *searcher) walkToNode(effort uint64) bool {
	before, steps, handOut := s.walk.Steps(), effort/walkEffort+1, s.level
	if before < s.lanesFrom {
		steps, handOut = min(steps, s.lanesFrom-before), 0
	}
	node := s.walk.Run(steps, handOut)
	s.effort += walkEffort * (s.walk.Steps() - before)
	s.noteTarget()
	if node == nil {
		return false
	}
	s.usedLanes = true
	s.questions[s.index].Put(question.InLanes)
	s.tree.Put(s.index, node)
	s.effort += s.tree.Spent()
	return true
}

// putBoards starts questions in the lanes, from the first on, and returns how many it has started.
func (s *searcher) putBoards(first int) int {
	taken := s.tree.PutBoards(first)
	s.effort += s.tree.Spent()
	for _, q := range s.questions[first : first+taken] {
		q.Put(question.InLanes)
		q.Emptied(question.InWalk)
	}
	return taken
}

// noteTarget tells the tree that the question of the walk may have a new target, or have ended.
func (s *searcher) noteTarget() {
	if s.mostLeft > 0 {
		s.tree.Update(s.index)
	}
}

// planFlush empties the tree each time that the walk's steps have grown fourfold. Where nodes grow
// fewer toward the leaves, the last queues fill late, and the node that ends the search may be waiting there.
func (s *searcher) planFlush() {
	if s.walk.Steps() >= s.flushAt {
		s.flushAt, s.flushing = 4*s.walk.Steps(), true
	}
}

// stepTree does a step of the work that the tree must do before it takes more nodes, and reports whether there was any.
func (s *searcher) stepTree() bool {
	switch {
	case s.tree.Busy():
		s.tree.Step()
	case s.flushing || s.tree.Crowded():
		s.flushing = s.tree.Flush()
		if !s.flushing {
			for _, q := range s.questions {
				q.Emptied(question.InLanes)
			}
		}
	default:
		return false
	}
	s.effort += s.tree.Spent()
	return true
}

// finishTree searches all that is in the tree, for about some effort. It returns the effort that it has spent, and whether the tree is empty.
func (s *searcher) finishTree(effort uint64) (spent uint64, empty bool) {
	start := s.effort
	s.flushing = s.mostLeft > 0
	for s.flushing && s.effort-start < effort {
		s.stepTree()
	}
	return s.effort - start, !s.flushing
}

// advance searches a lone question for about some effort. It returns the effort
// that it has spent, and whether no node is left. It returns early when the walk ends.
func (s *searcher) advance(effort uint64) (spent uint64, exhausted bool) {
	if !s.walk.Busy() {
		return s.finishTree(effort)
	}
	spent = s.walkOn(effort)
	s.adaptLevel()
	return spent, !s.walk.Busy() && !s.usedLanes
}

// adaptLevel keeps the walk at a few hundredths of the effort. The nodes in lanes are then many
// enough to be cheap, and few enough that a team, which shares only the walk's nodes, can share the work.
func (s *searcher) adaptLevel() {
	steps, effort := s.walk.Steps()-s.adapted.steps, s.effort-s.adapted.effort
	if steps < adaptEvery || !s.usedLanes {
		return
	}
	s.adapted.steps, s.adapted.effort = s.walk.Steps(), s.effort
	switch {
	case effort < 32*steps:
		s.level = min(s.level+1, s.mostLeft)
	case effort > 1024*steps:
		s.level = max(s.level-1, min(s.mostLeft, walkedDepth))
	}
}

// join readies the searcher to help with a lone question, whose nodes it will get as branches.
func (s *searcher) join(lone []*question.Question, tables cache.Table, salt uint64, level int) {
	s.begin(lone)
	s.walk.Join(lone[0], tables, salt)
	s.follow(0, 0, level)
}

// split gives up a branch that is worth another worker's while, or returns nil.
func (s *searcher) split(age uint64) *walk.Branch { return s.walk.Split(age, max(s.level-1, 1)) }

// adopt takes over a branch. The nodes in the tree can wait for the branch's nodes to fill their queues.
func (s *searcher) adopt(branch *walk.Branch) {
	s.walk.Adopt(branch)
	s.flushing = false
}
