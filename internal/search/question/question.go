// Package question holds what every part of the search shares: the question that
// is asked, the path to a node, the names of the pruning rules, and the bounds.
// It searches nothing, and imports only the board's representation.
//
// Tiles are given as ranks: 0 is empty, and the tile 2^e has the rank e+1.
package question

import (
	"math"

	"github.com/tilemax/tilemax/internal/packed"
)

// Unlimited is the depth that allows any number of moves.
const Unlimited = math.MaxInt

// TableFrom is the fewest moves left at which a node is looked up in the table. Nearer the leaves, the twin rule finds almost every repeat for less.
const TableFrom = 11

// Place is where nodes of a question can wait to be searched. Places add up to a set.
type Place uint8

// The places.
const (
	InWalk    Place = 1 << iota // a depth-first search, which is also where the board itself waits
	InLanes                     // the queues of a tree
	WithTeam                    // helpers, and the branches that are kept ready for them
	elsewhere                   // the rest of the question, as a Fork sees it
)

// state says whether a question has ended, and how.
type state uint8

const (
	open    state = iota // the zero value, so a question that nobody searched is not proved
	proved               // no rank above Best can be made, up to the ceiling
	overran              // see Question.MostMoves
	dropped              // the searcher gave up
)

// Question asks: can the board make the target in Depth moves? Each yes raises
// the target, until it passes the ceiling. A node that could not make a smaller
// target cannot make a larger one, so the search never starts again.
//
// No search can declare a question refuted. Each only says where it has put nodes, and when a place
// is empty again. So a search that stops, for whatever reason, leaves the question unproved.
//
// Only the methods of a Question write its target, its line and its end.
type Question struct {
	Board packed.Board
	Depth int
	// MostMoves, if positive, is a real depth that Unlimited stands in for. A line
	// that grows so long ends the question with Overrun, and proves nothing.
	MostMoves int

	// Nodes counts the positions that were slid for the question.
	Nodes uint64
	// Tally, if set, counts the nodes and cuts in detail.
	Tally *Tally
	// OnRaise, if set, is called after each yes.
	OnRaise func()

	target, ceiling uint8
	state           state
	waiting         Place // the places that may have nodes
	made            uint8 // the rank of the last yes, or 0
	path            Path  // to that yes
}

// Ask starts a new question, about the ranks above best and up to ceiling. best
// is at least the board's own largest rank. Tally and OnRaise stay as they are.
func (q *Question) Ask(b packed.Board, depth int, best, ceiling uint8) {
	q.Board, q.Depth, q.MostMoves, q.Nodes = b, depth, 0, 0
	q.target, q.ceiling = best+1, min(ceiling, Ceiling(b, depth))
	q.state, q.waiting, q.made, q.path = open, InWalk, 0, Path{}
	if q.target > q.ceiling {
		q.state = proved
	}
}

// Fork returns the same question with the same target, for another searcher. It has no nodes, line or observers, and is never refuted.
func (q *Question) Fork() Question {
	return Question{
		Board: q.Board, Depth: q.Depth, MostMoves: q.MostMoves,
		target: q.target, ceiling: q.ceiling, state: q.state, waiting: elsewhere,
	}
}

// Target is the rank that is sought now.
func (q *Question) Target() uint8 { return q.target }

// Ceiling is the largest rank that is asked about.
func (q *Question) Ceiling() uint8 { return q.ceiling }

// Best is the rank below the target. It is the answer once the question is Proved.
func (q *Question) Best() uint8 { return q.target - 1 }

// Made returns the rank of the last yes, or 0 if there was none, and the path to it.
func (q *Question) Made() (uint8, Path) { return q.made, q.path }

// Done reports that the question needs no more search. It may still be unproved.
func (q *Question) Done() bool { return q.state != open }

// Proved reports that the ceiling was made, or that every node was searched.
func (q *Question) Proved() bool { return q.state == proved }

// Overran reports that a line grew to MostMoves.
func (q *Question) Overran() bool { return q.state == overran }

// Raise takes note that a path makes a rank, and aims at the next. A rank below the target changes nothing.
func (q *Question) Raise(rank uint8, path Path) {
	if rank < q.target {
		return
	}
	q.made, q.path, q.target = rank, path, rank+1
	if q.target > q.ceiling {
		q.state = proved
	}
	if q.OnRaise != nil {
		q.OnRaise()
	}
}

// Learn takes over what a Fork of the question has found: a larger rank, or an overrun.
func (q *Question) Learn(fork *Question) {
	q.Raise(fork.made, fork.path)
	if fork.Overran() {
		q.Overrun()
	}
}

// Restart forgets the nodes of an earlier search, because the board itself is searched anew.
func (q *Question) Restart() { q.waiting = InWalk }

// Put takes note that a place gets nodes. It must be called before the place that gives them is Emptied.
func (q *Question) Put(to Place) { q.waiting |= to }

// Emptied takes note that every node of a place has been searched, or put into another place.
// If no place has any left, the target cannot be made. This is the only place that refutes a question.
func (q *Question) Emptied(from Place) {
	q.waiting &^= from
	if q.waiting == 0 {
		q.end(proved)
	}
}

// Overrun ends the question because a line grew to MostMoves.
func (q *Question) Overrun() { q.end(overran) }

// Drop ends the question with no proof.
func (q *Question) Drop() { q.end(dropped) }

func (q *Question) end(how state) {
	if q.state == open {
		q.state = how
	}
}

// Reopen asks a question that overran again, at its real depth. The target stays.
func (q *Question) Reopen() { q.Depth, q.MostMoves, q.state = q.MostMoves, 0, open }
