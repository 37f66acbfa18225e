package lex

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The short cuts through the codes agree with the general classifier.
func FuzzLexer(f *testing.F) {
	f.Add([]byte("2\n2 2\n4 8\n3\n. 2 2\n2  4 8 \n\n1\n2\n2\n2 2\n2,4\n33\n0\n"))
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
		var b Block
		notation := Notation(len(text) % 2)
		fast := Lexer{Notation: notation}
		slowly := func(raw []byte) *Line {
			slow := Lexer{Notation: notation}
			slow.lexText(raw)
			return &slow.lines[0]
		}
		if strings.ContainsAny(fast.plain(text), "[{(") {
			return // arrays are not read line by line
		}
		lines := bytes.Split(text, []byte{'\n'})
		check := func(got *Line) {
			want := slowly(lines[0])
			if got.Kind != want.Kind || got.Kind == Row && (got.Sep != want.Sep || got.Width != want.Width || got.Used != want.Used ||
				got.Value != want.Value || got.Bad() != want.Bad() || !bytes.HasPrefix(got.Cells, want.Cells)) {
				t.Fatalf("%q: got %+v, want %+v", lines[0], got, want)
			}
			lines = lines[1:]
		}
		b.Tokenize(slices.Grow(append(bytes.Clone(text), '\n'), Overhang), notation)
		for fast.Start(&b); fast.More(); {
			fast.context = context{}
			side, cells := fast.Square()
			if side == 0 {
				check(&fast.Append(nil, 1)[0])
				continue
			}
			if size := slowly(lines[0]); !size.Lone() || size.Value != side {
				t.Fatalf("%q is taken for the size %d", lines[0], side)
			}
			lines = lines[1:]
			for row := range slices.Chunk(cells, side) {
				check(&Line{Kind: Row, Width: side, Used: side, Value: notation.number(row[0]), Cells: row, Detail: NoDetail})
			}
		}
		if len(lines) > 0 {
			t.Fatalf("%d lines are left", len(lines))
		}
	})
}

func TestEveryTokenHasItsOwnSlot(t *testing.T) {
	for _, notation := range []Notation{Tiles, Exponents} {
		eachToken(notation, func(word uint64, _ byte) {
			if tokenTables[notation]().words[slotOf(word)] != word {
				t.Errorf("%x lost its slot", word)
			}
		})
	}
}
