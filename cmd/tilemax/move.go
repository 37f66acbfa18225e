package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/rewrite"
)

func newMoveCommand() *cobra.Command {
	var flags rewriteFlags
	var judge, moves string
	cmd := &cobra.Command{
		Use:   "move [FILE...]",
		Short: "Play one move on each case of a judge's input, or a line of moves on boards",
		Long: `Move reads one-move cases from files or standard input, and answers in the form
of the judge whose input it was given.

  SWEA 6109    a count; then "N up|down|left|right" and N rows for each case
  Kick Start   the same, with --judge kickstart (also BOJ 12208 and 12209)
  Kattis       4 rows, then 0 (left), 1 (up), 2 (right) or 3 (down)
  Codetree     4 rows, then L, R, U or D

With --moves it reads boards as solve does, and prints their rows after the moves.`,
		Example: `  $ printf '1\n2 left\n2 2\n0 4\n' | tilemax move
  #1
  4 0
  4 0
  $ printf '2\n2 2\n0 4\n' | tilemax move --moves LU
  8 0
  0 0`,
		RunE: func(cmd *cobra.Command, files []string) error {
			if !cmd.Flags().Changed("moves") {
				return flags.run(cmd, files, func(job rewrite.Job) error { return job.Move(judge) })
			}
			line, err := board.ParseLine(moves)
			if err != nil {
				return fmt.Errorf("--moves: %w", err)
			}
			return flags.run(cmd, files, func(job rewrite.Job) error { return job.Play(line) })
		},
	}
	cmd.Flags().StringVar(&judge, "judge", "swea", "the `judge` to answer numbered cases for: swea or kickstart")
	cmd.Flags().StringVar(&moves, "moves", "", "play this `line`, such as LLU, on plain boards")
	flags.add(cmd, `print "error" for a bad case and go on`)
	cmd.MarkFlagsMutuallyExclusive("judge", "moves")
	return cmd
}
