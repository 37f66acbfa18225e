//go:build unix && !linux

package process

import (
	"os/exec"
	"syscall"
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
