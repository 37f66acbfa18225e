package search

import (
	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
)

// hunt is the one question that every search asks: can the board make the target
// in depth moves? Each yes raises the target, until it passes the ceiling. What
// could not make a smaller target cannot make a larger one, so nothing starts again.
type hunt struct {
	board           packed.Board
	depth           int
	target, ceiling uint8 // ranks
	over            bool  // the ceiling was made, or the hunt was stopped

	made   uint8      // the rank of the last yes, or 0
	line   board.Line // that makes it
	raised func()     // if set, it is called after each yes
	nodes  uint64

	// A depth beyond any rule is first searched as Unlimited, so that a position
	// counts as seen however it was reached. A line of mostMoves ends that, and sets overran.
	mostMoves int
	overran   bool

	stack     stack
	staying   int    // nodes that would be on top of the stack, but are still in lanes
	salt      uint64 // keeps this hunt's keys apart from all others in a table
	marks     uint64 // positions stored in a table
	heavyFrom struct{ target, floor uint8 }
}

// ask readies the hunt for a new question, and keeps its memory.
func (h *hunt) ask(b packed.Board, depth int, target, ceiling uint8) {
	h.board, h.depth, h.target, h.ceiling, h.over = b, depth, target, ceiling, target > ceiling
	h.line, h.nodes, h.mostMoves, h.overran = h.line[:0], 0, 0, false
	h.made, h.marks, h.heavyFrom.target = 0, 0, 0
}

// root returns the board for the kernel, with the tags of its two nodes.
func (h *hunt) root(rowsTag, columnsTag uint64) kernel.Board {
	rows, cols := h.board.Size()
	return kernel.Board{Cells: h.board.Cells(), Rows: rows, Cols: cols, Tags: [2]uint64{rowsTag, columnsTag}}
}

// raise takes note that h.line makes the rank below the new target.
func (h *hunt) raise(target uint8) {
	h.made, h.target, h.over = target-1, target, h.over || target > h.ceiling
	if h.raised != nil {
		h.raised()
	}
}
