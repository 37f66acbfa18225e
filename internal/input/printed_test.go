package input

import (
	"strings"
	"testing"
)

// checkAll reads each text alone, with --size, and twice with titles.
func checkAll(t *testing.T, side int, want string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		check(t, Options{}, []example{{text, text, want}, {text, "Board 1\n" + text + "\nBoard 2\n" + text, want + " | " + want}})
		check(t, Options{Rows: side, Cols: side}, []example{{text, text, want}})
	}
}

const sparseShown = "2 0 4/0 0 0/0 16 0"

func TestFrames(t *testing.T) {
	checkAll(t, 3, sparseShown,
		"┌───┬────┬───┐\n│ 2 │    │ 4 │\n├───┼────┼───┤\n│   │    │   │\n├───┼────┼───┤\n│   │ 16 │   │\n└───┴────┴───┘",
		"╔═══════╗\n║ 2 · 4 ║\n║ · · · ║\n║ · 16 · ║\n╚═══════╝",
		"| 2 | - | 4 |\n|:--|:-:|--:|\n| - | - | - |\n| - | 16 | - |",
		"|  |  |  |\n| --- | --- | --- |\n| 2 |  | 4 |\n|  |  |  |\n|  | 16 |  |",
		"| a | b | c |\n|-|-|-|\n|2|0|4|\n|0|0|0|\n|0|16|0|",
		"-  --  -\n2   0  4\n0   0  0\n0  16  0\n-  --  -",
		"3\n+--+\n|2|_|4|\n+--+\n|_|_|_|\n+--+\n|_|16|_|\n+--+",
		"2 __ 4\n\n__ __ __\n\n__ 16 __",
		"2 0 4\n0 0 0\n\n\n0 16 0",
		"\x1b[1;33m2\x1b[0m 0 4\n0 0 0\n0 16 0",
	)
	ruled := func(rows int) string { return strings.Repeat("+---+---+\n| 2 | 2 |\n", rows) + "+---+---+\n" }
	check(t, Options{}, []example{
		{"rules part grids", two + "----\n" + two + "=====\n" + two, twoShown + " | " + twoShown + " | " + twoShown},
		{"dashes around a title", "-- 1 --\n2 0 4\n0 0 0\n0 16 0\n-- 2 --\n" + two + "-- 3 --\n" + two, sparseShown + " | " + twoShown + " | " + twoShown},
		{"a tile in each row", "- 2 -\n- - -\n4 - -\n", "0 2 0/0 0 0/4 0 0"},
		{"frames that touch", ruled(2) + ruled(2), "2 2/2 2 | 2 2/2 2"},
		{"a short row in a frame", "| 2 | 2 | 2 |\n|---|---|---|\n| 2 | 2 |\n| 2 | 2 | 2 |\n", "!3: the row has 2 tiles"},
		{"a lost row, then a grid", "2 2 2\n2 2 2\n\n2 0 4\n0 0 0\n0 16 0\n", "!1: 2 rows of 3 | " + sparseShown},
	})
}

func TestArrays(t *testing.T) {
	checkAll(t, 2, twoShown,
		"[[2. 2.]\n [4. 8.]]", "[[2.000e+00\n  2.000e+00]\n [4.000e+00\n  8.000e+00]]", "[[2 2] [4 8]]",
		"Out[3]:\narray([[2, 2],\n       [4, 8]],\n      dtype=int32)", "b = np.array([[2,2],[4,8]], dtype=np.int8)",
		"[[np.int64(2), np.int64(2)], [np.int64(4), np.int64(8)]]", "[array([2, 2], dtype=int8), array([4, 8], dtype=int8)]",
		"((2, 2), (4, 8))", "[(2, 2), (4, 8)]", "b: list[list[int]] = [\n  [2, 2],  # top\n\n  [4, 8],\n]",
		"int b[2][N] = {{2, 2}, {4, 8}};", "long[][] b = new long[][]{new long[]{2, 2}, {4, 8}};",
		"{\n  {2, 2},\n  {4, 8}\n};", "const b = [\n [\n  2,\n  2\n ],\n [\n  4,\n  8\n ]\n];", "[[2,2],[4,8]];",
		"let b = vec![vec![2, 2], vec![4, 8]];", "var b: [[Int?]] = [[2, 2], [4, 8]]", "int main() {\n int b[2][2] = {{2, 2}, {4, 8}};\n}", "let b: [[u16; 2]; 2] = [[2, 2], [4, 8]];", "b := [][]int{{2, 2}, {4, 8}} // a board",
	)
	check(t, Options{}, []example{
		{"rectangles", "a = [[2, 2, 4]]\nb = [[2], [4]]", "2 2 4 | 2/4"},
		{"three dimensions", "[[[2 2]\n  [4 8]]\n\n [[2 2]\n  [4 8]]]", twoShown + " | " + twoShown},
		{"a last comma", "[\n[[2]],\n[[4]],\n]", "2 | 4"},
		{"answers", "Case 1\n[[2]]\n=> 2\nb = [[4]] => 4", "2 | =>2 | 4 | =>4"},
		{"subscripts and calls", "print(f(b[0][2]))\nb = [[2]]", "2"},
		{"cells left out", "[[2 ... 2]\n [4 ... 8]]", `!1: row 1, column 2: "..." stands for cells that were left out`},
		{"boards left out", "[[[2 2]]\n\n ...\n\n [[4 8]]]", `2 2 | !3: "..." stands for`},
		{"a product", "b = [[2, 2]] * 2", "!1: the array is part of a sum or a product"},
		{"a loop", "b = [[2] * 4 for _ in range(4)]", "!1: the array is part of a sum"},
		{"ragged", "b = [[2, 2],\n [4]]\nb = [[2]]", "!2: the row has 1 tile | 2"},
		{"cut off", "b = [[2, 2],\n [4, 8],\n", "!1: a bracket or a quote is not closed"},
		{"too deep", "b = [[[[[[[[[2]]]]]]]]]", "!1: the brackets are nested too deep"},
		{"a hole", "b = [[2,,2]]", "!1: each pair of brackets must hold"},
		{"no cells", "b = [[], []]", "!1: a board here is an array of rows"},
		{"a word for the first cell", "b = [[two, 2], [4, 8]]\nb = [[2]]", `!1: row 1, column 1: "two" is not a number | 2`},
		{"missing values", "b = [[None, None]]", "0 0"},
	})
	check(t, Options{Rows: 2, Cols: 2}, []example{{"another size", "b = [[2,2],[2,2],[2,2]]", "!1: the board is 3x2, and --size says 2x2"}})
}

func TestLabels(t *testing.T) {
	checkAll(t, 3, sparseShown,
		",0,1,2\n0,2,0,4\n1,0,0,0\n2,0,16,0", "0,1,2\n2,0,4\n0,0,0\n0,16,0", ",a,b,c\n7,2,,4\n8,,,\n9,,16,",
		"   0   1  2\n0  2   0  4\n1  0   0  0\n2  0  16  0", "   a   b  c\n0  2   0  4\n1  0   0  0\n2  0  16  0",
		"   a   b  c\nx  2   0  4\ny  0   0  0\nz  0  16  0", "\t1\t2\t3\n1\t2\t0\t4\n2\t0\t0\t0\n3\t0\t16\t0",
		",0.0,1.0,2.0,\n0.0,2,0,4,\n1.0,0,0,0,\n2.0,0,16,0,", "0,1,2,,\n2,0,4,,\n0,0,0,,\n0,16,0,,",
		"│ (index) │ 0 │ 1 │ 2 │\n├─┼─┤\n│ 0 │ 2 │ 0 │ 4 │\n│ 1 │ 0 │ 0 │ 0 │\n│ 2 │ 0 │ 16 │ 0 │",
	)
	check(t, Options{Tiles: true}, []example{
		{"a gap above the header", "Report,,\n,,\n,0,1\n0,2,2\n1,4,8\n", twoShown},
		{"a row like a header", "0,1,2\n2,2,2\n4,4,4\n", "0 1 2/2 2 2/4 4 4"},
		{"a title is no header", "My boards\n2 2 2\n4 4 4\n", "!2: 2 rows of 3"},
		{"a bad tile", "0,1,2,3\n" + fullRow + "2,6,2,2\n" + fullRow + fullRow, "!3: row 2, column 2: 6 is not"},
		{"a rectangle", ",0,1,2\n0,2,2,2\n1,4,4,4\n", "!2: 2 rows of 3"},
	})
	check(t, Options{Rows: 2, Cols: 3}, []example{{"a rectangle", ",0,1,2\n0,2,2,2\n1,4,4,4\n", "2 2 2/4 4 4"}})
}

func TestLabelsThatCouldBeCells(t *testing.T) {
	const table, header = ",1,2\n1,2,2\n2,4,8\n", "0 1 2\n"
	const sparse, ones = "2 0 4\n0 0 0\n0 16 0\n", "1 0 1\n0 0 0\n"
	const refusal = "!1: two readings fit this file: use `--size 2` if the first row and column are labels, or use `--size 3` if"
	check(t, Options{Tiles: true}, []example{
		{"from 1", table, refusal},
		{"in Markdown", "| | 1 | 2 |\n|---|---|---|\n| 1 | 2 | 2 |\n| 2 | 4 | 8 |\n", refusal},
		{"in a wider sheet", strings.ReplaceAll(table, "\n", ",,\n"), refusal},
		{"with no corner", "  1 2\n1 2 2\n2 4 8\n", twoShown},
		{"with 0 for a corner", "0" + table, "0 1 2/1 2 2/2 4 8"},
		{"before a plain board", table + "\n2,2\n4,8\n", "0 1 2/1 2 2/2 4 8 | " + twoShown},
	})
	check(t, Options{Rows: 2, Cols: 2}, []example{{"labels", table, twoShown}, {"a header", "0 1\n" + two, twoShown}})
	check(t, Options{Rows: 3, Cols: 3, Tiles: true}, []example{
		{"cells", table, "0 1 2/1 2 2/2 4 8"},
		{"a header", header + sparse, sparseShown},
		{"a row", header + ones + sparse, "0 1 2/1 0 1/0 0 0 | " + sparseShown},
	})
	check(t, Options{Rows: 3, Cols: 3}, []example{{"too long to tell", header + strings.Repeat(sparse, 20), "!1: two readings fit this file: delete this line if"}})
	check(t, Options{}, []example{{"from 1, with no index", "1 2\n" + two, "!1: two readings fit this file: delete this line if"}})
}

func TestEmptyRowsAtTheEnd(t *testing.T) {
	for n := range 12 {
		examples := []example{{"grid", fourSheet + strings.Repeat(",,,\n", n), fourShown}}
		check(t, Options{}, examples)
		check(t, Options{Rows: 4, Cols: 4}, examples)
		check(t, Options{Format: "stacked"}, examples)
	}
	many := fourSheet + strings.Repeat(",,,\n", 2000)
	check(t, Options{}, []example{{"very many", many, fourShown}})
	check(t, Options{Format: "stacked"}, []example{{"too many to see their end", many, fourShown + " | !5: two readings fit"}})
	check(t, Options{Format: "stacked"}, []example{{"not at the end", ",\n,\n2,2\n4,8\n,\n,\n=> 0\n", "0 0/0 0 | " + twoShown + " | 0 0/0 0 | =>0"}})
}

// A size is advised only if it reads the whole file as it was meant.
func TestAdvice(t *testing.T) {
	for text, want := range map[string]string{
		"| 2 | 2 | 2 |\n+---+\n| 2 | 2 | 2 |\n":          "`--size 2x3`",
		"2 2 2 2 2\n2 2 2 2 2\n\n2 2 2 2 2\n2 2 2 2 2\n": "`--size 2x5`",
		strings.Repeat("2 2 2 2 2 2 2 2 2\n", 3):         "`--size 3` if each row is a whole board",
		strings.Repeat("2 ", 64) + "\n":                  "`--size 8` if each row is a whole board",
		"2 3\n0 1\n":                                     "--exponents",
		four + "\n2 2 2 2\n":                             "",
		"2 96\n0 2\n":                                    "",
	} {
		_, got, refused := strings.Cut(strings.Join(read(text, Options{}), " | "), "!")
		if !refused || !strings.Contains(got, want) || want == "" && strings.Contains(got, "--") {
			t.Errorf("%q: got %q, want the advice %q", text, got, want)
		}
	}
}

func TestFlatLines(t *testing.T) {
	both := twoShown + " | 0 2/0 0"
	check(t, Options{Rows: 2, Cols: 2}, []example{
		{"spaces", "2 2 4 8\n0 2 0 0\n", both},
		{"names and blank cells", "a,b,c,d\n2,2,4,8\n,2,,\n,,,\n", both},
		{"pandas", ",0,1,2,3\n0,2,2,4,8\n1,0,2,0,0\n", both},
		{"numpy", "[[2 2 4 8]\n [0 2 0 0]]\n", both},
		{"lists", "[2, 2, 4, 8]\n=> 16\n", twoShown + " | =>16"},
		{"a short line", "2 2 4 8\n2 2\n0 2 0 0\n", twoShown + " | !2: the line has 2 cells, and a 2x2 board has 4 | 0 2/0 0"},
		{"a bad tile", "2 6 4 8\n0 2 0 0\n", "!1: row 1, column 2: 6 is not | 0 2/0 0"},
	})
	check(t, Options{Rows: 3, Cols: 3}, []example{{"a short first line", "2 0 4 0 0 0 0 16\n2 0 4 0 0 0 0 16 0\n", "!1: the line has 8 cells | " + sparseShown}})
}

func TestExponents(t *testing.T) {
	check(t, Options{Exponents: true}, []example{
		{"sizes and answers are as ever", "2\n2\n1 1\n2 3\n=> 16\n3\n0 1 10\n0 0 0\n0 0 30\n", twoShown + " | =>16 | 0 2 1024/0 0 0/0 0 1073741824"},
		{"JSON", `{"rows":[[1,1],[2,3]],"expected":16}` + "\n[[0,5.0]]", twoShown + " | =>16 | 0 32"},
		{"an array", "[[1 1]\n [2 3]]", twoShown},
		{"a row like a header", "0 1 2 3\n" + strings.Repeat("0 0 0 0\n", 3), "0 2 4 8" + strings.Repeat("/0 0 0 0", 3)},
		{"a tile", "1 2\n64 0\n", "!2: row 2, column 1: 64 is not an exponent from 0 to 53"},
		{"a tile in JSON", "[[64]]", "!1: row 1, column 1: 64 is not an exponent"},
	})
	check(t, Options{Exponents: true, Rows: 2, Cols: 2}, []example{
		{"flat", "1 1 2 3\n0 1 2 3\n", twoShown + " | 0 2/4 8"},
		{"flat with a header", "0,1,2,3\n1,1,2,3\n", twoShown},
	})
}
