package board_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/oracle"
)

func ExampleBoard_Move() {
	b, _ := board.FromRows([][]int{{2, 2, 2, 2}, {2, 2, 4, 0}, {4, 4, 8, 8}, {2, 2, 2, 0}})
	next, changed := b.Move(board.Left)
	fmt.Println(next.Rows(), changed)
	// Output: [[4 4 0 0] [4 4 0 0] [8 16 0 0] [4 2 0 0]] true
}

func ExampleBoard_Play() {
	b, _ := board.Parse("2 2\n4 .")
	fmt.Println(b.Play(board.Line{board.Left, board.Up}).Rows())
	// Output: [[8 0] [0 0]]
}

func TestMoveMatchesOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		most := []int{4, 4, 4, board.MaxSide}[i%4]
		rows := oracle.Random(rng, 1+rng.IntN(most), 1+rng.IntN(most), 1<<[]int{0, 1, 10, 14, 33}[rng.IntN(5)])
		b, err := board.FromRows(rows)
		if err != nil {
			t.Fatal(err)
		}
		for d := board.Up; d <= board.Right; d++ {
			want := oracle.Move(rows, d.String()[0])
			next, changed := b.Move(d)
			same, _ := board.FromRows(want)
			if !oracle.Equal(next.Rows(), want) || changed == oracle.Equal(rows, want) || next != same || next.Largest() != oracle.Largest(want) {
				t.Fatalf("%v moved %v: got %v, %v; want %v", rows, d, next.Rows(), changed, want)
			}
		}
		if parsed, err := board.Parse(b.String()); parsed != b || !oracle.Equal(b.Rows(), rows) {
			t.Fatalf("%v is now %v, and reads back as %v, %v", rows, b, parsed, err)
		}
	}
}

func TestBadBoards(t *testing.T) {
	for want, rows := range map[string][][]int{
		"at least one row":  nil,
		"one column":        {{}},
		"the limit is 32":   {make([]int, 33)},
		"row 2 has 1 tiles": {{2, 2}, {2}},
		"row 1, column 2: 6 is not a power of two": {{2, 6}},
		"-4 is not a tile":                         {{-4}},
		"may add up to 2^53":                       {{1 << 53, 1}},
		"column 1: the tiles may":                  {{1 << 62}},
		"2^53 at most":                             slices.Repeat([][]int{slices.Repeat([]int{1 << 53}, 32)}, 32),
	} {
		if _, err := board.FromRows(rows); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for text, want := range map[string]string{
		"":                        "at least one row",
		"2\n2 2":                  "ends after 1 of 2 rows",
		"1\n2\n4":                 "line 3: the board ended",
		"2 2\n\n2 O":              `line 3: "O" is not a number`,
		"2 2\n2":                  "line 2: row 2 has 1 tiles",
		"2 2\n4 4\n\n8 8\n2 2":    "4 rows of 2 tiles",
		"2 2 2\n4 4 4":            "must be one square board",
		"99\n":                    "line 1: a side of 99",
		"2 184467440737095516160": "2^53",
	} {
		if _, err := board.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) gives %v, want %q", text, err, want)
		}
	}
}

func TestOddValuesDoNothing(t *testing.T) {
	var zero board.Board
	if next, changed := zero.Move(board.Left); changed || next != zero || len(zero.Rows()) != 0 || zero.String() != "" {
		t.Error("the zero Board is not inert")
	}
	b, _ := board.Parse("2 2\n. .")
	if _, changed := b.Move(9); changed || board.Direction(9).String() != "?" {
		t.Error("a fifth direction is not inert")
	}
}

func TestParseLine(t *testing.T) {
	if line, err := board.ParseLine("uDlR"); err != nil || line.String() != "UDLR" {
		t.Errorf("got %v, %v", line, err)
	}
	if _, err := board.ParseLine("UX"); err == nil || !strings.Contains(err.Error(), "move 2") {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"2\n2 2\n0 4\n", "2x1\n2\n4", "1 2 4"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if b, err := board.Parse(text); err == nil {
			if again, err := board.Parse(b.String()); again != b {
				t.Fatalf("%q reads back as %v, %v", b, again, err)
			}
		}
	})
}
