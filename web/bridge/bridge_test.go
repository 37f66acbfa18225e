package bridge

import (
	"fmt"
	"os"
	"regexp"
	"testing"
	"unicode/utf16"

	"github.com/tilemax/tilemax/internal/input/fault"
)

func TestEveryKindHasWordsInEveryLanguage(t *testing.T) {
	kinds := []string{badOption, badQuery, outerDepth}
	for _, kind := range fault.Kinds {
		kinds = append(kinds, string(kind))
	}
	for _, file := range []string{"../js/english.js", "../js/korean.js"} {
		words, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, kind := range kinds {
			if !regexp.MustCompile(`\t"?` + kind + `"?: \(`).Match(words) {
				t.Errorf("%s has no words for %s", file, kind)
			}
		}
	}
}

func TestAnEditKeepsTheRestOfTheText(t *testing.T) {
	square, wide := [][]int{{2, 2}, {2, 8}}, [][]int{{2, 2, 0}, {2, 8, 0}}
	for _, c := range []struct {
		name, text string
		request    request
		want       string
		rewritten  bool
	}{
		{"a size like the tiles", "# a\n2\n2 2\n2 2 // b\n", request{Board: 1, Rows: square}, "# a\n2\n2 2\n2 8 // b\n", false},
		{"equal boards", "2 2\n2 .\n\n2 2\n2 .\n", request{Board: 2, Rows: square}, "2 2\n2 .\n\n2 2\n2 8\n", false},
		{"one line of JSON", "[[[2,2],[2,2]],[[2,2],[2,2]]]", request{Board: 2, Rows: square}, "[[[2,2],[2,2]],[[2,2],[2,8]]]", false},
		{"exponents", "2\n1 1\n1 0\n", request{Board: 1, Rows: square, Exponents: true}, "2\n1 1\n1 3\n", false},
		{"a short tile", "2\n2 2\n2 1K\n", request{Board: 1, Rows: square}, "2\n2 2\n2 8\n", false},
		{"bad cells", "2\n6 2\n2 x\n1\n3\n", request{Board: 1, Rows: square}, "2\n2 2\n2 8\n1\n3\n", false},
		{"another size", "1\n4\n=> 4\nB\n2\n2 2\n2 2\n", request{Board: 2, Rows: wide}, "1\n4\n=> 4\nB\n2x3\n2 2 0\n2 8 0\n", false},
		{"another size in JSON", `{"id":2, "rows":[[2]]}`, request{Board: 1, Rows: wide}, `{"id":2, "rows":[[2,2,0],[2,8,0]]}`, false},
		{"blank cells", "2,\n2,2\n=> 4\n\n4,4\n4,4\n", request{Board: 1, Rows: square}, "2\n2 2\n2 8\n=> 4\n2\n4 4\n4 4\n", true},
		{"no text", "", request{Board: 1, Rows: square}, "2\n2 2\n2 8\n", true},
		{
			"keys of a record", `{"id":"a","rows":[[1]],"expected":2,"query":{"depth":1},"by":"me"}`,
			request{Board: 1, Rows: [][]int{{1}}, Exponents: true},
			`{"id":"a","rows":[[1]],"expected":2,"query":{"depth":1},"by":"me"}` + "\n", true,
		},
	} {
		got, err := edit(c.request, []byte(c.text))
		if err != nil || got.Text != c.want || got.Rewritten != c.rewritten || got.Board != c.request.Board {
			t.Errorf("%s: got %+v, %v, want %q", c.name, got, err, c.want)
		}
	}
}

func TestAFaultIsFoundInTheText(t *testing.T) {
	for _, c := range []struct{ text, marked, cells string }{
		{"# 보드 🎲 6\n2\n2 6\nx 4\n", "# 보드 🎲 6\n2\n2 <6>\nx 4\n", "[[2 6] [x 4]]"},
		{`{"id": 6, "rows": [[16, 6]]}`, `{"id": 6, "rows": [[16, <6>]]}`, "[[16 6]]"},
		{"[\n [2, 2],\n [3, 2]\n]", "[\n [2, 2],\n [<3>, 2]\n]", "[[2 2] [3 2]]"},
		{"3\n2 2 2\n2 2\n2 2 2\n", "3\n2 2 2\n<2 2>\n2 2 2\n", "[]"},
	} {
		faults := read(request{}, []byte(c.text)).Faults
		if len(faults) == 0 {
			t.Fatalf("%q has no fault", c.text)
		}
		got := inspect(request{Board: faults[0].Board, At: faults[0].Line}, []byte(c.text))
		units := utf16.Encode([]rune(c.text))
		part := func(from, to int) string { return string(utf16.Decode(units[from:to])) }
		marked := part(0, got.Span[0]) + "<" + part(got.Span[0], got.Span[1]) + ">" + part(got.Span[1], len(units))
		if marked != c.marked || fmt.Sprint(got.Cells) != c.cells {
			t.Errorf("got %q and %v, want %q and %s", marked, got.Cells, c.marked, c.cells)
		}
	}
}
