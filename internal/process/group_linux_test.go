package process

import (
	"errors"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func TestChildrenAreEnded(t *testing.T) {
	for _, deeds := range []string{"child", "child flood", "child fail", "daemon"} {
		outcome, err := act(t.Context(), "", patient, strings.Fields(deeds)...)
		first, _, _ := strings.Cut(outcome.Stdout, "\n")
		pid, _ := strconv.Atoi(first)
		if err != nil || outcome.TimedOut || pid <= 0 {
			t.Fatalf("%s: child %q, timed out %v, %v", deeds, first, outcome.TimedOut, err)
		}
		if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
			t.Errorf("%s: the child is still there", deeds)
		}
	}
}
