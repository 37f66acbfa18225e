package board

import (
	"strings"
	"testing"
)

// square is a board of one tile in JSON.
func square(side int, tile string) string {
	row := "[" + strings.Repeat(tile+",", side-1) + tile + "]"
	return "[" + strings.Repeat(row+",", side-1) + row + "]"
}

func FuzzScanAgreesWithEncodingJSON(f *testing.F) {
	for _, text := range []string{
		`[[2,0],[4,4]]`, " [ [ 1 ,\t2 ]\r\n, [0, 1024] ] ", square(32, "2"), square(33, "2"),
		`[[9007199254740992]]`, `[[9007199254740992,1]]`, `[[18446744073709551618]]`,
		`[[02]]`, `[[2.0]]`, `[[2e0]]`, `[[2 2]]`, `[[2,]]`, `[[2],]`, `[[2]]]`, `[[2]`, `[[]]`, `[[2],[2,2]]`, `[[6]]`, `[[-0]]`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want Board
		err := want.decodeRows([]byte(text))
		got, ok := scanRows([]byte(text))
		if ok && (err != nil || got != want) {
			t.Errorf("%q is scanned as %v, but decoded as %v, %v", text, got, want, err)
		}
		if !ok && want != (Board{}) && !strings.Contains(text, "-0") {
			t.Errorf("%q is declined", text)
		}
	})
}

func TestUnmarshalAllocatesOnlyTheBoard(t *testing.T) {
	for side, want := range map[int]float64{4: 0, 20: 1} {
		data := []byte(square(side, "16"))
		var b Board
		got := testing.AllocsPerRun(10, func() { _ = b.UnmarshalJSON(data) })
		if got != want || b.At(side-1, side-1) != 16 {
			t.Errorf("side %d: %v allocations, and the board %v", side, got, b)
		}
	}
}

func BenchmarkUnmarshalJSON(b *testing.B) {
	data := []byte(square(20, "128"))
	var into Board
	for name, read := range map[string]func([]byte) error{"scan": into.UnmarshalJSON, "encoding-json": into.decodeRows} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := read(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
