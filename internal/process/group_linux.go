package process

import (
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// group is a program and its descendants: a process group, and those that left it.
type group int

// running is the groups that have not been released. Its lock is held while
// one starts, so that a new program is never taken for an orphan.
var running struct {
	sync.Mutex
	groups map[int]bool
	// inherited is the children that we had before any program ran, such as
	// the jobs of a shell that replaced itself with us. They are not ours to end.
	inherited []int
}

func start(cmd *exec.Cmd) (group, error) {
	running.Lock()
	defer running.Unlock()
	if running.groups == nil {
		running.groups = map[int]bool{}
		running.inherited = orphans()
		// Orphans now become our children, so one that calls setsid can still be
		// found. Where this is refused, the group alone is ended.
		_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	running.groups[cmd.Process.Pid] = true
	return group(cmd.Process.Pid), nil
}

func (g group) kill() { _ = syscall.Kill(-int(g), syscall.SIGKILL) }

// release ends and reaps what the program left behind, a generation at a time.
func (g group) release() {
	const maxGenerations = 100
	running.Lock()
	defer running.Unlock()
	delete(running.groups, int(g))
	for range maxGenerations {
		ended := false
		for _, pid := range orphans() {
			if syscall.Kill(pid, syscall.SIGKILL) == nil {
				_, _ = syscall.Wait4(pid, nil, 0, nil)
				ended = true
			}
		}
		if !ended {
			return
		}
	}
}

// orphans lists our children that are neither in our own group nor of a running group.
func orphans() []int {
	entries, _ := os.ReadDir("/proc") // without it, the group alone is ended
	var pids []int
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil || running.groups[pid] || slices.Contains(running.inherited, pid) || !isChild(pid) {
			continue
		}
		group, err := syscall.Getpgid(pid)
		if err == nil && group != syscall.Getpgrp() && !running.groups[group] {
			pids = append(pids, pid)
		}
	}
	return pids
}

// isChild asks to wait for a process, which only its parent may do, without waiting or reaping it.
func isChild(pid int) bool {
	return unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil) == nil
}
