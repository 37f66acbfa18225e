package bench

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/family"
)

func TestParseProgram(t *testing.T) {
	for command, want := range map[string]Program{
		` ./a  {depth} `:               {"./a", "{depth}"},
		`"C:\My Code\a.exe" '' x'y z'`: {`C:\My Code\a.exe`, "", "xy z"},
		`a "it's" $HOME ; *`:           {"a", "it's", "$HOME", ";", "*"},
		`a\ #b '\' (c) ""`:             {`a\`, "#b", `\`, "(c)", ""},
		`a 'b`:                         nil,
		` `:                            nil,
	} {
		if got, err := ParseProgram(command); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%s: got %q, %v; want %q", command, got, err, want)
		}
	}
}

func TestCompare(t *testing.T) {
	for theirs, want := range map[string]string{
		"4\r\n8":    "",
		"4\n16\n":   `for board 2 tilemax says 8, and the other "16"`,
		"4\n":       "the other gave 1 answers, not 2",
		"4\n8\n8\n": "the other gave 3 answers, not 2",
	} {
		if got := compare("4\n8\n", theirs); !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%q: got %q, want %q", theirs, got, want)
		}
	}
}

func TestVerdictNeverFlatters(t *testing.T) {
	for ratio, want := range map[float64]string{
		29.999: "29.99x",
		0.999:  "0.99x  LOSS: tilemax takes 1.01 times as long",
		0.25:   "0.25x  LOSS: tilemax takes 4.00 times as long",
	} {
		if got := strings.TrimSpace(verdict(ratio)); got != want {
			t.Errorf("%v: got %q, want %q", ratio, got, want)
		}
	}
}

func TestScaleOutgrowsStartUp(t *testing.T) {
	dense, _ := family.Named("dense20")
	count, _ := scale(dense, 0, 6*time.Second, func(count int) (time.Duration, error) {
		return time.Second + time.Duration(count)*time.Millisecond, nil
	})
	if count < 3000 || count > 5000 {
		t.Errorf("%d boards of a millisecond do not fill 6 s after a start-up of 1 s", count)
	}
	count, _ = scale(dense, 0, time.Second, func(int) (time.Duration, error) { return 0, nil })
	if count*dense.Cells() > runCells {
		t.Errorf("%d boards are over the limit", count)
	}
}

func TestChunksLoseNoBoard(t *testing.T) {
	dense, _ := family.Named("dense20")
	count := chunkCells/dense.Cells() + 3
	var got []board.Board
	for chunk := range chunks(dense, count, 1) {
		got = append(got, chunk...)
	}
	if !slices.Equal(got, slices.Collect(dense.Stream(count, 1))) {
		t.Error("the chunks are not the family's boards")
	}
}
