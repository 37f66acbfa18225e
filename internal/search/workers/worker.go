package workers

import (
	"context"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/tree"
	"github.com/tilemax/tilemax/internal/search/turns"
	"github.com/tilemax/tilemax/internal/search/walk"
	"github.com/tilemax/tilemax/internal/search/word"
)

// FirstLineMoves is the longest line for Worker.FirstLine. A longer search needs lanes and limits.
const FirstLineMoves = 5

// Worker searches for one goroutine, between Acquire and Release. It must not be copied in between.
type Worker struct {
	pool    *Pool
	caller  turns.Caller
	yielded time.Duration // by Held: when other goroutines last had the core
	*seat                 // nil unless the worker IsSeated
}

// seat is the memory of one search at a time.
type seat struct {
	ownsTable bool        // it is one of the first seats, whose share of the memory has room for deep walks and for many
	table     cache.Table // one part, which other seats may share
	salt      uint64      // the last that was used
	words     word.Searcher
	searcher  searcher
	walkers   []*walker // the searcher has the first, but in a group they take turns
	lone      [1]*question.Question
	lead      lead
}

func (p *Pool) newSeat(number int) *seat {
	part, first := number%len(p.table), &walker{walk: walk.New(p.kind)}
	return &seat{
		ownsTable: number < p.budget.Cores, table: p.table[part : part+1], salt: uint64(number) << 48,
		walkers: []*walker{first}, searcher: searcher{walker: first, pool: p},
	}
}

// NewWorker returns a Worker that has yet to Acquire.
func (p *Pool) NewWorker() Worker { return Worker{pool: p, caller: p.NewCaller()} }

// Acquire waits until the worker may search.
func (w *Worker) Acquire(ctx context.Context) error {
	err := w.caller.Acquire(ctx)
	if err == nil {
		w.sitDown()
	}
	return err
}

func (w *Worker) sitDown() {
	p, number := w.pool, w.caller.Seat()
	if p.seats[number] == nil {
		p.seats[number] = p.newSeat(number)
	}
	w.seat = p.seats[number]
}

// IsSeated reports whether the worker has memory to search with. A long search can lose it, if its limits end while it waits for room.
func (w *Worker) IsSeated() bool { return w.seat != nil }

// Release gives back all that the worker has.
func (w *Worker) Release() {
	if w.seat == nil {
		return
	}
	if !w.ownsTable {
		w.searcher.walk.Shrink(walkBytes)
	}
	if w.searcher.tree != nil {
		w.pool.returnTree(w.searcher.tree)
	}
	w.searcher.tree, w.seat = nil, nil
	w.caller.Release()
}

// Rest is for a worker between two searches. If its turn is over, it gives everything back and acquires anew.
func (w *Worker) Rest(ctx context.Context) error {
	w.Held()
	if !w.caller.IsOwed() {
		return nil
	}
	w.Release()
	return w.Acquire(ctx)
}

// Held is the time for which the worker has had a turn, since the first call. Every time-out and every reported time is read from it.
func (w *Worker) Held() time.Duration { return w.caller.Held() }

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
	if q.Depth >= question.TableFrom {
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
