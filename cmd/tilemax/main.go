// Command tilemax finds the largest tile that a 2048 board can make in a number
// of moves, when no new tiles appear. This package holds flags and wiring only.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/tilemax/tilemax/internal/output"
)

// exitStatus is an error that has been reported already, and only sets the exit status.
type exitStatus int

const (
	exitWrong       exitStatus = 1
	exitBad         exitStatus = 2
	exitUnproved    exitStatus = 3
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// version is set when a release archive is built.
var version string

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	// A closed pipe then fails the write, and the command can finish its files.
	signal.Notify(make(chan os.Signal, 1), syscall.Signal(13)) // SIGPIPE, which has no name on WebAssembly

	err := newRoot().ExecuteContext(ctx)
	var status exitStatus
	switch {
	case err == nil, closedPipe(err):
		return 0
	case ctx.Err() != nil:
		return int(exitInterrupted)
	case errors.As(err, &status):
		return int(status)
	}
	fmt.Fprintln(os.Stderr, output.Line(err.Error()))
	return int(exitBad)
}

// grace is how long interrupted work has to write what it holds.
const grace = 400 * time.Millisecond

// unlessInterrupted runs work that reads or writes. Nothing ends a wait on a
// stalled or full pipe, so after Ctrl-C and its grace the work is left behind.
func unlessInterrupted(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case <-done:
	case <-time.After(grace):
	}
	return exitInterrupted
}

func closedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) ||
		os.PathSeparator == '\\' && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData))
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "tilemax",
		Short: "An exact solver for 2048 without new tiles",
		Long: `tilemax finds the largest tile that a 2048 board can make in a number of moves,
when no new tiles appear (BOJ 12100 and 12094), and plays single moves (SWEA 6109).`,
		Example: `  $ printf '3\n2 2 2\n4 4 4\n8 8 8\n' | tilemax solve
  16`,
		Version:            buildVersion(),
		SilenceErrors:      true,
		SilenceUsage:       true,
		DisableSuggestions: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see '%s --help')", err, cmd.CommandPath())
	})
	root.AddCommand(
		newSolveCommand(), newMoveCommand(), newConvertCommand(), newReplayCommand(),
		newCheckCommand(), newCasesCommand(), newGenCommand(), newBenchCommand(),
	)
	return root
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
