package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/search"
)

// solverFlags are the flags of every command that makes a Solver.
type solverFlags struct {
	workers        int
	memory, kernel string
}

func (f *solverFlags) add(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.workers, "workers", 0, "number of workers (default: all cores)")
	cmd.Flags().StringVar(&f.memory, "memory", "256MiB", "`size` of all tables and caches together, 1MiB or more")
	cmd.Flags().StringVar(&f.kernel, "kernel", "auto", "`name` of the kernel: auto, avx512, avx2, neon or portable")
}

func (f *solverFlags) config() (search.Config, error) {
	memory, err := humanize.ParseBytes(f.memory)
	switch {
	case err != nil || memory > math.MaxInt64/2:
		return search.Config{}, fmt.Errorf("--memory: %q is not a size such as 64MiB", f.memory)
	case memory < search.MinMemory:
		return search.Config{}, fmt.Errorf("--memory: %s is too little: the least is 1MiB", f.memory)
	case f.workers < 0:
		return search.Config{}, fmt.Errorf("--workers: %d is negative", f.workers)
	}
	return search.Config{Workers: f.workers, Memory: int64(memory), Kernel: f.kernel}, nil
}

// depthFlag is a number of moves, or "unlimited".
type depthFlag int

func (d *depthFlag) Type() string { return "N|unlimited" }

func (d *depthFlag) String() string {
	if *d == search.Unlimited {
		return "unlimited"
	}
	return strconv.Itoa(int(*d))
}

func (d *depthFlag) Set(text string) error {
	depth, err := strconv.Atoi(text)
	switch {
	case text == "unlimited":
		depth = search.Unlimited
	case err != nil || depth < 0:
		return errors.New(`use a number of moves from 0 up, or "unlimited"`)
	}
	*d = depthFlag(depth)
	return nil
}
