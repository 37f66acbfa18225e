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

	"github.com/tilemax/tilemax/internal/packed"
)

// The benchmarks here time whole processes, so they cover start-up, reading and writing.

func build(b testing.TB, source string) string {
	program := filepath.Join(b.TempDir(), "program")
	cmd := exec.Command("go", "build", "-trimpath", "-o", program, source)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0") // as in a release
	if output, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return program
}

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

// seconds runs copies of a command side by side, each on some cores.
func seconds(b *testing.B, copies, cores int, args ...string) float64 {
	start, cmds := time.Now(), make([]*exec.Cmd, copies)
	for i := range cmds {
		cmds[i] = exec.Command(args[0], args[1:]...)
		cmds[i].Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(cores))
		if err := cmds[i].Start(); err != nil {
			b.Fatal(err)
		}
	}
	for _, cmd := range cmds {
		if err := cmd.Wait(); err != nil {
			b.Fatal(err)
		}
	}
	return time.Since(start).Seconds()
}

// BenchmarkTwoCores reports the gain of two workers over one core. The control
// is the gain of two independent runs, which is all that the machine can give.
func BenchmarkTwoCores(b *testing.B) {
	tilemax := build(b, "./cmd/tilemax")
	for _, c := range []struct {
		family             string
		runs, count, depth int
	}{{"dense20", 1, 20000, 5}, {"classic4", 1, 400000, 5}, {"dense20", 12, 1, 16}, {"apart20", 12, 1, 12}} {
		b.Run(fmt.Sprintf("family=%s/runs=%d/boards=%d/depth=%d", c.family, c.runs, c.count, c.depth), func(b *testing.B) {
			var files []string
			for run := range c.runs {
				files = append(files, generate(b, tilemax, c.family, c.count, run+1))
			}
			var one, two, pair float64
			for b.Loop() {
				for _, file := range files {
					args := []string{tilemax, "solve", "--depth", strconv.Itoa(c.depth), file}
					one += seconds(b, 1, 1, args...)
					two += seconds(b, 1, 2, args...)
					pair += seconds(b, 2, 1, args...)
				}
			}
			b.ReportMetric(one/two, "gain")
			b.ReportMetric(2*one/pair, "control")
		})
	}
}

func BenchmarkStartUp(b *testing.B) {
	source := filepath.Join(b.TempDir(), "empty.go")
	if err := os.WriteFile(source, []byte("package main\n\nfunc main() {}\n"), 0o600); err != nil {
		b.Fatal(err)
	}
	empty, tilemax := build(b, source), build(b, "./cmd/tilemax")
	var nothing, solving float64
	for b.Loop() {
		nothing, solving = nothing+seconds(b, 1, 2, empty), solving+seconds(b, 1, 2, tilemax, "solve", "examples/boj12100.txt")
	}
	b.ReportMetric(1000*nothing/float64(b.N), "ms-empty")
	b.ReportMetric(1000*solving/float64(b.N), "ms-tilemax")
}

// BenchmarkMove answers 100 cases of 20x20, in turn with a plain C++ program.
func BenchmarkMove(b *testing.B) {
	plain := filepath.Join(b.TempDir(), "plain")
	if output, err := exec.Command("g++", "-O2", "-o", plain, "bench/move.cpp").CombinedOutput(); err != nil {
		b.Skipf("g++: %v: %s", err, output)
	}
	text := []byte("100\n")
	for i, one := range boardsOf(b, "half20", 1)[:100] {
		text = packed.Board(one).AppendRows(fmt.Appendln(text, 20, []string{"up", "down", "left", "right"}[i%4]), ' ')
	}
	cases, tilemax := filepath.Join(b.TempDir(), "cases.txt"), build(b, "./cmd/tilemax")
	if err := os.WriteFile(cases, text, 0o600); err != nil {
		b.Fatal(err)
	}
	answer := func(total *time.Duration, args ...string) string {
		in, err := os.Open(cases)
		if err != nil {
			b.Fatal(err)
		}
		defer in.Close()
		cmd, start := exec.Command(args[0], args[1:]...), time.Now()
		cmd.Stdin = in
		output, err := cmd.Output()
		*total += time.Since(start)
		if err != nil {
			b.Fatal(err)
		}
		return string(output)
	}
	var ours, theirs time.Duration
	for b.Loop() {
		if answer(&ours, tilemax, "move") != answer(&theirs, plain) {
			b.Fatal("the answers differ")
		}
	}
	b.ReportMetric(1000*theirs.Seconds()/float64(b.N), "ms-c++")
	b.ReportMetric(1000*ours.Seconds()/float64(b.N), "ms-tilemax")
}

func BenchmarkPeakMemory(b *testing.B) {
	tilemax := build(b, "./cmd/tilemax")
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
	tilemax := build(t, "./cmd/tilemax")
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
