package bench

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"strconv"
	"time"

	"github.com/tilemax/tilemax/search"
)

// report prints lines as they are measured, and keeps the first failed write.
type report struct {
	w   io.Writer
	err error
}

func (r *report) printf(format string, args ...any) {
	if r.err == nil {
		_, r.err = fmt.Fprintf(r.w, format, args...)
	}
}

func (r *report) fact(name string, value any) { r.printf("%-10s %v\n", name, value) }

// heading prints what a reader needs to repeat the figures.
func (r *report) heading(ctx context.Context, opts Options) error {
	solver, err := search.New(opts.Config)
	if err != nil {
		return err
	}
	defer solver.Close()
	signature, err := Signature(ctx, opts.Config.Kernel)
	if err != nil {
		return err
	}
	r.fact("processor", cmp.Or(processor(), "unknown"))
	r.fact("build", runtime.Version()+" "+runtime.GOOS+"/"+runtime.GOARCH)
	r.fact("kernel", solver.Kernel())
	r.fact("workers", cmp.Or(opts.Config.Workers, runtime.GOMAXPROCS(0)))
	r.fact("depth", depthWord(opts.Depth))
	r.fact("seed", opts.Seed)
	r.fact("signature", signature)
	return r.err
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
