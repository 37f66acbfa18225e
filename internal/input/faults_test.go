package input

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/internal/input/fault"
)

const (
	three      = "2 2 4\n4 4 8\n2 2 2\n"
	threeShown = "2 2 4/4 4 8/2 2 2"
)

func TestUnreadableBoardsAreErrors(t *testing.T) {
	for _, word := range []string{"NaN", "x", "X", "*", "?", "<NA>", "empty", "□", "frei", "빈칸"} {
		for _, board := range []string{"@ @ 2\n@ 4 @\n@ @ 2\n", "@ 8 @\n@ 8 @\n@ 2 @\n", "@ @ @\n@ 8 @\n@ @ @\n", "@,@,2\n@,4,@\n@,@,2\n"} {
			board = strings.ReplaceAll(board, "@", word)
			want := fmt.Sprintf("%s | !5: row 1, column 1: %q is not a number | %[1]s", threeShown, word)
			examples := []example{{board, three + "\n" + board + "\n" + three, want}}
			check(t, Options{}, examples)
			check(t, Options{Rows: 3, Cols: 3}, examples)
		}
	}
	check(t, Options{}, []example{
		{"first in the file", "* 8 *\n* * 8\n16 * *\n\n" + three, `!1: row 1, column 1: "*" is not a number | ` + threeShown},
		{"one row", "* 8 *\n2 2 2\n4 4 4\n", `!1: row 1, column 1: "*" is not a number`},
		{"a middle row", "2 2 2\n* 8 *\n4 4 4\n", `!2: row 2, column 1: "*" is not a number`},
		{"like a size", "2|2|2\n4|x|2\n2|2|2\n", `!2: row 2, column 2: "x" is not a number`},
		{"with blank lines", two + "\nx x\n\nx 4\n", twoShown + ` | !4: row 1, column 1: "x"`},
		{"two by two", two + "\nx 2\nx 4\n", twoShown + ` | !4: row 1, column 1: "x"`},
		{"no tile at all", three + "\nx x x\nx x x\nx x x\n", threeShown + ` | !5: row 1, column 1: "x"`},
		{"under a size line", "3\n* * *\n* 8 *\n* * *\n3\n" + three, `!2: row 1, column 1: "*" is not a number | ` + threeShown},
		{"another separator", three + "\n2/2/4\n4/4/8\n2/2/2\n", threeShown + ` | !5: row 1, column 1: "2/2/4" is not a number`},
		{"marks and no size line", "3\n" + three + "- 2 -\n- - -\n- 4 -\n", threeShown + " | !5: this row has no size line"},
		{"hexadecimal", three + "\n0x0000000000120021\n", threeShown + " | !5: 0x0000000000120021: boards packed into one"},
		{"a short hexadecimal number", "board = 0x120021\n", "!1: 0x120021: boards packed into one"},
		{"with no 0x, and a letter", "00000000001b0021\n", "!1: 00000000001b0021: boards packed into one"},
		{"two signs", three + "\nx o 2\no 4 x\nx x o\n", threeShown + ` | !5: row 1, column 1: "x"`},
		{"two signs around each tile", three + "\nx 2 o\no 4 x\n? 8 x\n", threeShown + ` | !5: row 1, column 1: "x"`},
		{"in two cases", three + "\nX x 2\nx 4 X\nx X x\n", threeShown + ` | !5: row 1, column 1: "X"`},
		{"a word under a later size line", "2\n" + two + "2\n2 two\n4 8\n", twoShown + ` | !5: row 1, column 2: "two" is not a number`},
	})
	check(t, Options{Rows: 2, Cols: 2}, []example{
		{"a flat line", "2 2 4 8\nfrei frei 2 frei\n2 2 4 8\n", twoShown + ` | !2: row 1, column 1: "frei" is not a number | ` + twoShown},
	})
}

func firstFault(text string, opts Options) fault.Fault {
	for item := range Read("f", strings.NewReader(text), opts) {
		if f, ok := errors.AsType[*fault.Fault](item.Err); ok {
			fields := *f
			fields.Err = nil
			return fields
		}
	}
	return fault.Fault{}
}

func TestFaultsHaveFields(t *testing.T) {
	for text, want := range map[string]fault.Fault{
		"2\n2 2\n4 100\n":                          {Kind: fault.NotATile, Line: 3, Row: 2, Column: 2, Cell: "100"},
		",0,1\n0,2,2\n1,4,x\n":                     {Kind: fault.NotANumber, Line: 3, Row: 2, Column: 2, Cell: "x"},
		"{\"rows\":\n[[2,2],\n[100.0,4]]}":         {Kind: fault.NotATile, Line: 3, Row: 2, Column: 1, Cell: "100.0"},
		"3\n2 2 2\n2 2\n":                          {Kind: fault.RowWidth, Line: 3, Row: 2, Have: 2, Want: 3},
		"2 2 2\n4 4 4\n":                           {Kind: fault.NotSquare, Line: 1, Have: 2, Want: 3, Flags: []string{"--size 2x3"}},
		"3\n2\n" + two:                             {Kind: fault.WrongCount, Line: 1, Have: 1, Want: 3, Outside: true},
		"2\n2 2\n2 " + strings.Repeat("y", 100000): {Kind: fault.NotANumber, Line: 3, Row: 2, Column: 2, Cell: strings.Repeat("y", 24) + "..."},
	} {
		if got := firstFault(text, Options{}); !reflect.DeepEqual(got, want) {
			t.Errorf("%.40q: got %+v, want %+v", text, got, want)
		}
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// repeated gives a text over and over.
type repeated struct {
	text string
	at   int
}

func (r *repeated) Read(p []byte) (n int, err error) {
	for n < len(p) {
		copied := copy(p[n:], r.text[r.at:])
		n, r.at = n+copied, (r.at+copied)%len(r.text)
	}
	return n, nil
}

func repeat(text string, times int) io.Reader {
	return io.LimitReader(&repeated{text: text}, int64(len(text)*times))
}

// probe is an empty reader that runs a function.
type probe func()

func (p probe) Read([]byte) (int, error) {
	p()
	return 0, io.EOF
}

func TestMemoryIsFlat(t *testing.T) {
	const lines, most = 150000, 10 << 20
	for _, c := range []struct {
		start, middle, end string
		size               int
	}{
		{"4,,,\n", ",,,\n", "2,2\n", 0},
		{"4,,,\n", ",,,\n", "2,2,2,2\n", 4},
		{"2\n2 2\n", "\n", "4 8\n", 0},
		{"2 2 2\n", "- -\n", "", 0},
		{"2 2 4 8 0\n", "# c\n", "", 0},
		{"1 2\n", "2 2\n", "", 2},
		{"b = [", "[[2]],", "]\n", 0},
		{"b = [[", "2,", "]]\n", 0},
		{"b = [", "[2],\n", "]\n", 0},
	} {
		before, peak, items := liveHeap(), 0, 0
		measure := func() { peak = max(peak, liveHeap()-before) }
		text := io.MultiReader(strings.NewReader(c.start), repeat(c.middle, lines), probe(measure), strings.NewReader(c.end))
		for range Read("f", text, Options{Rows: c.size, Cols: c.size}) {
			items++
			if items <= 2 {
				measure()
			}
		}
		if peak > most {
			t.Errorf("%q, %q...: %d MiB", c.start, c.middle, peak>>20)
		}
	}
}

func TestErrorsHoldNoHugeCell(t *testing.T) {
	const size, boards = 100 << 10, 20
	for _, form := range []string{`[["%s"]]`, `[[2%s]]`, `[[2,2],"%s"]`, `{"rows":%s}`, `{"rows":[[2]],"expected":"%s"}`, "2\n2 %s\n2 2", "2\n%s\n", "b = [[2, %s]]", "2 2\n2 2\n=> 1,%s"} {
		for _, filler := range []string{"y", "7"} {
			text := repeat(fmt.Sprintf(form+"\n", strings.Repeat(filler, size)), boards)
			before := liveHeap()
			items := slices.Collect(Read("f", text, Options{}))
			if held := liveHeap() - before; held > boards*size/4 || !slices.ContainsFunc(items, func(item Item) bool { return item.Err != nil }) && filler == "7" {
				t.Errorf("%q of %s: %d items hold %d bytes", form, filler, len(items), held)
			}
			runtime.KeepAlive(items)
		}
	}
}

func TestDecorationIsNoBoard(t *testing.T) {
	check(t, Options{}, []example{
		{"titles around empty boards", "-- 1 --\n_ _\n_ _\n\n-- 2 --\n_ _\n_ _\n", "0 0/0 0 | 0 0/0 0"},
		{"a size with spaces", "2 x 3\n_, _, _\n4, 4, _\n", "0 0 0/4 4 0"},
		{"a rule in a sheet's first cell", "2,2,\n4,8,\n-----,,\n2,2,\n4,8,\n", twoShown + " | " + twoShown},
		{"rules between JSON", "Boards\n[[2]]\n" + strings.Repeat("* *\n"+`{"rows":[[4]]}`+"\n", 2), "2 | 4 | 4"},
	})
	check(t, Options{Format: "stacked"}, []example{{"a size line is a title", "My board\n2x2\n" + two, twoShown}})
}

func TestTooLargeAmongCleanBoards(t *testing.T) {
	const huge = "53 53\n53 53\n"
	clean := strings.Repeat("2\n1 1\n2 3\n", 200)
	got := read(clean+"2\n"+huge+clean, Options{Exponents: true})
	if len(got) != 401 || !matches(got[199:202], twoShown+" | !601: the tiles may add up | "+twoShown) {
		t.Errorf("%d items, with %q in the middle", len(got), got[199:202])
	}
}

func TestTablesOneAfterAnother(t *testing.T) {
	const table = ",0,1\n0,2,2\n\n1,4,8\n\n"
	check(t, Options{}, []example{
		{"names after numbers", "0 1 2\n" + three + "\na b c\n" + three, threeShown + " | " + threeShown},
		{"a stray row", ",a,b\n0,2,2\n1,4,8\n\n2 2\n", twoShown + " | !5: this row does not fit"},
		{"a lone number", table + "\n64\n", twoShown + " | !7: a lone number follows a board"},
	})
}
