//go:build !unix && !windows

package process

import "os/exec"

// family is the program alone, on a system that cannot group processes.
type family struct{}

func start(cmd *exec.Cmd) (family, error) { return family{}, cmd.Start() }

func (family) kill() {}

func (family) release() {}
