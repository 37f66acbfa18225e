// Package process runs a user's program within limits, and ends all that it
// started. It is no sandbox: the program has the user's own rights.
package process

import (
	"cmp"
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
	// MaxOutput is the most that a program may write to standard output, unless its Command says otherwise.
	MaxOutput = 1 << 20
	// keptErrors is how much of standard error is kept.
	keptErrors = 4 << 10
	// drainTime is how long to wait on pipes that are held by a process beyond our reach.
	drainTime = time.Second
	// limitParts is how many timers in a row measure a time limit. While we are
	// suspended, as by Ctrl-Z, only one of them can run out.
	limitParts = 8
	// The pause between two looks at a running program's memory doubles from the first to the longest.
	firstPause, longestPause = time.Millisecond, 32 * time.Millisecond
)

// Command is one run of a program. Only Args is needed.
type Command struct {
	// Args is the program and its arguments. No shell reads them.
	Args []string
	// Dir is the working folder, and Env is added to our own environment.
	Dir string
	Env []string
	// Stdin is the input. A file is handed over as it is.
	Stdin io.Reader
	// Limit, if positive, is the most wall time.
	Limit     time.Duration
	MaxOutput int
	// MeasureMemory asks for the Outcome's Memory.
	MeasureMemory bool
}

// Outcome is how one run went.
type Outcome struct {
	Stdout, Stderr string
	// Crash is like "exit status 1", and empty if the program ended well.
	Crash             string
	TimedOut, Flooded bool
	// Elapsed is wall time, and CPU the user and system time of the program and its children.
	Elapsed, CPU time.Duration
	// Memory is the peak resident size in bytes of the largest process, or 0 if it is not known.
	Memory int64
}

// Run runs the command. An error means that it could not start or that ctx
// ended; all else is in the Outcome.
func (c Command) Run(ctx context.Context) (Outcome, error) {
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	// With pipes of our own, Wait returns when the program ends, whoever else holds them.
	stdout, stdoutEnd, errOut := os.Pipe()
	stderr, stderrEnd, errErr := os.Pipe()
	defer closeAll(stdout, stdoutEnd, stderr, stderrEnd)
	if err := errors.Join(errOut, errErr); err != nil {
		return Outcome{}, err
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.WaitDelay = c.Dir, drainTime
	cmd.Env = append(cmd.Environ(), c.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Stdin, stdoutEnd, stderrEnd
	group, err := start(cmd)
	if err != nil {
		return Outcome{}, fmt.Errorf("cannot start the program: %w", err)
	}
	began := time.Now()
	closeAll(stdoutEnd, stderrEnd)

	var outcome Outcome
	var streams sync.WaitGroup
	running, stop := context.WithCancel(ctx)
	defer stop()
	streams.Go(func() {
		most := cmp.Or(c.MaxOutput, MaxOutput)
		outcome.Stdout = readUpTo(stdout, int64(most)+1)
		if len(outcome.Stdout) > most {
			outcome.Flooded = true
			stop()
		}
	})
	streams.Go(func() {
		outcome.Stderr = readUpTo(stderr, keptErrors)
		_, _ = io.Copy(io.Discard, stderr) // so that the program is never blocked
	})
	exited := make(chan error, 1)
	go func() {
		exited <- cmd.Wait()
		stop()
	}()

	var sampler sync.WaitGroup
	if c.MeasureMemory {
		sampler.Go(func() { outcome.Memory = watchMemory(running, group) })
	}

	outcome.TimedOut = outlasts(running, c.Limit)
	outcome.Elapsed = time.Since(began)
	group.kill()
	_ = cmd.Process.Kill() // in case it has left its own group
	err = <-exited
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) { // a program need not read its input
		outcome.Crash = err.Error()
	}
	sampler.Wait()
	if cmd.ProcessState != nil {
		cpu, memory := group.usage(cmd.ProcessState)
		outcome.CPU, outcome.Memory = cpu, max(outcome.Memory, memory)
	}
	group.release()

	giveUp := time.AfterFunc(drainTime, func() { closeAll(stdout, stderr) })
	defer giveUp.Stop()
	streams.Wait()
	return outcome, ctx.Err()
}

// watchMemory returns the largest sample of a group's memory until its run ends.
// Samples see the peaks that the system's final account leaves out.
func watchMemory(running context.Context, g group) (peak int64) {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		peak = max(peak, g.sampleMemory())
		select {
		case <-running.Done():
			return peak
		case <-time.After(pause):
		}
	}
}

// outlasts waits for a run to end, and reports whether its time ran out first.
func outlasts(running context.Context, limit time.Duration) bool {
	if limit <= 0 {
		<-running.Done()
		return false
	}
	for range limitParts {
		select {
		case <-running.Done():
			return false
		case <-time.After(limit / limitParts):
		}
	}
	return true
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
