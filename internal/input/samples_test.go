package input

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/search"
)

func TestSamplesAreRead(t *testing.T) {
	solver, err := search.New(search.Config{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	answers, _ := filepath.Glob("testdata/read/*.ans")
	if len(answers) == 0 {
		t.Fatal("no samples")
	}
	for _, name := range answers {
		files, _ := filepath.Glob(strings.TrimSuffix(name, "ans") + "[^a]*")
		var got strings.Builder
		var result search.Result
		for item := range Boards(files[:1], Options{}) {
			switch {
			case item.Err != nil:
				t.Error(item.Err)
			case item.Expect && item.Expected != result.Tile:
				t.Errorf("%s:%d: expects %d after %d", item.File, item.Line, item.Expected, result.Tile)
			case !item.Expect:
				result, _ = solver.Solve(t.Context(), item.Board, search.Query{Depth: 5})
				fmt.Fprintln(&got, result.Tile)
			}
		}
		if want, _ := os.ReadFile(name); got.String() != string(want) {
			t.Errorf("%s: got %q, want %q", files[0], got.String(), want)
		}
	}
}

func TestSamplesAreRefused(t *testing.T) {
	for name, want := range map[string]string{
		"not-a-power":    "!3: row 2, column 2: 6 is not a power of two",
		"negative":       "!3: row 2, column 1: -4 is not a tile",
		"letter":         `!3: row 2, column 2: "O" is not a number`,
		"short-row":      "!3: the row has 2 tiles, and the board is 3 wide | 8 8/0 16",
		"cut-off":        "!3: the input ends after 2 of 4 rows",
		"wrong-count":    "4 0 4/8 2 2/0 16 4 | " + fourShown + " | !1: 3 boards were announced and 2 found",
		"bare-answer":    "4 0 4/8 2 2/0 16 4 | !5: a lone number follows a board; if it is the expected answer, write `=>` before it | " + fourShown,
		"stacked":        "!1: 8 rows of 4: use `--size 4` for two boards, or `--size 8x4` for one",
		"too-wide":       "!1: a side of 1000000 is too long: the limit is 32",
		"too-large":      "!2: row 1, column 1: the tiles may add up to 2^53 at most",
		"one-move-input": "!2: this is input for `tilemax move`",
		"nothing":        "!no board was found",
	} {
		if got := showAll(Boards([]string{"testdata/refuse/" + name + ".txt"}, Options{})); !matches(got, want) {
			t.Errorf("%s: got %q, want %s", name, got, want)
		}
	}
}
