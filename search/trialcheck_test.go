package search_test

import (
	"fmt"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/oracle"
	"github.com/tilemax/tilemax/search"
)

// Check says what is wrong with a result, if anything. With no error, the result must
// be the oracle's. With an error, it must be marked unproved and bracket the oracle's.
func (c *trialCase) Check(got search.Result, err error) error {
	if c.want == nil {
		c.want = new(c.expected())
	}
	want := *c.want
	if err == nil && c.agrees(got, want) || err != nil && c.brackets(got, want) {
		return nil
	}
	return fmt.Errorf("board %v, query %+v:\n got %+v, target %+v, error %v\nwant %+v, target %+v",
		c.Rows, c.Query, got, got.Target, fmt.Sprint(err), want, want.Target)
}

// expected is the oracle's result.
func (c *trialCase) expected() search.Result {
	q, records := c.Query, oracle.Records(c.Rows, c.Query.Depth)
	want, goal := search.Result{Tile: records[len(records)-1].Tile}, q.Target
	if goal == 0 {
		goal = want.Tile
	}
	steps, line := stepsTo(records, goal)
	if q.Target > 0 {
		want.Target = &steps
	}
	for i := 0; q.Line && i < len(line); i++ {
		want.Line = append(want.Line, board.Direction(slices.Index([]byte(oracle.Moves), line[i])))
	}
	if !q.EachMove && !q.EachSteps {
		return want
	}
	eachMove, eachSteps := make([]search.FirstMove, 4), make([]search.FirstSteps, 4)
	for d, move := range []byte(oracle.Moves) {
		if next := oracle.Move(c.Rows, move); q.Depth > 0 && !oracle.Equal(next, c.Rows) {
			records := oracle.Records(next, q.Depth-1)
			tile := records[len(records)-1].Tile
			steps, _ := stepsTo(records, goal)
			if steps.Reached {
				steps.Moves++
			}
			eachMove[d], eachSteps[d] = search.FirstMove{Changes: true, Tile: tile, Bound: tile}, search.FirstSteps{Changes: true, Exact: true, Steps: steps}
		}
	}
	if q.EachMove {
		want.EachMove = eachMove
	}
	if q.EachSteps {
		want.EachSteps = eachSteps
	}
	return want
}

func stepsTo(records []oracle.Record, tile int) (search.Steps, string) {
	for _, r := range records {
		if r.Tile >= tile {
			return search.Steps{Reached: true, Moves: len(r.Line)}, r.Line
		}
	}
	return search.Steps{}, ""
}

func (c *trialCase) agrees(got, want search.Result) bool {
	tile := got.Tile == want.Tile && got.Bound == want.Tile || c.Query.TargetOnly && got.Tile <= want.Tile && want.Tile <= got.Bound
	return got.Exact && tile && slices.Equal(got.Line, want.Line) && slices.Equal(got.EachMove, want.EachMove) &&
		(got.Target == nil) == (want.Target == nil) && (got.Target == nil || sameSteps(*got.Target, *want.Target)) &&
		slices.EqualFunc(got.EachSteps, want.EachSteps, func(a, b search.FirstSteps) bool {
			return a.Changes == b.Changes && a.Exact == b.Exact && sameSteps(a.Steps, b.Steps)
		})
}

func sameSteps(a, b search.Steps) bool { return a.Reached == b.Reached && a.Moves == b.Moves }

// brackets reports whether all that an unproved result says is true.
func (c *trialCase) brackets(got, want search.Result) bool {
	made := oracle.Largest(oracle.Play(c.Rows, got.Line.String()))
	lineHolds := len(got.Line) <= c.Query.Depth
	switch {
	case c.Query.Target == 0 && (c.Query.Line || got.Line != nil):
		lineHolds = lineHolds && made == got.Tile
	case c.Query.Line && got.Target != nil && got.Target.Reached:
		lineHolds = lineHolds && made >= c.Query.Target && len(got.Line) == got.Target.Moves
	}
	if got.Exact || !lineHolds || got.Tile < oracle.Largest(c.Rows) || got.Tile > want.Tile || got.Bound < want.Tile {
		return false
	}
	if got.Target != nil && !bracketsSteps(*got.Target, *want.Target) {
		return false
	}
	for move, first := range got.EachMove {
		if right := want.EachMove[move]; first.Changes != right.Changes || first.Tile > right.Tile || first.Bound < right.Tile {
			return false
		}
	}
	for move, first := range got.EachSteps {
		right := want.EachSteps[move]
		sameGoal := c.Query.Target > 0 || got.Tile == want.Tile
		if first.Exact && !sameSteps(first.Steps, right.Steps) || sameGoal && !bracketsSteps(first.Steps, right.Steps) {
			return false
		}
	}
	return true
}

func bracketsSteps(got, want search.Steps) bool {
	if !want.Reached {
		return !got.Reached
	}
	return got.AtLeast <= want.Moves && (!got.Reached || got.Moves >= want.Moves)
}
