package search_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/search"
)

func decodeQuery(text string, q search.Query) (search.Query, error) {
	err := q.UnmarshalJSON([]byte(text))
	return q, err
}

func TestAQueryOverridesOnlyItsKeys(t *testing.T) {
	flags := search.Query{Depth: 5, Line: true, Timeout: time.Second}
	for text, want := range map[string]search.Query{
		`null`:                         flags,
		`{}`:                           flags,
		`{"depth":8.0,"moves":false}`:  {Depth: 8, Timeout: time.Second},
		`{"depth":0,"timeout":"50ms"}`: {Line: true, Timeout: 50 * time.Millisecond},
		`{"target":64,"timeout":"0s"}`: {Depth: 5, Line: true, Target: 64},
		`{"depth":"unlimited","timeout":"0","each_move":true,"each_steps":true}`: {Depth: search.Unlimited, Line: true, EachMove: true, EachSteps: true},
	} {
		if got, err := decodeQuery(text, flags); got != want || err != nil {
			t.Errorf("%s gives %+v, %v", text, got, err)
		}
	}
}

func TestABadQueryNamesItsFault(t *testing.T) {
	for want, texts := range map[string][]string{
		"an object":          {``, `8`, `[]`, `"depth"`, `{"depth":8`, `{}{}`},
		`"depth" must`:       {`{"depth":-1}`, `{"depth":1.5}`, `{"depth":"8"}`, `{"depth":null}`, `{"depth":1e30}`, `{"depth":[8]}`, `{"depth":true}`},
		`"target" must`:      {`{"target":0}`, `{"target":"unlimited"}`},
		`"timeout" must`:     {`{"timeout":50}`, `{"timeout":"-1s"}`, `{"timeout":"soon"}`},
		`"moves" must`:       {`{"moves":1}`, `{"moves":"true"}`},
		`unknown key "Dep`:   {`{"Depth":8}`, `{"moves":true,"Dep":{}}`},
		`unknown key "Line"`: {`{"Line":true}`},
		`"depth" twice`:      {`{"depth":1,"depth":2}`},
	} {
		for _, text := range texts {
			if _, err := decodeQuery(text, search.Query{}); !errors.Is(err, search.ErrInvalid) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s gives %v, want %s", text, err, want)
			}
		}
	}
}

func FuzzQueryJSON(f *testing.F) {
	f.Add(`{"depth":8,"target":6.4e1,"moves":true,"timeout":"50ms"}`)
	f.Add(`{"depth":"unlimited","target":8,"target_only":true,"each_move":true,"each_steps":true}`)
	f.Add(`{"depth":{"a":[1]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		q, err := decodeQuery(text, search.Query{})
		if err == nil && (!json.Valid([]byte(text)) || q.Depth < 0 || q.Target < 0 || q.Timeout < 0) {
			t.Errorf("%q gives %+v", text, q)
		}
		data, _ := json.Marshal(q)
		if again, err := decodeQuery(string(data), search.Query{}); again != q || err != nil {
			t.Errorf("%+v is written as %s, and read as %+v, %v", q, data, again, err)
		}
	})
}

func TestResultsSurviveJSON(t *testing.T) {
	for text, want := range map[string]search.Result{
		`{"tile":16,"exact":true}`:           {Tile: 16, Bound: 16, Exact: true},
		`{"tile":0,"exact":true,"moves":""}`: {Exact: true, Line: board.Line{}},
		`{"exact":true,"steps":null}`:        {Exact: true, TargetOnly: true, Target: &search.Steps{}},
		`{"exact":true,"moves":"LU","steps":2}`: {
			Exact: true, TargetOnly: true, Line: board.Line{board.Left, board.Up}, Target: &search.Steps{Reached: true, Moves: 2, AtLeast: 2},
		},
		`{"tile":8,"exact":false,"bound":32,"each_move":{"U":8,"D":null,"L":4,"R":8},"each_bound":{"U":32,"D":null,"L":4,"R":16},"steps":null,"min_steps":3}`: {
			Tile: 8, Bound: 32, Target: &search.Steps{AtLeast: 3},
			EachMove: []search.FirstMove{{Changes: true, Tile: 8, Bound: 32}, {}, {Changes: true, Tile: 4, Bound: 4}, {Changes: true, Tile: 8, Bound: 16}},
		},
		`{"tile":8,"exact":false,"bound":32,"each_steps":{"U":7,"D":null,"L":null,"R":null},"each_min_steps":{"U":2,"D":3,"L":null,"R":null}}`: {
			Tile: 8, Bound: 32,
			EachSteps: []search.FirstSteps{
				{Changes: true, Steps: search.Steps{Reached: true, Moves: 7, AtLeast: 2}}, {Changes: true, Steps: search.Steps{AtLeast: 3}}, {}, {},
			},
		},
	} {
		if got, err := json.Marshal(want); string(got) != text {
			t.Errorf("got %s, %v; want %s", got, err, text)
		}
		var got search.Result
		if err := json.Unmarshal([]byte(text), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is read as %+v, %v", text, got, err)
		}
	}
}

func TestOtherFormsOfAResult(t *testing.T) {
	want := search.Result{Tile: 16, Bound: 16, Exact: true, Line: board.Line{board.Left}, Nodes: 3}
	for _, text := range []string{
		`{"board":1,"id":"a","tile":16,"exact":true,"moves":"L","rows":[[8,8]],"nodes":3}`,
		`{"Tile":16,"Bound":16,"Exact":true,"Line":"Ag==","EachMove":null,"Target":null,"Nodes":3,"Cached":false}`,
	} {
		var got search.Result
		if err := json.Unmarshal([]byte(text), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is read as %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{`{}`, `{"exact":true}`, `{"tile":null,"exact":false,"error":"bad"}`, `{"exact":true,"steps":"3"}`} {
		if json.Unmarshal([]byte(text), new(search.Result)) == nil {
			t.Errorf("%s was taken for a result", text)
		}
	}
}

func TestTypesAroundAResultKeepTheirOwnFields(t *testing.T) {
	r := search.Result{Tile: 8, Bound: 16}
	got, _ := json.Marshal([]any{search.Outcome{Result: r, Err: errors.New("late")}, search.Progress{Number: 2, Result: r, Elapsed: time.Second}})
	const want = `[{"tile":8,"exact":false,"bound":16,"error":"late"},{"tile":8,"exact":false,"bound":16,"board":2,"seconds":1}]`
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}
