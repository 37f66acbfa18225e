package input

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tilemax/tilemax/board"
)

func addSamples(f *testing.F, add func([]byte)) {
	names, _ := filepath.Glob("testdata/re*/*")
	for _, name := range names {
		if text, err := os.ReadFile(name); err != nil {
			f.Fatal(err)
		} else if filepath.Ext(name) != ".ans" {
			add(text)
		}
	}
}

// Any input gives items that are well formed, and the same however it arrives.
func FuzzBoards(f *testing.F) {
	addSamples(f, func(text []byte) { f.Add(text, uint8(0), uint8(0)) })
	// Random bytes seldom get deep into a form, so the seeds also shuffle likely lines.
	likely := strings.Split("|1|2|3|0|40|2 2|2 6|2 2 2|2,|,|2,2|2,,|,,|\t|1x2|2x1|2 up|L|=> 4|Output|Case|# c|2 x|[[2]]|[|]|[[2],|- -|- 2|---|0 1|,0,1|a b|0,2,2|1,2,2|2 2 2 2|b = [[2 2]|[2 2]]|{\"rows\":[[2]]}|{\"id\":1,|* *|2 2\r|2. .|2 2 ", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		var text []byte
		for range random.IntN(10) {
			text = append(append(text, likely[random.IntN(1+random.IntN(len(likely)))]...), '\n')
		}
		f.Add(text, uint8(random.IntN(2)*random.IntN(len(Formats))), uint8(random.IntN(2)*random.IntN(16)))
	}
	f.Fuzz(func(t *testing.T, text []byte, format, size uint8) {
		opts := Options{Format: Formats[int(format)%len(Formats)]}
		if size%4 > 0 {
			opts.Rows, opts.Cols = int(size%4), int(size/4%4+1)
		}
		var last Item
		items := slices.Collect(Boards(nil, from(bytes.NewReader(text), opts)))
		for _, item := range items {
			isBoard := item.Board != board.Board{}
			if last.Fatal || isBoard != (item.Err == nil && !item.Expect) || item.Expect && (last.Board == board.Board{}) {
				t.Fatalf("%+v follows %+v", item, last)
			}
			last = item
		}
		if len(items) == 0 && opts.Format != "jsonl" {
			t.Fatal("no board and no error")
		}
		moves := opts
		moves.Cases = true
		for c := range Boards(nil, from(bytes.NewReader(text), moves)) {
			if (c.Err == nil) == (c.Board == board.Board{}) {
				t.Fatalf("the case is %+v", c)
			}
		}
		if last.Fatal {
			return
		}
		whole := showAll(slices.Values(items))
		if slow := showAll(Boards(nil, from(iotest.OneByteReader(bytes.NewReader(text)), opts))); !slices.Equal(whole, slow) {
			t.Fatalf("whole: %q\nbyte by byte: %q", whole, slow)
		}
		checkCuts(t, string(text), opts, uint64(len(text)))
	})
}

func TestLongTokens(t *testing.T) {
	if got := read("1\n"+strings.Repeat("1", 64)+"2\n", Options{Format: "sized"}); !matches(got, "!2: row 1, column 1: ") {
		t.Errorf("a token longer than a chunk gave %q", got)
	}
	if got := read(strings.Repeat("0", 8)+"2\n2 0000004\n1024 10240\n", Options{}); !matches(got, "!3: row 2, column 2: 10240 is not") {
		t.Errorf("long tokens gave %q", got)
	}
}
