package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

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

func (b *Bridge) solve(r request, data []byte, progress func(any)) (report, error) {
	item, err := readRecord(data)
	if err != nil {
		return report{}, err
	}
	q := search.Query{Depth: defaultDepth}
	if item.Keys != nil && item.Keys.Query != nil {
		if q, err = results.ParseQuery(item.Keys.Query, q); err != nil {
			return report{}, err
		}
	}
	q.TargetOnly = r.TargetOnly && q.Target > 0
	reportOf := func(out *search.Outcome) report {
		record := results.JSON{}.Append(nil, &results.Record{Number: 1, Query: &q, Outcome: out})
		return report{record, out.Nodes, out.Elapsed.Seconds()}
	}
	job := search.Job{Board: item.Board, Query: &q}
	if r.Watch {
		job.Watch = func(p search.Progress) { progress(reportOf(&search.Outcome{Result: p.Result, Elapsed: p.Elapsed})) }
	}
	var last report
	for _, out := range b.solver.Run(context.Background(), slices.Values([]search.Job{job})) {
		// As in the command, a limit on time or memory gives a record that is not exact.
		if out.Err != nil && !errors.Is(out.Err, context.DeadlineExceeded) && !errors.Is(out.Err, search.ErrMemory) {
			return report{}, out.Err
		}
		last = reportOf(out)
	}
	return last, nil
}
