package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// solveRun runs tilemax on piped input, and returns its output and exit status.
func solveRun(t *testing.T, stdin string, args ...string) (string, int) {
	t.Helper()
	cmd := exec.Command("tilemax", args...)
	cmd.Stdin = strings.NewReader(stdin)
	output, _ := cmd.Output()
	return string(output), cmd.ProcessState.ExitCode()
}

func solveMust[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestResumeFromAnyCutGivesTheSameBytesAndStatus(t *testing.T) {
	boards, _ := solveRun(t, "", "gen", "--family", "classic4", "--count", "300", "--format", "jsonl")
	for first, status := range map[string]int{"[[6]]\n": 2, `{"id":"a\nb","rows":[[2]],"expected":4}` + "\n": 1} {
		for _, format := range []string{"text", "jsonl", "csv"} {
			path := filepath.Join(t.TempDir(), "out")
			args := []string{"solve", "--keep-going", "--moves", "--format", format, "-o", path, "--resume"}
			solveRun(t, first+boards, args...)
			want := solveMust(os.ReadFile(path))
			for _, cut := range []int{3, len(want) / 2, len(want)} {
				if err := os.Truncate(path, int64(cut)); err != nil {
					t.Fatal(err)
				}
				_, got := solveRun(t, first+boards, args...)
				if got != status || bytes.Count(want, []byte("\n")) < 301 || !bytes.Equal(solveMust(os.ReadFile(path)), want) {
					t.Errorf("%s cut at %d: status %d, want %d; or other bytes", format, cut, got, status)
				}
			}
		}
	}
}

func TestResumeAfterASignal(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C")
	}
	boards, _ := solveRun(t, "", "gen", "--family", "mixed8", "--count", "2000")
	want, _ := solveRun(t, boards, "solve")
	for signal, status := range map[os.Signal]int{os.Interrupt: 130, os.Kill: -1} {
		path := filepath.Join(t.TempDir(), "out")
		cmd := exec.Command("tilemax", "solve", "-o", path)
		in := solveMust(cmd.StdinPipe())
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		solveMust(io.WriteString(in, boards[:len(boards)/2]))
		for written := []byte(nil); len(written) == 0; written, _ = os.ReadFile(path) {
			time.Sleep(5 * time.Millisecond)
		}
		_ = cmd.Process.Signal(signal)
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != status {
			t.Errorf("%v: status %d", signal, cmd.ProcessState.ExitCode())
		}
		if _, got := solveRun(t, boards, "solve", "-o", path, "--resume"); got != 0 || string(solveMust(os.ReadFile(path))) != want {
			t.Errorf("%v: resuming gives status %d, or other bytes", signal, got)
		}
	}
}

func TestCoProcessAndClosedPipe(t *testing.T) {
	cmd := exec.Command("tilemax", "solve")
	in, out := solveMust(cmd.StdinPipe()), solveMust(cmd.StdoutPipe())
	var log bytes.Buffer
	cmd.Stderr = &log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewReader(out)
	for text, want := range map[string]string{"2\n2 2\n2 2\n": "8\n", "2\n4 0\n0 4\n": "8\n", "3\n2 2 2\n4 4 4\n8 8 8\n": "16\n"} {
		solveMust(io.WriteString(in, text))
		if got := solveMust(answers.ReadString('\n')); got != want {
			t.Fatalf("%q is answered %q", text, got)
		}
	}
	out.Close()
	solveMust(io.WriteString(in, "2\n2 2\n2 2\n"))
	if err := cmd.Wait(); err != nil || log.Len() > 0 {
		t.Fatalf("a closed pipe gives %v: %s", err, &log)
	}
}
