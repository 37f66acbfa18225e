// Package judge tests a user's solution against the solver, shrinks the first
// case that it fails, and names the likely mistake.
//
// Its parts are: problem (the judges' forms), fault (the known mistakes), cases
// (what to ask), process (running the program) and shrink. It calls the solver,
// and the solver knows nothing of it.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/tilemax/tilemax/internal/judge/cases"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/internal/process"
	"github.com/tilemax/tilemax/search"
)

// Verdict is a judge's word on a run.
type Verdict string

// The verdicts.
const (
	Accepted     Verdict = "AC"
	WrongAnswer  Verdict = "WA"
	RuntimeError Verdict = "RE"
	TimeLimit    Verdict = "TLE"
	OutputLimit  Verdict = "OLE"
)

// Options says what to check. Zero values of Cases, TimeLimit and Workers pick defaults.
type Options struct {
	Problem   problem.Problem
	Command   []string
	Seed      int64
	Cases     int
	TimeLimit time.Duration
	// Workers is how many copies of the program run at once.
	Workers int
}

// Report is the result of a check. The fields from Input on are empty if the program was accepted.
type Report struct {
	Verdict Verdict `json:"verdict"`
	Problem string  `json:"problem"`
	Seed    int64   `json:"seed"`
	Cases   int     `json:"cases"`
	Passed  int     `json:"passed"`

	Input    string `json:"input"`
	Expected string `json:"expected"`
	Got      string `json:"got"`
	Hint     string `json:"hint"`
	// Moves is the line that reaches the expected tile, and "-" if none is needed.
	Moves string `json:"moves,omitempty"`
	// Detail says how a run ended, if not by printing a wrong answer.
	Detail string `json:"detail,omitempty"`
	Stderr string `json:"stderr,omitempty"`
	// Unsteady reports that the failure did not come back on a second run.
	Unsteady bool `json:"unsteady,omitempty"`

	// Slowest is the longest run of an accepted program. Unlike the rest, it varies from check to check.
	Slowest time.Duration `json:"-"`
}

// Check judges a program. An error is no verdict: the program could not start, or ctx ended.
func Check(ctx context.Context, solver *search.Solver, o Options) (Report, error) {
	o.Cases = cmp.Or(o.Cases, cases.Default)
	o.TimeLimit = cmp.Or(o.TimeLimit, o.Problem.TimeLimit)
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	if _, err := exec.LookPath(o.Command[0]); err != nil {
		return Report{}, fmt.Errorf("cannot start the program: %w", err)
	}
	suite, err := cases.New(ctx, o.Problem, solver, o.Seed, o.Cases, o.Workers)
	if err != nil {
		return Report{}, err
	}
	return runSuite(ctx, solver, suite, o)
}

func runSuite(ctx context.Context, solver *search.Solver, suite *cases.Suite, o Options) (Report, error) {
	s := &session{
		Options: o, solver: solver, suite: suite, models: o.Problem.Models(),
		predicted: map[[2]string]string{}, known: map[string]*trial{},
	}
	report := Report{Verdict: Accepted, Problem: o.Problem.Name, Seed: o.Seed, Cases: o.Cases}

	var failure *trial
	err := s.runAll(ctx, o.Cases, suite.Case, func(t *trial) bool {
		if t.verdict != Accepted {
			failure = t
			return false
		}
		report.Passed++
		report.Slowest = max(report.Slowest, t.Elapsed)
		return true
	})
	if err != nil || failure == nil {
		return report, err
	}
	err = s.explain(ctx, failure, &report)
	return report, err
}

// explain fills in the report from the smallest failure that can be found.
func (s *session) explain(ctx context.Context, first *trial, report *Report) error {
	t := s.minimize(ctx, first)
	// A run that timed out has been waited for once, which is enough.
	if t.verdict != TimeLimit {
		again, err := s.run(ctx, t.Case)
		if err != nil {
			return err
		}
		report.Unsteady = again.verdict != t.verdict
	}
	report.Verdict, report.Input, report.Expected = t.verdict, t.input, strings.TrimSpace(t.expected)
	report.Got, report.Stderr = strings.TrimSpace(t.Stdout), strings.TrimSpace(t.Stderr)
	switch t.verdict {
	case WrongAnswer:
		if !report.Unsteady {
			report.Hint = s.hint()
		}
	case RuntimeError:
		report.Detail = t.Crash
	case TimeLimit:
		report.Detail = fmt.Sprint("still running after ", s.TimeLimit)
	case OutputLimit:
		report.Detail = fmt.Sprint("more than ", process.MaxOutput>>20, " MiB of output")
	}
	if s.Problem.OneMove() {
		return ctx.Err()
	}
	result, err := s.solver.Solve(ctx, t.Case[0].Board(), search.Query{Depth: s.Problem.Depth, Line: true})
	report.Moves = cmp.Or(result.Line.String(), "-")
	return err
}
