//go:build !unix && !windows

package process

import (
	"os"
	"os/exec"
)

// group is the program alone, on a system that cannot group processes.
type group struct{}

func start(cmd *exec.Cmd) (group, error) { return group{}, cmd.Start() }

func (group) kill() {}

func (group) release() {}

func (group) sampleMemory() int64 { return 0 }

func (group) usage(state *os.ProcessState) usage {
	return usage{cpu: state.UserTime() + state.SystemTime()}
}
