//go:build unix && !linux

package process

import (
	"os/exec"
	"syscall"
)

// family is a program and its descendants: a process group.
type family int

func start(cmd *exec.Cmd) (family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	return family(cmd.Process.Pid), nil
}

func (f family) kill() { _ = syscall.Kill(-int(f), syscall.SIGKILL) }

func (family) release() {}
