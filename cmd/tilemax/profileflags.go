package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/profiling"
	"github.com/tilemax/tilemax/internal/solve/outfile"
)

// profiled adds the profile flags to a command, and records around its RunE.
func profiled(cmd *cobra.Command) *cobra.Command {
	var opts profiling.Options
	own := pflag.NewFlagSet("profiling", pflag.ContinueOnError)
	own.StringVar(&opts.CPU, "cpuprofile", "", "write a CPU profile to `FILE`")
	own.StringVar(&opts.Heap, "memprofile", "", "write a heap profile to `FILE` at the end")
	own.StringVar(&opts.Trace, "trace", "", "write an execution trace to `FILE`")
	own.StringVar(&opts.Addr, "pprof", "", "serve live profiles at `ADDR`; a bare :6060 is loopback only")
	cmd.Flags().AddFlagSet(own)

	work := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		opts.Streams = []*os.File{os.Stdin, os.Stdout, os.Stderr}
		opts.InUse = append(opts.InUse, args...)
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if own.Lookup(flag.Name) == nil && flag.Value.Type() == "string" {
				opts.InUse = append(opts.InUse, flag.Value.String())
			}
			if flag.Name == "output" {
				opts.InUse = append(opts.InUse, outfile.StatePaths(flag.Value.String())...)
			}
		})
		session, err := profiling.Start(opts)
		if err != nil {
			return err
		}
		if session.URL != "" {
			cmd.PrintErrln("live profiles at", session.URL)
		}
		err = work(cmd, args)
		if failed := session.Stop(); failed != nil {
			// Printed here, since an interrupt or a status of the work would hide it.
			cmd.PrintErrln(output.Line(failed.Error()))
			if err == nil || closedPipe(err) || errors.As(err, new(exitStatus)) {
				return exitBad
			}
		}
		return err
	}
	return cmd
}
