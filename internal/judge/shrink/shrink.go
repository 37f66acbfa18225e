// Package shrink makes a failing case smaller, a legal step at a time.
package shrink

import (
	"slices"

	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
)

// Test returns the index of the first candidate that still fails, or -1.
type Test func(candidates []problem.Case) int

// Case returns a case that test accepted, or c itself, from which no step leads to a smaller one.
func Case(c problem.Case, test Test) problem.Case {
	steps := []func(problem.Case) []problem.Case{
		fewerTasks, eachTask(squeezed), eachTask(corners), eachTask(withoutCross), eachTask(fewerTiles), eachTask(lowerTiles),
	}
	for progress := true; progress; {
		progress = false
		for _, step := range steps {
			// After a success, go on from the same place: what came before is unlikely to fail now.
			for from := 0; ; progress = true {
				candidates := step(c)
				found := test(candidates[min(from, len(candidates)):])
				if found < 0 {
					break
				}
				from += found
				c = candidates[from]
			}
		}
	}
	return c
}

// Compare orders cases by their boards, then their cells, their tiles and the tiles' sizes.
func Compare(a, b problem.Case) int { return slices.Compare(measure(a), measure(b)) }

func measure(c problem.Case) []int {
	var cells, tiles, exponents int
	for _, task := range c {
		cells += len(task.Cells)
		for _, i := range task.Tiles() {
			tiles++
			exponents += int(task.Cells[i])
		}
	}
	return []int{len(c), cells, tiles, exponents}
}

func fewerTasks(c problem.Case) []problem.Case {
	if len(c) == 1 {
		return nil
	}
	var alone, without []problem.Case
	for i := range c {
		alone = append(alone, c[i:i+1])
		without = append(without, slices.Concat(c[:i], c[i+1:]))
	}
	return append(alone, without...)
}

// eachTask applies a step to each board in turn, and keeps what is legal and smaller.
func eachTask(step func(grid.Grid) []grid.Grid) func(problem.Case) []problem.Case {
	return func(c problem.Case) []problem.Case {
		var candidates []problem.Case
		for i, task := range c {
			for _, g := range step(task.Grid) {
				candidate := slices.Clone(c)
				candidate[i].Grid = g
				if g.Legal() && Compare(candidate, c) < 0 {
					candidates = append(candidates, candidate)
				}
			}
		}
		return candidates
	}
}
