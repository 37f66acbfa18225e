package walk

// As tiles merge, a position shrinks. Once it fits a word, package word searches it several times as fast.

import (
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/word"
)

// wordNodesInStep is about how many nodes of a word cost as much as a step of the walk.
const wordNodesInStep = 4

// wordLimit returns the most moves left with which a question's nodes may be searched as words.
func wordLimit(q *question.Question) int {
	switch {
	case q.Board.Ceiling() > kernel.MaxWordRank:
		return 0
	case q.Board.Side() <= kernel.WordSide || q.MostMoves > 0: // it has had its trial, or a trial's line could be too long
		return word.MostMoves
	}
	return question.Unlimited
}

// fitsWord leaves out a single line, since a word does not see that moves across that line are wasted.
func (f *frame) fitsWord() bool {
	return max(f.slid.Lines, f.slid.Length) <= kernel.WordSide && min(f.slid.Lines, f.slid.Length) > 1
}

// searchAsWord searches a successor of a frame, and reports whether nothing of that successor is left to search.
// With more than word.MostMoves left that is only a trial, and a walk makes just one.
func (w *Walk) searchAsWord(f *frame, way question.Way) bool {
	q, position := w.question, f.slid.Word(way.Wall())
	if way.Turn() == 0 {
		position = position.Turn()
	}
	before := q.Nodes
	w.words.SearchNode(q, position, f.path.Then(way), f.left, w.tables, w.salt)
	w.steps += (q.Nodes - before) / wordNodesInStep
	if f.left > word.MostMoves {
		w.wordLeft = word.MostMoves
		return q.Done()
	}
	return true
}
