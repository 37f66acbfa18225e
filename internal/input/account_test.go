package input

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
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
	for _, word := range []string{"NaN", "x", "X", "*", "?", "None", "null", "<NA>", "empty", "□", "frei", "빈칸"} {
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
		{"two by two", two + "\nx 2\nx 4\n", twoShown + ` | !4: row 1, column 1: "x"`},
		{"no tile at all", three + "\nx x x\nx x x\nx x x\n", threeShown + ` | !5: row 1, column 1: "x"`},
		{"under a size line", "3\n* * *\n* 8 *\n* * *\n3\n" + three, `!2: row 1, column 1: "*" is not a number | ` + threeShown},
		{"a comment's sign", three + "\n# # 2\n# 4 #\n# # 2\n", threeShown + ` | !5: row 1, column 1: "#"`},
		{"another separator", three + "\n2/2/4\n4/4/8\n2/2/2\n", threeShown + ` | !5: row 1, column 1: "2/2/4" is not a number`},
		{"marks and no size line", "3\n" + three + "- 2 -\n- - -\n- 4 -\n", threeShown + " | !5: this row has no size line"},
		{"hexadecimal", three + "\n0x0000000000120021\n", threeShown + " | !5: 0x0000000000120021: boards packed into one"},
		{"a short hexadecimal number", "board = 0x120021\n", "!1: 0x120021: boards packed into one"},
		{"with no 0x", "0000000000120021\n", "!1: 0000000000120021: boards packed into one"},
		{"with no 0x, and a letter", "00000000001b0021\n", "!1: 00000000001b0021: boards packed into one"},
		{"two signs", three + "\nx o 2\no 4 x\nx x o\n", threeShown + ` | !5: row 1, column 1: "x"`},
		{"two signs around each tile", three + "\nx 2 o\no 4 x\n? 8 x\n", threeShown + ` | !5: row 1, column 1: "x"`},
		{"in two cases", three + "\nX x 2\nx 4 X\nx X x\n", threeShown + ` | !5: row 1, column 1: "X"`},
		{"a word under a later size line", "2\n" + two + "2\n2 two\n4 8\n", twoShown + ` | !5: row 1, column 2: "two" is not a number`},
		{"before JSON", "* 8 *\n* 8 *\n* 8 *\n[[2]]\n", `!1: row 1, column 1: "*" is not a number | 2`},
	})
	check(t, Options{Rows: 2, Cols: 2}, []example{
		{"a flat line", "2 2 4 8\nfrei frei 2 frei\n2 2 4 8\n", twoShown + ` | !2: row 1, column 1: "frei" is not a number | ` + twoShown},
	})
}

func TestHeaderThatCountsFromOne(t *testing.T) {
	const refusal = "!1: two readings fit this file: delete this line if it holds column labels"
	check(t, Options{Rows: 2, Cols: 2}, []example{
		{"over one board", "1 2\n" + two, refusal},
		{"over two", "1 2\n" + two + two, refusal},
		{"in a sheet", "1,2\n2,2\n4,8\n", refusal},
		{"later", two + "\n1 2\n" + two, twoShown + " | !4: two readings fit"},
		{"a row", "1 2\n4 8\n" + two, "1 2/4 8 | " + twoShown},
		{"a row before a sheet's gap", "1,2\n4,8\n,\n2,2\n4,8\n", "1 2/4 8 | " + twoShown},
	})
}

func TestBoardOfOnlyMarks(t *testing.T) {
	const dashes, emptyShown = "- - -\n- - -\n- - -\n", "0 0 0/0 0 0/0 0 0"
	check(t, Options{Rows: 3, Cols: 3}, []example{
		{"between gaps", three + "\n" + dashes + "\n" + three, threeShown + " | " + emptyShown + " | " + threeShown},
		{"touching", three + dashes + three, threeShown + " | !4: a line of `-` may be a rule or an empty row"},
		{"another mark", three + strings.ReplaceAll(dashes, "-", "_") + three, threeShown + " | " + emptyShown + " | " + threeShown},
		{"after a rule", three + "- - -\n" + three + "\n" + dashes, threeShown + " | " + threeShown + " | " + emptyShown},
	})
	check(t, Options{}, []example{{"under a size line", "3\n" + dashes, emptyShown}})
}

// notices returns "KIND LINE FLAG" for each notice, and fails at an error.
func notices(t *testing.T, text string, opts Options) string {
	t.Helper()
	var got []string
	opts.OnNotice = func(n Notice) { got = append(got, strings.TrimSpace(fmt.Sprintf("%s %d %s", n.Kind, n.Line, n.Flag))) }
	for item := range Read("f", strings.NewReader(text), opts) {
		if item.Err != nil {
			t.Errorf("%q: %v", text, item.Err)
		}
	}
	return strings.Join(got, " | ")
}

func TestNotices(t *testing.T) {
	const indexed = "0 2 2 4\n1 4 4 8\n2 2 2 2\n"
	for text, want := range map[string]string{
		indexed + "\n" + indexed:                        "row-labels 1 --size 3x4",
		"My first board\n" + indexed:                    "row-labels 2 --size 3x4",
		"   a b c\n" + indexed:                          "",
		",0,1\n0,2,2\n1,4,8\n":                          "",
		"0 2 2 4 8\n1 2 2 4 8\n2 2 2 4 8\n3 2 2 4 8\n":  "",
		"0 1 2\n" + three:                               "column-labels 1 --size 4x3",
		"2 2 4 8 0\n":                                   "size-and-tiles 1 --size 1x5",
		"3 2 2 4 4 4 8 2 2 2\n":                         "",
		"2,2,\n4,8,\n,,\n":                              "other-reading 1 --input-format padded",
		two + "\nrow0: 2 4\nrow1: 4 8\n":                "skipped-number 4",
		two + "\n[ ][2][ ]\n[ ][ ][ ]\n[4][ ][ ]\n":     "skipped-number 4",
		two + "\nboard: 0x0000000000120021\n\n" + two:   "skipped-number 4",
		two + "\nseed: 0x0000000000120021\n\n" + two:    "",
		"- -\n16 4\n- - -\n4 16\n- -\n":                 "rule-or-row 1",
		"- -\n16 4\n=====\n4 16\n- -\n":                 "",
		"2024-01-02\n(1)\n" + two:                       "",
		`{"rows":[[2]]}` + "\n":                         "",
		"Boards\n" + `{"rows":[[2]]}` + "\nResult: 4\n": "unknown-label 3",
		"b = [[2]] result: 4\n":                         "unknown-label 1",
		"Foo: 8\n" + two + "Foo: 16\n" + two:            "",
	} {
		if got := notices(t, text, Options{}); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	for _, line := range []string{"Expected result: 64", "결과: 8", "max = 100", "Best 16", "Erwartet: 64", "Case #1: 16", "result: 64 (by hand)", "Ergebnis 16",
		"Result: [64]", "Result: (64)", "Result: 1,024", "64 expected"} {
		if got := notices(t, "2\n"+two+line+"\n\n2\n"+two+line+"\n", Options{}); got != "unknown-label 4" {
			t.Errorf("%q: got %q", line, got)
		}
	}
	for _, title := range []string{"Case 8", "Test #16", "Board 2 of 4", "seed: 64", "N = 8", "Max depth: 8", "예제 16", "4x4 board", "12:16", "BOJ 12100 2048", "Game 2048", "# result: 64", "Q 2", "* 2 *",
		"Board (8)", "8 moves", "Board 0x0000000000120021"} {
		if got := notices(t, two+title+"\n"+two, Options{}); got != "" {
			t.Errorf("%q: got %q", title, got)
		}
	}
}

func TestSamplesAreNoticed(t *testing.T) {
	for name, want := range map[string]string{
		"nan-board.txt":            `5: row 1, column 1: "NaN" is not a number`,
		"star-board.txt":           `1: row 1, column 1: "*" is not a number`,
		"index-without-header.txt": "1: the first column was taken for row labels; `--size 3x4` reads it as tiles",
		"unknown-label.txt":        "4: the number after the board, 64, was not compared with its answer: the labels for that are =>",
		"row-of-five.txt":          "1: the line was read as a size and 4 tiles; `--size 1x5` reads one row",
		"extra-columns.csv":        "2: 18 cells are no board; keep only the board's columns",
		"arrow-then-board.txt":     "5: a board follows `=>`, where one number belongs",
		"answer-and-my-output.txt": "5: the board has two expected answers",
		"commented-out.txt":        " no board was found: every line is a comment",
		"hex-bitboard.txt":         "1: 0x0000000000120021: boards packed into one hexadecimal number are not read",
	} {
		var said []string
		path := "testdata/noticed/" + name
		for item := range Boards([]string{path}, Options{OnNotice: func(n Notice) { said = append(said, n.Text) }}) {
			if item.Err != nil {
				said = append(said, item.Err.Error())
			}
		}
		if said == nil || !strings.HasPrefix(said[0], path+":"+want) || strings.Contains(said[0], "--exponents") {
			t.Errorf("%s: got %q, want %s", name, said, want)
		}
	}
}

func TestCleanSamplesAreSilent(t *testing.T) {
	names, _ := filepath.Glob("testdata/read/*.[^a]*")
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		mayNotice := strings.Contains(name, "tile-one") || strings.Contains(name, "one-line")
		if got := notices(t, string(text), Options{}); got != "" && !mayNotice {
			t.Errorf("%s: %s", name, got)
		}
	}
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

func TestExponentsAreAdvisedOnlyIfTheyRead(t *testing.T) {
	for text, want := range map[string]bool{
		"2 3\n0 1\n":                           true,
		"[[2,3]]\n":                            true,
		strings.Repeat("2\n2 3\n0 1\n", 10000): true,
		"2 3\n0 64\n":                          false,
		"2 3\n0 1\n\n2 128\n0 0\n":             false,
		"2 128\n0 0\n\n2 3\n0 1\n":             false,
		"[[2,3]]\n[[128]]\n":                   false,
		"2 3 4\n0 1 2\n":                       false,
		"2 3\n0 x\n":                           false,
	} {
		if got := slices.Contains(firstFault(text, Options{}).Flags, "--exponents"); got != want {
			t.Errorf("%.40q: advised is %v", text, got)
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
	const lines, most = 150000, 6 << 20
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
		{"a banner", "* * *\n* 2 *\n" + two, twoShown},
		{"a title as wide as the count", "3\n" + strings.Repeat("* 1 *\n2\n"+two, 3), twoShown + " | " + twoShown + " | " + twoShown},
		{"a title with the cells' mark", "- 1 -\n2 - 2 4 -\n", "0 2/4 0"},
		{"titles around empty boards", "-- 1 --\n_ _\n_ _\n\n-- 2 --\n_ _\n_ _\n", "0 0/0 0 | 0 0/0 0"},
		{"frames that touch", strings.Repeat("* *\n"+two+"* *\n", 2), twoShown + " | " + twoShown},
		{"a size with spaces", "2 x 3\n_, _, _\n4, 4, _\n", "0 0 0/4 4 0"},
		{"a rule in a sheet's first cell", "2,2,\n4,8,\n-----,,\n2,2,\n4,8,\n", twoShown + " | " + twoShown},
		{"rules between JSON", "Boards\n[[2]]\n" + strings.Repeat("* *\n"+`{"rows":[[4]]}`+"\n", 2), "2 | 4 | 4"},
	})
	check(t, Options{Format: "stacked"}, []example{{"a size line is a title", "My board\n2x2\n" + two, twoShown}})
	checkWith(t, []example{{"a frame of dashes", "- - - -\n" + strings.Repeat("2 - - -\n", 3) + "4 - - -\n- - - -\nU\n", "2 0 0 0/2 0 0 0/2 0 0 0/4 0 0 0"}},
		func(r io.Reader) (shown []string) {
			for c := range Cases(nil, from(r, Options{})) {
				shown = append(shown, show(c.Item))
			}
			return shown
		})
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
		{"a wider one", table + ",0,1,2\n0,2,2,4\n\n1,4,4,8\n\n2,2,2,2\n", twoShown + " | " + threeShown},
		{"names after numbers", "0 1 2\n" + three + "\na b c\n" + three, threeShown + " | " + threeShown},
		{"a stray row", ",a,b\n0,2,2\n1,4,8\n\n2 2\n", twoShown + " | !5: this row does not fit"},
		{"a lone number", table + "\n64\n", twoShown + " | !7: a lone number follows a board"},
	})
}
