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

// FirstMoves returns a board after each move, or the zero Board for a move that changes nothing.
// The results may be mirrored, transposed or cut down to their tiles, which changes no answer.
func (w *Walk) FirstMoves(b packed.Board) (next [4]packed.Board) {
	w.top = 0
	root := w.spare()
	w.top = 1
	slid := &w.spare().slid
	w.top = 0

	rows, cols := b.Size()
	root.slid.Load(b.Cells(), rows, cols)
	root.isTurned = false
	for axis, from := range [2]*kernel.Grid{&root.slid, w.turned(root)} {
		found := w.slider.Slide(slid, from, 0, b.Top()+1)
		for wall, still := range [2]kernel.Found{kernel.NearStill, kernel.FarStill} {
			if unchanged := kernel.Idle | still; found&unchanged == unchanged {
				continue
			}
			w.cells = slid.AppendCells(w.cells[:0], wall)
			next[2*axis+wall], _ = packed.New(slid.Length, slid.Lines, w.cells) // a move keeps the size and the sum in bounds
		}
	}
	return next
}
