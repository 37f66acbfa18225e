package workers

import (
	"context"
	"slices"
	"time"

	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/tree"
)

// MostInGroup is how many questions SearchGroup takes.
const MostInGroup = tree.MostQuestions

// leastSharing is the fewest boards of a shape that fill enough lanes to start there, and not with a walk.
const leastSharing = 6

// NewGroupLimits returns the limits for the searches of a group. The timeout, if positive, is the least that any of its boards has.
func NewGroupLimits(ctx context.Context, timeout time.Duration) Limits {
	l := NewLimits(ctx, timeout, false)
	l.mostWork = l.thresholds().GroupWork
	return l
}

// BorrowLanes reports whether the worker has the lanes that SearchGroup needs. It keeps them until Release.
func (w *Worker) BorrowLanes() bool { return w.searcher.borrowTree(true) }

// SearchGroup searches open questions together, so that their nodes share lanes. It reorders them.
// A question that turns out to be long, or that the limits cut off, is left unproved.
func (w *Worker) SearchGroup(questions []*question.Question, l *Limits) {
	sortByShape(questions)
	for rest := questions; len(rest) > 0 && l.err == nil; {
		alike := countAlike(rest)
		l.workOn(rest[0].Board)
		w.searcher.begin(rest[:alike])
		w.searchAlike(l)
		w.searcher.end()
		rest = rest[alike:]
	}
	if l.err != nil {
		l.trial.count(GroupTimeOuts)
	}
}

// shapeOf returns the longer and the shorter side of a question's board.
func shapeOf(q *question.Question) (long, short int) {
	rows, cols := q.Board.Size()
	return max(rows, cols), min(rows, cols)
}

// sortByShape lets boards that are alike in size and in mass share vectors, since a step costs as much as its largest.
func sortByShape(questions []*question.Question) {
	var keys [MostInGroup]uint32 // the sides, the ceiling, and then the index
	var unsorted [MostInGroup]*question.Question
	for i, q := range questions {
		long, short := shapeOf(q)
		keys[i], unsorted[i] = uint32(short<<24|long<<16|int(q.Board.Ceiling())<<8|i), q
	}
	used := keys[:len(questions)]
	if slices.Max(used)>>8-slices.Min(used)>>8 <= 3 {
		return
	}
	slices.Sort(used)
	for i, key := range used {
		questions[i] = unsorted[key&0xff]
	}
}

// countAlike counts the first questions whose sides are all within a quarter of the first board's.
func countAlike(questions []*question.Question) int {
	near := func(a, b int) bool { return 4*max(a, b) <= 5*min(a, b) }
	firstLong, firstShort := shapeOf(questions[0])
	for i, q := range questions {
		if long, short := shapeOf(q); !near(long, firstLong) || !near(short, firstShort) {
			return i
		}
	}
	return len(questions)
}

// searchAlike searches the searcher's questions, until no node is left or the limits end the work.
func (w *Worker) searchAlike(l *Limits) {
	s := &w.searcher
	walks := walksInTurn{worker: w, limits: l, most: w.walksAtOnce()}
	defer func() { s.walker = w.walkers[0] }()
	for next := 0; next < len(s.questions) || walks.busy > 0; {
		before := s.effort
		switch {
		case s.mostLeft > 0 && s.stepTree():
		case next == len(s.questions) || walks.busy == walks.most:
			walks.advance()
		case s.startsInLanes(next):
			next += s.putBoards(next)
		default:
			walks.start(next)
			next++
		}
		if l.isDue(s.effort-before) && !w.poll(l) {
			return
		}
	}
	for {
		spent, empty := s.finishTree(l.thresholds().PollEffort)
		if empty || l.isDue(spent) && !w.poll(l) {
			return
		}
	}
}

// startsInLanes reports whether a question needs no walk.
func (s *searcher) startsInLanes(index int) bool {
	depth := s.questions[index].Depth
	return len(s.questions) >= leastSharing && depth >= tree.LeastLeft && depth <= s.mostLeft
}
