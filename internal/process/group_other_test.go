//go:build !linux

package process

import "os/exec"

// detach is needed only where a detached child can be ended.
func detach(*exec.Cmd) {}
