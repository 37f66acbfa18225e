// Package problem knows the three judges' problems: their inputs, and what they expect.
package problem

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/search"
)

// Problem is one judge's problem.
type Problem struct {
	Name string
	// Depth is the number of moves to search, and 0 if the problem is to play one given move.
	Depth int
	// TimeLimit is the default for one run. It is looser than the judge's, to suit any language.
	TimeLimit time.Duration
	// MemoryLimit is the bytes that the judge is assumed to allow.
	MemoryLimit int64
	// NeedsPruning reports that trying every line is too slow for the judge.
	NeedsPruning bool
}

// JudgeLimit is the CPU time that a judge allows for one run, before any extra for a slow language.
const JudgeLimit = time.Second

// MB is the judges' megabyte.
const MB = 1 << 20

var (
	fiveMoves = Problem{Name: "12100", Depth: 5, TimeLimit: 5 * time.Second, MemoryLimit: 512 * MB}
	tenMoves  = Problem{Name: "12094", Depth: 10, TimeLimit: 10 * time.Second, MemoryLimit: 512 * MB, NeedsPruning: true}
	oneMove   = Problem{Name: "6109", TimeLimit: 5 * time.Second, MemoryLimit: 256 * MB}
)

// All returns the three problems.
func All() []Problem { return []Problem{fiveMoves, tenMoves, oneMove} }

// Named returns the problem with a judge's number.
func Named(name string) (Problem, error) {
	for _, p := range All() {
		if p.Name == name {
			return p, nil
		}
	}
	return Problem{}, fmt.Errorf("unknown problem %q: use 12100, 12094 or 6109", name)
}

// Task is one board of an input, with its move if the problem gives one.
type Task struct {
	grid.Grid
	Move board.Direction
}

// Case is the input of one run. Only the one-move problem has several tasks in it.
type Case []Task

// Side returns the side of the largest board.
func (c Case) Side() int {
	return slices.MaxFunc(c, func(a, b Task) int { return a.Side - b.Side }).Side
}

// OneMove reports whether the problem is to play a given move, and not to search.
func (p Problem) OneMove() bool { return p.Depth == 0 }

// OtherForm returns a problem whose input and output have the other of the two forms.
func (p Problem) OtherForm() Problem {
	if p.OneMove() {
		return fiveMoves
	}
	return oneMove
}

// Summary says what the problem asks, as in "5 moves".
func (p Problem) Summary() string {
	if p.OneMove() {
		return "one given move"
	}
	return fmt.Sprint(p.Depth, " moves")
}

// Models returns the mistakes that a solution can make.
func (p Problem) Models() []fault.Model {
	if p.OneMove() {
		return fault.OneMove()
	}
	return fault.All()
}

// Case returns the case that asks all that the problem can ask about one grid.
func (p Problem) Case(g grid.Grid) Case {
	if p.OneMove() {
		return Case{{g, board.Up}, {g, board.Down}, {g, board.Left}, {g, board.Right}}
	}
	return Case{{Grid: g}}
}

// Input returns the case as the judge writes it.
func (p Problem) Input(c Case) string {
	if !p.OneMove() {
		return c[0].Board().String()
	}
	text := fmt.Appendln(nil, len(c))
	for _, task := range c {
		text = output.AppendRows(fmt.Appendln(text, task.Side, output.MoveNames[task.Move]), task.Board())
	}
	return string(text)
}

// Expected returns the right output.
func (p Problem) Expected(ctx context.Context, solver *search.Solver, c Case) (string, error) {
	if p.OneMove() {
		return movedText(c, func(task Task) board.Board { b, _ := task.Board().Move(task.Move); return b }), nil
	}
	result, err := solver.Solve(ctx, c[0].Board(), search.Query{Depth: p.Depth})
	return fmt.Sprintln(result.Tile), err
}

// Predict returns the output of a program that has a model's mistake, or "" if that is too much work.
func (p Problem) Predict(engine *fault.Engine, m *fault.Model, c Case) string {
	if p.OneMove() {
		return movedText(c, func(task Task) board.Board { return engine.Move(m, task.Grid, task.Move).Board() })
	}
	if tile, known := engine.Best(m, c[0].Grid, p.Depth); known {
		return fmt.Sprintln(tile)
	}
	return ""
}

func movedText(c Case, move func(Task) board.Board) string {
	var text []byte
	for i, task := range c {
		text = output.AppendRows(fmt.Appendf(text, "#%d\n", i+1), move(task))
	}
	return string(text)
}

// Same reports whether two outputs differ in whitespace at most.
func Same(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }
