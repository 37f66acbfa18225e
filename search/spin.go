package search

import "github.com/tilemax/tilemax/internal/kernel"

// spin follows forced moves in a loop, so that they take no stack.
//
// Two moves in a row that merge nothing pack the tiles into a corner. From
// there on a node has one successor at most: one side changes nothing, and the
// axis is spent. The tiles circle the board until two equal ones meet.
//
//	a b c      a . .      . . a
//	d e .  D   d b .  R   . d b  U ...
//	f . .      f e c      f e c
//
// Cycle rule: if a position comes back first, they never will. That holds
// however the first position was reached, so the table may keep it.
//
// The frame at ply holds g slid, with farTurn as its one successor, and left moves remain after that.
func (w *worker) spin(g kernel.Grid, left, ply int) {
	f, spare := w.frame(ply), w.frame(ply+1)
	f.way = farTurn
	var seen kernel.Grid // moved up at every power of two: Brent's cycle test
	for stuck := false; !stuck && !w.stop; left-- {
		g = f.pair.Next(1, 1, g.Cols)
		if g.Equal(seen) {
			return
		}
		if f.spins > 0 && f.spins&(f.spins-1) == 0 {
			w.mark, seen = *g.Plane, g
			seen.Plane = &w.mark
		}
		w.count()
		w.kernel.Slide(spare.pair, g, 0, 0)
		if left <= shallow || !spare.pair.Unchanged(g, 0) {
			w.search(g, left, ply+1)
			return
		}
		stuck = spare.pair.Unchanged(g, 1)
		f.pair, spare.pair = spare.pair, f.pair
		f.spins++
	}
}
