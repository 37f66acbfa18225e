package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/internal/bench"
	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/internal/output"
)

type benchFlags struct {
	opts     bench.Options
	solver   solverFlags
	depth    depthFlag
	families []string
	against  string
}

func newBenchCommand() *cobra.Command {
	f := benchFlags{depth: 5}
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time the benchmark families, alone or against another solver",
		Long: `Time the search on each family of 'tilemax gen'. The signature counts the nodes of
a fixed set of boards: it is the same on every machine, and changes with the search.

With --against, run CMD and 'tilemax solve --workers 1' in turn on the same boards,
and compare their answers and the CPU time of their whole processes. CMD reads
boards from standard input until it ends, as 'tilemax gen' prints them, and prints
one answer for each. It is split at spaces and quotes, with no shell, and {depth}
in it stands for the depth. The exit status is 1 if the answers differ.`,
		Example: `  tilemax bench --depth 10
  tilemax bench --depth 10 --family dense20,mixed8 --against './baseline {depth}'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.resolve(cmd); err != nil {
				return err
			}
			if cmd.Flags().Changed("against") {
				return f.runAgainst(cmd)
			}
			return bench.Run(cmd.Context(), cmd.OutOrStdout(), f.opts)
		},
	}
	cmd.Flags().Var(&f.depth, "depth", "moves allowed")
	cmd.Flags().StringSliceVar(&f.families, "family", nil, "`names` of the families (default: all)")
	cmd.Flags().IntVar(&f.opts.Count, "count", 0, "boards in each run (default: enough to fill --time)")
	cmd.Flags().DurationVar(&f.opts.Time, "time", 0, "about how long to measure each family (default 500ms, or 10s with --against)")
	cmd.Flags().Uint64Var(&f.opts.Seed, "seed", 1, "seed of the boards")
	cmd.Flags().StringVar(&f.against, "against", "", "time `CMD` beside tilemax, and compare the answers")
	f.solver.add(cmd)
	return profiled(cmd)
}

func (f *benchFlags) resolve(cmd *cobra.Command) (err error) {
	switch given := cmd.Flags().Changed; {
	case given("count") && given("time"):
		return errors.New("give --count or --time, not both")
	case given("count") && f.opts.Count < 1:
		return fmt.Errorf("--count: %d is less than 1", f.opts.Count)
	case given("time") && f.opts.Time <= 0:
		return fmt.Errorf("--time: %v is not positive", f.opts.Time)
	case given("time"):
	case given("against"):
		f.opts.Time = 10 * time.Second
	default:
		f.opts.Time = 500 * time.Millisecond
	}
	if len(f.families) == 0 {
		f.families = family.Names()
	}
	for _, name := range f.families {
		found, err := family.Named(name)
		if err != nil {
			return fmt.Errorf("--family: %w", err)
		}
		f.opts.Families = append(f.opts.Families, found)
	}
	f.opts.Depth = int(f.depth)
	f.opts.Config, err = f.solver.config()
	return err
}

func (f *benchFlags) runAgainst(cmd *cobra.Command) error {
	theirs, err := bench.ParseProgram(f.against)
	if err != nil {
		return fmt.Errorf("--against: %w", err)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	f.opts.Config.Workers = max(f.opts.Config.Workers, 1)
	ours := bench.Program{self, "solve", "--depth", f.depth.String(), "--workers", strconv.Itoa(f.opts.Config.Workers),
		"--memory", f.solver.memory, "--kernel", f.solver.kernel}
	err = bench.Against(cmd.Context(), cmd.OutOrStdout(), f.opts, ours, theirs)
	if errors.Is(err, bench.ErrDiffer) {
		cmd.PrintErrln(output.Line(err.Error()))
		return exitWrong
	}
	return err
}
