package process

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

const (
	patient    = time.Minute
	heldMemory = 64 << 20
)

func touch(size int) {
	memory := make([]byte, size)
	for i := 0; i < size; i += 4096 {
		memory[i] = 1
	}
}

// TestMain lets the test binary stand in for a user's program.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "act" {
		m.Run()
		return
	}
	for _, deed := range os.Args[2:] {
		switch deed {
		case "echo":
			_, _ = io.Copy(os.Stdout, os.Stdin)
		case "hang":
			time.Sleep(patient)
		case "flood":
			for {
				fmt.Print(strings.Repeat("2048 ", 1000))
			}
		case "chatter":
			fmt.Fprint(os.Stderr, strings.Repeat("debug\n", 100_000))
		case "work":
			for range 2000 {
				sha256.Sum256(make([]byte, 32<<10))
			}
		case "hold":
			touch(heldMemory)
			time.Sleep(200 * time.Millisecond)
		case "launch": // a child does the remaining deeds
			child := exec.Command(os.Args[0], append([]string{"act"}, os.Args[3:]...)...)
			if err := child.Run(); err != nil {
				panic(err)
			}
			return
		case "fail":
			os.Exit(3)
		case "child", "daemon":
			child := exec.Command(os.Args[0], "act", "hang")
			child.Stdout = os.Stdout // it holds the pipe open
			if deed == "daemon" {
				detach(child)
			}
			if err := child.Start(); err != nil {
				panic(err)
			}
			fmt.Println(child.Process.Pid)
		}
	}
}

func act(ctx context.Context, input string, limit time.Duration, deeds ...string) (Outcome, error) {
	return Command{Args: append([]string{os.Args[0], "act"}, deeds...), Stdin: strings.NewReader(input), Limit: limit, MeasureMemory: true}.Run(ctx)
}

func TestOutcomes(t *testing.T) {
	long := strings.Repeat("2 4\n", 100_000) // more than a pipe holds
	tests := []struct {
		deeds string
		limit time.Duration
		ok    func(Outcome) bool
	}{
		{"echo", patient, func(o Outcome) bool { return o.Stdout == long && o.Crash == "" && !o.TimedOut && !o.Flooded }},
		{"nothing", 0, func(o Outcome) bool { return o.Stdout == "" && o.Crash == "" && !o.TimedOut }},
		{"chatter echo", patient, func(o Outcome) bool { return o.Stdout == long && len(o.Stderr) == keptErrors }},
		{"echo fail", patient, func(o Outcome) bool { return o.Crash == "exit status 3" }},
		{"work", patient, func(o Outcome) bool { return o.CPU > 10*time.Millisecond }},
		{"flood", patient, func(o Outcome) bool { return o.Flooded && !o.TimedOut }},
		{"hang", 50 * time.Millisecond, func(o Outcome) bool { return o.TimedOut }},
	}
	for _, test := range tests {
		t.Run(test.deeds, func(t *testing.T) {
			t.Parallel()
			if outcome, err := act(t.Context(), long, test.limit, strings.Fields(test.deeds)...); err != nil || !test.ok(outcome) {
				t.Errorf("%.200s, %v", fmt.Sprintf("%+v", outcome), err)
			}
		})
	}
}

func TestNotStartingIsAnError(t *testing.T) {
	if _, err := (Command{Args: []string{t.TempDir()}}).Run(t.Context()); err == nil {
		t.Error("a directory ran")
	}
}

func TestCancelEndsTheRun(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if outcome, err := act(ctx, "", patient, "hang"); !errors.Is(err, context.DeadlineExceeded) || outcome.TimedOut {
		t.Errorf("%+v, %v", outcome, err)
	}
}

func TestMemoryIsTheProgramsOwn(t *testing.T) {
	check := func(deeds string, least, most int64) {
		t.Helper()
		outcome, err := act(t.Context(), "", patient, strings.Fields(deeds)...)
		for try := 0; try < 5 && err == nil && outcome.Memory < least; try++ { // on a busy machine the samples can miss a peak
			outcome, err = act(t.Context(), "", patient, strings.Fields(deeds)...)
		}
		if err != nil || outcome.Memory < least || outcome.Memory > most {
			t.Errorf("%s: %+v, %v", deeds, outcome, err)
		}
	}
	check("hold", heldMemory, 2*heldMemory)
	check("launch hold", heldMemory, 2*heldMemory)
	touch(2 * heldMemory) // Linux hands this peak on to every child
	check("nothing", 0, heldMemory)
	check("launch hold", heldMemory/2, 2*heldMemory)
}

func TestCPUTimeIncludesChildren(t *testing.T) {
	if os.Getenv("WINEPREFIX") != "" && runtime.GOOS == "windows" {
		t.Skip("wine keeps no times for a job")
	}
	direct, err := act(t.Context(), "", patient, "work", "work", "work")
	launched, launchErr := act(t.Context(), "", patient, "launch", "work", "work", "work")
	if err != nil || launchErr != nil || launched.CPU < direct.CPU/4 {
		t.Errorf("%v directly and %v behind a launcher: %v, %v", direct.CPU, launched.CPU, err, launchErr)
	}
}
