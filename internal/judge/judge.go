// Package judge tests a user's solution against the solver, shrinks the first
// case that it fails, and names the likely mistake.
//
// Its parts are: problem (the judges' forms), fault (the known mistakes), cases
// (what to ask), program (building and running it) and shrink. It calls the
// solver, and the solver knows nothing of it.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"github.com/tilemax/tilemax/internal/judge/cases"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/internal/judge/program"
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
	CompileError Verdict = "CE"
)

// Options says what to check. Zero values of Cases, TimeLimit and Workers pick defaults.
type Options struct {
	Problem problem.Problem
	// Command is the program and its arguments. Unless AsTyped is set, the program may be a source file.
	Command []string
	AsTyped bool
	// InputFile, if set, is a relative path at which the program reads its input.
	InputFile string
	Seed      int64
	Cases     int
	TimeLimit time.Duration
	// Workers is how many copies of the program run at once.
	Workers int
	// Terminal, if not nil, is kept told of what is happening.
	Terminal io.Writer
}

// Check judges a program. An error is no verdict: the program could not start,
// or ctx ended before any case failed. If it ends later, the smallest failure so far is reported.
func Check(ctx context.Context, solver *search.Solver, o Options) (Report, error) {
	o.Cases = cmp.Or(o.Cases, cases.Default)
	o.TimeLimit = cmp.Or(o.TimeLimit, o.Problem.TimeLimit)
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	s := newSession(solver, o)
	defer s.status.clear()

	var err error
	if o.AsTyped {
		s.program, err = program.Command(o.Command)
	} else {
		s.status.show("building")
		s.program, err = program.Open(ctx, o.Command)
	}
	if refusal, ok := errors.AsType[*program.BuildError](err); ok {
		report := s.newReport(CompileError)
		report.Detail, report.Stderr = refusal.Error(), refusal.Message
		return report, nil
	} else if err != nil {
		return Report{}, err
	}
	defer s.program.Close()

	s.status.show("choosing the cases")
	s.suite, err = cases.New(ctx, o.Problem, solver, o.Seed, o.Cases, o.Workers)
	if err != nil {
		return Report{}, err
	}
	return s.judge(ctx)
}

func (s *session) newReport(verdict Verdict) Report {
	return Report{Verdict: verdict, Problem: s.Problem.Name, Seed: s.Seed, Cases: s.Cases, memoryLimit: s.Problem.MemoryLimit}
}

// judge runs the suite until a case fails.
func (s *session) judge(ctx context.Context) (Report, error) {
	report := s.newReport(Accepted)
	var last *trial
	visit := func(t *trial) bool {
		last = t
		if t.verdict == Accepted {
			report.pass(t)
			s.status.show("passed %d of %d cases", report.Passed, s.Cases)
		}
		return t.verdict == Accepted
	}
	for report.Passed < s.Cases {
		s.status.show("passed %d of %d cases", report.Passed, s.Cases)
		err := s.runAll(ctx, report.Passed, s.Cases, s.suite.Case, visit)
		if err == nil && last.verdict == TimeLimit {
			// The machine may have been busy, perhaps with our own runs, so fewer go at once from here on.
			s.status.say("case %d ran out of time: running it again, alone", report.Passed+1)
			s.Workers = (s.Workers + 1) / 2
			err = s.runList(ctx, []problem.Case{last.Case}, visit)
		}
		if err != nil {
			return report, err
		}
		if last.verdict != Accepted {
			s.status.say("case %d failed (%s): shrinking it; Ctrl-C reports the smallest so far", report.Passed+1, last.verdict)
			return s.explain(ctx, last, report)
		}
	}
	if s.Cases >= cases.Default {
		return report, nil
	}
	var err error
	report.Note, err = s.suite.Untested(ctx, s.Cases)
	return report, err
}

// explain fills in the report from the smallest failure that can be found.
func (s *session) explain(ctx context.Context, first *trial, report Report) (Report, error) {
	t := s.minimize(ctx, first)
	if t.verdict != TimeLimit { // that has been confirmed already
		again, err := s.run(ctx, t.Case)
		report.Unsteady = err == nil && again.verdict != t.verdict && !again.TimedOut
	}
	report.Verdict, report.Input, report.Expected = t.verdict, t.input, strings.TrimSpace(t.expected)
	report.Got, report.Stderr = strings.TrimSpace(t.Stdout), strings.TrimSpace(t.Stderr)
	switch t.verdict {
	case RuntimeError:
		report.Detail = t.Crash
	case TimeLimit:
		report.Detail = fmt.Sprint("still running after ", s.TimeLimit)
	case OutputLimit:
		report.Detail = fmt.Sprint("more than ", process.MaxOutput>>20, " MiB of output")
	}
	models := s.addHint(ctx, t, &report)
	report.Interrupted = ctx.Err() != nil
	if s.Problem.OneMove() {
		if t.verdict == WrongAnswer && !t.endsRight {
			report.Difference = firstDifference(t)
		}
		return report, nil
	}
	result, err := s.solver.Solve(context.WithoutCancel(ctx), t.Case[0].Board(), search.Query{Depth: s.Problem.Depth, Line: true})
	report.Moves, report.Picture = cmp.Or(result.Line.String(), "-"), s.inferredMove(t, result.Line, models)
	if tile, high := t.tooHigh(); high && t.verdict == WrongAnswer {
		report.Note = fmt.Sprintf("the answer is too high: no line of up to %d moves makes %d", s.Problem.Depth, tile)
	}
	return report, err
}
