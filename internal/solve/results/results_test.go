package results

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/search"
)

func TestAQueryOverridesOnlyItsKeys(t *testing.T) {
	flags := search.Query{Depth: 5, Line: true, Timeout: time.Second}
	for text, want := range map[string]search.Query{
		`{}`:                           flags,
		`{"depth":8.0,"moves":false}`:  {Depth: 8, Timeout: time.Second},
		`{"depth":0,"timeout":"50ms"}`: {Line: true, Timeout: 50 * time.Millisecond},
		`{"target":64,"timeout":"0s"}`: {Depth: 5, Line: true, Target: 64},
		`{"depth":"unlimited","timeout":"0","each_move":true,"each_steps":true}`: {Depth: search.Unlimited, Line: true, EachMove: true, EachSteps: true},
	} {
		if got, err := ParseQuery([]byte(text), flags); got != want || err != nil {
			t.Errorf("%s gives %+v, %v", text, got, err)
		}
	}
}

func TestABadQueryNamesItsFault(t *testing.T) {
	for want, texts := range map[string][]string{
		"an object":        {``, `8`, `[]`, `"depth"`, `{"depth":8`, `{}{}`},
		`"depth" must`:     {`{"depth":-1}`, `{"depth":1.5}`, `{"depth":"8"}`, `{"depth":null}`, `{"depth":1e30}`, `{"depth":[8]}`, `{"depth":true}`},
		`"target" must`:    {`{"target":0}`, `{"target":"unlimited"}`},
		`"timeout" must`:   {`{"timeout":50}`, `{"timeout":"-1s"}`, `{"timeout":"soon"}`},
		`"moves" must`:     {`{"moves":1}`, `{"moves":"true"}`},
		`unknown key "Dep`: {`{"Depth":8}`, `{"moves":true,"Dep":{}}`},
		`"depth" twice`:    {`{"depth":1,"depth":2}`},
	} {
		for _, text := range texts {
			if _, err := ParseQuery([]byte(text), search.Query{}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s gives %v, want %s", text, err, want)
			}
		}
	}
}

func FuzzParseQuery(f *testing.F) {
	f.Add(`{"depth":8,"target":6.4e1,"moves":true,"timeout":"50ms"}`)
	f.Add(`{"depth":{"a":[1]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		q, err := ParseQuery([]byte(text), search.Query{})
		if err == nil && (!json.Valid([]byte(text)) || q.Depth < 0 || q.Target < 0 || q.Timeout < 0) {
			t.Errorf("%q gives %+v", text, q)
		}
	})
}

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

func TestAPlainRecordAllocatesNothing(t *testing.T) {
	record := Record{Number: 1, Query: &search.Query{}, Outcome: &search.Outcome{Result: search.Result{Tile: 32, Exact: true}}}
	text := make([]byte, 0, 100)
	for _, name := range []string{"text", "jsonl", "csv"} {
		format, _ := New(name, 0, false)
		if n := testing.AllocsPerRun(10, func() { format.Append(text, &record) }); n > 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}
