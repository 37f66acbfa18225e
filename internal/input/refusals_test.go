package input

import (
	"slices"
	"strings"
	"testing"
)

const (
	flatFour = "2,2,0,4,0,8,8,0,32,0,16,2,4,4,64,0"
	names16  = "c0,c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15\n"
)

func TestTableOrBoard(t *testing.T) {
	for _, text := range []string{
		flatFour + "\n" + flatFour, names16 + flatFour + "\n" + flatFour, "2\n" + flatFour + "\n" + flatFour + "\n",
		"," + names16 + "5," + flatFour + "\n3," + flatFour, "[[" + flatFour + "], [" + flatFour + "]]",
		"[" + flatFour + "]\n[" + flatFour + "]", "a = [" + flatFour + "]\nint b[16] = {\n" + flatFour + "\n};",
		"np.array([[" + flatFour + "],\n [" + flatFour + "]])",
	} {
		check(t, Options{Rows: 4, Cols: 4}, []example{{text, text, fourShown + " | " + fourShown}})
		if got, f := read(text, Options{}), firstFault(text, Options{}); len(got) != 1 || !slices.Contains(f.Flags, "--size 4") {
			t.Errorf("%q: got %q", text, got)
		}
	}
	row := strings.ReplaceAll(flatFour, ",", " ")
	check(t, Options{}, []example{
		{"a size line", "1x16\n" + flatFour, row},
		{"a rows key", `{"rows":[[` + flatFour + `]]}`, row},
		{"three dimensions", "[[[" + flatFour + "]]]", row},
		{"a later table", twoJSON + "\n[[" + flatFour + "]]", twoShown + " | " + row},
	})
	check(t, Options{Rows: 1, Cols: 16}, []example{{"as advised", "b = [" + flatFour + "]", row}})
	check(t, Options{Format: "jsonl"}, []example{{"JSON Lines by name", "[[" + flatFour + "]]", row}})
	check(t, Options{Earlier: true}, []example{{"as in the last release", "[[" + flatFour + "]]", row}})
	many := "[" + strings.Repeat("["+flatFour+"],", 40000) + "[" + flatFour + "]]"
	if got := read(many, Options{Rows: 4, Cols: 4}); len(got) != 40001 || got[40000] != fourShown {
		t.Errorf("a long list gave %d items", len(got))
	}
	if got := read(many, Options{}); !matches(got, "!1: the table is 16 cells wide; use `--size 4`") {
		t.Errorf("a long list with no size gave %.100q", got)
	}
}

func TestTilesOrExponents(t *testing.T) {
	for _, text := range []string{"1 1\n0 2\n", "[[1,1],[0,2]]", "b = [[1, 1], [0, 2]]"} {
		if f := firstFault(text, Options{}); !slices.Equal(f.Flags, []string{"--exponents", "--exponents=false"}) {
			t.Errorf("%q: got %+v", text, f)
		}
		check(t, Options{Tiles: true}, []example{{text, text, "1 1/0 2"}})
		check(t, Options{Exponents: true}, []example{{text, text, "2 2/0 4"}})
	}
	check(t, Options{}, []example{
		{"a size line", "2\n1 1\n0 2\n", "1 1/0 2"},
		{"a rows key", `{"rows":[[1,1]]}`, "1 1"},
		{"a rows column", "board,id,rows\n1,,[[1]]\n", "1"},
		{"a large tile", "1 64\n0 2\n", "1 64/0 2"},
		{"among plain boards", two + "\n" + two + "\n1 1\n0 2\n\n", twoShown + " | " + twoShown + " | !7: the board has a 1"},
	})
	for text, want := range map[string]bool{"2 3\n0 1\n": true, "[[2,3]]": true, "2 3\n0 64\n": false, "2 3\n0 x\n": false, "2\n1,024\n1,024\n": false} {
		if f := firstFault(text, Options{}); f.Line == 0 || slices.Contains(f.Flags, "--exponents") != want {
			t.Errorf("%q: got %+v", text, f)
		}
	}
}

func TestTitles(t *testing.T) {
	for _, title := range []string{
		"Turn 2", "Score: 132", "Turn 2: 128", "BOJ 12100 2048 (Easy)", "1)", "1번", "(3)", "3.", "[2]", "-- 1 --", "2024-01-02", "12:16:05",
		"Case #1: 16", "N = 8", "4x4 board", "8 moves", "Q 2", "* 2 *", "* * *", "Results", "Max depth: 8", "# result: 64", "\xb9\xdd\xb7\xca 1",
	} {
		check(t, Options{}, []example{{title, title + "\n" + two + title + "\n" + two, twoShown + " | " + twoShown}})
	}
	for _, line := range []string{
		"1k 1k", "b = arrayOf(of(2, 2), of(4, 8))", "1.024 1.024", "row0: 2 4", "Board 2 4", "2/2/4", "board: 0x0000000000120021", "The expected value is 64", "64 expected", "my result: 8",
	} {
		check(t, Options{}, []example{{line, two + "\n" + line + "\n\n" + two, twoShown + " | !4: | " + twoShown}})
	}
}

func TestOneLineAndCounts(t *testing.T) {
	check(t, Options{}, []example{
		{"a small board on one line", "2 2 4 8 0\n", "!1: two readings fit this file: use `--input-format sized` if the line is a size and its tiles, or use `--size 1x5`"},
		{"a count before grids", "3\n" + two + two + "\n" + two, twoShown + " | " + twoShown + " | " + twoShown},
		{"a count before too few", "3\n" + two + two, twoShown + " | " + twoShown + " | !1: 3 boards were announced and 2 found"},
		{"a size before narrow rows", "3\n2 2\n2 2\n2 2\n", "!2: the row has 2 tiles, and the board is 3 wide"},
		{"a count that equals the width", "2\n" + two + two, twoShown + " | !4: this row has no size line"},
		{"a square in a wider sheet", "Board 1;;\n;;\n;;\n16;2;\n128;;\n", "!4: two readings fit this file: use `--size 3`"},
		{"dashes are a row", "- - -\n2 - 4\n- 16 -\n", "0 0 0/2 0 4/0 16 0"},
		{"but not under Markdown's first row", "|2|-|\n|-|-|\n|-|-|\n", "2 0/0 0"},
		{"an index with no header", "0 2 2 4\n1 4 4 8\n2 2 2 2\n", "!1: 3 rows of 4"},
		{"a filtered index", ",a,b\n7,2,2\n9,4,8\n", twoShown},
	})
	check(t, Options{Format: "sized"}, []example{{"a small board on one line", "2 2 2 4 8\n", twoShown}})
	check(t, Options{Rows: 2, Cols: 2, Exponents: true}, []example{{"a header twice", strings.Repeat("0,1,2,3\n1,1,2,3\n", 2), twoShown + " | " + twoShown}})
}
