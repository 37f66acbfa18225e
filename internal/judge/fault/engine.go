package fault

import (
	"bytes"
	"math"
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/judge/grid"
)

const (
	// maxDepth is the deepest search: ten moves, and one too many.
	maxDepth = 11
	// maxWork is how many cells one prediction may slide. It counts work and
	// not time, so that a seed gives the same cases on every machine.
	maxWork = 1 << 20
	noMove  = board.Right + 1
)

// Engine plays by a model's rules. The zero Engine is ready, for one goroutine at a time.
type Engine struct {
	// Work counts the cells slid so far.
	Work int

	model  *Model
	order  []board.Direction
	side   int
	limit  int
	best   byte
	goal   byte                          // the search ends when best gets here
	first  [maxDepth + 1]board.Direction // the move to try first, by the moves left
	bestAt [maxDepth + 1]byte
	nodes  [maxDepth + 1]node // indexed by the moves left
	seen   map[uint64]struct{}

	// rows is the board during a move, each row from its wall. They lie in rowCells.
	rows     [grid.MaxSide][]byte
	rowCells [grid.MaxSide * grid.MaxSide]byte
}

// node is a position, and what the models need to know of the line to it.
type node struct {
	cells []byte
	left  int
	tiles int
	top   byte

	last     board.Direction
	repeated bool // the move before last was the same
	idle     byte // moves since the last merge
	flat     byte // moves since the largest tile grew
}

// key hashes the position with more state. A collision can cost a case or a
// hint, but never a verdict: expected answers come from the solver.
func (n *node) key(state uint64) uint64 { return xxhash.Sum64(n.cells) + state*0x9e3779b97f4a7c15 }

// Move returns the grid after one move by the model's rules.
func (e *Engine) Move(m *Model, g grid.Grid, d board.Direction) grid.Grid {
	to, _ := e.play(e.start(m, g, 1), d)
	return grid.Grid{Side: g.Side, Cells: slices.Clone(to.cells)}
}

// Best returns the model's answer at a depth of at most 10, unless that is too much work.
func (e *Engine) Best(m *Model, g grid.Grid, depth int) (tile int, known bool) {
	e.explore(e.start(m, g, depth+m.extraDepth))
	return grid.Tile(e.best), !e.spent()
}

// Misses reports whether the model's answer surely differs from the right tile,
// which the right line makes. It is many times quicker than Best, since it asks
// only whether the model errs the way it tends to, and tries that line first.
func (e *Engine) Misses(m *Model, g grid.Grid, depth, tile int, line board.Line) bool {
	root, right := e.start(m, g, depth+m.extraDepth), byte(bits.TrailingZeros(uint(tile)))
	if m.Overreaches() {
		e.best, e.goal = right, right+1
		e.explore(root)
		return e.best > right
	}
	// A model with an order of its own must also find its own way up.
	e.goal = right
	if m.order == nil {
		e.best = right - 1
		for i, d := range line[:min(len(line), root.left)] {
			e.first[root.left-i] = d
		}
	}
	e.explore(root)
	return e.best < right && !e.spent()
}

// Line returns a shortest line that makes a tile by the rules of a model that
// errs in its moves, or as much of it as is not too much work.
func (e *Engine) Line(m *Model, g grid.Grid, depth, tile int) board.Line {
	reaches := func(g grid.Grid, left int) bool { best, _ := e.Best(m, g, left); return best >= tile }
	for depth > 0 && reaches(g, depth-1) {
		depth--
	}
	var line board.Line
	for ; depth > 0; depth-- {
		i := slices.IndexFunc(directions, func(d board.Direction) bool { return reaches(e.Move(m, g, d), depth-1) })
		if i < 0 {
			break
		}
		line, g = append(line, directions[i]), e.Move(m, g, directions[i])
	}
	return line
}

func (e *Engine) explore(root *node) {
	if e.model.walk != nil {
		e.model.walk(e, root)
	} else {
		e.search(root)
	}
}

func (e *Engine) start(m *Model, g grid.Grid, depth int) *node {
	e.model, e.order, e.side, e.limit = m, m.order, g.Side, e.Work+maxWork
	if e.order == nil {
		e.order = directions
	}
	e.best, e.goal = 0, math.MaxUint8
	clear(e.bestAt[:])
	clear(e.first[:])
	// Clearing a map costs as much as its largest size ever.
	if e.seen == nil || len(e.seen) > 1024 {
		e.seen = map[uint64]struct{}{}
	}
	clear(e.seen)

	root := &e.nodes[depth]
	cells := append(root.cells[:0], g.Cells...)
	for i := range cells {
		if m.maxSide > 0 && max(i/g.Side, i%g.Side) >= m.maxSide {
			cells[i] = 0
		}
	}
	*root = node{cells: cells, left: depth, tiles: count(cells), top: slices.Max(cells), last: noMove}
	return root
}

func (e *Engine) spent() bool { return e.Work > e.limit }

func (e *Engine) done() bool { return e.best >= e.goal || e.spent() }

// met records a key, and reports whether it was there already.
func (e *Engine) met(key uint64) bool {
	before := len(e.seen)
	e.seen[key] = struct{}{}
	return len(e.seen) == before
}

func (e *Engine) search(at *node) {
	m := e.model
	if at.top > e.best && (!m.leavesOnly || at.left == 0) {
		e.best = max(e.best, e.measure(at))
	}
	if at.left == 0 || e.done() || m.cut != nil && m.cut(e, at) || !e.canImprove(at) {
		return
	}
	state := uint64(at.left)
	if m.skip != nil || m.measure != nil {
		state |= uint64(at.last) << 8
		if at.repeated {
			state |= 1 << 16
		}
	}
	if m.cut != nil && m.order == nil {
		state |= uint64(at.idle)<<24 | uint64(at.flat)<<32
	}
	if e.met(at.key(state)) {
		return
	}
	for _, d := range e.order {
		d ^= e.first[at.left]
		if e.done() || m.skip != nil && m.skip(at, d) {
			continue
		}
		// A program that forbids some turns can still reach them through a move that changes nothing.
		if to, changed := e.play(at, d); changed || m.idleMoves || m.skip != nil && !m.mustChange {
			if m.inPlace.has(d) {
				copy(at.cells, to.cells)
			}
			e.search(to)
		} else if m.givesUp {
			return
		}
	}
}

// measure returns what the model takes for a position's largest exponent.
func (e *Engine) measure(at *node) byte {
	if e.model.measure == nil {
		return at.top
	}
	return e.model.measure(e, at)
}

// canImprove is the mass bound: a tile doubles once a move at most, so only
// those near enough to the next target can be part of it.
func (e *Engine) canImprove(at *node) bool {
	least := max(int(e.best)+1-at.left, 1)
	if e.model.chains || e.model.remembers {
		least = 1
	}
	mass := 0
	for _, exponent := range at.cells {
		if int(exponent) >= least {
			mass += 1 << exponent
		}
	}
	return mass >= 2<<e.best
}

// play returns the next node, which is valid until the next move from the same depth.
func (e *Engine) play(from *node, d board.Direction) (to *node, changed bool) {
	to = &e.nodes[from.left-1]
	cells := append(to.cells[:0], from.cells...)
	e.move(cells, d)
	e.Work += len(cells)

	*to = node{cells: cells, left: from.left - 1, tiles: count(cells), top: slices.Max(cells), last: d, repeated: d == from.last}
	if to.tiles == from.tiles {
		to.idle = from.idle + 1
	}
	if to.top == from.top {
		to.flat = from.flat + 1
	}
	return to, !bytes.Equal(cells, from.cells)
}

// move plays one move in place.
func (e *Engine) move(cells []byte, d board.Direction) {
	m, side := e.model, e.side
	first, across, along := 0, 1, side
	if d >= board.Left {
		across, along = side, 1
	}
	if d == board.Down || d == board.Right {
		first, along = (side-1)*along, -along
	}

	rows := e.rows[:side]
	for r := range rows {
		row := e.rowCells[r*side:][:side]
		for i := range row {
			row[i] = cells[first+r*across+i*along]
		}
		rows[r] = row
	}
	slide := trueSlide
	if m.faulty.has(d) {
		slide = m.slide
	}
	if slide == nil {
		m.sweep(rows, d)
	}
	for r, row := range rows {
		if slide != nil {
			slide(row)
		}
		for i, exponent := range row {
			cells[first+r*across+i*along] = exponent
		}
	}
}
