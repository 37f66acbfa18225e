package judge

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/tilemax/tilemax/internal/judge/cases"
	"github.com/tilemax/tilemax/internal/judge/fault"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/internal/judge/program"
	"github.com/tilemax/tilemax/internal/process"
	"github.com/tilemax/tilemax/search"
)

const (
	// keptOutput is how much of a run's output is kept: more than any right answer has.
	keptOutput = 32 << 10
	// maxTrials bounds what a very long check remembers of the cases that passed.
	maxTrials = 2000
)

// session is one check under way.
type session struct {
	Options
	program   *program.Program
	feed      program.Feed
	status    *status
	solver    *search.Solver
	suite     *cases.Suite
	engine    fault.Engine
	models    []fault.Model        // those not yet ruled out
	predicted map[[2]string]string // by model and input

	// The most time for shrinking a failure, and for finding a hint.
	shrinkTime, hintTime time.Duration

	// trials is what the program has been seen to do, in an order that does not depend on timing.
	trials []*trial
	known  map[string]*trial // by input
}

func newSession(solver *search.Solver, o Options) *session {
	return &session{
		Options: o, status: &status{terminal: o.Terminal}, solver: solver, models: o.Problem.Models(),
		feed: program.Feed{File: o.InputFile}, shrinkTime: shrinkTime, hintTime: hintTime,
		predicted: map[[2]string]string{}, known: map[string]*trial{},
	}
}

// trial is one run of the program.
type trial struct {
	problem.Case
	process.Outcome
	input, expected string
	verdict         Verdict
	// Whether the right answer is there among other output. Stdout may be too cut to tell.
	startsRight, endsRight bool
}

func (t *trial) accepted() bool { return t.verdict == Accepted }

func (t *trial) answered() bool { return t.accepted() || t.verdict == WrongAnswer }

func (s *session) run(ctx context.Context, c problem.Case) (t *trial, err error) {
	t = &trial{Case: c, input: s.Problem.Input(c)}
	t.expected, err = s.Problem.Expected(ctx, s.solver, c)
	if err != nil {
		return nil, err
	}
	t.Outcome, err = s.program.Run(ctx, t.input, s.feed, s.TimeLimit)
	if err != nil {
		return nil, err
	}
	kept := keptOutput
	switch {
	case t.Flooded:
		t.verdict, kept = OutputLimit, 1<<10
	case t.TimedOut:
		t.verdict = TimeLimit
	case t.Crash != "":
		t.verdict = RuntimeError
	case !problem.Same(t.Stdout, t.expected):
		t.verdict = WrongAnswer
	default:
		t.verdict = Accepted
	}
	t.startsRight = strings.HasPrefix(strings.Join(lines(t.Stdout), "\n")+"\n", t.expected)
	t.endsRight = endsWith(t.Stdout, t.expected)
	t.Stdout = strings.Clone(t.Stdout[:min(len(t.Stdout), kept)])
	return t, nil
}

// runAll runs cases from to n-1 in parallel, and shows them to visit in order until it
// returns false. Runs that were ahead of that point are ended and forgotten, so
// the outcome is that of running the cases one by one.
func (s *session) runAll(ctx context.Context, from, n int, at func(context.Context, int) (problem.Case, error), visit func(*trial) bool) error {
	type result struct {
		*trial
		err error
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var queue []chan result
	for started := from; started < n || len(queue) > 0; queue = queue[1:] {
		for ; started < n && len(queue) < s.Workers; started++ {
			i, done := started, make(chan result, 1)
			queue = append(queue, done)
			running.Go(func() {
				c, err := at(ctx, i)
				var t *trial
				if err == nil {
					t, err = s.run(ctx, c)
				}
				done <- result{t, err}
			})
		}
		next := <-queue[0]
		if next.err != nil {
			return next.err
		}
		s.remember(next.trial)
		if !visit(next.trial) {
			break
		}
	}
	return nil
}

// remember keeps the first run on each input that did not time out.
func (s *session) remember(t *trial) {
	if old := s.known[t.input]; (old == nil || old.TimedOut) && (len(s.trials) < maxTrials || t.verdict != Accepted) {
		s.trials, s.known[t.input] = append(s.trials, t), t
	}
}

// runList is runAll for cases that are at hand.
func (s *session) runList(ctx context.Context, list []problem.Case, visit func(*trial) bool) error {
	return s.runAll(ctx, 0, len(list), func(_ context.Context, i int) (problem.Case, error) { return list[i], nil }, visit)
}
