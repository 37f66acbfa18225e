package bench

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tilemax/tilemax/search"
)

// report prints lines as they are measured, and keeps the first failed write.
// It shows either rows and prose, or benchmark lines.
type report struct {
	w    io.Writer
	err  error
	opts Options

	subject string // the title of the first column
	width   int    // and its width
	widths  [4]int // of the others
}

// newReport starts with what a reader needs to repeat the figures.
func newReport(ctx context.Context, w io.Writer, opts Options) (*report, error) {
	solver, err := search.New(opts.Config)
	if err != nil {
		return nil, err
	}
	defer solver.Close()
	signature, err := Signature(ctx, opts.Config.Kernel)
	if err != nil {
		return nil, err
	}
	r := &report{w: w, opts: opts, subject: "family", width: 10, widths: [...]int{9, 12, 12, 12}}
	for _, load := range opts.Workloads {
		r.width = max(r.width, utf8.RuneCountInString(load.name))
		if load.boards != nil {
			r.subject = "input"
		}
	}
	cpu := cmp.Or(processor(), "unknown")
	if opts.Benchstat {
		r.printf("goos: %s\ngoarch: %s\ncpu: %s\n", runtime.GOOS, runtime.GOARCH, cpu)
	}
	r.prose("processor  %s\n", cpu)
	r.fact("build", runtime.Version()+" "+runtime.GOOS+"/"+runtime.GOARCH)
	r.fact("kernel", solver.Kernel())
	r.fact("workers", cmp.Or(opts.Config.Workers, runtime.GOMAXPROCS(0)))
	r.fact("depth", depthWord(opts.Depth))
	r.fact("seed", opts.Seed)
	r.fact("signature", signature)
	return r, r.err
}

func (r *report) printf(format string, args ...any) {
	if r.err == nil {
		_, r.err = fmt.Fprintf(r.w, format, args...)
	}
}

// fact is a comment to benchstat, which would not compare runs that differ in a "name: value" line.
func (r *report) fact(name string, value any) {
	if r.opts.Benchstat {
		r.printf("# ")
	}
	r.printf("%-10s %v\n", name, value)
}

func (r *report) prose(format string, args ...any) {
	if !r.opts.Benchstat {
		r.printf(format, args...)
	}
}

func (r *report) row(name string, cells ...string) {
	r.prose("%-*s", r.width, name)
	for i, cell := range cells {
		r.prose(" %*s", r.widths[i], cell)
	}
	r.prose("\n")
}

// benchmark prints a line as `go test -bench` does, with a board as the operation.
func (r *report) benchmark(kind, name string, boards int, total time.Duration, metrics ...string) {
	if r.opts.Benchstat {
		metrics = append([]string{figure(float64(total)/float64(boards)) + " ns/op"}, metrics...)
		r.printf("Benchmark%s/%s/depth=%s\t%d\t%s\n",
			kind, strings.Join(strings.Fields(name), "_"), depthWord(r.opts.Depth), boards, strings.Join(metrics, "\t"))
	}
}

func depthWord(depth int) string {
	if depth == search.Unlimited {
		return "unlimited"
	}
	return strconv.Itoa(depth)
}

// figure writes a number with three significant digits, or whole if it has more.
func figure(value float64) string {
	switch {
	case value >= 100 || value == 0:
		return fmt.Sprintf("%.0f", value)
	case value >= 10:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.2f", value)
}

func perBoard(total time.Duration, boards int) string {
	value := float64(total) / float64(boards)
	for _, unit := range []string{"ns", "µs", "ms"} {
		if value < 1000 {
			return figure(value) + unit
		}
		value /= 1000
	}
	return figure(value) + "s"
}

// verdict rounds a ratio down, so that a near miss never reads as a goal met, and spells out a loss.
func verdict(ratio float64) string {
	text := fmt.Sprintf("%8.2fx", math.Floor(ratio*100)/100)
	if ratio < 1 {
		text += fmt.Sprintf("  LOSS: tilemax takes %.2f times as long", math.Ceil(100/ratio)/100)
	}
	return text
}
