package search

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/turns"
	"github.com/tilemax/tilemax/internal/search/word"
	"github.com/tilemax/tilemax/internal/search/workers"
)

// Unlimited is the depth that allows any number of moves.
const Unlimited = math.MaxInt

// The errors that a caller can tell apart with errors.Is.
var (
	// ErrInvalid is wrapped by the error for a bad query or the zero Board, which are the caller's fault.
	ErrInvalid = errors.New("the query or the board is invalid")
	// ErrMemory says that an Unlimited search has outgrown the memory limit.
	ErrMemory error
	// ErrClosed says that the Solver is closed, or was not made by New.
	ErrClosed error
)

// Setting these here keeps an internal package out of the documentation.
func init() { ErrMemory, ErrClosed = workers.ErrMemory, turns.ErrClosed }

// invalidError is a message that wraps ErrInvalid without repeating its words.
type invalidError string

func (e invalidError) Error() string { return string(e) }
func (invalidError) Unwrap() error   { return ErrInvalid }

func invalid(format string, args ...any) error { return invalidError(fmt.Sprintf(format, args...)) }

var errInvalidBoard = invalid("the board is the zero Board: make one with board.FromRows or board.Parse")

// Query is what to find out about a board. Each part is paid for only if it is asked for.
//
// In JSON it is the "query" of the command's input: {"depth":8,"moves":true,"timeout":"50ms"}.
type Query struct {
	// Depth is the number of moves allowed: 0 or more, or Unlimited.
	Depth int
	// Line asks for Result.Line.
	Line bool
	// EachMove asks for Result.EachMove.
	EachMove bool
	// Target, if positive, asks for Result.Target.
	Target int
	// TargetOnly, with a Target, skips the search for the largest tile, which
	// can take far longer. Tile and Bound then only bracket the answer.
	TargetOnly bool
	// Timeout, if positive, limits the search of each board. It ends a search
	// with context.DeadlineExceeded, and a batch goes on with the next board.
	// It leaves out every wait for a worker, which a context's deadline covers.
	Timeout time.Duration
	// EachSteps asks for Result.EachSteps.
	EachSteps bool
	// Explain asks for Result.Explanation.
	Explain bool
}

func (q *Query) check() error {
	switch {
	case q.Depth < 0:
		return invalid("depth %d is negative", q.Depth)
	case q.Target < 0:
		return invalid("target %d is negative", q.Target)
	case q.Timeout < 0:
		return invalid("timeout %v is negative", q.Timeout)
	case q.TargetOnly && q.Target == 0:
		return invalid("a query with target_only needs a target")
	}
	return nil
}

// isPlain reports whether the query asks only for the largest tile.
func (q *Query) isPlain() bool { return q.asksOnlyTiles() && !q.EachMove }

// asksOnlyTiles reports whether the query asks for the largest tile, and at most for that of each first move too.
func (q *Query) asksOnlyTiles() bool { return !q.Line && q.Target == 0 && !q.EachSteps && !q.Explain }

// isAnsweredAtOnce reports whether package word proves every question about a board, so that none waits for lanes or limits.
func (q *Query) isAnsweredAtOnce(b packed.Board) bool { return b.IsWord() && q.Depth <= word.MostMoves }

func (q *Query) wantsLineToLargest() bool { return q.Line && q.Target == 0 }

// needsPaths reports whether a word's search must keep track of its lines: for the result, or for a search that may be cut off.
func (q *Query) needsPaths() bool {
	return q.Line || q.Target > 0 || q.EachSteps || q.Explain || q.Depth > word.MostMoves
}

// firstMovesGiveLargest reports that the largest tile needs no search of its own, since it is the best of
// the first moves' answers. A deeper query searches for it first, to have it in the cache and at a time-out.
func (q *Query) firstMovesGiveLargest() bool {
	return q.EachMove && q.Depth < lookFromDepth && !q.Line && !q.Explain && !q.TargetOnly
}

// Result is the answer to a Query. If the search was cut off, it holds what was known by then.
//
// In JSON it is the command's record, without "board" and "id": {"tile":16,"exact":true,"moves":"L"}.
type Result struct {
	// Tile is the largest tile that was found, and Bound a proved upper limit
	// on the answer. They are equal once the answer is proved.
	Tile, Bound int
	// Exact reports that everything asked for is proved.
	Exact bool
	// TargetOnly repeats Query.TargetOnly. Tile and Bound may then differ in an exact result.
	TargetOnly bool
	// Line makes Tile, or with a Target makes the target. In an exact result it
	// is the shortest line, and among those the first in the order U, D, L, R.
	// It is nil if there is no line, and empty if no move is needed.
	Line board.Line
	// EachMove is the answer after each first move, indexed by board.Direction.
	// That move counts toward the depth.
	EachMove []FirstMove
	// Target is how soon Query.Target can be made, and nil if none was set.
	Target *Steps
	// Nodes counts the positions that were slid, both ways along one axis.
	Nodes uint64
	// Cached reports that the shared cache had the board's answer.
	Cached bool
	// EachSteps is, for each first move, how soon the lines that start with it
	// make Query.Target, or without one Tile. It is indexed by board.Direction.
	EachSteps []FirstSteps
	// Explanation says what the search did, and is nil unless Query.Explain is set.
	Explanation *Explanation
}

// FirstSteps is the fewest moves among the lines that start with one move, that move included.
type FirstSteps struct {
	// Changes is false if the move changes nothing, or the depth is 0.
	Changes bool
	// Exact reports that Steps is proved, and so is the tile that it is about.
	Exact bool
	Steps
}

// Most is the length of the line that was found, if one was.
func (s FirstSteps) Most() (moves int, found bool) { return s.Moves, s.Changes && s.Reached }

// Least is a proved lower limit on the length of a line, unless it is proved that none exists.
func (s FirstSteps) Least() (moves int, possible bool) {
	if s.Exact {
		return s.Most()
	}
	return s.AtLeast, s.Changes
}

// FirstMove is the answer among the lines that start with one move.
type FirstMove struct {
	// Changes is false if the move changes nothing, or the depth is 0.
	Changes bool
	// Tile and Bound are as in Result, and 0 unless Changes is set.
	Tile, Bound int
}

// Steps is the fewest moves, within the depth, that make a tile at least as large as a target.
type Steps struct {
	// Reached reports that a line was found, and Moves is its length.
	Reached bool
	Moves   int
	// AtLeast is a proved lower limit on Moves. It matters when the result is not exact.
	AtLeast int
}
