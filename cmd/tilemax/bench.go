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
	opts            bench.Options
	input           inputFlags
	solver          solverFlags
	depth           depthFlag
	families        []string
	against, format string
}

func newBenchCommand() *cobra.Command {
	f := benchFlags{depth: 5}
	cmd := &cobra.Command{
		Use:   "bench [FILE...]",
		Short: "Time the benchmark families or your own boards, alone or against another solver",
		Long: `Time the search on each family of 'tilemax gen', or on the boards of each FILE
(- is standard input), which are solved again and again until --time is up. The
signature counts the nodes of a fixed set of boards, and changes with the search.

With --against, run CMD and 'tilemax solve --workers 1' in turn on the same boards,
and compare their answers and the CPU time of their whole processes. CMD reads
boards from standard input until it ends, as 'tilemax gen' prints them, and prints
one answer for each. It is split at spaces and quotes, with no shell, and {depth}
in it stands for the depth. The exit status is 1 if the answers differ.`,
		Example: `  tilemax bench --depth 10
  tilemax bench --format benchstat --runs 10 boards.txt > new.txt
  tilemax bench --depth 10 --family dense20,mixed8 --against './baseline {depth}'`,
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := f.resolve(cmd); err != nil {
				return err
			}
			if err := unlessInterrupted(cmd.Context(), func() error { return f.load(cmd, files) }); err != nil {
				return err
			}
			if cmd.Flags().Changed("against") {
				return f.runAgainst(cmd)
			}
			return bench.Run(cmd.Context(), cmd.OutOrStdout(), f.opts)
		},
	}
	cmd.Flags().Var(&f.depth, "depth", "moves allowed")
	cmd.Flags().StringSliceVar(&f.families, "family", nil, "`names` of the families (default: all, unless a FILE is given)")
	cmd.Flags().IntVar(&f.opts.Count, "count", 0, "boards in each run (default: enough to fill --time)")
	cmd.Flags().DurationVar(&f.opts.Time, "time", 0, "about how long each run takes (default 500ms, or 10s with --against)")
	cmd.Flags().Uint64Var(&f.opts.Seed, "seed", 1, "seed of the boards")
	cmd.Flags().StringVar(&f.against, "against", "", "time `CMD` beside tilemax, and compare the answers")
	cmd.Flags().IntVar(&f.opts.Runs, "runs", 1, "runs of each family or file; benchstat wants 6 or more")
	cmd.Flags().StringVar(&f.format, "format", "text", "`form` of the report: text or benchstat")
	f.input.add(cmd)
	f.solver.add(cmd)
	return endsOnHangUp(profiled(cmd))
}

func (f *benchFlags) resolve(cmd *cobra.Command) (err error) {
	switch given := cmd.Flags().Changed; {
	case f.format != "text" && f.format != "benchstat":
		return fmt.Errorf("--format: %q is not a format: use text or benchstat", f.format)
	case f.opts.Runs < 1:
		return fmt.Errorf("--runs: %d is less than 1", f.opts.Runs)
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
	f.opts.Depth, f.opts.Benchstat = int(f.depth), f.format == "benchstat"
	f.opts.Config, err = f.solver.config()
	return err
}

// load chooses the workloads.
func (f *benchFlags) load(cmd *cobra.Command, files []string) error {
	if len(files) == 0 && cmd.Flags().Changed("size") {
		return errors.New("--size describes a FILE; for a family of that size, run 'tilemax gen --size' into one")
	}
	if len(f.families) == 0 && len(files) == 0 {
		f.families = family.Names()
	}
	for _, name := range f.families {
		found, err := family.Named(name)
		if err != nil {
			return fmt.Errorf("--family: %w", err)
		}
		f.opts.Workloads = append(f.opts.Workloads, bench.Generated(found))
	}
	reading, err := f.input.options()
	if err != nil {
		return err
	}
	for _, name := range files {
		own, err := bench.Load(name, reading, f.opts.Count)
		if err != nil {
			return err
		}
		f.opts.Workloads = append(f.opts.Workloads, own)
	}
	return nil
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
