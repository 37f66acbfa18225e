package main

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestCheckEndsChildrenOnAnySignal(t *testing.T) {
	for name, status := range map[string]int{"HUP": 129, "QUIT": 131, "INT": 130} {
		if name == "HUP" && signal.Ignored(syscall.SIGHUP) {
			continue
		}
		// The program starts a child, and then signals the check that runs it.
		file := filepath.Join(t.TempDir(), "pid")
		cmd := exec.Command("tilemax", "check", "--problem=6109", "--cases=1", "--", "sh", "-c", `sleep 60 & echo $! >"$0"; kill -`+name+` $PPID; wait`, file)
		output, _ := cmd.CombinedOutput()
		text, _ := os.ReadFile(file)
		pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
		if err != nil || cmd.ProcessState.ExitCode() != status || !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
			t.Errorf("%s: %v, child %q: %s", name, cmd.ProcessState, text, output)
		}
	}
}

func TestCheckNamesAMissingCompiler(t *testing.T) {
	source := filepath.Join(t.TempDir(), "main.rs")
	if err := os.WriteFile(source, []byte("fn main() {}"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("tilemax", "check", source)
	cmd.Env = append(os.Environ(), "PATH="+t.TempDir())
	if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), "Rust needs rustc") {
		t.Errorf("%v: %s", cmd.ProcessState, output)
	}
}
