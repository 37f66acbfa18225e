package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

func newGenCommand() *cobra.Command {
	var name, size, format string
	var count int
	var seed uint64
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Print seeded boards",
		Long: `Print random boards. The same flags give the same boards in every release, and a
larger count gives the same boards first.

  family    size   empty  tiles
  dense20   20x20     0%  2 to 1024
  half20    20x20    50%  2 to 1024
  sparse20  20x20    90%  2 to 1024
  low20     20x20    10%  2 to 8
  apart20   20x20     5%  2 to 32, and two 1024s in opposite corners
  mixed8    8x8      25%  2 to 128
  classic4  4x4      25%  2 to 32`,
		Example: `  tilemax gen --family dense20 --count 50 | tilemax solve --depth 10
  tilemax gen --size 3x5 --count 1000 --seed 7 --format jsonl`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			f, err := family.Named(name)
			if err != nil {
				return fmt.Errorf("--family: %w", err)
			}
			if cmd.Flags().Changed("size") {
				rows, cols, err := packed.ParseSize(size)
				if err == nil {
					f, err = f.Resized(rows, cols)
				}
				if err != nil {
					return fmt.Errorf("--size: %w", err)
				}
			}
			if count < 0 {
				return fmt.Errorf("--count: %d is negative", count)
			}
			form, err := output.NewFormat(format)
			if err != nil {
				return fmt.Errorf("--format: %w", err)
			}
			// After Ctrl-C the last board is finished, unless a full pipe holds it up.
			patience, giveUp := context.WithCancel(context.Background())
			defer giveUp()
			context.AfterFunc(cmd.Context(), func() { time.AfterFunc(250*time.Millisecond, giveUp) })
			return unlessInterrupted(patience, func() error {
				return output.Write(cmd.Context(), cmd.OutOrStdout(), form, f.Stream(count, seed))
			})
		},
	}
	cmd.Flags().StringVar(&name, "family", "classic4", "`name` of the family: "+strings.Join(family.Names(), ", "))
	cmd.Flags().StringVar(&size, "size", "", "the family's tiles on a board of another `size`, such as 6 or 3x5")
	cmd.Flags().IntVar(&count, "count", 1, "number of boards")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "seed of the boards")
	cmd.Flags().StringVar(&format, "format", "text", "`form` of the output: text, jsonl or csv")
	return cmd
}
