package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/rewrite"
)

func newConvertCommand() *cobra.Command {
	var flags rewriteFlags
	var format string
	cmd := &cobra.Command{
		Use:   "convert [FILE...]",
		Short: "Rewrite boards as clean text, JSON Lines, CSV or flat lines",
		Long: `Convert reads boards in any form that solve accepts, from files or standard input,
and writes them in a clean form that reads back the same. Expected answers are
kept. An id is kept in JSON Lines, and is a comment in text and CSV.

A flat line has only the cells of one board, and reads back with --size.`,
		Example: `  $ printf 'Case 1\n2;;4\n;8;8\n2;2;\nanswer: 16\n' | tilemax convert --format jsonl
  {"rows":[[2,0,4],[0,8,8],[2,2,0]],"expected":16}`,
		RunE: func(cmd *cobra.Command, files []string) error {
			form, err := boardFormat(cmd, format)
			if err != nil {
				return err
			}
			return flags.run(cmd, files, func(job rewrite.Job) error { return job.Convert(form) })
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "the `form` to write: text, jsonl, csv or flat")
	flags.add(cmd, "report a bad board, leave it out and go on")
	return cmd
}

// boardFormat resolves the --format of convert and gen.
func boardFormat(cmd *cobra.Command, name string) (output.Format, error) {
	form, err := output.NewFormat(name, func(warning string) { cmd.PrintErrln(warning) })
	if err != nil {
		return nil, fmt.Errorf("--format: %w", err)
	}
	return form, nil
}

// rewriteFlags are what convert and move share.
type rewriteFlags struct {
	input     inputFlags
	keepGoing bool
}

func (f *rewriteFlags) add(cmd *cobra.Command, keepGoing string) {
	f.input.add(cmd)
	cmd.Flags().BoolVar(&f.keepGoing, "keep-going", false, keepGoing)
}

func (f *rewriteFlags) run(cmd *cobra.Command, files []string, do func(rewrite.Job) error) error {
	opts, err := f.input.options()
	if err != nil {
		return err
	}
	job := rewrite.Job{Files: files, Options: opts, Out: cmd.OutOrStdout()}
	if f.keepGoing {
		job.Report = func(err error) { fmt.Fprintln(cmd.ErrOrStderr(), output.Line(err.Error())) }
	}
	err = unlessInterrupted(cmd.Context(), func() error { return do(job) })
	if errors.Is(err, rewrite.ErrBadBoards) {
		return exitBad
	}
	return err
}
