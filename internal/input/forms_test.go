package input

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

const (
	two      = "2 2\n4 8\n"
	twoShown = "2 2/4 8"
	four     = "2 2 0 4\n0 8 8 0\n32 0 16 2\n4 4 64 0\n"
	// fourShown is also what the spreadsheets below hold.
	fourShown = "2 2 0 4/0 8 8 0/32 0 16 2/4 4 64 0"
	fourSheet = "2,2,,4\n,8,8,\n32,,16,2\n4,4,64,\n"
	fullRow   = "2,2,2,2\n"
)

func TestSizeLines(t *testing.T) {
	check(t, Options{}, []example{
		{"boards of one cell", "1\n1\n1\n2\n", "1 | 2"},
		{"a count of one cell", "1\n1\n2\n", "2"},
		{"one cell, then more", "1\n2\n2\n" + two, "2 | " + twoShown},
		{"a count equal to the size", "2\n2\n" + two + "2\n" + two, twoShown + " | " + twoShown},
		{"rectangles", "1x3\n2 0 2\n2 X 1\n4\n8\n", "2 0 2 | 4/8"},
		{"a count of rectangles", "1\n1x2\n2 2\n", "2 2"},
		{"a size as a title", "2x2\n2\n" + two + "4x4\nnext\n4\n" + four, twoShown + " | " + fourShown},
		{"large tiles", "2\n4503599627370496 16777216\n8388608 0\n", "4503599627370496 16777216/8388608 0"},
		{"too large together", "2\n9007199254740992 1\n0 0\n", "!1: the tiles may add up to 2^53"},
		{"a bad tile after a count of one", "1\n2\n2 6\n4 8\n", "!3: row 1, column 2: 6 is not a power of two"},
		{"a bad first tile", "2\n6 2\n4 8\n", "!2: row 1, column 1: 6 is not a power of two"},
		{"more than announced", "1\n2\n" + two + "2\n" + two, twoShown + " | " + twoShown + " | !1: 1 board was announced and 2 found"},
		{"a row too many", "2\n" + two + "2 2\n", twoShown + " | !4: this row has no size line"},
		{"a size alone", "4\n", "!1: the input ends after 0 of 4 rows"},
		{"size zero", "0\n2 2\n", "!1: a board needs at least one row"},
		{"too wide after a count", "2\n33\n", "!2: a side of 33 is too long: the limit is 32"},
		{"a last bare answer", "2\n" + two + "8\n", twoShown + " | !4: a lone number follows a board"},
		{"a large bare answer", "2\n" + two + "64\n2\n" + two, twoShown + " | !4: a lone number | " + twoShown},
		{"text inside", "2\n2 2\nhello\n4 8\n", `!3: row 2, column 1: "hello" is not a number: text inside a board`},
	})
}

func TestOneErrorForEachBadBoard(t *testing.T) {
	for name, bad := range map[string]string{
		"bad tile": "3\n2 2 2\n2 6 2\n2 2 2\n", "two bad rows": "3\n2 2 x\n2 6 2\n2 2\n",
		"short row": "3\n2 2 2\n2 2\n2 2 2\n", "long row": "3\n2 2 2 2\n2 2 2\n2 2 2\n",
		"lone tile": "3\n2 2 2\n2\n2 2 2\n", "last lone tile": "3\n2 2 2\n2 2 2\n4\n",
		"lost row": "3\n2 2 2\n2 2 2\n", "title inside": "3\n2 2 2\nCase\n2 2 2\n2 2 2\n",
		"spaced out": "3\n\n2 6 2\n\n2 2 2\n\n2 2 2\n\n", "with an answer": "2\n2 6\n2 2\n=> 4\n",
		"too wide": "40\n2 2\n2 2\n", "one cell": "1\n3\n", "sheet": "3,,\n2,6,2\n2,,\n2,2,2\n",
	} {
		check(t, Options{}, []example{
			{name, "2\n" + two + bad + "4\n" + four, twoShown + " | ! | " + fourShown},
			{name + ", counted", "3\n2\n" + two + bad + "4\n" + four, twoShown + " | ! | " + fourShown},
			{name + ", twice", "2\n" + two + bad + bad + "2\n" + two, twoShown + " | ! | ! | " + twoShown},
		})
	}
	check(t, Options{}, []example{
		{"bare", "2 6\n2 x\n\n" + two + "\n2 2\n\n" + two, "!1: row 1, column 2: 6 is not | " + twoShown + " | !7: the board ends after 1 of 2 | " + twoShown},
		{"bare with text inside", "2 2\nhello\n4 8\n\n" + two, `!2: row 2, column 1: "hello" is not a number | !3: | ` + twoShown},
	})
}

func TestBareGrids(t *testing.T) {
	check(t, Options{}, []example{
		{"titles part them", "[Case 1]\n" + two + "[2]\n" + two + "3.\n" + two, twoShown + " | " + twoShown + " | " + twoShown},
		{"a lost row", "2 2 2\n4 4 4\n", "!1: 2 rows of 3: a grid with no size line must be square"},
		{"many stacked", strings.Repeat(two, 40), "!1: 33 rows of 2 or more, and the limit is 32: use `--size 2`"},
		{"too wide", strings.Repeat("2 ", 33) + "\n", "!1: a side of 33 is too long"},
		{"a bare answer", two + "8\n", twoShown + " | !3: a lone number follows a board"},
		{"a damaged first row", "2 O\n4 8\n", `!1: row 1, column 2: "O" is not a number`},
		{"every row damaged", two + "\na: 2 2 0\nb: 0 4 4\nc: 0 0 0\n", twoShown + " | !4: the line has tiles, but is no row"},
		{"missing values", two + "\n2 NaN\nNaN 4\n", twoShown + ` | !4: row 1, column 2: "NaN" is not a number`},
		{"brackets", "[2, 2]\n[4, 8]\n\n{2,2},\n{4,8}\n", twoShown + " | " + twoShown},
		{"bars", "| 2 | 2 |\n| 4 | 8 |\n", twoShown},
		{"JSON among them", two + "\n{\"rows\":[[2,2],[4,8]]}\n", twoShown + " | !4: JSON or an array among boards"},
		{"titles with numbers", "BOJ 12100 2048 (Easy)\n2048 예제 1\n2026-12-25 10:30\n[1/2]\n" + two, twoShown},
		{"a tab on a blank line", two + "\t\n" + two, twoShown + " | " + twoShown},
		{"Kattis", four + "0\n", "!5: this is input for `tilemax move`"},
		{"Codetree", four + "L\n", "!5: this is input for `tilemax move`"},
		{"one line", "3 4 0 4 8 2 2 0 16 4\n=> 32\n", "4 0 4/8 2 2/0 16 4 | =>32"},
		{"one line with a bad tile", "3 4 0 4 8 6 2 0 16 4\n", "!1: row 2, column 2: 6 is not a power of two"},
		{"two such lines", "3 4 0 4 8 2 2 0 16 4\n2 2 2 4 8\n", "!2: the row has 5 tiles"},
		{"a grid that starts like one", strings.Repeat("2 2 2 4 8\n", 5), strings.Repeat("2 2 2 4 8/", 4) + "2 2 2 4 8"},
	})
}

func TestSpreadsheets(t *testing.T) {
	check(t, Options{}, []example{
		{"an empty row", "2,,,\n,,,\n,,,\n2,,,\n", "2 0 0 0/0 0 0 0/0 0 0 0/2 0 0 0"},
		{"empty first and last rows", ",,\n2,2,\n,,\n", "0 0 0/2 2 0/0 0 0"},
		{"a size line", "4,,,\n" + fourSheet, fourShown},
		{"a first row like a size line", "4,,,\n" + fullRow + fullRow + fullRow, "4 0 0 0/2 2 2 2/2 2 2 2/2 2 2 2"},
		{"both readings fit", "4,,,\n" + fullRow + fullRow + fullRow + ",,,\n", "!1: two readings fit this file: use `--input-format sized`"},
		{"a count and two sizes", "2,,,\n2,,,\n2,2,,\n4,8,,\n,,,\n4,,,\n" + fourSheet, twoShown + " | " + fourShown},
		{"an empty row between grids", fourSheet + ",,,\n" + fourSheet + ",,,\n", fourShown + " | " + fourShown},
		{"grids of two sizes", "2,2,,\n4,8,,\n,,,\n" + fourSheet, twoShown + " | " + fourShown},
		{"a title and a gap", "Boards,,,\n,,,\n" + fourSheet + "answer,128,,\n", fourShown + " | =>128"},
		{"trailing commas", "2,2,\n4,8,\n", twoShown},
		{"quotes and decimals", "\"2\";\"2.0\"\n\"4\"; 8\n", twoShown},
		{"powers of ten", "2E+00,2.000e+00\n0.4e1,8e0\n", twoShown},
		{"a rounded tile", "2,1.02E+03\n4,8\n", "!1: row 1, column 2: 1.02E+03 is not a power of two"},
		{"a fraction too fine for a float", "2,2\n4,8.00000000000000000001e0\n", `!2: row 2, column 2: 8.00000000000000000001e0 is not a whole number`},
		{"blank cells between tabs", "\t2\n4\t\n", "0 2/4 0"},
		{"a lost row", fullRow + fullRow + fullRow, "!1: 3 rows of 4"},
		{"stacked", fourSheet + fourSheet, "!1: 8 rows of 4: use `--size 4` for two boards"},
		{"a formula's error", "#REF!,2\n4,8\n", `!1: row 1, column 1: "#REF!" is not a number`},
		{"a cell too wide to show", "2,2\n4,###\n", "!2: the row has 1 tile"},
		{"text after a size line", "3,,\nReport,,\n4,0,4\n", `!2: row 1, column 1: "Report" is not a number: text inside a board`},
		{"a thousands mark", "2;\"1,024\"\n4;8\n", "2 1024/4 8"},
	})
	both := "4,,,\n" + fullRow + fullRow + fullRow + ",,,\n"
	asGrid := []example{{"settled", both, "4 0 0 0/2 2 2 2/2 2 2 2/2 2 2 2"}}
	check(t, Options{Format: "grids"}, asGrid)
	check(t, Options{Format: "sized"}, []example{{"settled", both, "2 2 2 2/2 2 2 2/2 2 2 2/0 0 0 0"}})
	check(t, Options{Format: "text"}, []example{{"tabs that align", "\t2\t\t2\n\t4\t\t8\n", twoShown}})
}

func TestGivenSize(t *testing.T) {
	check(t, Options{Rows: 2, Cols: 2}, []example{
		{"stacked", two + two + "\n" + two, twoShown + " | " + twoShown + " | " + twoShown},
		{"with size lines", "2\n" + two + "2\n" + two, twoShown + " | " + twoShown},
		{"with a count", "1\n2\n" + two, twoShown},
		{"another size", "4\n" + four, "!1: the board is 4x4, and --size says 2x2"},
		{"another size in JSON", "[[2]]", "!1: the board is 1x1, and --size says 2x2"},
		{"a lost row", "2 2\n\n" + two, "!1: the board ends after 1 of 2 rows | " + twoShown},
		{"a bad tile", "2 6\n2 2\n" + two, "!1: row 1, column 2: 6 is not | " + twoShown},
		{"empty rows in boards", "2,2\n4,8\n,\n2,2\n", twoShown + " | 0 0/2 2"},
		{"empty rows between them", "2,2\n4,8\n,\n2,2\n4,8\n", twoShown + " | " + twoShown},
	})
	check(t, Options{Rows: 1, Cols: 1, Tiles: true}, []example{{"cells", "1\n2\n4\n", "1 | 2 | 4"}})
	check(t, Options{Rows: 2, Cols: 1}, []example{{"a column", "2\n4\n", "2/4"}})
	check(t, Options{Rows: 1, Cols: 5}, []example{{"a row", "2 2 2 4 8\n", "2 2 2 4 8"}})
}

func TestExpectedAnswers(t *testing.T) {
	for _, label := range []string{
		"=> 16", "->16", "ANS 16", "Answer:16", "expected = 16", "Output: 16 # sure", "답 16", "정답: 16입니다", "출력 : 16",
		"Expected output: 16", "Output #2: 16", "Expected result: 16", "결과: 16", "Result = 16", "answer: 16.", "ans: 16 (not 8)", "=>: 16", "answer： １６",
		"Sample Output 1\n16", "예제 출력 1 복사\n\n16", "output\n16", "Output 2:\n16", "## Sample Output\n```\n16\n```", "[출력]\n16",
	} {
		check(t, Options{}, []example{
			{label, "2\n" + two + label + "\n1\n4\n", twoShown + " | =>16 | 4"},
			{label + ", bare", two + label + "\n" + two, twoShown + " | =>16 | " + twoShown},
		})
	}
	check(t, Options{}, []example{
		{"titles like labels", "Output\n2\n" + two + "Answers below\nansi 4\n1\n4\n", twoShown + " | 4"},
		{"before any board", "=> 4\n2\n" + two, "!1: an expected answer needs a board | " + twoShown},
		{"twice", "2\n" + two + "=> 4\n=> 8\n", twoShown + " | =>4 | !5: the board has two expected answers"},
		{"two numbers", "2\n" + two + "=> 1,024\n", twoShown + " | !4: the expected answer must be one number"},
	})
}

func TestCases(t *testing.T) {
	checkWith(t, []example{
		{"SWEA", "2\n2 up\n" + two + "1 RIGHT\n4\n", "1U " + twoShown + " | 2R 4"},
		{"no count", "2 left\n" + two, "1L " + twoShown},
		{"a judge's page", "Input\n1\n2 down\n" + two + "Output\n#1\n" + two, "1D " + twoShown},
		{"a sheet", "1,,\n2,up,\n2,2,\n4,8,\n", "1U " + twoShown},
		{"Kattis", four + "0\n" + four + "\n1\n" + four + "2\n" + four + "3\n", "0L " + fourShown + " | 0U " + fourShown + " | 0R " + fourShown + " | 0D " + fourShown},
		{"Kattis's page", "Sample Input 1\n" + four + "2\nSample Output 1\n" + four, "0R " + fourShown},
		{"Kattis in a sheet", fourSheet + "2,,,\n", "0R " + fourShown},
		{"a count and words", "2\n" + four + "UP\n" + four + "right\n", "0U " + fourShown + " | 0R " + fourShown},
		{"a count of four", "4\n" + four + "UP\n", "0U " + fourShown + " | !1: 4 boards were announced and 1 found"},
		{"Codetree", four + "d\r\n", "0D " + fourShown},
		{"a wrong count", "2\n2 up\n" + two, "1U " + twoShown + " | !1: 2 boards were announced and 1 found"},
		{"a bad case", "2\n2 up\n2 6\n2 2\n2 up\n" + two, "!3: row 1, column 2: 6 is not | 2U " + twoShown},
		{"an unknown word", "1\n2 sideways\n" + two, "!3: a case starts with a line such as `4 left`"},
		{"a bad number", four + "4\n", "!5: 4 rows must be followed by a direction"},
		{"no direction", four, "!5: 4 rows must be followed by a direction"},
		{"a bad tile", "2 2 6 2\n" + four[8:] + "L\n" + four + "R\n", "!1: row 1, column 3: 6 is not | 0R " + fourShown},
		{"plain boards", "2\n" + two, "!2: a case starts with"},
		{"JSON", `{"rows":[[2]]}`, "!1: a case starts with"},
	}, func(r io.Reader) (shown []string) {
		for c := range Boards(nil, from(r, Options{Cases: true})) {
			if text := show(c); c.Err != nil {
				shown = append(shown, text)
			} else {
				shown = append(shown, fmt.Sprintf("%d%v %s", c.Case, c.Move, text))
			}
		}
		return shown
	})
}
