package fault

import (
	"bytes"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/output"
)

const (
	unsound = "an unsound bound cuts off the best line"
	restore = "the board is not restored between branches"
)

// lineModels move rightly, but try the wrong set of lines.
func lineModels() []Model {
	const (
		repeat   = "a repeated direction is skipped"
		opposite = "a move straight back is skipped"
		start    = "the starting maximum is ignored when no move changes the board"
	)
	models := []Model{
		// A bound that allows one doubling too few gives just the same answers.
		{Mistake: "the depth is off by one: a move too few, in the search or in its bound", extraDepth: -1},
		{Mistake: "the depth is off by one: a move too many", extraDepth: 1},
		{Mistake: start, Variant: "only whole lines count", leavesOnly: true, Edge: true},
		{Mistake: "the starting maximum is ignored: only merged tiles count", walk: mergedOnly, Edge: true},
		{Mistake: repeat, skip: again},
		{Mistake: repeat, Variant: "and its opposite", skip: func(at *node, d board.Direction) bool { return d/2 == at.last/2 }},
		{Mistake: repeat, Variant: "as is a move that changes nothing", skip: again, mustChange: true},
		{Mistake: repeat, Variant: "the third time", skip: func(at *node, d board.Direction) bool { return at.repeated && again(at, d) }, Minor: true},
		{Mistake: opposite, Variant: "as is a move that changes nothing", skip: back, mustChange: true},
		{Mistake: opposite, skip: back},
	}
	for _, only := range directions {
		where := output.MoveNames[only]
		models = append(models,
			Model{Mistake: repeat, Where: where, skip: func(at *node, d board.Direction) bool { return d == only && again(at, d) }},
			Model{Mistake: repeat, Variant: "the third time", Where: where, Edge: true, skip: func(at *node, d board.Direction) bool { return d == only && at.repeated && again(at, d) }},
			Model{Mistake: opposite, Where: where, skip: func(at *node, d board.Direction) bool { return d == only && back(at, d) }},
			Model{Mistake: "a direction is never tried first", Where: where, skip: func(at *node, d board.Direction) bool { return d == only && at.last == noMove }},
		)
	}
	for moves := range byte(3) {
		models = append(models,
			Model{Mistake: unsound, Variant: fmt.Sprint("no merge for ", moves+1), cut: func(_ *Engine, at *node) bool { return at.idle > moves }},
			Model{Mistake: unsound, Variant: fmt.Sprint("no larger tile for ", moves+1), cut: func(_ *Engine, at *node) bool { return at.flat > moves }},
		)
	}
	for _, exponent := range []byte{10, 11} {
		models = append(models, Model{
			Mistake: "the search stops at a large tile, though a larger one can be made", Variant: fmt.Sprint("at ", 1<<exponent),
			cut: func(_ *Engine, at *node) bool { return at.top >= exponent },
		})
	}
	return models
}

func again(at *node, d board.Direction) bool { return d == at.last }

func back(at *node, d board.Direction) bool { return d^1 == at.last }

// orderedModels have answers that depend on the order in which moves are tried.
func orderedModels() []Model {
	const greed = "each move is chosen greedily"
	kinds := []Model{
		{Mistake: restore, Variant: "at all", walk: unrestored(allMoves, 0)},
		{Mistake: restore, Variant: "from one shared copy", walk: unrestored(allMoves, 1)},
		{Mistake: greed, Variant: "by largest tile", walk: greedy(func(_, to *node) int { return int(to.top) })},
		{Mistake: greed, Variant: "by merges", walk: greedy(func(from, to *node) int { return from.tiles - to.tiles })},
		{Mistake: greed, Variant: "by largest tile, then merges", walk: greedy(func(_, to *node) int { return int(to.top)<<10 - to.tiles })},
		{Mistake: greed, Variant: "by score", walk: greedy(func(_, to *node) int { return score(to.cells) })},
		{Mistake: "a move that changes nothing also skips the directions after it", givesUp: true},
		{Mistake: unsound, Variant: "far behind the best", cut: func(e *Engine, at *node) bool { return at.top+1 < e.best }},
		{Mistake: unsound, Variant: "linear growth", cut: func(e *Engine, at *node) bool { return 2*at.left<<at.top <= 1<<e.best }, Crowded: true},
		{Mistake: unsound, Variant: "behind the best", cut: func(e *Engine, at *node) bool { return at.top < e.best }},
		{Mistake: unsound, Variant: "behind the best at its depth", cut: behindAtDepth, remembers: true},
		{Mistake: "a position is skipped as visited, though it now has more moves left", cut: visitedBefore, remembers: true},
	}
	var models []Model
	for _, kind := range kinds {
		for _, order := range orders(directions) {
			models = append(models, inOrder(kind, order))
		}
	}
	return models
}

// inPlaceModels play some directions on the parent's board, and not on a copy.
func inPlaceModels() []Model {
	const mistake = "one direction changes the board that the next starts from"
	var models []Model
	for _, order := range orders(directions) {
		last := moveSet(1) << order[3] // no direction comes after it
		for moves := moveSet(1); moves < allMoves; moves++ {
			count := bits.OnesCount8(uint8(moves))
			kind := Model{Mistake: mistake, Where: moves.String(), chains: true}
			copied, shared := kind, kind
			copied.Variant, copied.inPlace, copied.Minor = "the search goes on with a copy of "+kind.Where, moves, count > 1
			shared.Variant, shared.walk, shared.Minor = "the search goes on with the same board", unrestored(moves, 0), true
			if moves|last == allMoves {
				copied.Mistake, copied.Where = restore, ""
			}
			if moves&last == 0 {
				models = append(models, inOrder(copied, order))
			}
			if moves != last && (count == 1 || moves == 0b0011 || moves == 0b1100) {
				models = append(models, inOrder(shared, order))
			}
		}
	}
	return models
}

// inOrder returns the model that tries its moves in a given order. The usual orders get cases of their own.
func inOrder(m Model, order board.Line) Model {
	letters := order.String()
	m.order, m.Variant = order, m.Variant+" "+letters
	m.Minor = m.Minor || !slices.Contains([]string{"UDLR", "LRUD", "RDLU"}, letters)
	return m
}

func orders(moves []board.Direction) [][]board.Direction {
	if len(moves) == 0 {
		return [][]board.Direction{nil}
	}
	var all [][]board.Direction
	for i, last := range moves {
		for _, rest := range orders(slices.Concat(moves[:i], moves[i+1:])) {
			all = append(all, append(rest, last))
		}
	}
	return all
}

func behindAtDepth(e *Engine, at *node) bool {
	e.bestAt[at.left] = max(e.bestAt[at.left], at.top)
	return at.top < e.bestAt[at.left]
}

func visitedBefore(e *Engine, at *node) bool {
	const visited = 1 << 63 // apart from the engine's own keys
	return e.met(at.key(visited))
}

// score is the game's score, up to a constant: every merge adds the tile that it makes.
func score(cells []byte) int {
	total := 0
	for _, exponent := range cells {
		total += int(exponent) << exponent
	}
	return total
}

// greedy follows one line, taking the first move that changes the board and is worth most.
func greedy(worth func(from, to *node) int) func(*Engine, *node) {
	return func(e *Engine, at *node) {
		for e.best = at.top; at.left > 0; e.best = max(e.best, at.top) {
			choice, most := board.Up, math.MinInt
			for _, d := range e.order {
				if to, changed := e.play(at, d); changed && worth(at, to) > most {
					choice, most = d, worth(at, to)
				}
			}
			at, _ = e.play(at, choice)
		}
	}
}

// unrestored lets the branch after one of some moves start from the board that
// it left behind. One copy shared by all depths restores only the last level.
func unrestored(moves moveSet, restoredLevels int) func(*Engine, *node) {
	return func(e *Engine, root *node) {
		// The board soon settles into a cycle, so knowing where a subtree leaves it saves nearly all the work.
		leaves := map[uint64]string{}
		var descend func(at *node)
		descend = func(at *node) {
			e.best = max(e.best, at.top)
			if at.left == 0 || e.done() {
				return
			}
			key := at.key(uint64(at.left))
			if cells, ok := leaves[key]; ok {
				copy(at.cells, cells)
				return
			}
			for _, d := range e.order {
				to, _ := e.play(at, d)
				descend(to)
				if at.left > restoredLevels && moves.has(d) {
					copy(at.cells, to.cells)
				}
			}
			leaves[key] = string(at.cells)
		}
		descend(root)
	}
}

// mergedOnly notes a tile only when a merge makes it.
func mergedOnly(e *Engine, at *node) {
	if at.left == 0 || e.done() || !e.canImprove(at) || e.met(at.key(uint64(at.left))) {
		return
	}
	for _, d := range e.order {
		to, changed := e.play(at, d)
		if !changed {
			continue
		}
		// The largest exponent whose count changes is one that a merge has made.
		for exponent := to.top; exponent > e.best; exponent-- {
			if bytes.Count(to.cells, []byte{exponent}) != bytes.Count(at.cells, []byte{exponent}) {
				e.best = exponent
			}
		}
		mergedOnly(e, to)
	}
}
