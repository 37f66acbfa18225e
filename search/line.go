package search

import (
	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// trace turns the ways on the stack into real moves. The search mirrors a
// position after sliding it to side 1, so it tracks which axes are mirrored.
// left is the moves left at the word node that made the target, or 0.
func (w *worker) trace(ply, left int) (line board.Line) {
	var mirrored [2]uint8
	axis := w.frames[0].way.turn()
	play := func(y way, mirrors uint8) {
		line = append(line, board.Direction(2*axis+(y.side()^mirrored[axis])))
		mirrored[axis] ^= y.side() & mirrors
		axis ^= y.turn()
	}
	for i := 1; i < ply; i++ {
		for range w.frames[i].spins + 1 { // a frame that spins takes the same way throughout
			play(w.frames[i].way, 1)
		}
	}
	for i := w.path.left; left > 0 && i > left; i-- {
		play(w.path.ways[i], 0)
	}
	play(0, 0) // either side makes the tile
	return line
}

// reaches reports whether b can make the exponent in depth moves. A no counts only while err is nil.
func (w *worker) reaches(b packed.Board, depth int, exponent uint8) bool {
	return b.Top() >= exponent || w.hunt(b, depth, exponent-1, exponent) == exponent
}

// deepen raises s.AtLeast until that many moves make the exponent, or it passes most.
func (w *worker) deepen(b packed.Board, exponent uint8, s *Steps, most int) {
	for ; s.AtLeast <= most; s.AtLeast++ {
		if w.reaches(b, s.AtLeast, exponent) {
			s.Reached, s.Moves = true, s.AtLeast
			return
		}
		if w.err != nil {
			return
		}
	}
}

// spell replaces w.line, a shortest line that makes the exponent, by the first
// such line in the order U, D, L, R.
func (w *worker) spell(b packed.Board, exponent uint8) {
	line, at := w.line, board.Board(b)
	for i := range line {
		for move := board.Up; move < line[i] && w.err == nil; move++ {
			w.line = nil
			if next, changed := at.Move(move); changed && w.reaches(packed.Board(next), len(line)-i-1, exponent) {
				line[i] = move
				copy(line[i+1:], w.line)
			}
		}
		at, _ = at.Move(line[i])
	}
	w.line = line
}
