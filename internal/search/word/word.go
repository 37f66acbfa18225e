// Package word searches a board of up to 4x4 cells, which fits one kernel.Word.
// A slide is then four table look-ups, and two positions compare in one step, so
// repeats are seen rather than foreseen. A search here is short, and runs to its end at once.
// It touches only its question and the table that it is given.
package word

import (
	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
)

const (
	// MostMoves is the greatest depth that Search proves, since it has no cycle rule.
	MostMoves = 32
	// trialNodes is how long a deeper question is tried all the same, since most reach their ceiling at once.
	trialNodes = 2000
	// tableAfter is the nodes before which a search stores nothing, for the same reason.
	tableAfter = 32
)

// Position is a board as a word. Only the ratios of tiles matter to the game,
// so a board of large tiles fits once each rank is lowered by the same amount.
type Position struct {
	word    kernel.Word
	lowered uint8
}

// Of returns a board as a Position, and reports whether the board and all that can come of it fit.
func Of(b *packed.Board) (Position, bool) {
	if b.Side() > kernel.WordSide {
		return Position{}, false
	}
	if b.IsWord() {
		return Position{word: b.Word()}, true
	}
	p, cells := Position{lowered: b.Ceiling() - kernel.MaxWordRank}, b.Cells()
	rows, cols := b.Size()
	for r := range rows {
		for c, rank := range []byte(cells[r*cols:][:cols]) {
			if rank == 0 {
				continue
			}
			if rank <= p.lowered {
				return Position{}, false
			}
			p.word |= kernel.Word(rank-p.lowered) << (16*r + 4*c)
		}
	}
	return p, true
}

// Searcher is the state of a search, in lowered ranks. One goroutine needs one.
type Searcher struct {
	question *question.Question
	tally    *question.Tally
	target   uint8
	lowered  uint8
	tracing  bool
	from     question.Path // to the node at which the search began
	depth    int           // the moves left there
	isTrial  bool          // the node really has more than MostMoves left
	nodes    uint64
	moves    [2 * MostMoves]board.Direction // by the moves left

	nodesBefore uint64 // of the question

	tables cache.Table
	opened bool
	salt   uint64
}

// Search answers an open question about a position. Beyond MostMoves it may leave the question open,
// with a higher target. No other question may have the same salt. Paths cost time, so they are found only with tracing.
func (s *Searcher) Search(q *question.Question, p Position, tables cache.Table, salt uint64, tracing bool) {
	s.lowered, s.tracing = p.lowered, tracing
	s.begin(q, q.Depth, tables, salt)
	s.from = question.Start().Then(question.Vertical)
	over := s.slide(p.word.Turn(), board.Up, s.depth)
	if !over {
		s.from = question.Start().Then(question.Horizontal)
		s.slide(p.word, board.Left, s.depth)
	}
	s.end()
	if !s.isTrial {
		q.Emptied(question.InWalk)
	}
}

// SearchNode searches one node of an open question. The node slides the rows of a word whose ranks are
// not lowered. With more than MostMoves left, it tries only some of the node's lines.
func (s *Searcher) SearchNode(q *question.Question, word kernel.Word, path question.Path, left int, tables cache.Table, salt uint64) {
	s.lowered, s.tracing, s.from = 0, true, path
	s.begin(q, left, tables, salt)
	s.slide(word, board.Left, s.depth)
	s.end()
}

func (s *Searcher) begin(q *question.Question, left int, tables cache.Table, salt uint64) {
	s.question, s.tally, s.tables, s.salt = q, q.Tally, tables, salt
	s.depth, s.isTrial, s.nodes, s.nodesBefore = min(left, MostMoves), left > MostMoves, 0, q.Nodes
	if s.isTrial {
		s.salt = ^salt // a trial leaves nodes in the table that it has not searched, so no proof may see them
	}
	s.target = q.Target() - s.lowered
}

func (s *Searcher) end() {
	s.question.Nodes = s.nodesBefore + s.nodes
	if s.opened {
		s.tables.Close()
		s.opened = false
	}
}

// slide tries every line that starts by sliding a word's rows: to low by the move, or to high by the opposite move.
// It reports whether the whole search is over.
func (s *Searcher) slide(word kernel.Word, move board.Direction, left int) (over bool) {
	low, high := word.Slide()
	s.nodes++
	s.tally.Count(left, 1)
	// Both slides leave the same tiles, so the target and the mass rule are tested once.
	if low.Has(s.target) {
		s.raise(move, left)
		if s.question.Done() {
			return true
		}
	}
	// Up to a floor of 1 all tiles count, and they suffice for any target up to the ceiling.
	floor := floorOf(s.target, left-1)
	if floor > 1 && int(low.Mass(floor)) < packed.Tile(s.target) {
		s.tally.Cut(question.MassRule, 4*min(left-1, 1))
		return false
	}
	if left == 2 && !low.LinesUp(s.target-1) && !high.LinesUp(s.target-1) {
		s.tally.Cut(question.MeetingRule, 4)
		return false
	}
	if left >= question.TableFrom && s.nodes > tableAfter {
		if s.isTrial && s.nodes > trialNodes {
			return true
		}
		if s.repeats(word, left) {
			return false
		}
	}
	if s.tally != nil {
		s.tallyCuts(question.UnchangedRule, low == word, high == word || high == low)
		s.tallyCuts(question.SpentAxisRule, !word.Again().LeftIsNew())
		s.tallyCuts(question.TwinRule, !word.Again().RightIsNew())
	}
	played := &s.moves[left&(2*MostMoves-1)]
	*played = move
	if low != word && s.slide(low.Turn(), move^2, left-1) {
		return true
	}
	*played = move + 1
	if high != word && high != low && s.slide(high.Turn(), move^2, left-1) {
		return true
	}
	// A slide on the same axis is searched only if it gives a new pair of positions.
	again := word.Again()
	*played = move
	if again.LeftIsNew() && s.slide(low, move, left-1) {
		return true
	}
	*played = move + 1
	return again.RightIsNew() && s.slide(high, move, left-1)
}

func (s *Searcher) tallyCuts(r question.Rule, cuts ...bool) {
	for _, cut := range cuts {
		if cut {
			s.tally.Cut(r, 1)
		}
	}
}

func floorOf(target uint8, left int) uint8 { return uint8(max(int(target)-left, 0)) }

// repeats is the table rule. The key is the whole position, since Mix is one to one.
func (s *Searcher) repeats(word kernel.Word, left int) bool {
	if !s.opened {
		s.tables.Open()
		s.opened = true
	}
	seen := s.tables.Visit(cache.Key{Lo: kernel.Mix(uint64(word)), Hi: s.salt}, left, kernel.WordSide*kernel.WordSide)
	if seen {
		s.tally.Cut(question.TableRule, 4)
	}
	return seen
}

// raise takes note that a move with left moves has made the target.
func (s *Searcher) raise(move board.Direction, left int) {
	var path question.Path
	if s.tracing {
		s.moves[left] = move
		path = s.path(left)
	}
	s.question.Nodes = s.nodesBefore + s.nodes
	s.question.Raise(s.target+s.lowered, path)
	s.target++
}

// path returns the path of the moves down to the one that was played with left moves.
func (s *Searcher) path(left int) question.Path {
	line := make(board.Line, 0, MostMoves)
	for at := s.depth; at >= left; at-- {
		line = append(line, s.moves[at])
	}
	return s.from.Along(line)
}
