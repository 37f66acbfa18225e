package input

import (
	"slices"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/internal/input/source"
)

const twoJSON = "[[2,2],[4,8]]"

func TestJSON(t *testing.T) {
	check(t, Options{}, []example{
		{"ids", `{"id":7,"rows":[[2]]}` + "\n" + `{"rows" : [[2,4]], "note":[{}], "id":"a\"\u00e9"}`, `7:2 | a"é:2 4`},
		{"expected", `{"rows":[[2]],"expected":2}` + "\n" + `{"rows":[[4]],"expected":null,"id":null}`, "2 | =>2 | 4"},
		{"an array of objects", "[\n {\"id\":\"a\",\n \"rows\":[[2]]},\n [[4]]\n]\n", "a:2 | 4"},
		{"boards over several lines", "[[2,2],\n [4,8]]\n{\n\"rows\":[[2]]\n}", twoShown + " | 2"},
		{"marks, comments and odd spaces", "\ufeff# boards\r\n[[2,\u00a02],[4.0,8]]\r\n// more\r\n\ufeff[[2]]\u200b\r\n", twoShown + " | 2"},
		{"Markdown fences", "```json\n[[2]]\n```\n", "2"},
		{"fences around an array", "```json\n[\n[[2]],\n[[4]]\n]\n```", "2 | 4"},
		{"a board in a fence's line", "[[2]]\n```[[4]]```\n", "2 | !2: "},
		{"CP949", "{\"id\":\"\xb4\xe4\",\"rows\":[[2]]}", "!1: this is not valid JSON: save the file as UTF-8"},
		{"a title", "boards\n" + twoJSON, twoShown},
		{"titles before objects", "Board 1\n" + `{"rows":[[2]]}` + "\nBoard 2\n" + `{"rows":[[4]]}`, "2 | 4"},
		{"a result", `{"board":1,"id":"a","tile":2,"exact":true,"rows":[[2]],"extra":{"rows":1}}`, "a:2"},
		{"results in CSV", "board,id,tile,error,rows\n1,a,4,,\"[[2,2]]\"\n2,,,bad,\n3,,2,,[[2]]\n", "a:2 2 | !3: the result has no board | 2"},
		{"an id that was escaped", `{"rows":[[2]],"id":"` + strings.Repeat(`\u0061`, 300) + `"}`, strings.Repeat("a", 300) + ":2"},
		{"full-width digits", `{"rows":[[２, ２]]}`, "2 2"},
		{"a torn first line", "[[2,2],[4\n" + twoJSON + "\n" + `{"rows":` + twoJSON + "}", "!1: a bracket or a quote is not closed | " + twoShown + " | " + twoShown},
		{"torn after a comma", "[[2,2],\n" + twoJSON + "\n" + twoJSON, "!1: a bracket or a quote is not closed | " + twoShown + " | " + twoShown},
		{"a torn later line", twoJSON + "\n[[2,2],\nnonsense\n" + twoJSON, twoShown + " | !2: this is not | !3: this is not | " + twoShown},
		{"a bad board in an array", "[[[6]],\n[[2]]]", "!1: row 1, column 1: 6 is not a power of two | 2"},
		{"a cut-off array", "[[[2]],[[4]]", "2 | 4 | !1: a bracket"},
		{"the line of a slip", "{\"rows\":[\n[2,2],\n[4,,8]\n]}", "!3: this is not valid JSON"},
		{"null and None", `{"rows":[[2,null]]}` + "\n" + `{"id":"None","rows":[[None,4]]}`, "2 0 | None:0 4"},
		{"a string", `[[2],["2"]]`, `!1: row 2, column 1: "2" is not a number, but a string`},
		{"a fraction", "[[2.5]]", "!1: row 1, column 1: 2.5 is not"},
		{"ragged", "[[2,2],[4]]", "!1: the row has 1 tile, and the board is 2 wide"},
		{"no rows", "[]", "!no board was found"},
		{"another key", `{"Rows":[[2]]}`, `!1: the object has no "rows": take the boards out`},
		{"a key twice", `{"rows":[[2]],"rows":[[4]]}`, `!1: the key "rows" is given twice`},
		{"a long id", `{"rows":[[2]],"id":"` + strings.Repeat("x", 1<<10) + `"}`, "!1: the id is too long"},
		{"too deep", strings.Repeat("[", 20), "!1: the brackets are nested too deep: the limit is 8"},
		{"too wide", "[[" + strings.Repeat("2,", 32) + "2]]", "!1: a side of 33 is too long: the limit is 32"},
		{"too tall", "[" + strings.Repeat("[2],", 32) + "[2]]", "!1: a side of 33 is too long: the limit is 32"},
	})
}

func TestJSONLinesGiveOneItemEach(t *testing.T) {
	check(t, Options{Format: "jsonl"}, []example{
		{"anything", "\x00x\x00y\n# note\n\n[[2]]\r[[2]]\n[[[2]],[[4]]]\n\xff\n[[2]]\r\n", "!1: | !2: | !4: | !5: | !6: | 2"},
	})
	long := strings.Repeat(" ", 3*source.MaxText) + "x\n[[2]]\n"
	if got := read(long, Options{Format: "jsonl"}); !matches(got, "!1: the line is too long | 2") {
		t.Errorf("after a long line: %q", got)
	}
	if got := read("", Options{Format: "jsonl"}); got != nil {
		t.Errorf("no lines gave %q", got)
	}
}

func TestLongArrayOnOneLine(t *testing.T) {
	const n = 2 * source.MaxText / len(twoJSON)
	got := read("["+strings.Repeat(twoJSON+",", n)+"[[2]]]", Options{})
	if len(got) != n+1 || got[n-1] != twoShown || got[n] != "2" {
		t.Errorf("got %d items, ending with %q", len(got), got[len(got)-1])
	}
}

func TestOtherKeys(t *testing.T) {
	const text = `{"b" : 1.10, "rows":[[2]], "query": {"depth":8}, "\u0061":[ 1e999, "x y" ], "id":1, "depth":3}`
	for extra, want := range map[bool]string{false: "", true: `{"b":1.10,"\u0061":[1e999,"x y"],"depth":3}`} {
		items := slices.Collect(Read("f", strings.NewReader(text+"\n"+`{"rows":[[2]],"query":null}`), Options{Extra: extra}))
		if k := items[0].Keys; string(k.Query) != `{"depth":8}` || string(k.Extra) != want {
			t.Errorf("got %s and %s", k.Query, k.Extra)
		}
		if items[1].Keys != nil {
			t.Errorf("a plain record has %+v", items[1].Keys)
		}
	}
}

func TestBoardsUnderOtherKeys(t *testing.T) {
	for _, turns := range []int{1, source.MaxText / 10} {
		text := `{"turns": [` + strings.Repeat(`{"n": 1, "grid": [[2, 2]]}, `, turns) + `{}]}`
		if got := read(text, Options{}); len(got) != 1 || !strings.Contains(got[0], "`jq -c '.. | .grid? // empty'`") {
			t.Errorf("%d turns: got %q", turns, got)
		}
	}
}

func TestBlankLinesInsideABoard(t *testing.T) {
	for _, start := range []string{"[[2,", `{"rows":`} {
		if got := read(start+strings.Repeat("\n", source.MaxText)+"2]]", Options{}); !matches(got[:1], "!1: the board is too long") {
			t.Errorf("after %s: %q", start, got)
		}
	}
}

func TestDepthOutsideTheQuery(t *testing.T) {
	const outside = `{"rows":[[2]],"depth":7}`
	check(t, Options{}, []example{{"a depth is given", outside, "2"}})
	check(t, Options{DefaultDepth: true}, []example{
		{"alone", outside, "!1: \"depth\" counts only inside \"query\": move it there, or give `--depth 7`"},
		{"beside another query", `{"rows":[[2]],"depth":7,"query":{"target":4}}`, "!1: \"depth\" counts only"},
		{"beside the query's own", `{"rows":[[2]],"depth":7,"query":{"depth":3}}`, "2"},
		{"null", `{"rows":[[2]],"depth":null}`, "2"},
	})
}
