package replay

import (
	"encoding/xml"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/oracle"
)

func strip(t *testing.T, text, moves string) Strip {
	t.Helper()
	b, err := board.Parse(text)
	line, lineErr := board.ParseLine(moves)
	if err != nil || lineErr != nil {
		t.Fatal(err, lineErr)
	}
	return Play(b, line)
}

func text(t *testing.T, s Strip, colour bool) string {
	t.Helper()
	var out strings.Builder
	if err := s.WriteText(&out, colour); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMergedTilesAreMarked(t *testing.T) {
	tests := []struct{ board, move, want string }{
		{"1x4\n2 2 4 0", "L", "4* 4 . ."},
		{"1x4\n2 2 4 0", "R", ". . 4* 4"},
		{"1x4\n2 0 2 2", "L", "4* 2 . ."},
		{"1x4\n2 2 2 2", "R", ". . 4* 4*"},
		{"3x1\n4\n2\n2", "U", "4 4* ."},
		{"3x1\n2\n2\n2", "D", ". 2 4*"},
		{"1x2\n1 1", "L", "2* ."},
	}
	for _, test := range tests {
		_, after, _ := strings.Cut(text(t, strip(t, test.board, test.move), false), ")\n")
		if got := strings.Join(strings.Fields(after), " "); !strings.HasPrefix(got, test.want+" largest") {
			t.Errorf("%q, %s: got %q, want %q", test.board, test.move, got, test.want)
		}
	}
}

func TestEachMergeHasOneMark(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 400 {
		b, err := board.FromRows(oracle.Random(rng, 1+rng.IntN(8), 1+rng.IntN(8), 1))
		if err != nil {
			t.Fatal(err)
		}
		s := Play(b, board.Line{board.Direction(i % 4)})
		boards := strings.Split(text(t, s, false), "\n\n")
		if freed := strings.Count(boards[1], ".") - strings.Count(boards[0], "."); freed != len(s.frames[1].merged) {
			t.Fatalf("%d cells were freed:\n%s", freed, text(t, s, false))
		}
	}
}

func TestColourAddsOnlyColour(t *testing.T) {
	s := strip(t, "2 2\n0 4", "RU")
	coloured := text(t, s, true)
	stripped := regexp.MustCompile(` *\n`).ReplaceAllString(regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, ""), "\n")
	if !strings.Contains(coloured, "\x1b[1;4;") || stripped != text(t, s, false) {
		t.Errorf("%q", coloured)
	}
}

func TestSVGShowsEveryTileLegibly(t *testing.T) {
	var picture strings.Builder
	if err := strip(t, "2 2\n0 4503599627370496", "L").WriteSVG(&picture); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Texts []struct {
			Size  string `xml:"font-size,attr"`
			Value string `xml:",chardata"`
		} `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(picture.String()), &svg); err != nil {
		t.Fatal(err)
	}
	var shown []string
	for _, text := range svg.Texts {
		shown = append(shown, text.Value)
		if size, err := strconv.Atoi(text.Size); err == nil && size < 11 {
			t.Errorf("%s is %d pixels high", text.Value, size)
		}
	}
	const want = "start|2|2|4503599627370496|move 1: L (left)|4|4503599627370496"
	if got := strings.Join(shown, "|"); got != want || strings.Count(picture.String(), "stroke=") != 1 {
		t.Errorf("the picture shows %s\n%s", got, &picture)
	}
}
