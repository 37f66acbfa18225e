package search

import (
	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
)

const (
	// shallow is more moves than any exponent, so that with more left than this the depth cuts nothing.
	shallow = 64
	// tableFrom is the fewest moves left at which a look-up costs less than it
	// saves. Nearer the leaves, the twin rule catches almost every repeat.
	tableFrom = 11
)

// A way leads from a node to one of its four successors: the side that was
// slid to, and whether the next move is on the other axis.
type way uint8

const (
	nearAlong way = iota
	nearTurn
	farAlong
	farTurn
)

func (y way) side() uint8 { return uint8(y) >> 1 }
func (y way) turn() uint8 { return uint8(y) & 1 }

// waySet has a bit for each way.
type waySet uint8

func (s waySet) has(y way) bool { return s>>(y&3)&1 != 0 }

// frame is one level of the search's stack. Frame 0 holds the board itself.
type frame struct {
	pair  *kernel.Pair
	way   way // the successor that is being searched
	spins int // the forced moves before it
}

// hunt returns the largest exponent up to ceiling that b can make in depth
// moves, or best if there is none above that. best is at least b's own largest.
//
// It asks one question throughout, "can the target be made?", and raises the
// target on each yes. What was refuted before then stays refuted.
func (w *worker) hunt(b packed.Board, depth int, best, ceiling uint8) uint8 {
	ceiling = min(ceiling, ceilingOf(b, depth))
	if best >= ceiling || w.err != nil {
		return best
	}
	w.begin(quest{board: b, depth: depth, ceiling: ceiling, tracing: w.tracing}, best+1)
	w.searchRoot()
	if w.team != nil {
		w.finishTogether()
	}
	return w.target - 1
}

func (w *worker) searchRoot() {
	b, root := w.board, w.frame(0)
	rows, cols := b.Size()
	word := asWord(b, w.depth)
	if !word {
		root.pair.Load(b.Cells(), rows, cols)
	}
	for root.way = 0; root.way < 2 && !w.stop; root.way++ {
		switch {
		case !word:
			w.search(root.pair.Next(0, root.way.turn(), uint8(cols)), w.depth, 1)
		case root.way.turn() == 0:
			w.enterWord(b.Word().Turn(), w.depth, 1)
		default:
			w.enterWord(b.Word(), w.depth, 1)
		}
	}
}

// search tries every line of up to left moves that starts by sliding g along
// its columns. A node is a position together with that axis, so what the table
// knows of it does not depend on how it was reached.
func (w *worker) search(g kernel.Grid, left, ply int) {
	if left <= shallow {
		w.cuts++
	}
	if w.small && left <= wordDepth && max(g.Rows, g.Cols) <= kernel.WordSide {
		w.enterWord(g.Word(), left, ply)
		return
	}
	w.count()
	open := w.slide(g, left-1, ply)
	if open == 0 {
		return // most nodes end here, before they cost a key
	}
	if left < tableFrom && (w.team == nil || ply != w.splitPly) {
		w.descend(g, open, left-1, ply)
		return
	}
	key := keyOf(g)
	// Table rule: what fails in some moves fails in fewer.
	if refuted := w.table.Refuted(key, w.target); refuted >= left {
		if refuted != cache.Forever {
			w.cuts++
		}
		return
	}
	if ply == w.splitPly && !w.claim(key, left) {
		return
	}
	nodes, cuts := w.nodes, w.cuts
	w.descend(g, open, left-1, ply)
	if w.stop || w.team != nil && ply < w.splitPly {
		return // part of the proof is missing, or is another worker's
	}
	if left > shallow && w.cuts == cuts {
		left = cache.Forever // every line below ended by itself
	}
	w.table.Store(key, w.target, left, w.nodes-nodes)
}

// slide moves g both ways into the frame at ply, and returns the successors that no rule cuts.
func (w *worker) slide(g kernel.Grid, left, ply int) (open waySet) {
	p := w.frame(ply).pair
	w.kernel.Slide(p, g, w.kernelFloor(left), w.target)
	if p.Made && !w.stop {
		w.raise(ply, 0)
		w.kernel.Slide(p, g, w.kernelFloor(left), w.target)
	}
	if left == 0 {
		return 0
	}
	open = w.heavy(p, g.Cols, left)
	// Twin rule: with no three equal tiles in a row, both sides paired the same
	// tiles, and differ only in the wall that they rest on. So sliding either
	// along the same axis gives the same two positions; and if that merges
	// nothing, they are the two sides again.
	if !p.Triple {
		open &^= 1 << farAlong
	}
	if !p.Merged && open != 0 {
		if parent := w.frames[ply-1]; ply > 1 && parent.way == nearAlong && !parent.pair.Triple {
			return 0
		}
		// Spent-axis rule: after a move that merged nothing, sliding on the same
		// axis gives one of the two positions that this node has already.
		open &= 1<<nearTurn | 1<<farTurn
		// Unchanged rule: a move that changes nothing only wastes a move.
		for _, y := range [...]way{nearTurn, farTurn} {
			if open.has(y) && p.Unchanged(g, y.side()) {
				open &^= 1 << y
			}
		}
	}
	if left == 2 && open != 0 {
		open = w.meeting(p, g.Cols, open)
	}
	return open
}

// descend searches the open successors of the frame at ply, turns first: a
// fresh axis merges more, and so finds large tiles sooner.
func (w *worker) descend(g kernel.Grid, open waySet, left, ply int) {
	f, target := w.frames[ply], w.target
	f.spins = 0
	if left > shallow && open == 1<<farTurn {
		w.spin(g, left, ply)
		return
	}
	for _, y := range [...]way{nearTurn, farTurn, nearAlong, farAlong} {
		if open.has(y) && target != w.target && !w.stop {
			target = w.target
			open &= w.slide(g, left, ply) // a higher target cuts more
		}
		if open.has(y) && !w.stop {
			f.way = y
			w.search(f.pair.Next(y.side(), y.turn(), g.Cols), left, ply+1)
		}
	}
}

// raise takes note that the target was made, by the node at ply or by the word
// node with left moves below it, and asks for the next tile.
func (w *worker) raise(ply, left int) {
	if w.tracing {
		w.line, w.traced = w.trace(ply, left), w.target
	}
	w.aim(w.target + 1)
}

// aim raises the target, for the whole team if there is one.
func (w *worker) aim(target uint8) {
	if w.team != nil {
		target = w.team.aim(target)
	}
	w.target = target
	w.stop = w.stop || target > w.ceiling
}

// frame returns the frame at ply. The stack grows with the lines that are
// searched, never with the depth that is allowed.
func (w *worker) frame(ply int) *frame {
	for ply >= len(w.frames) {
		w.frames = append(w.frames, &frame{pair: new(kernel.Pair)})
	}
	return w.frames[ply]
}
