package search

import (
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
)

// wordDepth is the most moves left for searchWord, which leaves cycles to the general search.
const wordDepth = 32

// asWord reports whether the whole search of b is searchWord's.
func asWord(b packed.Board, depth int) bool { return b.IsWord() && depth <= wordDepth }

// wordPath is where the search is among words.
type wordPath struct {
	ply, left int                // where it left the frames
	ways      [2 * wordDepth]way // by the moves left
}

func (w *worker) enterWord(word kernel.Word, left, ply int) {
	w.path.ply, w.path.left = ply, left
	low, high := word.Slide()
	w.searchWord(word, low, high, left)
}

// searchWord is search for a position that fits a word, slid along its rows to
// low and high. The rules are the same, but a slide is four table look-ups and
// positions compare in one step, so repeats are seen rather than foreseen.
func (w *worker) searchWord(word, low, high kernel.Word, left int) {
	w.count()
	if low.Has(w.target) && !w.stop {
		w.raise(w.path.ply, left)
	}
	// Both sides have the same tiles, so the mass rule is tested once.
	next := left - 1
	if next == 0 || low.Mass(w.target-uint8(min(next, int(w.target)))) < uint16(packed.Tile(w.target)) {
		return
	}
	keep, nodes := left >= tableFrom, w.nodes
	if keep && w.table.Refuted(keyOfWord(word), w.target) >= left {
		return
	}
	step := &w.path.ways[left&(2*wordDepth-1)]
	if turned := low.Turn(); low != word && !w.stop {
		*step = nearTurn
		a, b := turned.Slide()
		w.searchWord(turned, a, b, next)
	}
	if turned := high.Turn(); high != word && high != low && !w.stop {
		*step = farTurn
		a, b := turned.Slide()
		w.searchWord(turned, a, b, next)
	}
	// A slide on the same axis is searched only if it gives a new pair of positions.
	a, b := low.Slide()
	if (a != low || b != high) && !w.stop {
		*step = nearAlong
		w.searchWord(low, a, b, next)
	}
	if c, d := high.Slide(); (c != low || d != high) && (c != a || d != b) && !w.stop {
		*step = farAlong
		w.searchWord(high, c, d, next)
	}
	if keep && !w.stop {
		w.table.Store(keyOfWord(word), w.target, left, w.nodes-nodes)
	}
}
