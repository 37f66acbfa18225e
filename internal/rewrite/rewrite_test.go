package rewrite

import (
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

func job(in io.Reader, out io.Writer) Job {
	open := func(string) (io.ReadCloser, error) { return io.NopCloser(in), nil }
	return Job{Options: input.Options{Open: open}, Out: out}
}

func convert(t *testing.T, text, format string) string {
	t.Helper()
	var out strings.Builder
	form, _ := output.NewFormat(format, nil)
	if err := job(strings.NewReader(text), &out).Convert(form); err != nil {
		t.Fatalf("%v, in\n%s", err, text)
	}
	return out.String()
}

// Tiny boards with tiles of 1, 2 and 4 are the ones that could pass for sizes and counts.
func TestConvertReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text []byte
		form, _ := output.NewFormat("jsonl", nil)
		for range 1 + random.IntN(4) {
			rows, cols := 1+random.IntN(2), 1+random.IntN(2)
			cells := make([]byte, rows*cols)
			for i := range cells {
				cells[i] = byte(random.IntN(4))
			}
			b, _ := packed.New(rows, cols, cells)
			text = form.Board(form.Finish(text), board.Board(b), "")
			if random.IntN(4) == 0 {
				text = form.Expected(text, random.IntN(5))
			}
		}
		want := string(form.Finish(text))
		for _, format := range []string{"text", "csv", "jsonl"} {
			if got := convert(t, convert(t, want, format), "jsonl"); got != want {
				t.Fatalf("through %s:\n%sbecame\n%s", format, want, got)
			}
		}
	}
}

func TestIDsStayText(t *testing.T) {
	for _, id := range []string{`"=1+1"`, `"a,\"b\"\n2\n\u001b[0m"`, `"Sample Output 1"`, `"x;=1"`, `4`} {
		for _, format := range []string{"text", "csv"} {
			text := convert(t, `{"id":`+id+`,"rows":[[2,4]]}`, format)
			if got := convert(t, text, "text"); got != "1x2\n2 4\n" || strings.Count(text, "\n") != 3 || strings.Contains(text, "\x1b") {
				t.Errorf("%s as %s is %q", id, format, text)
			}
		}
	}
}

func TestJSONIDsAreEscaped(t *testing.T) {
	const want = `{"id":"a\u202eb","rows":[[2]]}` + "\n"
	if got := convert(t, "{\"id\":\"a\u202eb\",\"rows\":[[2]]}", "jsonl"); got != want {
		t.Errorf("got %q", got)
	}
}

// prompter gives out a case only when the one before it has been answered.
type prompter struct {
	t     *testing.T
	out   *strings.Builder
	given int
}

func (p *prompter) Read(buf []byte) (int, error) {
	if answered := strings.Count(p.out.String(), "#"); answered != p.given {
		p.t.Errorf("asked for more with %d of %d cases answered", answered, p.given)
	}
	if p.given == 3 {
		return 0, io.EOF
	}
	p.given++
	return copy(buf, "2 left\n2 2\n0 4\n"), nil
}

func TestMoveAnswersBeforeItReadsOn(t *testing.T) {
	var out strings.Builder
	if err := job(&prompter{t: t, out: &out}, &out).Move("swea"); err != nil || !strings.HasSuffix(out.String(), "#3\n4 0\n4 0\n") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestFailedWrite(t *testing.T) {
	if err := job(strings.NewReader("[[2]]"), fullDisk{}).Convert(output.Text); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
}
