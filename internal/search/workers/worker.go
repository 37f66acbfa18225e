package workers

import (
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/table"
	"github.com/tilemax/tilemax/internal/search/tree"
	"github.com/tilemax/tilemax/internal/search/walk"
	"github.com/tilemax/tilemax/internal/search/word"
)

// FirstLineMoves is the longest line for Worker.FirstLine. A longer search needs lanes and limits.
const FirstLineMoves = 5

// Worker is the memory of one search at a time. Only the goroutine that has acquired a Worker may use it.
type Worker struct {
	pool      *Pool
	hasLanes  bool
	ownsTable bool // it is one of the first workers, whose share of the memory has room for deep walks and for many
	// The pool writes these under its lock.
	hasTurn, isAdmitted bool
	deepWalkBytes       int64
	// turnBegan and yielded are set at a poll, so that an easy board never reads the clock.
	turnBegan, yielded time.Time

	table    table.Set // one table, which other workers may share
	salt     uint64    // the last that was used
	words    word.Searcher
	searcher searcher
	walkers  []*walker // the searcher has the first, but in a group they take turns
	lone     [1]*question.Question
	lead     lead
}

func newWorker(p *Pool, index int) *Worker {
	w := &Worker{pool: p, hasLanes: index < p.budget.withLanes, table: p.tables[index%len(p.tables):][:1]}
	w.salt = uint64(index) << 48
	w.ownsTable = index < p.budget.Cores
	laneBytes := 0
	if w.hasLanes {
		laneBytes = p.budget.laneBytes
	}
	w.walkers = []*walker{{walk: walk.New(p.kind)}}
	w.searcher = searcher{walker: w.walkers[0], tree: tree.New(p.kind, laneBytes)}
	return w
}

// newSalt returns a number that keeps a question's keys apart from those of all other questions of the pool.
func (w *Worker) newSalt() uint64 {
	w.salt++
	return w.salt
}

// Try searches an open question at once, with no limits, if it is of a kind that never takes long: a
// board that fits a word, or a depth up to briefDepth. The question may stay open. Without tracing it may get no path.
func (w *Worker) Try(q *question.Question, briefDepth int, tracing bool) {
	if position, fits := word.Of(&q.Board); fits {
		w.words.Search(q, position, w.table, w.newSalt(), tracing)
	} else if q.Depth <= briefDepth {
		walk := w.searcher.walk
		walk.Start(q, nil, 0)
		for walk.Busy() {
			walk.Run(1<<20, 0)
		}
		q.Refute()
	}
	if q.Tally != nil {
		q.Tally.CriticalPath += q.Nodes
	}
}

// FirstLine overwrites a line with the first, in the order U, D, L, R, of all lines of that length that make
// a rank from a board. Some such line must exist, and no shorter one. It leaves its nodes in the question that it is lent.
func (w *Worker) FirstLine(q *question.Question, b packed.Board, rank uint8, line board.Line) {
	q.Ask(b, len(line), rank-1, rank)
	if position, fits := word.Of(&b); fits {
		q.Nodes = word.FirstLine(position, rank, line, q.Tally)
	} else {
		w.searcher.walk.FirstLine(q, line)
	}
	if q.Tally != nil {
		q.Tally.CriticalPath += q.Nodes
	}
}

// FirstMoves returns a board after each move, in some orientation, or the zero Board for a move that changes nothing.
func (w *Worker) FirstMoves(b packed.Board) [4]packed.Board { return w.searcher.walk.FirstMoves(b) }

// startWalk starts the searcher's present walk on one of its questions. Unless other walks are under way, it empties the table.
func (w *Worker) startWalk(index int, l *Limits, othersWalk bool) {
	s := &w.searcher
	q, salt := s.questions[index], uint64(0)
	if q.Depth >= table.From {
		if !othersWalk || s.tables == nil {
			s.useTables(nil)
			s.useTables(w.table)
		}
		salt = w.newSalt()
	}
	s.walk.Start(q, s.tables, salt)
	// The deeper a question, the likelier it is to end at its ceiling, and a walk gets there in fewer nodes.
	steps := l.thresholds().WalkSteps * uint64(min(max(q.Depth-tree.MostLeft, 2), 16))
	if len(s.questions) >= leastSharing { // shared lanes pay at once up to depth 14, and no sooner than a lone board's from depth 24
		steps = steps * uint64(min(max(q.Depth-14, 0), 10)) / 10
	}
	s.follow(index, steps, l.thresholds().FirstLevel)
}
