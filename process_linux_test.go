package tilemax_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// The memory of a whole process is read from /proc, which only Linux has.

func generate(b *testing.B, tilemax, family string, count, seed int) string {
	file, err := os.Create(filepath.Join(b.TempDir(), "boards.txt"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	cmd := exec.Command(tilemax, "gen", "--family", family, "--count", strconv.Itoa(count), "--seed", strconv.Itoa(seed))
	cmd.Stdout = file
	if cmd.Run() != nil {
		b.Fatal("gen failed")
	}
	return file.Name()
}

func BenchmarkPeakMemory(b *testing.B) {
	tilemax := buildCommand(b)
	for _, c := range []struct {
		family string
		count  int
		flags  string
	}{
		{"classic4", 1, "--depth=5"}, {"classic4", 400000, "--depth=5"}, {"classic4", 4000000, "--depth=5"},
		{"dense20", 1, "--depth=30 --timeout=3s --memory=16MiB"},
	} {
		b.Run(fmt.Sprintf("family=%s/boards=%d", c.family, c.count), func(b *testing.B) {
			args := append(strings.Fields("solve "+c.flags), generate(b, tilemax, c.family, c.count, 1))
			for b.Loop() {
				cmd := exec.Command(tilemax, args...)
				b.ReportMetric(peakMiB(b, cmd), "peak-MiB")
				if status := cmd.ProcessState.ExitCode(); status != 0 && status != 3 {
					b.Fatal(cmd.ProcessState)
				}
			}
		})
	}
}

// lineCounter is a Writer that counts lines.
type lineCounter int

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte{'\n'}))
	return len(p), nil
}

// With --memory 4MiB the process may take 36 MiB, however much text the input has.
func TestLongTextStaysWithinTheMemoryLimit(t *testing.T) {
	skipUnlessLong(t)
	tilemax := buildCommand(t)
	dense, err := exec.Command(tilemax, "gen", "--family", "dense20", "--format", "jsonl").Output()
	if err != nil {
		t.Fatal(err)
	}
	slow := `{"query":{"depth":40,"timeout":"700ms"},` + string(dense[1:])
	text := func(kb int) string { return `"` + strings.Repeat("x", kb*1000) + `"` }
	for _, c := range []struct {
		name, flags     string
		first, repeated string
		times           int
		last            string
		records, status int // records is -1 where their number is the reader's concern
	}{
		{"extra of 30 KB", "--with extra", "", `{"rows":[[2]],"note":` + text(30) + "}\n", 2000, "", 2000, 0},
		{"extra of 900 KB", "--with extra", "", `{"rows":[[2]],"note":` + text(900) + "}\n", 70, "", 70, 0},
		{"extra of 900 KB in escapes", "--with extra --format csv", "", `{"rows":[[2]],"note":"` + strings.Repeat("\x7f", 900_000) + "\"}\n", 10, "", 11, 0},
		{"extra behind a slow board", "--with extra", slow, `{"rows":[[2]],"note":` + text(30) + "}\n", 2000, "", 2001, 3},
		{"bad cells behind a slow board", "--keep-going", slow, `{"rows":[[` + text(400) + "]]}\n", 150, "", 151, 2},
		{"bad queries behind a slow board", "--keep-going", slow, `{"rows":[[2]],"query":{` + text(400) + ":1}}\n", 150, "", 151, 2},
		{"empty rows", "--keep-going", "4,,,\n", strings.Repeat(",,,\n", 1000), 3000, "2,2\n", -1, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			parts := []io.Reader{strings.NewReader(c.first)}
			for range c.times {
				parts = append(parts, strings.NewReader(c.repeated))
			}
			var records lineCounter
			cmd := exec.Command(tilemax, strings.Fields("solve --memory 4MiB --format jsonl "+c.flags)...)
			cmd.Stdin = io.MultiReader(append(parts, strings.NewReader(c.last))...)
			cmd.Stdout = &records
			peak := peakMiB(t, cmd)
			t.Logf("%.1f MiB", peak)
			wrongCount := c.records >= 0 && int(records) != c.records
			if peak == 0 || peak > 36 || wrongCount || cmd.ProcessState.ExitCode() != c.status {
				t.Errorf("%.0f MiB, %d records, %v", peak, records, cmd.ProcessState)
			}
		})
	}
}

// peakMiB runs a process, and watches its high-water mark. The mark in its rusage would include our own memory.
func peakMiB(b testing.TB, cmd *exec.Cmd) (peak float64) {
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		_, rest, running := strings.Cut(string(status), "VmHWM:")
		if !running {
			break
		}
		kib, _ := strconv.Atoi(strings.Fields(rest)[0])
		peak = float64(kib) / 1024
		time.Sleep(200 * time.Microsecond)
	}
	_ = cmd.Wait() // the caller judges the exit status
	return peak
}
