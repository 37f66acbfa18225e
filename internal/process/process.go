// Package process runs a user's program within limits, and ends all that it
// started. It is no sandbox: the program has the user's own rights.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

const (
	// MaxOutput is the most that a program may write to standard output.
	MaxOutput = 1 << 20
	// keptErrors is how much of standard error is kept.
	keptErrors = 4 << 10
	// drainTime is how long to wait on pipes that are held by a process beyond our reach.
	drainTime = time.Second
)

// Outcome is how one run went.
type Outcome struct {
	Stdout, Stderr string
	// Crash is like "exit status 1", and empty if the program ended well.
	Crash             string
	TimedOut, Flooded bool
	// Elapsed is wall time, and CPU the user and system time of the program and the children it waited for.
	Elapsed, CPU time.Duration
}

// Run runs a command, with no shell, on an input. An error means that the
// command could not start or that ctx ended; all else is in the Outcome.
func Run(ctx context.Context, command []string, input string, limit time.Duration) (Outcome, error) {
	var stdin pipe
	if err := stdin.open(); err != nil {
		return Outcome{}, err
	}
	defer closeAll(stdin.r, stdin.w)
	go func() {
		_, _ = io.WriteString(stdin.w, input) // a program need not read its input
		closeAll(stdin.w)
	}()
	return RunFile(ctx, command, stdin.r, limit, MaxOutput)
}

// RunFile is Run with a file as standard input, and another limit on the output.
func RunFile(ctx context.Context, command []string, stdin *os.File, limit time.Duration, maxOutput int) (Outcome, error) {
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	// With pipes of our own, Wait returns when the program ends, whoever else holds them.
	var stdout, stderr pipe
	err := errors.Join(stdout.open(), stderr.open())
	defer closeAll(stdout.r, stdout.w, stderr.r, stderr.w)
	if err != nil {
		return Outcome{}, err
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout.w, stderr.w
	family, err := start(cmd)
	if err != nil {
		return Outcome{}, fmt.Errorf("cannot start the program: %w", err)
	}
	began := time.Now()
	closeAll(stdout.w, stderr.w)

	var outcome Outcome
	var streams sync.WaitGroup
	flooded, exited := make(chan struct{}), make(chan struct{})
	streams.Go(func() {
		if outcome.Stdout = readUpTo(stdout.r, int64(maxOutput)+1); len(outcome.Stdout) > maxOutput {
			outcome.Flooded = true
			close(flooded)
		}
	})
	streams.Go(func() {
		outcome.Stderr = readUpTo(stderr.r, keptErrors)
		_, _ = io.Copy(io.Discard, stderr.r) // so that the program is never blocked
	})
	go func() {
		if err := cmd.Wait(); err != nil {
			outcome.Crash = err.Error()
		}
		close(exited)
	}()

	select {
	case <-exited:
	case <-flooded:
	case <-ctx.Done():
	case <-time.After(limit):
		outcome.TimedOut = true
	}
	outcome.Elapsed = time.Since(began)
	family.kill()
	_ = cmd.Process.Kill() // in case it has left its own group
	<-exited
	family.release()
	if state := cmd.ProcessState; state != nil {
		outcome.CPU = state.UserTime() + state.SystemTime()
	}

	giveUp := time.AfterFunc(drainTime, func() { closeAll(stdout.r, stderr.r) })
	defer giveUp.Stop()
	streams.Wait()
	return outcome, ctx.Err()
}

type pipe struct{ r, w *os.File }

func (p *pipe) open() (err error) {
	p.r, p.w, err = os.Pipe()
	return err
}

// closeAll accepts files that are nil or closed already.
func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

func readUpTo(r io.Reader, limit int64) string {
	text, _ := io.ReadAll(io.LimitReader(r, limit)) // the only error is that we gave up on the pipe
	return string(text)
}
