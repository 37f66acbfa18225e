//go:build unix && !linux

package process

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// group is a program and its descendants: a process group.
type group int

func start(cmd *exec.Cmd) (group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	return group(cmd.Process.Pid), nil
}

func (g group) kill() { _ = syscall.Kill(-int(g), syscall.SIGKILL) }

func (group) release() {}

// sampleMemory has nothing to add to the figure of usage.
func (group) sampleMemory() int64 { return 0 }

// usage returns what the program, and the children that it waited for, have used.
func (group) usage(state *os.ProcessState) (cpu time.Duration, memory int64) {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak <<= 10 // the others count kilobytes
	}
	return state.UserTime() + state.SystemTime(), peak
}
