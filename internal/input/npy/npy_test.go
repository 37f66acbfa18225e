package npy

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/packed"
)

// store writes one cell as numpy does. A float16 must be 0 or a whole number.
func store(descr string, value float64) []byte {
	size := int(descr[2] - '0')
	word := uint64(int64(value))
	switch descr[1:] {
	case "f8":
		word = math.Float64bits(value)
	case "f4":
		word = uint64(math.Float32bits(float32(value)))
	case "f2":
		if value != 0 {
			word = math.Float64bits(value)>>42 - (1023-15)<<10
		}
	}
	cell := binary.LittleEndian.AppendUint64(nil, word)[:size]
	if descr[0] == '>' {
		slices.Reverse(cell)
	}
	return cell
}

func withHeader(header string) string {
	return magic + "\x01\x00" + string(binary.LittleEndian.AppendUint16(nil, uint16(len(header)))) + header
}

func array(descr, shape string, cells ...float64) string {
	text := []byte(withHeader(fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }   \n", descr, shape)))
	for _, cell := range cells {
		text = append(text, store(descr, cell)...)
	}
	return string(text)
}

func fortran(array string) string { return strings.Replace(array, "False", "True ", 1) }

func show(item sink.Item) string {
	if item.Err != nil {
		return "!" + strings.TrimPrefix(item.Err.Error(), "f: ")
	}
	return strings.ReplaceAll(strings.TrimSpace(string(packed.Board(item.Board).AppendRows(nil, ' '))), "\n", "/")
}

func each(t testing.TB, r io.Reader, opts sink.Options, visit func(sink.Item)) {
	out := sink.New(opts, func(item sink.Item) bool { visit(item); return true })
	out.Start("f")
	if err := Read(r, out); err != nil {
		t.Error(err)
	}
}

func read(t *testing.T, r io.Reader, opts sink.Options) string {
	var shown []string
	opts.OnNotice = func(n sink.Notice) { shown = append(shown, "?"+n.Flag) }
	each(t, r, opts, func(item sink.Item) { shown = append(shown, show(item)) })
	return strings.Join(shown, " | ")
}

func TestEveryDtype(t *testing.T) {
	for _, code := range numberTypes {
		for _, order := range "<>" {
			descr := string(order) + code
			text := array(descr, "3, 1, 3", 64, 0, 2, 2, 6, 0, 0, 2, 64)
			want := "64 0 2 | !board 2 (index 1): row 1, column 2: 6 is not a power of two | 0 2 64"
			if got := read(t, strings.NewReader(text), sink.Options{}); got != want {
				t.Errorf("%s: got %s", descr, got)
			}
		}
	}
}

func TestArrays(t *testing.T) {
	two, size2 := array("<i8", "2, 2", 2, 2, 4, 8), sink.Options{Rows: 2, Cols: 2}
	nine := make([]float64, 18)
	for _, c := range []struct {
		name, text string
		opts       sink.Options
		want       string // how the items start
	}{
		{"back to back", two + array("|u1", "0, 2, 2") + array("<f4", "1, 1, 2", 4, 8) + two, sink.Options{}, "2 2/4 8 | 4 8 | 2 2/4 8"},
		{"the same bytes in another dtype", array("<i2", "1, 1", 256) + array(">i2", "1, 1", 1), sink.Options{}, "256 | 1"},
		{"flat rows", array("<i4", "2, 4", 2, 2, 4, 8, 0, 2, 0, 0), size2, "2 2/4 8 | 0 2/0 0"},
		{"one flat row", array("<i4", "4,", 2, 2, 4, 8), size2, "2 2/4 8"},
		{"the size that is given", two, size2, "2 2/4 8"},
		{"another size", array("<i4", "5, 3, 3"), size2, "!the board is 3x3, and --size says 2x2"},
		{"flat rows with no size", array("<i4", "100, 16"), sink.Options{}, "!a side of 100 is too long: the limit is 32; use `--size 4` if"},
		{"few flat rows with no size", array("<i4", "2, 9", nine...), sink.Options{}, "?--size 3 | 0 0 0 0 0 0 0 0 0/0"},
		{"one flat row with no size", array("<i4", "16,"), sink.Options{}, "!the array is one flat row of 16 cells"},
		{"four dimensions", array("<i4", "1, 1, 1, 1", 2), sink.Options{}, "!the array has 4 dimensions"},
		{"exponents", array("|i1", "2, 1, 2", 0, 11, 54, 1), sink.Options{Exponents: true}, "0 2048 | !board 2 (index 1): row 1, column 1: 54 is not an exponent"},
		{"the largest tile", array("<f8", "2, 1, 2", 1<<53, 0, 1<<53, 2), sink.Options{}, "9007199254740992 0 | !board 2 (index 1): the tiles may add up"},
		{"a huge tile", array("<f8", "1, 1", 1e300), sink.Options{}, "!board 1 (index 0): row 1, column 1: the tiles may add up"},
		{"negative", array(">i2", "2, 1", 2, -4), sink.Options{}, "!board 1 (index 0): row 2, column 1: -4 is not a tile"},
		{"unsigned", array("|u1", "1, 1", 128), sink.Options{}, "128"},
		{"negative zero", array("<f8", "1, 2", math.Copysign(0, -1), 2), sink.Options{}, "0 2"},
		{"a fraction", array("<f4", "1, 1", 2.5), sink.Options{}, "!board 1 (index 0): row 1, column 1: 2.5 is not a whole number"},
		{"NaN", array("<f8", "1, 1", math.NaN()), sink.Options{}, `!board 1 (index 0): row 1, column 1: "NaN" is not a number`},
		{"one board in Fortran order", fortran(array("<i2", "2, 3", 2, 16, 4, 32, 8, 64)), sink.Options{}, "2 4 8/16 32 64"},
		{"a flat row in Fortran order", fortran(array("<i2", "1, 4", 2, 4, 8, 16)), size2, "2 4/8 16"},
		{"many in Fortran order", fortran(array("<i2", "2, 2, 2")), sink.Options{}, "!the array is in Fortran order"},
		{"objects", array("|O", "2,"), sink.Options{}, "!this is an object array"},
		{"fields", withHeader("{'descr': [('a', '<i4')], 'fortran_order': False, 'shape': (2,), }"), sink.Options{}, "!this is a structured array"},
		{"a huge shape", array("|u1", "2000000000, 1, 1", 2), sink.Options{}, "2 | !board 2 (index 1): the .npy file is cut off after 1 of 2000000000 boards"},
		{"a huge header", magic + "\x02\x00\xff\xff\xff\xff", sink.Options{}, "!the .npy header is too long"},
		{"a later version", magic + "\x04\x00", sink.Options{}, "!version 4"},
		{"text after an array", two + "2\n", sink.Options{}, "2 2/4 8 | !board 2 (index 1): what follows the array"},
	} {
		for _, r := range []io.Reader{strings.NewReader(c.text), iotest.OneByteReader(strings.NewReader(c.text))} {
			got := read(t, r, c.opts)
			if !strings.HasPrefix(got, c.want) || strings.Count(got, " | ") != strings.Count(c.want, " | ") {
				t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
			}
		}
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	text := array("<i2", "2, 1, 2", 2, 4, 8, 16)
	for n := 1; n < len(text); n++ {
		if got := read(t, strings.NewReader(text[:n]), sink.Options{}); !strings.Contains(got, "cut off") || strings.Contains(got, "8 16") {
			t.Errorf("after %d bytes: %s", n, got)
		}
	}
}

func TestFaultHasFields(t *testing.T) {
	var got *fault.Fault
	each(t, strings.NewReader(array("<i4", "2, 2, 2", 0, 0, 0, 0, 0, 0, 100, 0)), sink.Options{}, func(item sink.Item) {
		got, _ = errors.AsType[*fault.Fault](item.Err)
	})
	if got == nil || got.Kind != fault.NotATile || got.Line != 2 || got.Row != 2 || got.Column != 1 || got.Cell != "100" {
		t.Errorf("got %+v", got)
	}
}

// readerFunc makes a reader of a function.
type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestBoardIsDeliveredBeforeTheNextRead(t *testing.T) {
	parts, boards := []string{array("|u1", "2, 1, 1", 2), "\x04", array("|u1", "1, 1", 8)}, 0
	reads := 0
	pipe := readerFunc(func(p []byte) (int, error) {
		if boards != reads {
			t.Errorf("%d boards after %d were written", boards, reads)
		}
		if reads == len(parts) {
			return 0, io.EOF
		}
		reads++
		return copy(p, parts[reads-1]), nil
	})
	each(t, pipe, sink.Options{}, func(sink.Item) { boards++ })
}

func TestCommonTilesHaveTheirOwnSlots(t *testing.T) {
	for _, code := range numberTypes {
		for _, descr := range []string{"<" + code, ">" + code} {
			for _, value := range []func(int) int{func(n int) int { return n }, func(n int) int { return 1 << n >> 1 }} {
				words := map[uint64]uint64{}
				for n := range 22 {
					word := binary.LittleEndian.Uint64(append(store(descr, float64(value(n))), make([]byte, 8)...))
					if other, taken := words[slotOf(word)]; taken && other != word {
						t.Errorf("%s: %d shares a slot", descr, value(n))
					}
					words[slotOf(word)] = word
				}
			}
		}
	}
}

func randomArray(descr string, boards, side int) string {
	random := rand.New(rand.NewPCG(1, 2))
	cells := make([]float64, boards*side*side)
	for i := range cells {
		cells[i] = float64(int(1) << random.IntN(7) &^ 1)
	}
	return array(descr, fmt.Sprintf("%d, %d, %[2]d", boards, side), cells...)
}

func TestLargeArraysOnAnyWorkers(t *testing.T) {
	large := []byte(randomArray("|u1", manyBoards+100, 2))
	large[len(large)-5000] = 6
	text := string(large) + array("<i2", "1, 1", 4) + string(large[:len(large)-1])
	alone := read(t, strings.NewReader(text), sink.Options{})
	if strings.Count(alone, " | ") != 2*(manyBoards+100) || strings.Count(alone, "!") != 3 {
		t.Fatalf("%d items, %d of them errors", strings.Count(alone, " | ")+1, strings.Count(alone, "!"))
	}
	if read(t, iotest.HalfReader(strings.NewReader(text)), sink.Options{Workers: 3}) != alone {
		t.Error("three workers read other boards than one")
	}
}

// The workers neither hold a board back nor keep a stopped caller waiting while the pipe is open.
func TestLargeArrayOnAnOpenPipe(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	next := make(chan string, 1)
	defer close(next)
	go func() {
		for part := range next {
			_, _ = io.WriteString(w, part)
		}
	}()
	next <- array("|u1", fmt.Sprintf("%d, 1, 2", manyBoards), 2, 4, 2)
	boards := 0
	out := sink.New(sink.Options{Workers: 3}, func(item sink.Item) bool {
		if got := show(item); got != "2 4" {
			t.Errorf("got %s", got)
		}
		boards++
		if boards < 10 {
			next <- "\x04\x02"
		}
		return boards < 10
	})
	if err := Read(r, out); err != nil || boards != 10 {
		t.Errorf("%d boards, %v", boards, err)
	}
}

func TestSmallBoardsAllocateNothing(t *testing.T) {
	text := randomArray("<i8", 10000, 4)
	allocs := testing.AllocsPerRun(1, func() { each(t, strings.NewReader(text), sink.Options{}, func(sink.Item) {}) })
	if allocs > 100 {
		t.Errorf("%v allocations for 10000 boards", allocs)
	}
}

// A header is refused, or reads as the same header would in the spelling of numpy.
func FuzzHeader(f *testing.F) {
	f.Add("{'descr': '<i8', 'fortran_order': False, 'shape': (3, 4, 4), }")
	f.Add(`{"shape":(2L,2L),"fortran_order":True,"descr":">f2"}`)
	f.Add("{'descr': '|u1', 'fortran_order': False, 'shape': (9223372036854775807, 32, 32)}")
	f.Fuzz(func(t *testing.T, text string) {
		h, refusal := parseHeader(text)
		if refusal != nil || len(text) > maxHeader {
			return
		}
		descr := fmt.Sprintf("%s%c%d", map[bool]string{false: "<", true: ">"}[h.dtype.bigEndian], h.dtype.kind, h.dtype.size)
		plain := array(descr, strings.ReplaceAll(strings.Trim(fmt.Sprint(h.shape), "[]"), " ", ", "))
		if h.fortran {
			plain = fortran(plain)
		}
		cells := string(bytes.Repeat([]byte{0, 2, 0, 0}, 64))
		got, want := read(t, strings.NewReader(withHeader(text)+cells), sink.Options{}), read(t, strings.NewReader(plain+cells), sink.Options{})
		if got != want || got == "" {
			t.Fatalf("got %q, and with a plain header %q", got, want)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, size := range []struct{ side, boards int }{{4, 100000}, {20, 4000}} {
		for _, descr := range []string{"|u1", "<i8", ">f4"} {
			text := randomArray(descr, size.boards, size.side)
			b.Run(fmt.Sprintf("%s/%d", descr[1:], size.side), func(b *testing.B) {
				for b.Loop() {
					each(b, strings.NewReader(text), sink.Options{OnNotice: func(sink.Notice) {}}, func(sink.Item) {})
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*size.boards), "ns/board")
			})
		}
	}
}
