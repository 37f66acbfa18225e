package main

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/internal/judge"
	"github.com/tilemax/tilemax/internal/judge/cases"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/search"
)

type checkFlags struct {
	judge.Options
	solver                solverFlags
	problem, format, save string
}

func newCheckCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [flags] -- CMD [ARGS...]",
		Short: "Judge your own solution, and find a small board that it gets wrong",
		Long: `Check runs your program once for each case, with the judge's input on standard
input. The cases are chosen to expose the known mistakes. The first failure is
shrunk to a small board, and the likely mistake is named if it can be told.

The verdict is AC, WA, RE, TLE or OLE. The exit status is 0 for AC, 1 for any
other verdict, and 2 if the program cannot be started.

The program runs with your own rights, with no shell and no sandbox, so check
only code that you trust. Several copies run at once: see --workers.`,
		Example: `  tilemax check -- ./a.out
  tilemax check --problem 12094 --time-limit 1s -- java -cp out Main
  tilemax check --problem 6109 --save failed -- python3 main.py`,
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.problem, "problem", "12100", "the problem's `number`: 12100 (5 moves), 12094 (10 moves) or 6109 (one given move)")
	cmd.Flags().IntVar(&f.Cases, "cases", cases.Default, "number of cases")
	cmd.Flags().Int64Var(&f.Seed, "seed", 1, "the same seed gives the same cases")
	cmd.Flags().DurationVar(&f.TimeLimit, "time-limit", 0, "wall time for each run, such as 1s (default 5s, and 10s for 12094)")
	cmd.Flags().StringVar(&f.format, "format", "text", "the report's `form`: text or json")
	cmd.Flags().StringVar(&f.save, "save", "", "save a failing case in `DIR`, as .in and .out")
	f.solver.add(cmd)
	return profiled(cmd)
}

func (f *checkFlags) run(cmd *cobra.Command, args []string) (err error) {
	switch {
	case len(args) == 0:
		return errors.New("name the program to check, as in 'tilemax check -- ./a.out'")
	case f.Cases < 1:
		return fmt.Errorf("--cases: %d is too few: the least is 1", f.Cases)
	case cmd.Flags().Changed("time-limit") && f.TimeLimit <= 0:
		return fmt.Errorf("--time-limit: %v is not a positive time", f.TimeLimit)
	case f.format != "text" && f.format != "json":
		return fmt.Errorf("--format: unknown form %q: use text or json", f.format)
	}
	if f.Problem, err = problem.Named(f.problem); err != nil {
		return fmt.Errorf("--problem: %w", err)
	}
	config, err := f.solver.config()
	if err != nil {
		return err
	}
	config.NoSharedCache = true // the boards are small, and seldom come twice
	solver, err := search.New(config)
	if err != nil {
		return err
	}
	defer solver.Close()

	f.Command, f.Workers = args, config.Workers
	report, err := judge.Check(cmd.Context(), solver, f.Options)
	if err != nil {
		return err
	}
	return f.deliver(cmd, report)
}

func (f *checkFlags) deliver(cmd *cobra.Command, report judge.Report) error {
	text := report.Text()
	if f.format == "json" {
		text = report.JSON()
	}
	// A reader that has gone away must not turn a failure into status 0.
	if _, err := io.WriteString(cmd.OutOrStdout(), text); err != nil && !closedPipe(err) {
		return err
	}
	if report.Verdict == judge.Accepted {
		if f.format == "text" {
			cmd.PrintErrln("slowest run:", report.Slowest.Round(time.Millisecond))
		}
		return nil
	}
	if f.save != "" {
		path, err := report.Save(f.save)
		if err != nil {
			return fmt.Errorf("--save: %w", err)
		}
		cmd.PrintErrf("saved %s.in and %[1]s.out\n", output.Line(path))
	}
	return exitWrong
}
