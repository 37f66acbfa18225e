package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// parseQuery returns what the command would ask of a record with this query, which may be nil, if it had no flags.
func parseQuery(query json.RawMessage) (search.Query, error) {
	defaults := search.Query{Depth: 5}
	if query == nil {
		return defaults, nil
	}
	return results.ParseQuery(query, defaults)
}

func (b *Bridge) solve(r request, data []byte, progress func(any)) (json.RawMessage, error) {
	given, err := readRecord(data)
	if err != nil {
		return nil, err
	}
	asked, err := parseQuery(given.Query)
	if err != nil {
		return nil, err
	}
	var with results.With
	if r.Effort {
		with = results.WithNodes | results.WithSeconds
	}
	recordOf := func(out *search.Outcome) json.RawMessage {
		return results.JSON{With: with}.Append(nil, &results.Record{Number: 1, Query: &asked, Outcome: out})
	}
	var out search.Outcome
	if r.Watch {
		out = b.watched(given.Rows, &asked, func(p search.Progress) {
			progress(recordOf(&search.Outcome{Result: p.Result, Elapsed: p.Elapsed}))
		})
	} else {
		out.Result, out.Err = b.solver.Solve(context.Background(), given.Rows, asked)
	}
	// As in the command, a limit on time or memory gives a record that is not exact.
	if out.Err != nil && !errors.Is(out.Err, context.DeadlineExceeded) && !errors.Is(out.Err, search.ErrMemory) {
		return nil, out.Err
	}
	return recordOf(&out), nil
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
