package arrays

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/tilemax/tilemax/internal/input/collect"
)

// What the quick reader accepts is valid JSON, with the same rows, id and expected answer.
func FuzzQuickJSON(f *testing.F) {
	for _, text := range []string{
		"[[2,2],[4,8]]", " [ [0, 4194304 ] ,\n[1, 16]]", `{"id": "a", "rows": [[2, 32]], "expected": 4}`, `{"rows":[[0]],"id":12}`,
	} {
		p := parser{Input: collect.Input{Options: &collect.Options{Tiles: true}}}
		if p.parseQuickly(slices.Grow([]byte(text), 8)) != len(text) {
			f.Errorf("%s is left to the general reader", text)
		}
		f.Add([]byte(text))
	}
	f.Add([]byte("[[02]]"))
	f.Fuzz(func(t *testing.T, text []byte) {
		p := parser{Input: collect.Input{Options: &collect.Options{Tiles: true}}}
		end := p.parseQuickly(slices.Grow(text, 8))
		if end == 0 {
			return
		}
		var want struct {
			Rows     [][]int
			ID       json.RawMessage
			Expected int
		}
		if json.Unmarshal(text[:end], &want) != nil && json.Unmarshal(text[:end], &want.Rows) != nil {
			t.Fatalf("%q is not valid JSON", text[:end])
		}
		if !slices.EqualFunc(p.board.Rows(), want.Rows, slices.Equal) || p.id != string(want.ID) || p.expected != want.Expected {
			t.Fatalf("got %+v, want %+v", p.record, want)
		}
	})
}
