package input

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/tilemax/tilemax/internal/input/source"
	"github.com/tilemax/tilemax/internal/packed"
)

func gzipped(text string) string {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return buf.String()
}

func TestEncodings(t *testing.T) {
	const text, want = "2\n" + two + "\n답: 16\n1\n6\n", twoShown + " | =>16 | !7: row 1, column 1: 6 is not"
	encode := func(e encoding.Encoding) string {
		encoded, _ := e.NewEncoder().String(text)
		return encoded
	}
	w, _ := zstd.NewWriter(nil)
	defer w.Close()
	check(t, Options{}, []example{
		{"CR", strings.ReplaceAll(text, "\n", "\r"), want},
		{"CR LF", strings.ReplaceAll(text, "\n", "\r\n"), want},
		{"CR CR LF", strings.ReplaceAll(text, "\n", "\r\r\n"), want},
		{"odd spaces", strings.NewReplacer(" ", "\u3000\u2009", "\n", "\u2060\n").Replace(text) + "\x1a", want},
		{"UTF-16", encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)), want},
		{"gzip in two parts", gzipped(text[:5]) + gzipped(text[5:]), want},
		{"gzip of UTF-16", gzipped(encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))), want},
		{"zstd", string(w.EncodeAll([]byte(text), nil)), want},
		{"CP949", encode(korean.EUCKR), want},
		{"UTF-16 with no mark", encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM))[:4], "!1: the line has control characters: if this is a text file, save it as UTF-8"},
		{"a workbook", "PK\x03\x04", "!this is a zip archive"},
		{"binary", "2\n" + two + "\x01\x02\n", twoShown + " | !4: the line has control characters"},
	})
}

func TestTornLineIsNotTrusted(t *testing.T) {
	for text, want := range map[string]string{"1\n4\n1\n8\n1\n1": "4 | 8 | !6: ", "[[2]]\n[[4": "2 | !2: ", "[[[2]],\n[[4": "2 | !"} {
		stream := gzipped(text)
		items := slices.Collect(Boards(nil, from(strings.NewReader(stream[:len(stream)-8]), Options{})))
		if got := showAll(slices.Values(items)); !matches(got, want) || !items[len(items)-1].Fatal {
			t.Errorf("%q: got %q, want %s", text, got, want)
		}
	}
}

func TestFiles(t *testing.T) {
	got := showAll(Boards([]string{"testdata/read/one-by-one.txt", "testdata/refuse/nothing.txt", "testdata/none", "testdata/read/one-by-one.txt"}, Options{}))
	if !matches(got, "16 | !no board was found | !") {
		t.Errorf("got %q", got)
	}
}

func TestOpenPipeIsAnsweredAtOnce(t *testing.T) {
	for _, c := range []struct {
		opts  Options
		board string
	}{
		{Options{}, "2\n" + two},
		{Options{}, "2\r2 2\r4 8\r"},
		{Options{}, "2x2\n" + two},
		{Options{}, `{"rows":` + twoJSON + "}\n"},
		{Options{}, two + "\n"},
		{Options{}, twoJSON + "\n"},
		{Options{Format: "jsonl"}, twoJSON + "\n"},
		{Options{Rows: 2, Cols: 2}, two},
		{Options{Rows: 2, Cols: 2}, "2 2 4 8\n"},
		{Options{}, "[[2 2]\n [4 8]]\n"},
		{Options{}, "Case 1\n" + twoJSON + "\n"},
		{Options{Rows: 2, Cols: 2}, "2,2\n4,8\n"},
	} {
		r, w := io.Pipe()
		shown := make(chan string)
		go func() {
			defer close(shown)
			for item := range Boards(nil, from(r, c.opts)) {
				shown <- show(item)
			}
		}()
		for range 3 {
			_, _ = io.WriteString(w, c.board)
			select {
			case got := <-shown:
				if got != twoShown {
					t.Fatalf("%.20q: got %s", c.board, got)
				}
			case <-time.After(10 * time.Second):
				t.Fatalf("%.20q: no board while the pipe is open", c.board)
			}
		}
		_ = w.Close()
		for extra := range shown {
			t.Errorf("%.20q: then %s", c.board, extra)
		}
	}
}

// endless repeats a byte, and counts.
type endless struct {
	c byte
	n int
}

func (e *endless) Read(p []byte) (int, error) {
	e.n += copy(p, bytes.Repeat([]byte{e.c}, len(p)))
	return len(p), nil
}

func TestEndlessInputIsRefusedAtOnce(t *testing.T) {
	for start, c := range map[string]byte{"": '2', "2\n": ' ', "2": 0, "[[": '2', "[": '[', `{"id":"`: 'x', "[[2]]\n": '[', "[[[2]],[": ' '} {
		rest := &endless{c: c}
		for item := range Boards(nil, from(io.MultiReader(strings.NewReader(start), rest), Options{})) {
			if item.Err != nil {
				if !strings.Contains(item.Err.Error(), "the limit is") || rest.n > 2*source.MaxText {
					t.Errorf("%q: %v after %d bytes", start, item.Err, rest.n)
				}
				break
			}
		}
	}
}

// randomBoards has tiles up to an exponent, and a quarter of the cells empty.
func randomBoards(n int, side func() int, top int) []packed.Board {
	random := rand.New(rand.NewPCG(1, 2))
	boards := make([]packed.Board, n)
	for i := range boards {
		rows := side()
		cells := make([]byte, rows*rows)
		for j := range cells {
			cells[j] = byte(min(random.IntN(4), 1) * (2 + random.IntN(top-1)))
		}
		boards[i], _ = packed.New(rows, rows, cells)
	}
	return boards
}

var writers = map[string]func(packed.Board) string{
	"sized": func(b packed.Board) string { return string(b.AppendText(nil, ' ')) },
	"crlf":  func(b packed.Board) string { return strings.ReplaceAll(string(b.AppendText(nil, ' ')), "\n", "\r\n") },
	"bare":  func(b packed.Board) string { return string(b.AppendRows(nil, ' ')) + "\n" },
	"csv":   func(b packed.Board) string { return string(b.AppendRows(nil, ',')) + "\n" },
	"jsonl": func(b packed.Board) string { return jsonRows(b) + "\n" },
	"ids":   func(b packed.Board) string { return fmt.Sprintf("{\"id\": \"b\", \"rows\": %s}\n", jsonRows(b)) },
}

func jsonRows(b packed.Board) string {
	return "[[" + strings.ReplaceAll(strings.TrimSpace(string(b.AppendRows(nil, ','))), "\n", "],[") + "]]"
}

func writeAll(boards []packed.Board, write func(packed.Board) string) string {
	var text strings.Builder
	for _, b := range boards {
		text.WriteString(write(b))
	}
	return text.String()
}

func TestSmallBoardsAllocateNothing(t *testing.T) {
	boards := randomBoards(20000, func() int { return 4 }, 6)
	for _, name := range []string{"sized", "bare", "csv", "jsonl"} {
		text := writeAll(boards, writers[name])
		allocs := testing.AllocsPerRun(1, func() { count(text) })
		if allocs > 1000 {
			t.Errorf("%s: %v allocations for %d boards", name, allocs, len(boards))
		}
	}
}

func count(text string) (n int) {
	for range Boards(nil, from(strings.NewReader(text), Options{})) {
		n++
	}
	return n
}
