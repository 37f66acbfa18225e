package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/process"
)

// ErrDiffer says that the two programs gave different answers.
var ErrDiffer = errors.New("the answers differ")

// Against runs two programs in turn on the same text, checks that they agree,
// and prints the ratio of their CPU times, start-up and parsing included.
// A run has two rounds with the order swapped, for a family on Seed and the next seed.
func Against(ctx context.Context, w io.Writer, opts Options, ours, theirs Program) error {
	m := match{programs: [2]Program{ours, theirs.replace("{depth}", depthWord(opts.Depth))}}
	if _, err := exec.LookPath(m.programs[1][0]); err != nil {
		return err
	}
	out, err := newReport(ctx, w, opts)
	if err != nil {
		return err
	}
	out.widths[3] = 9
	out.fact("against", output.Line(strings.Join(m.programs[1], " ")))
	out.prose("\nCPU time of the whole process, for each board; the ratio is other / tilemax.\n")
	out.row(out.subject, "boards", "tilemax", "other", "ratio")

	var logSum float64
	worst, worstName := math.Inf(1), ""
	for _, load := range opts.Workloads {
		for run := 0; run < opts.Runs && out.err == nil; run++ {
			boards, cpu, err := m.play(ctx, load, opts)
			if err != nil {
				return fmt.Errorf("%s: %w", load.name, err)
			}
			ratio := float64(max(cpu[1], time.Microsecond)) / float64(max(cpu[0], time.Microsecond))
			out.row(load.name, fmt.Sprint(boards), perBoard(cpu[0], boards), perBoard(cpu[1], boards), verdict(ratio))
			out.benchmark("Process/program=tilemax", load.name, boards, cpu[0])
			out.benchmark("Process/program=other", load.name, boards, cpu[1])
			logSum += math.Log(ratio)
			if ratio < worst {
				worst, worstName = ratio, load.name
			}
		}
	}
	out.prose("%-*s %s\n", out.width+36, "geometric mean", verdict(math.Exp(logSum/float64(len(opts.Workloads)*opts.Runs))))
	out.prose("%-*s %s\n", out.width+36, "worst: "+worstName, verdict(worst))
	out.prose("All answers agree.\n")
	return out.err
}

// match holds our program, then theirs.
type match struct{ programs [2]Program }

// play returns the number of boards in both rounds, and each program's CPU time for them.
func (m match) play(ctx context.Context, load Workload, opts Options) (boards int, cpu [2]time.Duration, err error) {
	var first [2]process.Outcome
	count, err := scale(load.family, cmp.Or(len(load.boards), opts.Count), opts.Time/2, func(count int) (_ time.Duration, err error) {
		first, err = m.round(ctx, load, count, opts.Seed, [2]int{0, 1})
		return first[0].Elapsed + first[1].Elapsed, err
	})
	if err != nil {
		return 0, cpu, err
	}
	second, err := m.round(ctx, load, count, opts.Seed+1, [2]int{1, 0})
	return 2 * count, [2]time.Duration{first[0].CPU + second[0].CPU, first[1].CPU + second[1].CPU}, err
}

func (m match) round(ctx context.Context, load Workload, count int, seed uint64, order [2]int) (outcomes [2]process.Outcome, err error) {
	file, err := os.CreateTemp("", "tilemax-bench-")
	if err != nil {
		return outcomes, err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(output.Write(ctx, file, output.Text, load.stream(count, seed)), file.Close()); err != nil {
		return outcomes, err
	}
	for _, i := range order {
		outcomes[i], err = m.programs[i].run(ctx, file.Name(), count)
		if err != nil {
			return outcomes, err
		}
	}
	if difference := compare(outcomes[0].Stdout, outcomes[1].Stdout); difference != "" {
		return outcomes, fmt.Errorf("%w: %s (the boards: %s)", ErrDiffer, difference, load.origin(count, seed))
	}
	return outcomes, nil
}

// compare describes the first difference between two lists of answers, or returns "". Spacing does not count.
func compare(ours, theirs string) string {
	if ours == theirs {
		return ""
	}
	want, got := strings.Fields(ours), strings.Fields(theirs)
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			return fmt.Sprintf("for board %d tilemax says %s, and the other %.40q", i+1, want[i], got[i])
		}
	}
	if len(want) != len(got) {
		return fmt.Sprintf("the other gave %d answers, not %d; it must answer every board of its input", len(got), len(want))
	}
	return ""
}
