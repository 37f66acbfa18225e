package walk

import (
	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
)

// FirstLine overwrites a line with the first, in the order U, D, L, R, of all lines that make
// a question's target. The depth must be the line's length, and no shorter line may make the target.
//
// The rules cut only lines that waste a move or cannot make the target, and a twin
// stands for both walls. So the first line that an ordered walk finds is the first of all.
func (w *Walk) FirstLine(q *question.Question, line board.Line) {
	w.Start(q, nil, 0)
	root := w.frames[0]
	w.cutLight(root)
	if !w.tryWay(root, question.Vertical, question.View{}, line) {
		w.tryWay(root, question.Horizontal, question.View{}, line)
	}
	w.top = 0
}

// tryWay tries, in order, the lines from one successor of a frame, and reports whether it has written one.
func (w *Walk) tryWay(parent *frame, way question.Way, view question.View, line board.Line) bool {
	if !parent.open.has(way) {
		return false
	}
	parent.open &^= setOf(way)
	view = view.After(way)
	first := view.Move(0) &^ 1 // up or left
	if parent.left == 1 {
		line[0] = first
		return true
	}
	f := w.spare()
	w.slide(f, parent, way)
	w.top++
	for move := first; move <= first+1; move++ {
		line[0] = move
		for axis := range 2 {
			next := view.WayTo(view.WallOf(move), axis)
			if f.twins && next == question.FarSameAxis {
				next = question.NearSameAxis
			}
			if w.tryWay(f, next, view, line[1:]) {
				return true
			}
		}
	}
	w.top--
	return false
}

// FirstMoves is packed.Board.Moves on the kernel, for a board that is not a word.
// The results may be mirrored or transposed, which changes no answer.
func (w *Walk) FirstMoves(b packed.Board) (next [4]packed.Board) {
	w.top = 0
	root := w.spare()
	w.top = 1
	slid := &w.spare().slid
	w.top = 0

	rows, cols := b.Size()
	root.slid.Load(b.Cells(), rows, cols)
	root.isTurned = false
	var found [2]kernel.Found
	w.cells = w.cells[:0]
	for axis, from := range [2]*kernel.Grid{&root.slid, w.turned(root)} {
		found[axis] = w.slider.Slide(slid, from, 0, b.Top()+1)
		slid.Length = from.Length // boards of one shape are quicker to put into lanes
		w.cells = slid.AppendCells(slid.AppendCells(w.cells, 0), 1)
	}
	all, size := string(w.cells), rows*cols
	for move := range next {
		axis := move / 2
		unchanged := kernel.Idle | [2]kernel.Found{kernel.NearStill, kernel.FarStill}[move%2]
		if found[axis]&unchanged != unchanged {
			sides := [2]int{rows, cols}
			next[move] = b.AfterMove(sides[axis], sides[1-axis], all[move*size:][:size], found[axis]&kernel.Made != 0)
		}
	}
	return next
}
