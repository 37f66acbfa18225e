package plain

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/internal/input/lex"
)

// Rows that the quick way takes are the same rows to the general classifier.
func FuzzRows(f *testing.F) {
	f.Add([]byte("2 2\n4 8\n. 2\n2  4 \n\n1\n2,4\n33 0\n2\t4"))
	// These rows are long enough for the vector code, with every tile and one stray byte.
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 1024 {
		var text []byte
		for len(text) < 200 {
			text = strconv.AppendInt(text, 1<<random.IntN(15+i/1000*10)>>1, 10)
			text = append(text, []byte{" ,\t"[i%3], '\n'}[random.IntN(6)/5])
		}
		f.Add(slices.Insert(text, 64+random.IntN(100), []byte{byte(i), '0' + byte(i%10)}[i/512]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		notation := lex.Notation(len(data)%4 == 0)
		var text Text
		text.Load(append(bytes.Clone(data), '\n'), notation)
		for line := range bytes.SplitSeq(data, []byte{'\n'}) {
			want := lex.Classify(lex.Plain(line), notation)
			ranks := text.Rows(1, min(max(want.Width, 2), 100), false)
			if ranks == nil && !bytes.Equal(text.Line(), line) {
				t.Fatalf("lost step at %q", line)
			}
			for c, got := range ranks {
				if rank, ok := notation.ParseCell(want.Words[c]); !ok || rank != got || want.Kind != lex.Row {
					t.Fatalf("%q: got the ranks %v", line, ranks)
				}
			}
		}
		if !text.Done() {
			t.Fatalf("%q is left", text.Rest())
		}
	})
}

func TestEveryCellIsPlain(t *testing.T) {
	for _, notation := range []lex.Notation{lex.Tiles, lex.Exponents} {
		for rank := range byte(25) {
			for _, sep := range []string{" ", ",", "\t"} {
				cell := strconv.Itoa(numberOf(rank, notation))
				var text Text
				text.Load([]byte(strings.Repeat(cell+sep, 99)+cell+"\n"), notation)
				if want, _ := notation.ParseCell(cell); !bytes.Equal(text.Rows(1, 100, false), bytes.Repeat([]byte{want}, 100)) {
					t.Errorf("%q is not taken", cell+sep)
				}
			}
		}
	}
}
