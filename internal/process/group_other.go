//go:build !unix && !windows

package process

import "os/exec"

// group is the program alone, on a system that cannot group processes.
type group struct{}

func start(cmd *exec.Cmd) (group, error) { return group{}, cmd.Start() }

func (group) kill() {}

func (group) release() {}
