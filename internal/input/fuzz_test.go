package input

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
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
	likely := strings.Split("|1|2|3|0|40|2 2|2 6|2 2 2|2,|,|2,2|2,,|,,|\t|1x2|2x1|2 up|L|=> 4|Output|Case|# c|2 x|[[2]]|[|]|[[2],", "|")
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
			if last.Fatal || isBoard != (item.Err == nil && !item.Expect) || item.Expect && last.Board == (board.Board{}) {
				t.Fatalf("%+v follows %+v", item, last)
			}
			last = item
		}
		if len(items) == 0 && opts.Format != "jsonl" {
			t.Fatal("no board and no error")
		}
		for c := range Cases(nil, from(bytes.NewReader(text), opts)) {
			if (c.Err == nil) == (c.Board == board.Board{}) {
				t.Fatalf("the case is %+v", c)
			}
		}
		if bytes.IndexByte(text, 0) >= 0 || last.Fatal { // the guess at UTF-16 rests on the first read
			return
		}
		whole, slow := showAll(slices.Values(items)), showAll(Boards(nil, from(iotest.OneByteReader(bytes.NewReader(text)), opts)))
		if !slices.Equal(whole, slow) {
			t.Fatalf("whole: %q\nbyte by byte: %q", whole, slow)
		}
	})
}

// The lexer and the general classifier agree.
func FuzzLexer(f *testing.F) {
	addSamples(f, func(text []byte) { f.Add(text) })
	// Rows that are long enough for the vector code, with every tile and one stray byte.
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 1024 {
		var text []byte
		for len(text) < 200 {
			text = strconv.AppendInt(text, 1<<random.IntN(15+i/1000*10)>>1, 10)
			text = append(text, []byte{" ,\t"[i%3], '\n'}[random.IntN(12)/11])
		}
		f.Add(slices.Insert(text, 64+random.IntN(100), []byte{byte(i), '0' + byte(i%10)}[i/512]))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		fast := block{text: slices.Grow(append(bytes.Clone(text), '\n'), overhang)}
		fast.lex(false)
		for i, raw := range bytes.Split(text, []byte{'\n'}) {
			var slow block
			got, want := fast.lines[i], slow.classify(raw, false)
			cells := fast.cells[got.at:][:min(len(slow.cells), len(fast.cells[got.at:]))]
			if got.kind != want.kind || got.kind == row && (got.sep != want.sep || got.width != want.width ||
				got.used != want.used || got.value != want.value || !bytes.Equal(cells, slow.cells)) {
				t.Fatalf("%q: got %+v, want %+v", raw, got, want)
			}
		}
	})
}

// What the quick JSON reader accepts, the general one reads the same.
func FuzzQuickJSON(f *testing.F) {
	for _, text := range []string{twoJSON, `{"id": "a", "rows": [[2, 1024]], "expected": 4}`, `{"rows":[[0]],"id":12}`} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		quick := quickJSON{text: text, cells: new([maxCells]byte)}
		if !quick.parse() {
			return
		}
		var want record
		if want.err = want.parse(text, nil, true); want != quick.record {
			t.Fatalf("got %+v, want %+v", quick.record, want)
		}
	})
}

func TestEveryTokenHasItsOwnSlot(t *testing.T) {
	eachToken(func(word uint64, _ byte) {
		if theTokens().words[slotOf(word)] != word {
			t.Errorf("%x lost its slot", word)
		}
	})
	if got := read("1\n"+strings.Repeat("1", 64)+"2\n", Options{Format: "sized"}); !matches(got, "!2: the tiles may add up") {
		t.Errorf("a token longer than a chunk gave %q", got)
	}
	if got := read(strings.Repeat("0", 8)+"2\n2 0000004\n1024 10240\n", Options{}); !matches(got, "!3: 10240 is not") {
		t.Errorf("long tokens gave %q", got)
	}
}
