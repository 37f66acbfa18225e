//go:build !unix && !windows

package process

import (
	"os"
	"os/exec"
	"time"
)

// group is the program alone, on a system that cannot group processes.
type group struct{}

func start(cmd *exec.Cmd) (group, error) { return group{}, cmd.Start() }

func (group) kill() {}

func (group) release() {}

func (group) sampleMemory() int64 { return 0 }

func (group) usage(state *os.ProcessState) (cpu time.Duration, memory int64) {
	return state.UserTime() + state.SystemTime(), 0
}
