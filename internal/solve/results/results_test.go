package results

import (
	"testing"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/search"
)

func TestUnprovedStepsNeverLookProved(t *testing.T) {
	record := Record{Number: 1, Query: &search.Query{EachSteps: true}, Outcome: &search.Outcome{Result: search.Result{
		Tile: 32, Bound: 64,
		EachSteps: []search.FirstSteps{
			{Changes: true, Exact: true, Steps: search.Steps{Reached: true, Moves: 4, AtLeast: 2}},
			{Changes: true, Exact: true, Steps: search.Steps{AtLeast: 9}},
			{Changes: true, Steps: search.Steps{Reached: true, Moves: 7, AtLeast: 3}},
			{Changes: true, Steps: search.Steps{AtLeast: 3}},
		},
	}}}
	for name, want := range map[string]string{
		"text":  "32..64 U=4 D=no L=3..7 R=3..no",
		"csv":   "1,,32,false,64,,,,,U=4 D=no L=3..7 R=3..no",
		"jsonl": `{"board":1,"tile":32,"exact":false,"bound":64,"each_steps":{"U":4,"D":null,"L":7,"R":null},"each_min_steps":{"U":4,"D":null,"L":3,"R":3}}`,
	} {
		format, _ := New(name, 0, true)
		if got := string(format.Append(nil, &record)); got != want+"\n" {
			t.Errorf("%s: got %swant %s", name, got, want)
		}
		if v, err := format.Parse(want); v != (Verdict{Tile: 32}) || err != nil {
			t.Errorf("%s reads back as %+v, %v", name, v, err)
		}
	}
}

func FuzzExtraIsEscapedLikeOtherText(f *testing.F) {
	f.Add("plain")
	f.Add("\"\u202e\x7f,한\U000e0001\xff\"\"")
	f.Fuzz(func(t *testing.T, value string) {
		extra := `{"k":` + value + "}"
		want := string(output.AppendJSON(nil, extra))
		if got := string(appendExtra(nil, []byte(extra), false)); got != want {
			t.Errorf("JSON has %s, want %s", got, want)
		}
		if got := string(appendExtra(nil, []byte(extra), true)); got != output.Cell(want) {
			t.Errorf("CSV has %s, want %s", got, output.Cell(want))
		}
	})
}

func TestARecordAllocatesNothing(t *testing.T) {
	record := Record{Number: 1, Query: &search.Query{Line: true, EachMove: true}, Outcome: &search.Outcome{Result: search.Result{
		Tile: 32, Exact: true, Line: board.Line{board.Left, board.Up}, EachMove: make([]search.FirstMove, 4),
	}}}
	text := make([]byte, 0, 200)
	for _, name := range []string{"text", "jsonl", "csv"} {
		format, _ := New(name, 0, false)
		if n := testing.AllocsPerRun(10, func() { format.Append(text, &record) }); n > 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

func BenchmarkAppend(b *testing.B) {
	move := search.FirstMove{Changes: true, Tile: 256, Bound: 256}
	outcome := search.Outcome{Result: search.Result{Tile: 256, Bound: 256, Exact: true}}
	text := make([]byte, 0, 200)
	for _, asked := range []string{"plain", "each-move"} {
		record := Record{Number: 123456, Query: &search.Query{}, Outcome: &outcome}
		if asked == "each-move" {
			outcome.EachMove = []search.FirstMove{move, {}, move, move}
		}
		for _, name := range []string{"text", "jsonl", "csv"} {
			format, _ := New(name, 0, false)
			b.Run(asked+"/"+name, func(b *testing.B) {
				for b.Loop() {
					format.Append(text, &record)
				}
			})
		}
	}
}
