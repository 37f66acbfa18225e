package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/internal/judge/cases"
	"github.com/tilemax/tilemax/internal/judge/problem"
	"github.com/tilemax/tilemax/search"
)

// suiteFlags are the flags that check and cases share.
type suiteFlags struct {
	problem string
	seed    int64
	solver  solverFlags
}

func (f *suiteFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.problem, "problem", "12100", "the problem's `number`: 12100 (5 moves), 12094 (10 moves) or 6109 (one given move)")
	cmd.Flags().Int64Var(&f.seed, "seed", 1, "the same seed gives the same cases")
	f.solver.add(cmd)
}

func (f *suiteFlags) open() (problem.Problem, *search.Solver, error) {
	p, err := problem.Named(f.problem)
	if err != nil {
		return p, nil, fmt.Errorf("--problem: %w", err)
	}
	config, err := f.solver.config()
	if err != nil {
		return p, nil, err
	}
	config.NoSharedCache = true // the boards are small, and seldom come twice
	solver, err := search.New(config)
	return p, solver, err
}

// hideExpertFlags leaves out of the help the flags that tune or profile tilemax
// itself, which a student would take to be about the solution. They still work.
func hideExpertFlags(cmd *cobra.Command) *cobra.Command {
	for _, name := range []string{"kernel", "memory", "cpuprofile", "memprofile", "trace", "pprof"} {
		cmd.Flags().Lookup(name).Hidden = true
	}
	return cmd
}

func newCasesCommand() *cobra.Command {
	var f suiteFlags
	var count int
	cmd := &cobra.Command{
		Use:   "cases [flags] DIR",
		Short: "Write test files for a judge, chosen to kill the known mistakes",
		Long: `Cases writes 1.in, 1.out, 2.in and so on into DIR, within the judge's limits.
It picks the tests that kill the most modelled mistakes, and ends with large, slow
boards. It prints which tests kill which mistake, and what survives.

If any of the files is there already, nothing is written.`,
		Example: `  tilemax cases --problem 12100 --count 40 tests`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) != 1 || args[0] == "":
				return errors.New("name one folder to write to, as in 'tilemax cases tests'")
			case count < 1 || count > cases.MaxExport:
				return fmt.Errorf("--count: %d is not from 1 to %d", count, cases.MaxExport)
			}
			p, solver, err := f.open()
			if err != nil {
				return err
			}
			defer solver.Close()
			report, err := cases.Export(cmd.Context(), p, solver, f.seed, count, f.solver.workers, args[0])
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), report)
			}
			return err
		},
	}
	f.add(cmd)
	cmd.Flags().IntVar(&count, "count", 40, "number of tests")
	return hideExpertFlags(profiled(cmd))
}
