package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/packed"
)

// inputFlags settle what a file of boards leaves open.
type inputFlags struct {
	format, size string
	exponents    bool
	cmd          *cobra.Command
}

func (f *inputFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.format, "input-format", "auto", "the input's `form`: "+strings.Join(input.Formats, ", "))
	cmd.Flags().StringVar(&f.size, "size", "", "the `size` of every board, such as 4 or 3x5 (rows first)")
	cmd.Flags().BoolVar(&f.exponents, "exponents", false, "read each cell n as the tile 2^n, and 0 as empty; with =false, a 1 is a tile")
	f.cmd = cmd
}

func (f *inputFlags) options() (input.Options, error) {
	opts := input.Options{Format: f.format, Exponents: f.exponents}
	opts.Tiles = f.cmd.Flags().Changed("exponents") && !f.exponents
	depth := f.cmd.Flags().Lookup("depth") // only a command that searches has it
	opts.DefaultDepth = depth != nil && !depth.Changed
	if err := input.Check(opts); err != nil {
		return opts, fmt.Errorf("--input-format: %w", err)
	}
	if f.size != "" {
		var err error
		opts.Rows, opts.Cols, err = packed.ParseSize(f.size)
		if err != nil {
			return opts, fmt.Errorf("--size: %w", err)
		}
	}
	return opts, nil
}
