package cases

import (
	"flag"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/grid"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/search"
)

var (
	seeds    = flag.Int64("seeds", 1, "how many seeds to test the cover with")
	problems = flag.String("problems", "12100 6109", "the problems to test the cover of")
)

func plan(t *testing.T, name string, seed int64, count, workers int) (*Suite, []problem.Case) {
	t.Helper()
	p, err := problem.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	solver, err := search.New(search.Config{NoSharedCache: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { solver.Close() })
	suite, err := New(t.Context(), p, solver, seed, count, workers)
	all := make([]problem.Case, count)
	for i := 0; i < count && err == nil; i++ {
		all[i], err = suite.Case(t.Context(), i)
	}
	if err != nil {
		t.Fatal(err)
	}
	return suite, all
}

func TestCasesAreLegalAndExposeEveryModel(t *testing.T) {
	for _, name := range strings.Fields(*problems) {
		for seed := range *seeds {
			suite, all := plan(t, name, seed, Default, 2)
			var small []*candidate
			for _, c := range all {
				if slices.ContainsFunc(c, func(task problem.Task) bool { return !task.Legal() }) {
					t.Fatalf("illegal case:\n%s", suite.problem.Input(c))
				}
				if c.Side() <= grid.Small {
					solved, err := suite.candidate(t.Context(), c)
					if err != nil {
						t.Fatal(err)
					}
					small = append(small, solved)
				}
			}
			var engine fault.Engine
			for _, model := range suite.problem.Models() {
				if !model.Minor && !model.Edge && !model.Crowded && !slices.ContainsFunc(small, func(c *candidate) bool { return suite.exposes(&engine, &model, c) }) {
					t.Errorf("%s, seed %d: no small case exposes: %s", name, seed, &model)
				}
			}
		}
	}
}

func TestOpeningExposesTheCommonMistakes(t *testing.T) {
	suite, all := plan(t, "12100", 3, 20, 2)
	if first := suite.casesOf(opening(suite.random(edgeStream, 0), 5)); !reflect.DeepEqual(all[:len(first)], first) {
		t.Error("a short suite does not start with the opening")
	}
	common := regexp.MustCompile("merges twice in one move|do not merge across a gap|from the wrong end")
	for _, name := range []string{"12100", "12094", "6109"} {
		suite.problem, _ = problem.Named(name)
		// A seed only scales these boards, which changes no line.
		tests, err := suite.solve(t.Context(), suite.casesOf(opening(suite.random(edgeStream, 0), suite.problem.Depth)))
		if err != nil {
			t.Fatal(err)
		}
		var engine fault.Engine
		for _, model := range suite.problem.Models() {
			if common.MatchString(model.Mistake) && !slices.ContainsFunc(tests, func(c *candidate) bool { return suite.exposes(&engine, &model, c) }) {
				t.Errorf("%s: not exposed: %s", name, &model)
			}
		}
	}
}

func TestCasesFollowTheSeedAlone(t *testing.T) {
	_, one := plan(t, "12100", 7, 30, 1)
	_, many := plan(t, "12100", 7, 30, 5)
	_, other := plan(t, "12100", 8, 30, 5)
	if !reflect.DeepEqual(one, many) || reflect.DeepEqual(one, other) {
		t.Error("the cases must change with the seed, and not with the workers")
	}
	if one[0].Side() != 1 || !slices.ContainsFunc(one, func(c problem.Case) bool { return c.Side() == grid.MaxSide }) {
		t.Error("even a short suite needs sides 1 and 20")
	}
}

func TestTwentyTestsIncludeTheOverrunBoard(t *testing.T) {
	suite, _ := plan(t, "6109", 5, Default, 2)
	tests, _, err := suite.pick(t.Context(), overrunFrom)
	want := suite.problem.Case(overrunBoard())
	if err != nil || !slices.ContainsFunc(tests, func(c problem.Case) bool { return reflect.DeepEqual(c, want) }) {
		t.Errorf("the board is not among %d tests: %v", len(tests), err)
	}
}
