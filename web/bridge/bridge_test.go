package bridge

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"testing"
	"unicode/utf16"
)

func TestEveryKindHasWordsInEveryLanguage(t *testing.T) {
	kinds := []string{badOption, badQuery}
	source, err := os.ReadFile("../../internal/input/fault/fault.go")
	declared := regexp.MustCompile(`Kind = "([a-z-]+)"`).FindAllSubmatch(source, -1)
	if len(declared) == 0 {
		t.Fatal("no kinds of fault were found: ", err)
	}
	for _, kind := range declared {
		kinds = append(kinds, string(kind[1]))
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

func TestAnEditChangesOnlyItsBoard(t *testing.T) {
	square, wide := [][]int{{2, 2}, {2, 8}}, [][]int{{2, 2, 0}, {2, 8, 0}}
	larger := [][]int{{2, 2, 0}, {2, 8, 0}, {0, 0, 0}}
	exponents := options{Exponents: new(true)}
	for _, c := range []struct {
		name, text string
		request    request
		want       string
	}{
		{"a size like the tiles", "# a\n2\n2 2\n2 2 // b\n", request{Board: 1, Rows: square}, "# a\n2\n2 2\n2 8 // b\n"},
		{"equal boards", "2 2\n2 .\n\n2 2\n2 .\n", request{Board: 2, Rows: square}, "2 2\n2 .\n\n2 2\n2 8\n"},
		{"one line of JSON", "[[[2,2],[2,2]],[[2,2],[2,2]]]", request{Board: 2, Rows: square}, "[[[2,2],[2,2]],[[2,2],[2,8]]]"},
		{"exponents", "2\n1 1\n1 0\n", request{Board: 1, Rows: square, options: exponents}, "2\n1 1\n1 3\n"},
		{"a short tile", "2\n2 2\n2 1K\n", request{Board: 1, Rows: square}, "2\n2 2\n2 8\n"},
		{"bad cells", "2\n6 2\n2 x\n1\n3\n", request{Board: 1, Rows: square}, "2\n2 2\n2 8\n1\n3\n"},
		{"another size", "1\n4\n=> 4\nB\n2\n2 2\n2 2\n", request{Board: 2, Rows: wide}, "1\n4\n=> 4\nB\n2x3\n2 2 0\n2 8 0\n"},
		{"another size in exponents", "2\n1 1\n1 3\n", request{Board: 1, Rows: wide, options: exponents}, "2x3\n1 1 0\n1 3 0\n"},
		{"another size in JSON", `{"id":2, "rows":[[2]]}`, request{Board: 1, Rows: wide}, `{"id":2, "rows":[[2,2,0],[2,8,0]]}`},
		{"another size than the option's", "2 2 0\n2 8 0\n", request{Board: 1, Rows: square, options: options{Size: "2x3"}}, "2 2\n2 8\n"},
		{"a larger grid", "A\n2 2\n2 8\nB\n33 0\n0 0\n", request{Board: 1, Rows: larger}, "A\n2 2 0\n2 8 0\n0 0 0\nB\n33 0\n0 0\n"},
		{"blank cells", "2,\n2,2\n=> 4\n\n4,4\n4,4\n", request{Board: 1, Rows: square}, "2,2\n2,8\n=> 4\n\n4,4\n4,4\n"},
		{"a new 1", "2 2\n2 8\n", request{Board: 1, Rows: [][]int{{1, 2}, {2, 8}}}, "1 2\n2 8\n"},
		{"no text", "", request{Board: 1, Rows: square}, "2\n2 2\n2 8\n"},
		{"a tile that has no exponent", `{"id":"a","rows":[[1]]}`, request{Board: 1, Rows: [][]int{{1}}, options: exponents}, ""},
	} {
		got := cmp.Or(edit(c.request, []byte(c.text)), &edited{})
		if got.Text != c.want {
			t.Errorf("%s: got %+v, want %q", c.name, got, c.want)
		}
	}
}

func TestAWordLikeAShortTileStaysInARecord(t *testing.T) {
	got := read(options{}, []byte(`{"id":"8k","rows":[[2]]}
{"id":"run 2m","rows":[[2]],"query":{"timeout":"2m"}}
{"rows":[[6]]}`))
	if len(got.Faults) != 1 || got.Boards[0].Name != "8k" || got.Boards[1].Name != "run 2m" {
		t.Errorf("got %+v", got)
	}
}

func TestAShortTileIsReadOnlyInARow(t *testing.T) {
	got := read(options{}, []byte("2\n1K 2m\n0 0\n2\n4 4\nx2 2k\n"))
	if len(got.Boards) != 2 || got.Boards[0].Board.String() != "2\n1024 2097152\n0 0\n" || len(got.Faults) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestAFaultIsFoundInTheText(t *testing.T) {
	for _, c := range []struct{ text, marked, cells string }{
		{"# 보드 🎲 6\n2\n2 6\nx 4\n", "# 보드 🎲 6\n2\n2 <6>\nx 4\n", "[[2 0] [0 4]] 6@1,2 x@2,1"},
		{`{"id": 6, "rows": [[16, 6]]}`, `{"id": 6, "rows": [[16, <6>]]}`, "[[16 0]] 6@1,2"},
		{"[\n [2, 2],\n [3, 2]\n]", "[\n [2, 2],\n [<3>, 2]\n]", "[[2 2] [0 2]] 3@2,1"},
		{"3\n2 2 2\n2 2\n2 2 2\n", "3\n2 2 2\n<2 2>\n2 2 2\n", "[]"},
	} {
		faults := read(options{}, []byte(c.text)).Faults
		if len(faults) == 0 {
			t.Fatalf("%q has no fault", c.text)
		}
		got := inspect(request{Fault: faults[0]}, []byte(c.text))
		units := utf16.Encode([]rune(c.text))
		part := func(from, to int) string { return string(utf16.Decode(units[from:to])) }
		marked := part(0, got.Span[0]) + "<" + part(got.Span[0], got.Span[1]) + ">" + part(got.Span[1], len(units))
		cells := fmt.Sprint(got.Board.Rows())
		for _, bad := range got.Bad {
			cells += fmt.Sprintf(" %s@%d,%d", bad.Cell, bad.Row, bad.Column)
		}
		if marked != c.marked || cells != c.cells {
			t.Errorf("got %q and %v, want %q and %s", marked, cells, c.marked, c.cells)
		}
	}
}
