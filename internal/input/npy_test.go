package input

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tilemax/tilemax/internal/input/npy"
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
	return npy.Magic + "\x01\x00" + string(binary.LittleEndian.AppendUint16(nil, uint16(len(header)))) + header
}

func array(descr, shape string, cells ...float64) string {
	text := []byte(withHeader(fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }   \n", descr, shape)))
	for _, cell := range cells {
		text = append(text, store(descr, cell)...)
	}
	return string(text)
}

func fortran(array string) string { return strings.Replace(array, "False", "True ", 1) }

func readArrays(r io.Reader, opts Options) string {
	return strings.Join(showAll(Boards(nil, from(r, opts))), " | ")
}

func TestEveryDtype(t *testing.T) {
	for _, code := range []string{"i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"} {
		for _, order := range "<>" {
			descr := string(order) + code
			text := array(descr, "3, 1, 3", 64, 0, 2, 2, 6, 64, 0, 2, 64)
			want := "64 0 2 | !board 2 (index 1): row 1, column 2: 6 is not a power of two | 0 2 64"
			if got := readArrays(strings.NewReader(text), Options{}); got != want {
				t.Errorf("%s: got %s", descr, got)
			}
		}
	}
}

func TestNumpyFiles(t *testing.T) {
	two, size2 := array("<i8", "2, 2", 2, 2, 4, 8), Options{Rows: 2, Cols: 2}
	nine := make([]float64, 18)
	for _, c := range []struct {
		name, text string
		opts       Options
		want       string // how the items start
	}{
		{"back to back", two + array("|u1", "0, 2, 2") + array("<f4", "1, 1, 2", 4, 8) + two, Options{}, "2 2/4 8 | 4 8 | 2 2/4 8"},
		{"the same bytes in another dtype", array("<i2", "1, 1", 256) + array(">i2", "1, 1", 1), Options{Tiles: true}, "256 | 1"},
		{"flat rows", array("<i4", "2, 4", 2, 2, 4, 8, 0, 2, 0, 0), size2, "2 2/4 8 | 0 2/0 0"},
		{"one flat row", array("<i4", "4,", 2, 2, 4, 8), size2, "2 2/4 8"},
		{"the size that is given", two, size2, "2 2/4 8"},
		{"another size", array("<i4", "5, 3, 3"), size2, "!the board is 3x3, and --size says 2x2"},
		{"flat rows with no size", array("<i4", "100, 16"), Options{}, "!the table is 16 cells wide; use `--size 4` if"},
		{"few flat rows with no size", array("<i4", "2, 9", nine...), Options{}, "!the table is 9 cells wide; use `--size 3` if each row is a whole board, or `--size 2x9`"},
		{"one flat row with no size", array("<i4", "16,"), Options{}, "!the array is one list of numbers"},
		{"four dimensions", array("<i4", "1, 1, 1, 1", 2), Options{}, "!the array has 4 dimensions"},
		{"exponents", array("|i1", "2, 1, 2", 0, 11, 54, 1), Options{Exponents: true}, "0 2048 | !board 2 (index 1): row 1, column 1: 54 is not an exponent"},
		{"the largest tile", array("<f8", "2, 1, 2", 1<<53, 0, 1<<53, 2), Options{}, "9007199254740992 0 | !board 2 (index 1): the tiles may add up"},
		{"a huge tile", array("<f8", "1, 1", 1e30), Options{}, "!board 1 (index 0): row 1, column 1: the tiles may add up"},
		{"negative", array(">i2", "2, 1", 2, -4), Options{}, "!board 1 (index 0): row 2, column 1: -4 is not a tile"},
		{"unsigned", array("|u1", "1, 1", 128), Options{}, "128"},
		{"negative zero", array("<f8", "1, 2", math.Copysign(0, -1), 2), Options{}, "0 2"},
		{"a fraction", array("<f4", "1, 1", 2.5), Options{}, "!board 1 (index 0): row 1, column 1: 2.5 is not a whole number"},
		{"NaN", array("<f8", "1, 1", math.NaN()), Options{}, `!board 1 (index 0): row 1, column 1: "NaN" is not a number`},
		{"one board in Fortran order", fortran(array("<i2", "2, 3", 2, 16, 4, 32, 8, 64)), Options{}, "2 4 8/16 32 64"},
		{"a flat row in Fortran order", fortran(array("<i2", "1, 4", 2, 4, 8, 16)), size2, "2 4/8 16"},
		{"many in Fortran order", fortran(array("<i2", "2, 2, 2")), Options{}, "!Fortran order is read only from a regular file"},
		{"an opening in exponents", array("|u1", "1, 2", 1, 2), Options{}, "!board 1 (index 0): the board has a 1 and no cell over 32"},
		{"packed boards", array("<u8", "1600,"), size2, "!the array is one list of numbers: reshape it to boards x rows x columns, and if each number is a board packed into 64 bits"},
		{"a dtype by its name", strings.Replace(two, ": '<i8', ", ":'int64',", 1), Options{}, `!the dtype "int64" is not spelled`},
		{"a dtype by its letter", strings.Replace(two, "<i8'", "<q' ", 1), Options{}, `!the dtype "<q" is not spelled as np.save spells numbers`},
		{"an .npz file", "PK\x03\x04", Options{}, "!this is a zip archive: unpack it; save a workbook's sheet as CSV, and an array of an .npz file"},
		{"objects", array("|O", "2,"), Options{}, "!this is an object array"},
		{"fields", withHeader("{'descr': [('a', '<i4')], 'fortran_order': False, 'shape': (2,), }"), Options{}, "!this is a structured array"},
		{"a huge shape", array("|u1", "2000000000, 1, 1", 2), Options{}, "2 | !board 2 (index 1): the .npy file is cut off after 1 of 2000000000 boards"},
		{"a huge header", npy.Magic + "\x02\x00\xff\xff\xff\xff", Options{}, "!the .npy file is cut off inside its header"},
		{"a later version", npy.Magic + "\x04\x00\x00\x00\x00\x00", Options{}, "!this .npy header is not read"},
		{"text after an array", two + "2\n", Options{}, "2 2/4 8 | !board 2 (index 1): what follows the array"},
	} {
		for _, r := range []io.Reader{strings.NewReader(c.text), iotest.OneByteReader(strings.NewReader(c.text))} {
			got := readArrays(r, c.opts)
			if !strings.HasPrefix(got, c.want) || strings.Count(got, " | ") != strings.Count(c.want, " | ") {
				t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
			}
		}
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	text := array("<i2", "2, 1, 2", 2, 4, 8, 16)
	for n := 4; n < len(text); n++ {
		if got := readArrays(strings.NewReader(text[:n]), Options{}); !strings.Contains(got, "cut off") || strings.Contains(got, "8 16") {
			t.Errorf("after %d bytes: %s", n, got)
		}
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
	for range Read("f", pipe, Options{}) {
		boards++
	}
}

func TestFortranOrderInAFile(t *testing.T) {
	const boards, rows, cols = 5000, 2, 3
	tile := func(b, cell int) float64 { return float64(int(2) << ((b + cell*b/7 + cell) % 11)) }
	var inOrder, byCells, byColumns []float64
	for i := range boards * rows * cols {
		b, cell := i%boards, i/boards
		inOrder = append(inOrder, tile(i/(rows*cols), i%(rows*cols)))
		byCells = append(byCells, tile(b, cell))
		byColumns = append(byColumns, tile(b, cell%rows*cols+cell/rows))
	}
	next, opts := array("|u1", "2, 3", 2, 6, 2, 2, 2, 2), Options{Rows: rows, Cols: cols}
	want := readArrays(strings.NewReader(array("<i2", "5000, 2, 3", inOrder...)+next), opts)
	for _, text := range []string{array("<i2", "5000, 6", byCells...), array(">f4", "5000, 2, 3", byColumns...)} {
		if got := strings.Join(showAll(Boards([]string{save(t, fortran(text)+next)}, opts)), " | "); got != want || strings.Count(got, " | ") != boards {
			t.Errorf("%.70q: got %.100s, want %.100s", text, got, want)
		}
		if got := showAll(Boards([]string{save(t, fortran(text[:len(text)-1]))}, opts)); !matches(got, "!board 1 (index 0): the .npy file is cut off") {
			t.Errorf("cut off: got %.100q", got)
		}
	}
}

func FuzzNumpyHeader(f *testing.F) {
	f.Add("{'descr': '<i8', 'fortran_order': False, 'shape': (3, 2, 2), }")
	f.Add(`{"shape":(2L,2L),"fortran_order":True,"descr":">f2"}`)
	f.Add("{'descr': '|u1', 'fortran_order': True, 'shape': (922337203685477580, 32, 32)}")
	f.Fuzz(func(t *testing.T, header string) {
		text := withHeader(header) + strings.Repeat("\x00\x02\x00\x00", 64)
		whole, slow := readArrays(strings.NewReader(text), Options{}), readArrays(iotest.OneByteReader(strings.NewReader(text)), Options{})
		if whole != slow || whole == "" {
			t.Fatalf("whole: %q, and byte by byte: %q", whole, slow)
		}
	})
}
