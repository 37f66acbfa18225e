package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/internal/family"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

type genFlags struct {
	name, size, tiles, format string
	empty                     float64
	count                     int
	seed                      uint64
}

func newGenCommand() *cobra.Command {
	var f genFlags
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
  tilemax gen --size 3x5 --count 1000 --seed 7 --format jsonl
  tilemax gen --empty 0.4 --tiles 2..64 --count 1000 --format flat`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.name, "family", "classic4", "`name` of the family: "+strings.Join(family.Names(), ", "))
	cmd.Flags().StringVar(&f.size, "size", "", "the family's tiles on a board of another `size`, such as 6 or 3x5")
	cmd.Flags().Float64Var(&f.empty, "empty", 0, "the `share` of cells that are empty, from 0 to 1 (default: the family's)")
	cmd.Flags().StringVar(&f.tiles, "tiles", "", "draw tiles evenly from a `range`, such as 2..64 (default: the family's)")
	cmd.Flags().IntVar(&f.count, "count", 1, "number of boards")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "seed of the boards")
	cmd.Flags().StringVar(&f.format, "format", "text", "`form` of the output: text, jsonl, csv or flat")
	return cmd
}

func (f *genFlags) run(cmd *cobra.Command, _ []string) error {
	chosen, err := f.family(cmd.Flags().Changed)
	if err != nil {
		return err
	}
	if f.count < 0 {
		return fmt.Errorf("--count: %d is negative", f.count)
	}
	form, err := boardFormat(cmd, f.format)
	if err != nil {
		return err
	}
	return unlessInterrupted(cmd.Context(), func() error {
		return output.Write(cmd.Context(), cmd.OutOrStdout(), form, chosen.Stream(f.count, f.seed))
	})
}

func (f *genFlags) family(given func(flag string) bool) (family.Family, error) {
	chosen, err := family.Named(f.name)
	if err != nil {
		return chosen, fmt.Errorf("--family: %w", err)
	}
	if given("size") {
		rows, cols, err := packed.ParseSize(f.size)
		if err == nil {
			chosen, err = chosen.Resized(rows, cols)
		}
		if err != nil {
			return chosen, fmt.Errorf("--size: %w", err)
		}
	}
	if given("empty") {
		chosen, err = chosen.WithEmpty(f.empty)
		if err != nil {
			return chosen, fmt.Errorf("--empty: %w", err)
		}
	}
	if given("tiles") {
		chosen, err = chosen.WithTiles(f.tiles)
		if err != nil {
			return chosen, fmt.Errorf("--tiles: %w", err)
		}
	}
	return chosen, nil
}
