package board_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/board"
)

func ExampleBoard_UnmarshalJSON() {
	var game struct {
		Rows  board.Board
		Moves board.Line
	}
	err := json.Unmarshal([]byte(`{"rows": [[2, 2], [0, 4]], "moves": "RD"}`), &game)
	text, _ := json.Marshal(game.Rows.Play(game.Moves))
	fmt.Println(string(text), err)
	// Output: [[0,0],[0,8]] <nil>
}

func TestBoardsSurviveJSON(t *testing.T) {
	for _, text := range []string{`{}`, `[[0]]`, `[[1,2,4]]`, `[[536870912],[2]]`} {
		var b board.Board
		err := json.Unmarshal([]byte(text), &b)
		if got, _ := json.Marshal(b); err != nil || string(got) != text {
			t.Errorf("%s came back as %s, %v", text, got, err)
		}
	}
}

func TestJSONThatIsNoBoard(t *testing.T) {
	for text, want := range map[string]string{
		`[]`:             "at least one row",
		`[[2,6]]`:        "row 1, column 2: 6 is not a power of two",
		`[[2,2],[4]]`:    "row 2 has 1 tiles",
		`[[2,null]]`:     "row 1, column 2: null",
		`[[2],null]`:     "row 2 has 0 tiles",
		`[[2.5]]`:        "whole numbers",
		`[2,2]`:          "array of rows",
		`{"rows":[[2]]}`: "array of rows",
	} {
		if err := json.Unmarshal([]byte(text), new(board.Board)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestLinesInJSON(t *testing.T) {
	for text, want := range map[string]string{
		`"ULUL"`: "ULUL", `"dlr"`: "DLR", `"-"`: "", `""`: "", `null`: "", `"AAIAAg=="`: "ULUL", `"AAAA"`: "UUU", `[0,3]`: "UR",
		`["U","r"]`: "UR", `"DDDD"`: "DDDD", `"AwMD"`: "RRR", `[]`: "",
	} {
		line := board.Line{board.Down}
		if err := json.Unmarshal([]byte(text), &line); err != nil || line.String() != want {
			t.Errorf("%s: got %q, %v", text, line, err)
		}
	}
	for _, text := range []string{`"ULXL"`, `"BA=="`, `"U L"`, `[4]`, `[-1]`, `[9]`, `[null]`, `["UD"]`, `[1.5]`, `"AAQ="`, `3`, `{}`} {
		if err := json.Unmarshal([]byte(text), new(board.Line)); err == nil {
			t.Errorf("%s was taken for a line", text)
		}
	}
}

func TestMovesAreWrittenAsLettersAndStillReadAsNumbers(t *testing.T) {
	type game struct {
		Line  board.Line
		Last  board.Direction
		Plain []board.Direction
		Count map[board.Direction]int
	}
	want := game{board.Line{board.Left, board.Left, board.Up, board.Up}, board.Left, []board.Direction{board.Right}, map[board.Direction]int{board.Down: 7}}
	const today = `{"Line":"LLUU","Last":"L","Plain":["R"],"Count":{"D":7}}`
	if got, err := json.Marshal(want); string(got) != today {
		t.Errorf("got %s, %v", got, err)
	}
	for _, text := range []string{today, `{"Line":"AgIAAA==","Last":2,"Plain":"Aw==","Count":{"1":7}}`} {
		var got game
		if err := json.Unmarshal([]byte(text), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is read as %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{`4`, `-1`, `null`, `""`, `"UD"`, `"X"`, `true`} {
		if json.Unmarshal([]byte(text), new(board.Direction)) == nil {
			t.Errorf("%s was taken for a direction", text)
		}
	}
	if got, err := json.Marshal(board.Line{9}); err == nil {
		t.Errorf("a fifth direction is written as %s", got)
	}
}

func FuzzJSON(f *testing.F) {
	f.Add(`[[2,0],[4,4]]`)
	f.Add(`"ULUL"`)
	f.Fuzz(func(t *testing.T, text string) {
		var first, second struct {
			B board.Board
			L board.Line
		}
		_, _ = first.B.UnmarshalJSON([]byte(text)), first.L.UnmarshalJSON([]byte(text)) // what fails stays zero
		data, _ := json.Marshal(first)
		if err := json.Unmarshal(data, &second); err != nil || first.B != second.B || !slices.Equal(first.L, second.L) {
			t.Errorf("%s came back as %v, %v", data, second, err)
		}
	})
}
