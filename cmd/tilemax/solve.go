package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/internal/solve"
	"github.com/tilemax/tilemax/internal/solve/outfile"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// solveResultFlags are the flags that shape the results, so that --resume needs them the same.
var solveResultFlags = []string{
	"depth", "moves", "each-move", "each-steps", "target", "target-only", "timeout", "format", "with", "keep-going",
	"input-format", "size", "exponents",
}

type solveFlags struct {
	solver                     solverFlags
	input                      inputFlags
	query                      search.Query
	with                       results.With
	format, output             string
	keepGoing, resume, noCache bool
	progress, stats, explain   bool
}

func newSolveCommand() *cobra.Command {
	f := solveFlags{query: search.Query{Depth: 5}}
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Print the largest tile that each board can make",
		Long: `Solve reads boards from files or standard input, and prints for each the largest
tile that at most --depth moves can make. Depth 5 is BOJ 12100, and 10 is BOJ 12094.
A JSON record may carry its own "query", such as {"depth": 8, "moves": true}.

Exit status: 0 done; 1 an expected answer was wrong; 2 bad usage, bad input or a
failed read or write; 3 a limit left an answer unproved; 130 interrupted.`,
		Example: `  $ cat board.txt
  3
  2 2 2
  4 4 4
  8 8 8
  $ tilemax solve board.txt
  16
  $ tilemax solve --depth 10 --moves board.txt
  16 L`,
		RunE: func(cmd *cobra.Command, names []string) error {
			return unlessInterrupted(cmd.Context(), func() error { return f.run(cmd, names) })
		},
	}
	flags := cmd.Flags()
	flags.Var((*depthFlag)(&f.query.Depth), "depth", "moves allowed")
	flags.BoolVar(&f.query.Line, "moves", false, "add the shortest line of moves")
	flags.BoolVar(&f.query.EachMove, "each-move", false, "add the answer for each first move")
	flags.BoolVar(&f.query.EachSteps, "each-steps", false, "add, for each first move, the fewest moves that make the target or the answer")
	flags.IntVar(&f.query.Target, "target", 0, "print the fewest moves that make at least this `tile`, or no")
	flags.BoolVar(&f.query.TargetOnly, "target-only", false, "with a target, do not search for the largest tile, which can take far longer")
	flags.DurationVar(&f.query.Timeout, "timeout", 0, "time for each board, such as 2s; then print the range that is proved")
	flags.StringVar(&f.format, "format", "", "`form` of the results: text, jsonl or csv (default: by the ending of -o, or else text)")
	flags.Var(&f.with, "with", "add `fields` to jsonl or csv: any of rows,nodes,seconds,extra,explain")
	flags.BoolVar(&f.keepGoing, "keep-going", false, "write an error record for a bad board, and go on")
	flags.StringVarP(&f.output, "output", "o", "", "write the results to `FILE`")
	flags.BoolVar(&f.resume, "resume", false, "carry on where an interrupted run with the same -o stopped")
	flags.BoolVar(&f.progress, "progress", false, "show a progress bar (default: for long work at a terminal)")
	flags.BoolVar(&f.stats, "stats", false, "print counts, rates, a histogram of the answers and the costliest boards at the end")
	flags.BoolVar(&f.explain, "explain", false, "print what the search did for each board, on standard error")
	flags.BoolVar(&f.noCache, "no-cache", false, "do not look up repeated boards")
	f.solver.add(cmd)
	f.input.add(cmd)
	flags.Lookup("memory").Usage += "; a zstd window of up to 128MiB comes on top"
	return profiled(cmd)
}

func (f *solveFlags) job(cmd *cobra.Command, names []string) (job solve.Job, err error) {
	switch {
	case cmd.Flags().Changed("target") && f.query.Target < 1:
		return job, fmt.Errorf("--target: %d is not a tile: use 1 or more", f.query.Target)
	case f.query.Timeout < 0:
		return job, fmt.Errorf("--timeout: %v is negative", f.query.Timeout)
	case f.resume && (f.output == "" || f.output == "-"):
		return job, errors.New("--resume needs -o FILE")
	case f.format == "int64" && (f.keepGoing || f.output != ""):
		return job, errors.New("--format int64 is for the Python package, and takes neither -o nor --keep-going")
	case len(names) == 0:
		names = []string{"-"}
	}
	job = solve.Job{
		Names: names, KeepGoing: f.keepGoing, Query: f.query,
		Out: cmd.OutOrStdout(), Log: cmd.ErrOrStderr(), Stats: f.stats, Explain: f.explain,
	}
	job.Query.Explain = f.explain || f.with&results.WithExplain != 0
	if f.progress {
		job.Progress = solve.ProgressOn
	} else if cmd.Flags().Changed("progress") {
		job.Progress = solve.ProgressOff
	}
	if !cmd.Flags().Changed("format") {
		f.format, err = solve.FormatFor(f.output, f.resume)
		if err != nil {
			return job, err
		}
	}
	job.Format, err = results.New(f.format, f.with, f.query.EachSteps)
	if err != nil {
		return job, fmt.Errorf("--format: %w", err)
	}
	job.Input, err = f.input.options()
	job.Input.Extra = f.with&results.WithExtra != 0
	return job, cmp.Or(err, job.Fit(&job.Query))
}

func (f *solveFlags) run(cmd *cobra.Command, names []string) error {
	config, err := f.solver.config()
	if err != nil {
		return err
	}
	config.NoSharedCache = f.noCache
	solve.LimitProcess(config)
	job, err := f.job(cmd, names)
	if err != nil {
		return err
	}
	job.Solver, err = search.New(config)
	if err != nil {
		return err
	}
	defer job.Solver.Close()
	finish := func() error { return nil }
	if f.output != "" && f.output != "-" {
		file, err := outfile.Open(f.output, f.resume, job.Names, solveOptions(cmd))
		if err != nil {
			return err
		}
		job.Out, job.File = file, file
		finish = file.Close
	}

	summary, err := job.Run(cmd.Context())
	err = cmp.Or(err, finish())
	if summary.Unproved > 0 && err == nil {
		cmd.PrintErrf("%d of %d answers are unproved: allow more --timeout or --memory\n", summary.Unproved, summary.Records)
	}
	switch {
	case err != nil:
		return err
	case summary.Bad > 0:
		return exitBad
	case summary.Wrong > 0:
		return exitWrong
	case summary.Unproved > 0:
		return exitUnproved
	}
	return nil
}

// solveOptions lists the solveResultFlags that differ from their defaults.
func solveOptions(cmd *cobra.Command) map[string]string {
	options := map[string]string{}
	for _, name := range solveResultFlags {
		if flag := cmd.Flags().Lookup(name); flag.Value.String() != flag.DefValue {
			options[name] = flag.Value.String()
		}
	}
	if options["format"] == "text" {
		delete(options, "format")
	}
	return options
}
