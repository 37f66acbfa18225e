package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

const defaultDepth = 5 // as in the command

// report is Report in js/engine.js.
type report struct {
	Record  json.RawMessage `json:"record"`
	Nodes   uint64          `json:"nodes"`
	Seconds float64         `json:"seconds"`
}

// queryOf returns what the command would ask of a record if it had no flags.
func queryOf(item input.Item) (search.Query, error) {
	defaults := search.Query{Depth: defaultDepth}
	if item.Keys == nil || item.Keys.Query == nil {
		return defaults, nil
	}
	return results.ParseQuery(item.Keys.Query, defaults)
}

func (b *Bridge) solve(r request, data []byte, progress func(any)) (report, error) {
	item, err := readRecord(data)
	if err != nil {
		return report{}, err
	}
	asked, err := queryOf(item)
	if err != nil {
		return report{}, err
	}
	reportOf := func(out *search.Outcome) report {
		record := results.JSON{}.Append(nil, &results.Record{Number: 1, Query: &asked, Outcome: out})
		return report{record, out.Nodes, out.Elapsed.Seconds()}
	}
	var out search.Outcome
	if r.Watch {
		out = b.watched(item.Board, &asked, func(p search.Progress) {
			progress(reportOf(&search.Outcome{Result: p.Result, Elapsed: p.Elapsed}))
		})
	} else {
		start := time.Now()
		out.Result, out.Err = b.solver.Solve(context.Background(), item.Board, asked)
		out.Elapsed = time.Since(start)
	}
	// As in the command, a limit on time or memory gives a record that is not exact.
	if out.Err != nil && !errors.Is(out.Err, context.DeadlineExceeded) && !errors.Is(out.Err, search.ErrMemory) {
		return report{}, out.Err
	}
	return reportOf(&out), nil
}

// watched solves a board as a batch of one, since only a batch reports its progress at a steady rate.
// Starting a batch takes far longer than the search of a small board.
func (b *Bridge) watched(start board.Board, q *search.Query, watch func(search.Progress)) search.Outcome {
	var last search.Outcome
	for _, out := range b.solver.Run(context.Background(), slices.Values([]search.Job{{Board: start, Query: q, Watch: watch}})) {
		last = *out
	}
	return last
}
