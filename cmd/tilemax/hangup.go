package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// endsOnHangUp makes SIGHUP and SIGQUIT end a command as Ctrl-C does. One that
// runs other programs needs this: they would outlive a sudden death.
func endsOnHangUp(cmd *cobra.Command) *cobra.Command {
	const hangUp = syscall.Signal(1) // SIGHUP, which WebAssembly does not name
	work := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		caught := make(chan os.Signal, 1)
		signal.Notify(caught, syscall.SIGQUIT)
		if !signal.Ignored(hangUp) { // as under nohup
			signal.Notify(caught, hangUp)
		}
		ctx, cancel := context.WithCancelCause(cmd.Context())
		defer cancel(nil)
		go func() { cancel(exitStatus(128 + (<-caught).(syscall.Signal))) }()
		cmd.SetContext(ctx)
		err := work(cmd, args)
		if status, ok := errors.AsType[exitStatus](context.Cause(ctx)); ok {
			return status
		}
		return err
	}
	return cmd
}
