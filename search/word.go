package search

import (
	"math"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	// wordDepth is the most moves for wordSearch, which has no cycle rule.
	wordDepth = 32
	// wordTrial is the nodes for which a deeper hunt is tried as a word, since most reach their ceiling at once.
	wordTrial = 2000
)

// asWord reports whether the whole search of b is a wordSearch.
func asWord(b packed.Board, depth int) bool { return b.IsWord() && depth <= wordDepth }

// wordSearch is the search for a board that fits a word, one node at a time. The
// rules are the tree's, but a slide is four table look-ups and positions compare in
// one step, so repeats are seen rather than foreseen. It is too short to need a poll.
type wordSearch struct {
	target, ceiling uint8
	tracing         bool
	nodes           uint64
	mostNodes       uint64

	hunt  *hunt
	keys  *cache.Table
	tally *tally
	moves [2 * wordDepth]board.Direction // by the moves left
}

// searchWord searches up to wordDepth moves of a hunt, and finds its line only if asked to.
func searchWord(h *hunt, t *table, tracing bool, tally *tally) {
	w := wordSearch{target: h.target, ceiling: h.ceiling, hunt: h, tally: tally, tracing: tracing, mostNodes: math.MaxUint64}
	depth := min(h.depth, wordDepth)
	if depth < h.depth {
		w.mostNodes = wordTrial
	}
	if depth > mostLevels {
		w.keys = t.lock()
		w.keys.Reset()
	}
	if w.search(h.board.Word().Turn(), board.Up, depth); w.target <= w.ceiling {
		w.search(h.board.Word(), board.Left, depth)
	}
	if h.nodes = w.nodes; depth > mostLevels {
		t.Unlock()
	}
}

// search tries every line that starts by sliding a word's rows: to low by the move, or to high by the opposite one.
func (w *wordSearch) search(word kernel.Word, move board.Direction, left int) {
	low, high := word.Slide()
	if w.nodes++; low.Has(w.target) {
		w.made(move, left)
	}
	if w.tally != nil {
		w.tally.byLeft[left]++
	}
	// Both slides leave the same tiles, so the mass rule is tested once.
	target := w.target
	if left == 1 || w.isLight(low, left-1) {
		return
	}
	// Meeting rule: the last move needs two tiles of half the target in one row or column.
	if left == 2 && !low.LinesUp(target-1) && !high.LinesUp(target-1) {
		w.tally.cut(meetingRule, 4)
		return
	}
	keep, nodes := left > mostLevels, w.nodes
	if keep && (nodes > w.mostNodes || w.keys.Refuted(keyOfWord(word), target) >= left) {
		w.tally.cut(tableRule, 4)
		return
	}
	played := &w.moves[left&(2*wordDepth-1)]
	if *played = move; low != word {
		if w.search(low.Turn(), move^2, left-1); w.target != target && w.isLight(low, left-1) {
			return
		}
	}
	if *played, target = move+1, w.target; high != word && high != low {
		if w.search(high.Turn(), move^2, left-1); w.target != target && w.isLight(low, left-1) {
			return
		}
	}
	// A slide on the same axis is searched only if it gives a new pair of positions.
	a, b := low.Slide()
	c, d := high.Slide()
	if *played = move; a != low || b != high {
		w.search(low, move, left-1)
	}
	if *played = move + 1; (c != low || d != high) && (c != a || d != b) && w.target <= w.ceiling {
		w.search(high, move, left-1)
	}
	if w.tally != nil {
		w.tally.cutIf(unchangedRule, low == word, high == word || high == low)
		w.tally.cutIf(spentAxisRule, a == low && b == high)
		w.tally.cutIf(twinRule, c == low && d == high || c == a && d == b)
	}
	if keep {
		w.keys.Store(keyOfWord(word), w.target, left, w.nodes-nodes)
	}
}

// isLight is the ceiling rule and the mass rule. The latter is not tested where it could drop only tiles of 1.
func (w *wordSearch) isLight(slid kernel.Word, left int) bool {
	floor := int(w.target) - left
	if w.target > w.ceiling {
		return true
	}
	if floor <= 2 || slid.Mass(uint8(floor)) >= 1<<((w.target-1)&15) {
		return false
	}
	w.tally.cut(massRule, 4)
	return true
}

// made raises the target, which a move with left moves has made.
func (w *wordSearch) made(move board.Direction, left int) {
	h := w.hunt
	if w.tracing {
		h.line = h.line[:0]
		for at := min(h.depth, wordDepth); at > left; at-- {
			h.line = append(h.line, w.moves[at])
		}
		h.line = append(h.line, move)
	}
	w.target++
	h.nodes = w.nodes
	h.raise(w.target)
}
