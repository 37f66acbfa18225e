package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

const defaultDepth = 5 // as in the command

// queryOf returns what the command would ask of a record if it had no flags.
func queryOf(item input.Item) (search.Query, error) {
	defaults := search.Query{Depth: defaultDepth}
	if item.Keys == nil || item.Keys.Query == nil {
		return defaults, nil
	}
	return results.ParseQuery(item.Keys.Query, defaults)
}

func (b *Bridge) solve(r request, data []byte, progress func(any)) (json.RawMessage, error) {
	item, err := readRecord(data)
	if err != nil {
		return nil, err
	}
	asked, err := queryOf(item)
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
		out = b.watched(item.Board, &asked, func(p search.Progress) {
			progress(recordOf(&search.Outcome{Result: p.Result, Elapsed: p.Elapsed}))
		})
	} else {
		out.Result, out.Err = b.solver.Solve(context.Background(), item.Board, asked)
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
