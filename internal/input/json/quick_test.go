package json

import (
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tilemax/tilemax/internal/input/sink"
)

// decodeOnly reads a valid value as parseFully does, but never by the quick reader.
func decodeOnly(t *testing.T, opts *sink.Options, text []byte) record {
	p := parser{opts: opts}
	if !jsontext.Value(text).IsValid(lenient...) {
		t.Fatalf("%q is not valid JSON", text)
	}
	rows := text
	if jsontext.Value(text).Kind() == '{' {
		rows, _, p.fault = p.parseObject(text)
	}
	if p.fault == nil {
		p.fault = p.decodeRows(rows, func(int) int { return 0 })
	}
	return p.record
}

var quickSeeds = []string{
	"[[2,2],[4,8]]", " [ [0 , 32] ,\n[1, 16]]", `{"id": "a", "rows": [[2, 32]], "expected": 4}`, `{"rows":[[0]],"id":12}`,
}

func TestSeedsAreReadQuickly(t *testing.T) {
	for _, text := range quickSeeds {
		p := parser{opts: &sink.Options{}}
		if p.parseQuickly([]byte(text)) != len(text) {
			t.Errorf("%s is left to the decoder", text)
		}
	}
}

// What the quick reader accepts, the decoder reads the same.
func FuzzQuickJSON(f *testing.F) {
	for _, text := range quickSeeds {
		f.Add([]byte(text), false)
		f.Add([]byte(text), true)
	}
	f.Fuzz(func(t *testing.T, text []byte, exponents bool) {
		quick := parser{opts: &sink.Options{Exponents: exponents}}
		end := quick.parseQuickly(text)
		if end == 0 {
			return
		}
		if want := decodeOnly(t, quick.opts, text[:end]); quick.record != want {
			t.Fatalf("got %+v, want %+v", quick.record, want)
		}
	})
}

// BenchmarkJSON shows what the quick reader saves over the decoder.
func BenchmarkJSON(b *testing.B) {
	text := []byte(`{"id": "b", "rows": [[2,0,4,16],[8,8,0,2],[32,4,2,0],[0,16,4,8]]}`)
	p := parser{opts: &sink.Options{}}
	b.Run("quick", func(b *testing.B) {
		for b.Loop() {
			p.parse(text)
		}
	})
	b.Run("decoder", func(b *testing.B) {
		for b.Loop() {
			p.fault = p.parseFully(text)
		}
	})
}
