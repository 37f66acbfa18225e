// Package problem knows the three judges' problems: their inputs, and what they expect.
package problem

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/search"
)

// Problem is one judge's problem.
type Problem struct {
	Name string
	// Depth is the number of moves to search, and 0 if the problem is to play one given move.
	Depth int
	// TimeLimit is the default for one run. It is looser than the judge's, to suit any language.
	TimeLimit time.Duration
}

// Named returns the problem with a judge's number.
func Named(name string) (Problem, error) {
	switch name {
	case "12100":
		return Problem{name, 5, 5 * time.Second}, nil
	case "12094":
		return Problem{name, 10, 10 * time.Second}, nil
	case "6109":
		return Problem{name, 0, 5 * time.Second}, nil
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
		return string(appendRows(fmt.Appendln(nil, c[0].Side), c[0].Grid))
	}
	text := fmt.Appendln(nil, len(c))
	for _, task := range c {
		text = fmt.Appendln(text, task.Side, [...]string{"up", "down", "left", "right"}[task.Move])
		text = appendRows(text, task.Grid)
	}
	return string(text)
}

// Expected returns the right output.
func (p Problem) Expected(ctx context.Context, solver *search.Solver, c Case) (string, error) {
	if !p.OneMove() {
		result, err := Solve(ctx, solver, c[0].Grid, search.Query{Depth: p.Depth})
		return tileText(result.Tile), err
	}
	var text strings.Builder
	for i, task := range c {
		b, err := task.Board()
		if err != nil {
			return "", err
		}
		b, _ = b.Move(task.Move)
		_, rows, _ := strings.Cut(b.String(), "\n")
		fmt.Fprintf(&text, "#%d\n%s", i+1, rows)
	}
	return text.String(), nil
}

// Predict returns the output of a program that has a model's mistake, unless that is too much work.
func (p Problem) Predict(engine *fault.Engine, m *fault.Model, c Case) (output string, known bool) {
	if !p.OneMove() {
		tile, known := engine.Best(m, c[0].Grid, p.Depth)
		return tileText(tile), known
	}
	var text []byte
	for i, task := range c {
		text = appendRows(fmt.Appendf(text, "#%d\n", i+1), engine.Move(m, task.Grid, task.Move))
	}
	return string(text), true
}

// Solve asks the solver about a grid.
func Solve(ctx context.Context, solver *search.Solver, g grid.Grid, query search.Query) (search.Result, error) {
	b, err := g.Board()
	if err != nil {
		return search.Result{}, err
	}
	return solver.Solve(ctx, b, query)
}

// Same reports whether two outputs differ in whitespace at most.
func Same(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

func tileText(tile int) string { return strconv.Itoa(tile) + "\n" }

func appendRows(text []byte, g grid.Grid) []byte {
	for row := range slices.Chunk(g.Cells, g.Side) {
		for _, exponent := range row {
			text = append(strconv.AppendInt(text, int64(grid.Tile(exponent)), 10), ' ')
		}
		text[len(text)-1] = '\n'
	}
	return text
}
