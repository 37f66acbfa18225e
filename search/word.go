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
	*hunt
	keys      *cache.Table
	tally     *tally
	tracing   bool
	mostNodes uint64
	moves     [2 * wordDepth]board.Direction // by the moves left
}

// searchWord searches up to wordDepth moves of a hunt, and finds its line only if asked to.
func searchWord(h *hunt, t *table, tracing bool, tally *tally) {
	w := wordSearch{hunt: h, tally: tally, tracing: tracing, mostNodes: math.MaxUint64}
	depth := min(h.depth, wordDepth)
	if depth < h.depth {
		w.mostNodes = wordTrial
	}
	if depth > mostLevels {
		w.keys = t.lock()
		w.keys.Reset()
		defer t.Unlock()
	}
	for axis, word := range [...]kernel.Word{h.board.Word().Turn(), h.board.Word()} {
		if low, high := word.Slide(); !h.over {
			w.search(word, low, high, board.Direction(2*axis), depth)
		}
	}
}

// search tries every line from a word that slides to low by a move, and to high by the opposite one.
func (w *wordSearch) search(word, low, high kernel.Word, move board.Direction, left int) {
	played := &w.moves[left&(2*wordDepth-1)]
	if w.nodes++; low.Has(w.target) {
		*played = move
		w.made(left)
	}
	// Mass rule. Both sides have the same tiles, so it is tested once, and not where it could drop only tiles of 1.
	floor := int(w.target) - (left - 1)
	light := left == 1 || floor > 2 && low.Mass(uint8(floor)) < 1<<((w.target-1)&15)
	if w.tally != nil {
		w.tally.countWord(word, low, high, left, light)
	}
	if light || w.over {
		return
	}
	keep, nodes := left > mostLevels, w.nodes
	if keep && (nodes > w.mostNodes || w.keys.Refuted(keyOfWord(word), w.target) >= left) {
		w.tally.cut(tableRule)
		return
	}
	if low != word {
		turned := low.Turn()
		a, b := turned.Slide()
		*played = move
		w.search(turned, a, b, move^2, left-1)
	}
	if high != word && high != low && !w.over {
		turned := high.Turn()
		a, b := turned.Slide()
		*played = move + 1
		w.search(turned, a, b, move^2, left-1)
	}
	if w.over {
		return
	}
	// A slide on the same axis is searched only if it gives a new pair of positions.
	a, b := low.Slide()
	if a != low || b != high {
		*played = move
		w.search(low, a, b, move, left-1)
	}
	if c, d := high.Slide(); (c != low || d != high) && (c != a || d != b) && !w.over {
		*played = move + 1
		w.search(high, c, d, move, left-1)
	}
	if keep {
		w.keys.Store(keyOfWord(word), w.target, left, w.nodes-nodes)
	}
}

// made raises the target, which the node with left moves has made.
func (w *wordSearch) made(left int) {
	w.line = w.line[:0]
	for at := min(w.depth, wordDepth); at >= left && w.tracing; at-- {
		w.line = append(w.line, w.moves[at])
	}
	w.raise(w.target + 1)
}
