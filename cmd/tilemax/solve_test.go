package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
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

// TestBlocksGiveTheSameBytes has enough boards for many blocks, each with an expected answer, so that some fall on a seam.
func TestBlocksGiveTheSameBytes(t *testing.T) {
	const count, wrong, bad = 30_000, 7_000, 20_000
	var input, want strings.Builder
	for number := 1; number <= count; number++ {
		tile, expected := 2<<(number%11), 4<<(number%11)
		switch number {
		case wrong:
			expected = 1
		case bad:
			tile = 6
		}
		fmt.Fprintf(&input, "2\n%d 0\n0 %d\n=> %d\n", tile, tile, expected)
		if number < bad {
			fmt.Fprintln(&want, 2*tile)
		}
	}
	path := filepath.Join(t.TempDir(), "boards")
	solveMust(0, os.WriteFile(path, []byte(input.String()), 0o600))
	for _, name := range []string{path, "-"} {
		for _, workers := range []string{"1", "8"} {
			cmd := exec.Command("tilemax", "solve", "--workers", workers, name)
			var log strings.Builder
			cmd.Stdin, cmd.Stderr, cmd.Env = strings.NewReader(input.String()), &log, append(os.Environ(), "GOMAXPROCS=8")
			got, _ := cmd.Output()
			wantLog := fmt.Sprintf(`\A.*:%d: expected 1, .*\n.*:%d: .*6 is not a power of two.*\n\z`, 4*wrong, 4*bad-2)
			if string(got) != want.String() || !regexp.MustCompile(wantLog).MatchString(log.String()) {
				t.Errorf("%v: %d lines, and the log %q", cmd.Args, bytes.Count(got, []byte("\n")), &log)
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
		_ = cmd.Wait() // the status says how it ended
		if cmd.ProcessState.ExitCode() != status {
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

func TestResumeAfterAPipeEndedAnywhere(t *testing.T) {
	for _, c := range []struct{ format, boards string }{
		{"text", "2\n2 2\n4 16\n2\n16 16\n2 128\n"},
		{"csv", "2\n2\n2 2\n4 16\n1\n128\n"},
		{"jsonl", "2 2\n4 16\n=> 16\n\n8 8\n0 256\n"},
		{"jsonl", "1\n33\n2\n2 2\n4 100\n"},
		{"jsonl", `[[2]]` + "\n" + `{"rows":[[2,2]],"id":12}` + "\n"},
	} {
		t.Run(c.format, func(t *testing.T) {
			t.Parallel()
			args := []string{"solve", "--keep-going", "--format", c.format}
			want, status := solveRun(t, c.boards, args...)
			path := filepath.Join(t.TempDir(), "out")
			for cut := range len(c.boards) {
				solveRun(t, c.boards[:cut], append(args, "-o", path)...)
				_, got := solveRun(t, c.boards, append(args, "-o", path, "--resume")...)
				if results := string(solveMust(os.ReadFile(path))); got != status || results != want {
					t.Errorf("after %q: status %d and\n%swant %d and\n%s", c.boards[:cut], got, results, status, want)
				}
			}
		})
	}
}

func TestASecondRunOnOneFileIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	first := exec.Command("tilemax", "solve", "-o", path)
	in := solveMust(first.StdinPipe())
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	solveMust(io.WriteString(in, "[[2,2]]\n"))
	for written := []byte(nil); len(written) == 0; written, _ = os.ReadFile(path) {
		time.Sleep(5 * time.Millisecond)
	}
	state := solveMust(os.ReadFile(path + ".resume"))
	for _, flag := range []string{"--depth=1", "--resume"} {
		if _, status := solveRun(t, "[[2,2]]\n[[64]]\n", "solve", "-o", path, flag); status != 2 {
			t.Errorf("%s: status %d", flag, status)
		}
	}
	if !bytes.Equal(solveMust(os.ReadFile(path+".resume")), state) {
		t.Error("the state has changed")
	}
	solveMust(io.WriteString(in, "[[8,8]]\n"))
	in.Close()
	if err, got := first.Wait(), string(solveMust(os.ReadFile(path))); err != nil || got != "4\n16\n" {
		t.Errorf("the first run wrote %q: %v", got, err)
	}
}

func TestLongRecordsPassThoughFewAreHeldAtOnce(t *testing.T) {
	extra := `"note":"` + strings.Repeat("x", 300<<10) + `"`
	got, status := solveRun(t, strings.Repeat(`{"rows":[[2]],`+extra+"}\n", 20), "solve", "--format", "jsonl", "--with", "extra")
	if n := strings.Count(got, extra); n != 20 || status != 0 {
		t.Errorf("%d records, and status %d", n, status)
	}
}

func TestSamplesOfAProfileCarryTheirPhase(t *testing.T) {
	boards, _ := solveRun(t, "", "gen", "--count", "100000")
	path := filepath.Join(t.TempDir(), "cpu.pprof")
	missing := []string{"phase", "serial", "read", "search", "write"}
	for try := 0; try < 20 && len(missing) > 0; try++ { // a short run may have no sample of a phase
		solveRun(t, boards, "solve", "--format", "jsonl", "--with", "rows", "--cpuprofile", path)
		profile := solveMust(io.ReadAll(solveMust(gzip.NewReader(bytes.NewReader(solveMust(os.ReadFile(path)))))))
		// A profile lists each string that a sample uses: the tag of its field, its length, and its text.
		missing = slices.DeleteFunc(missing, func(label string) bool {
			return bytes.Contains(profile, append([]byte{6<<3 | 2, byte(len(label))}, label...))
		})
	}
	if len(missing) > 0 {
		t.Errorf("no sample has the labels %q", missing)
	}
}
