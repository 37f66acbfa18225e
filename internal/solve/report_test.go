package solve

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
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
		if isProvedTile(&c.outcome) != (c.want == "4\n") {
			t.Errorf("%s: the short cut judges it wrongly", name)
		}
		var out strings.Builder
		format, _ := results.New("text", 0, false)
		j := &Job{Names: []string{"-"}, Format: format, Out: &out, Log: io.Discard}
		in := newFeed(j, nil)
		r := report{out: newWriter(j, in, newBar(j, in), func() {})}
		b, _ := board.FromRows([][]int{{2, 2}})
		err := r.take(&search.Job{Board: b, Query: &j.Query, Number: 1}, &bareEntry, &c.outcome)
		if r.out.close() != nil || out.String() != c.want || (err == nil) != (c.want != "") {
			t.Errorf("%s: wrote %q, with the error %v", name, &out, err)
		}
	}
}

func TestAllOfTheUsersTextIsHeldAndReleased(t *testing.T) {
	long := strings.Repeat("x", maxHeldText)
	for name, item := range map[string]input.Item{
		"id":    {ID: long},
		"extra": {Keys: &input.Keys{Extra: []byte(long)}},
		"query": {Keys: &input.Keys{Query: []byte(long)[:2]}},
		"error": {Err: errors.New(long)},
	} {
		in := newFeed(&Job{}, nil)
		e := &entry{Item: item}
		if err := in.hold(t.Context(), e); err != nil || in.heldText.TryAcquire(1) {
			t.Errorf("a long %s leaves room for more: %v", name, err)
		}
		in.release(e)
		if e.textSize() != 0 || !in.heldText.TryAcquire(maxHeldText) {
			t.Errorf("a long %s is still held", name)
		}
	}
}
