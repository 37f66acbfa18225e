package solve

import (
	"context"
	"errors"
	"testing"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

func TestOnlyAnAnswerBecomesARecord(t *testing.T) {
	proved := search.Result{Tile: 4, Bound: 4, Exact: true}
	unproved := search.Result{Tile: 2, Bound: 4}
	for name, c := range map[string]struct {
		outcome search.Outcome
		want    string
	}{
		"proved":               {search.Outcome{Result: proved}, "4\n"},
		"time-out":             {search.Outcome{Result: unproved, Err: context.DeadlineExceeded}, "2..4\n"},
		"memory":               {search.Outcome{Result: unproved, Err: search.ErrMemory}, "2..4\n"},
		"never filled in":      {},
		"a proof of nothing":   {outcome: search.Outcome{Result: search.Result{Exact: true}}},
		"a time-out, no range": {outcome: search.Outcome{Err: context.DeadlineExceeded}},
		"unproved, no cause":   {outcome: search.Outcome{Result: unproved}},
		"another error":        {outcome: search.Outcome{Result: unproved, Err: errors.New("other")}},
		"proved, but failed":   {outcome: search.Outcome{Result: proved, Err: context.DeadlineExceeded}},
	} {
		format, _ := results.New("text", 0, false)
		r := report{job: &Job{Format: format}}
		b, _ := board.FromRows([][]int{{2, 2}})
		r.take(&search.Job{Board: b, Query: &search.Query{}, Number: 1}, &bareItem, &c.outcome)
		if string(r.text) != c.want || (r.err == nil) != (c.want != "") {
			t.Errorf("%s: wrote %q, with the error %v", name, r.text, r.err)
		}
	}
}
