package fault

import (
	"fmt"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/judge/grid"
)

// A sweep makes a whole move in place, for a mistake by which one row affects
// another. Each row runs from the wall, and the rows are in the board's order:
// top to bottom, or for a move up or down, left to right.
type sweep func(rows [][]byte, d board.Direction)

const (
	moveUp    = moveSet(1) << board.Up
	moveDown  = moveSet(1) << board.Down
	moveLeft  = moveSet(1) << board.Left
	moveRight = moveSet(1) << board.Right
)

// nthRow returns the index of the row that a program takes in turn n. A program
// that turns the board to reuse one move takes the rows of some moves last first.
func nthRow(n, count int, lastFirst bool) int {
	if lastFirst {
		return count - 1 - n
	}
	return n
}

// staleFlagModels keep one array of "merged already" flags for all the rows of a move.
func staleFlagModels() []Model {
	rules := []struct {
		name  string
		slide func(row []byte, merged []bool)
	}{
		{"by the cell merged into", flaggedSlide(0)},
		{"read for both tiles", flaggedSlide(1)},
		{"by the place before the gaps close", flaggedPairs},
	}
	var models []Model
	for i, rule := range rules {
		model := func(faulty, lastFirst moveSet) Model {
			m := Model{Mistake: "the merge flags are not cleared for each row", Variant: rule.name, Minor: i > 0, faulty: faulty}
			m.sweep = func(rows [][]byte, d board.Direction) {
				var merged [grid.MaxSide + 1]bool
				for n := range rows {
					rule.slide(rows[nthRow(n, len(rows), lastFirst.has(d))], merged[:])
				}
			}
			return m
		}
		models = append(models, model(allMoves, 0))
		for _, lastFirst := range []moveSet{moveUp | moveRight, moveDown | moveLeft, moveDown | moveRight, moveUp | moveLeft, allMoves} {
			m := model(allMoves, lastFirst)
			m.Variant, m.Minor = fmt.Sprintf("%s, last row first for %s", m.Variant, lastFirst), true
			models = append(models, m)
		}
		for _, faulty := range []moveSet{moveUp, moveDown, moveLeft, moveRight, moveUp | moveDown, moveLeft | moveRight, moveUp | moveLeft, moveDown | moveRight} {
			m := model(faulty, 0)
			m.Where, m.Minor = faulty.String(), m.Minor || faulty&(faulty-1) != 0
			models = append(models, m)
		}
	}
	return models
}

// flaggedSlide merges a tile into the last one placed, unless a flag is set on that cell or within reach after it.
func flaggedSlide(reach int) func(row []byte, merged []bool) {
	return func(row []byte, merged []bool) {
		tiles := 0
		for i, exponent := range row {
			row[i] = 0
			switch {
			case exponent == 0:
			case tiles > 0 && row[tiles-1] == exponent && !merged[tiles-1] && !merged[tiles-1+reach]:
				row[tiles-1]++
				merged[tiles-1] = true
			default:
				row[tiles] = exponent
				tiles++
			}
		}
	}
}

func flaggedPairs(row []byte, merged []bool) {
	compact(row)
	for i := 0; i+1 < len(row); i++ {
		if row[i] != 0 && row[i] == row[i+1] && !merged[i] {
			row[i], row[i+1], merged[i] = row[i]+1, 0, true
		}
	}
	compact(row)
}

// overrun compares the far cell of a row with the next cell in memory, which is the wall cell of a neighbouring row.
type overrun struct {
	name              string
	faulty, lastFirst moveSet
	// backward is the moves whose neighbour is the row taken before, as for index -1.
	backward moveSet
	// rowByRow closes a row's gaps just before merging it, and not all gaps first.
	rowByRow bool
	// packed rows touch at any side. Otherwise the array is as wide as the largest board.
	packed bool
}

func overrunModels() []Model {
	var models []Model
	for i, o := range []overrun{
		{name: "in a board that is turned to move left", faulty: allMoves, lastFirst: moveUp | moveRight},
		{name: "in the move left", faulty: moveLeft},
		{name: "in the move right", faulty: moveRight, backward: moveRight},
		{name: "in the moves left and right", faulty: moveLeft | moveRight, backward: moveRight},
		{name: "in a board that is turned to move right", faulty: allMoves, lastFirst: moveDown | moveLeft, backward: allMoves},
		{name: "in a board that is mirrored to move left", faulty: allMoves},
		{name: "in a board that is transposed", faulty: allMoves, backward: moveDown | moveRight},
		{name: "in a board that is mirrored to move right", faulty: moveLeft | moveRight},
		{name: "in the move up", faulty: moveUp},
		{name: "in the move down", faulty: moveDown, backward: moveDown},
	} {
		for _, packed := range []bool{false, true} {
			for _, rowByRow := range []bool{false, true} {
				o.packed, o.rowByRow = packed, rowByRow
				m := Model{
					Mistake: "a comparison runs past the last column, into another row", Variant: o.name,
					Edge: !o.packed, Minor: i > 2 || o.rowByRow || o.packed && i > 0,
					faulty: o.faulty, sweep: o.sweep, chains: true,
				}
				if o.packed {
					m.Variant += ", at any side"
				}
				if o.rowByRow {
					m.Variant += ", a row at a time"
				}
				models = append(models, m)
			}
		}
	}
	return models
}

func (o overrun) sweep(rows [][]byte, d board.Direction) {
	side := len(rows)
	if !o.rowByRow {
		compactAll(rows)
	}
	for n := range rows {
		row := rows[nthRow(n, side, o.lastFirst.has(d))]
		if o.rowByRow {
			compact(row)
		}
		pair(row)
		next := n + 1
		if o.backward.has(d) {
			next = n - 1
		}
		if next >= 0 && next < side && (o.packed || side == grid.MaxSide) {
			neighbour := rows[nthRow(next, side, o.lastFirst.has(d))]
			if row[side-1] != 0 && row[side-1] == neighbour[0] {
				row[side-1]++
				neighbour[0] = 0
			}
		}
		if o.rowByRow {
			compact(row)
		}
	}
	if !o.rowByRow {
		compactAll(rows)
	}
}

func compactAll(rows [][]byte) {
	for _, row := range rows {
		compact(row)
	}
}
