package search

import (
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	// wordDepth is the most moves left for searchWord, which leaves cycles to the general search.
	wordDepth = 32
	// wordTableFrom is tableFrom for words, whose nodes are far cheaper.
	wordTableFrom = 9
)

// wordPath is where the search is among words.
type wordPath struct {
	ply, left int                // where it left the frames
	ways      [2 * wordDepth]way // by the moves left
}

func (w *worker) enterWord(word kernel.Word, left, ply int) {
	if w.tables == nil {
		w.tables = kernel.Tables()
	}
	w.path.ply, w.path.left = ply, left
	w.searchWord(word, word.Tiles(), left)
}

// searchWord is search for a position that fits a word, slid along its rows.
// It applies the same rules, but a node is four table look-ups, which cost less
// than a call to a kernel.
func (w *worker) searchWord(word kernel.Word, tiles, left int) {
	keep, nodes := left >= wordTableFrom, w.nodes
	if keep && w.table.Refuted(keyOfWord(word), w.target) >= left {
		return
	}
	w.count()
	low, high := w.tables.Slide(word)
	if low.Has(w.target) && !w.stop {
		w.raise(w.path.ply, left)
	}
	// Both sides have the same tiles, so the mass rule is tested once.
	next := left - 1
	if next == 0 || w.tables.Mass(low, w.target-uint8(min(next, int(w.target)))) < uint16(packed.Tile(w.target)) {
		return
	}
	remain, step := low.Tiles(), &w.path.ways[left&(2*wordDepth-1)]
	if low != word && !w.stop {
		*step = 0b01
		w.searchWord(low.Turn(), remain, next)
	}
	if high != word && high != low && !w.stop {
		*step = 0b11
		w.searchWord(high.Turn(), remain, next)
	}
	if remain < tiles && !w.stop {
		*step = 0b00
		w.searchWord(low, remain, next)
		if high != low && !w.stop {
			*step = 0b10
			w.searchWord(high, remain, next)
		}
	}
	if keep && !w.stop {
		w.table.Store(keyOfWord(word), w.target, left, w.nodes-nodes)
	}
}
