//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// solveStart starts tilemax, and kills it if the test ends first or takes too long.
func solveStart(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	late := time.AfterFunc(30*time.Second, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() {
		late.Stop()
		_ = cmd.Process.Kill()
	})
}

func solveInterrupt(t *testing.T, cmd *exec.Cmd, signal os.Signal) {
	t.Helper()
	_ = cmd.Process.Signal(signal)
	_ = cmd.Wait() // the status says how it ended
	if cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("%v after %v: %v", cmd.Args, signal, cmd.ProcessState)
	}
}

func TestOneSignalEndsAWriteToAFullPipe(t *testing.T) {
	boards, _ := solveRun(t, "", "gen", "--count", "20000")
	for _, args := range []string{"gen --count 100000000", "solve --format jsonl --with rows"} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			cmd := exec.Command("tilemax", strings.Fields(args)...)
			cmd.Stdin = strings.NewReader(boards)
			out := solveMust(cmd.StdoutPipe())
			solveStart(t, cmd)
			solveMust(out.Read(make([]byte, 1)))
			time.Sleep(200 * time.Millisecond) // for the pipe to fill
			solveInterrupt(t, cmd, syscall.SIGTERM)
		})
	}
}

func TestOneSignalEndsAResumeThatWaitsForInput(t *testing.T) {
	t.Parallel()
	boards, _ := solveRun(t, "", "gen", "--count", "8000")
	path := filepath.Join(t.TempDir(), "out")
	solveRun(t, boards, "solve", "-o", path)
	want := string(solveMust(os.ReadFile(path)))
	cmd := exec.Command("tilemax", "solve", "-o", path, "--resume")
	in := solveMust(cmd.StdinPipe())
	solveStart(t, cmd)
	solveMust(io.WriteString(in, boards[:len(boards)-10])) // more than a pipe holds, so it is being read
	solveInterrupt(t, cmd, os.Interrupt)
	if string(solveMust(os.ReadFile(path))) != want {
		t.Error("the results have changed")
	}
}

func TestALongBoardShowsItsProgressAndWhatIsKnownAtCtrlC(t *testing.T) {
	board, _ := solveRun(t, "", "gen", "--family", "dense20", "--format", "jsonl")
	path := filepath.Join(t.TempDir(), "out")
	cmd := exec.Command("tilemax", "solve", "--depth", "26", "--workers", "1", "--progress", "-o", path)
	cmd.Stdin = strings.NewReader("[[2,2]]\n" + `{"id":"hard",` + board[1:])
	log := bufio.NewReader(solveMust(cmd.StderrPipe()))
	solveStart(t, cmd)
	progress := regexp.MustCompile(`board 2: best tile \d+, bound \d+, [\d.]+\w? nodes/s`)
	for shown := ""; !progress.MatchString(shown); {
		shown = solveMust(log.ReadString(']'))
	}
	_ = cmd.Process.Signal(os.Interrupt)
	rest := solveMust(io.ReadAll(log))
	if !regexp.MustCompile(`\nboard 2 \(id hard\): interrupted: best tile \d+, bound \d+, line [UDLR]+\n$`).Match(rest) {
		t.Errorf("the log ends with %q", rest)
	}
	_ = cmd.Wait() // the status says how it ended
	if cmd.ProcessState.ExitCode() != 130 || string(solveMust(os.ReadFile(path))) != "4\n" {
		t.Errorf("%v, with the results %q", cmd.ProcessState, solveMust(os.ReadFile(path)))
	}
}
