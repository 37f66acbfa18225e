package fault

import (
	"bytes"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/output"
)

// maxOfMaxModels take a board's largest tile as Python's max(max(board)) does.
// The inner max compares rows as lists, so it picks the row that starts highest:
//
//	2 64
//	4  8   <- this row, so the result is 8
func maxOfMaxModels() []Model {
	const mistake = "the largest tile is sought in one row only, as by Python's max(max(board))"
	both := func(held string, measure func(*Engine, *node) byte, minor bool) []Model {
		return []Model{
			{Mistake: mistake, Variant: "after the last move" + held, measure: measure, leavesOnly: true, idleMoves: true, Minor: minor},
			{Mistake: mistake, Variant: "after every move" + held, measure: measure, idleMoves: true, Minor: minor},
		}
	}
	upright := func(e *Engine, at *node) byte { return maxOfMax(at.cells, e.side) }
	models := both("", upright, false)
	for _, only := range directions {
		measure := func(e *Engine, at *node) byte {
			return maxOfMax(grid.Grid{Side: e.side, Cells: at.cells}.Turn(rotation(at.last, only)).Cells, e.side)
		}
		models = append(models, both(", in a board that is turned to move "+output.MoveNames[only], measure, true)...)
	}
	// A bound that starts from the same wrong figure cuts off more.
	bounded := Model{Mistake: mistake, Variant: "in the bound too", measure: upright, Minor: true}
	bounded.cut = func(e *Engine, at *node) bool { return int(upright(e, at))+at.left <= int(e.best) }
	for _, order := range orders(directions) {
		models = append(models, inOrder(bounded, order))
	}
	return models
}

func maxOfMax(cells []byte, side int) byte {
	highest := cells[:side]
	for row := range slices.Chunk(cells, side) {
		if bytes.Compare(row, highest) > 0 {
			highest = row
		}
	}
	return slices.Max(highest)
}

// rotation returns the symmetry of a grid that turns one direction into another.
func rotation(from, to board.Direction) int {
	if from == noMove {
		return 0
	}
	clockwise := []board.Direction{board.Up, board.Right, board.Down, board.Left}
	quarters := (slices.Index(clockwise, to) - slices.Index(clockwise, from) + 4) % 4
	return [...]int{0, grid.Transpose + 2, 3, grid.Transpose + 1}[quarters]
}
