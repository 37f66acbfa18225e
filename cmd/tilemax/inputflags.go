package main

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/packed"
)

// inputFlags settle what a file of boards leaves open.
type inputFlags struct {
	format, size string
}

func (f *inputFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.format, "input-format", "auto", "the input's `form`: "+strings.Join(input.Formats, ", "))
	cmd.Flags().StringVar(&f.size, "size", "", "the `size` of every board, such as 4 or 3x5 (rows first)")
}

func (f *inputFlags) options() (input.Options, error) {
	opts := input.Options{Format: f.format, Workers: runtime.GOMAXPROCS(0)}
	if err := opts.Check(); err != nil {
		return opts, fmt.Errorf("--input-format: %w", err)
	}
	if f.size != "" {
		var err error
		if opts.Rows, opts.Cols, err = packed.ParseSize(f.size); err != nil {
			return opts, fmt.Errorf("--size: %w", err)
		}
	}
	return opts, nil
}
