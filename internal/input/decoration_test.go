package input

import (
	"slices"
	"strings"
	"testing"
)

func TestDecorationThatResemblesRows(t *testing.T) {
	const dashed, starred = "- - -\n" + three + "- - -\n", "* * *\n2 2 4\n4 4 8\n* * *\n"
	check(t, Options{}, []example{
		{"a title above bars", "- 1 -\n+--+--+\n| 8 | 4 |\n+--+--+\n| - | - |\n+--+--+\n", "8 4/0 0"},
		{"a title above a narrower row", "- 1 -\n- 64\n4 2\n", "0 64/4 2"},
		{"stars above a size in a sheet", "3\t\t\n2\t2\t4\n4\t4\t8\n2\t2\t2\n* * *\t\t\n* 2 *\t\t\n1\t\t\n4\t\t\n", threeShown + " | 4"},
		{"stars above a header", " 0 1\n0 2 2\n1 4 8\n* * *\n* 2 *\n 0 1\n0 2 2\n1 4 8\n", twoShown + " | " + twoShown},
		{"two rules under a size line", "3\n* * *\n* * *\n" + three, threeShown},
		{"two rows of stars under a size line", "3\n* * *\n* * *\n2 2 2\n", `!2: row 1, column 1: "*" is not a number`},
		{"stars above a size", "1 x 2\n* * *\n2 4\n* * *\n1 x 2\n* * *\n4 8\n* * *\n", "2 4 | 4 8"},
		{"a title and a rule above a narrower grid", "- 1 -\n- - -\n" + two + "- - -\n", twoShown},
		{"stars above bars", "* 1 *\n|-|-|-|\n|-|-|-|\n|4|-|-|\n", "0 0 0/0 0 0/4 0 0"},
		{"stars above a header with no index", "0 1 2\n" + three + "* * *\n* 2 *\n0 1 2\n" + three, threeShown + " | " + threeShown},
		{"a title above marks", "- 3 -\n_ 8 _\n_ _ _\n_ _ 2\n", "0 8 0/0 0 0/0 0 2"},
		{"stars above marks", "* 1 *\n- 4 -\n- - 2\n16 - -\n", "0 4 0/0 0 2/16 0 0"},
		{"a bad row above marks", "- 3 -\n_ 8 _\n_ _ _\n", "!1: row 1, column 2: 3 is not a power of two"},
		{"a rule after one line", "2;4;-;-;8\n- - -\n", "4 0/0 8"},
	})
	check(t, Options{Rows: 3, Cols: 3}, []example{
		{"a title and a rule above commas", "- 1 -\n- - -\n" + strings.ReplaceAll(three, " ", ",") + "- - -\n", threeShown},
		{"stars above a frame", "* 1 *\n" + dashed, threeShown},
		{"a title between rules", "-- 1 --\n" + dashed + "-- 2 --\n" + dashed, threeShown + " | " + threeShown},
	})
	check(t, Options{Rows: 2, Cols: 3}, []example{
		{"frames that touch", starred + starred, "2 2 4/4 4 8 | 2 2 4/4 4 8"},
		{"a board of stars", "* * *\n* * *\n\n2 2 4\n4 4 8\n", `!1: row 1, column 1: "*" is not a number | 2 2 4/4 4 8`},
	})
	check(t, Options{Rows: 1, Cols: 2}, []example{
		{"a rule that is a whole board", "- -\n2,4\n", "!1: a line of `-` may be a rule or an empty row"},
	})
}

func TestHeadersThatChange(t *testing.T) {
	const named, four, fourShown = "a b\n" + two + "\n", "_ _ _ 2\n_ _ _ _\n4 _ _ _\n_ _ _ _\n", "0 0 0 2/0 0 0 0/4 0 0 0/0 0 0 0"
	check(t, Options{}, []example{
		{"from names to numbers", named + "0 1\n_ 4\n_ 8\n", twoShown + " | 0 4/0 8"},
		{"a row that counts up", named + "0 1\n4 8\n", twoShown + " | 0 1/4 8"},
		{"with no names before", two + "\n0 1\n" + two, twoShown + " | !4: 3 rows of 2"},
		{"above a wider rule", "0 1 2\n- - - -\n_ _ _\n_ _ _\n4 _ _\n- - - -\n", "0 0 0/0 0 0/4 0 0"},
		{"in width, under titles", "- 1 -\n0 1\n" + two + "\n- 2 -\n0 1 2\n" + three, twoShown + " | " + threeShown},
	})
	check(t, Options{Rows: 4, Cols: 4}, []example{
		{"with a size", "a b c d\n" + four + "0 1 2 3\n" + four, fourShown + " | " + fourShown},
	})
	if got := notices(t, named+"0 1\n"+two, Options{}); got != "column-labels 5" {
		t.Errorf("a header that could be tiles: got the notices %q", got)
	}
}

func TestLongRunOfEmptyRows(t *testing.T) {
	const boards = 6000
	empty := "4,,,\n" + strings.Repeat(",,,\n", 5*boards)
	check(t, Options{}, []example{{"before a short row", empty + "2,2\n", "!30002: this row has no size line"}})

	const emptyRows = "/0 0 0 0/0 0 0 0/0 0 0 0"
	want := slices.Repeat([]string{"0 0 0 0" + emptyRows}, boards+1)
	want[0], want[boards] = "4 0 0 0"+emptyRows, "0 0 0 0/0 0 0 0/0 0 0 0/2 2 0 0"
	if got := read(empty+",,,\n,,,\n2,2,,\n", Options{}); !slices.Equal(got, want) {
		t.Errorf("before a board: got %d items, the last %q", len(got), got[len(got)-1])
	}
}
