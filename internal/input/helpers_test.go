package input

import (
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/internal/packed"
)

// from makes opts read r, whatever the name.
func from(r io.Reader, opts Options) Options {
	opts.Open = func(string) (io.ReadCloser, error) { return io.NopCloser(r), nil }
	return opts
}

// show writes an item as the tables have it: "id:2 2/4 4", "=>8" or "!LINE: cause".
func show(item Item) string {
	switch {
	case item.Err != nil:
		return "!" + strings.TrimSpace(strings.TrimPrefix(item.Err.Error(), item.File+":"))
	case item.Expect:
		return fmt.Sprint("=>", item.Expected)
	}
	rows := strings.ReplaceAll(strings.TrimSpace(string(packed.Board(item.Board).AppendRows(nil, ' '))), "\n", "/")
	if item.ID != "" {
		return output.Name(item.ID) + ":" + rows
	}
	return rows
}

func showAll(items iter.Seq[Item]) (shown []string) {
	for item := range items {
		shown = append(shown, show(item))
	}
	return shown
}

func read(text string, opts Options) []string {
	return showAll(Boards(nil, from(strings.NewReader(text), opts)))
}

// example is an input, and the items that it gives, with " | " between them. An
// error need only start as the example says.
type example struct{ name, text, want string }

func matches(got []string, want string) bool {
	wanted := strings.Split(want, " | ")
	for i := range min(len(got), len(wanted)) {
		if got[i] != wanted[i] && (wanted[i][0] != '!' || !strings.HasPrefix(got[i], wanted[i])) {
			return false
		}
	}
	return len(got) == len(wanted)
}

// check reads each example whole, and again a byte at a time.
func check(t *testing.T, opts Options, examples []example) {
	t.Helper()
	checkWith(t, examples, func(r io.Reader) []string { return showAll(Boards(nil, from(r, opts))) })
}

func checkWith(t *testing.T, examples []example, read func(io.Reader) []string) {
	t.Helper()
	for _, e := range examples {
		for _, r := range []io.Reader{strings.NewReader(e.text), iotest.OneByteReader(strings.NewReader(e.text))} {
			if got := read(r); !matches(got, e.want) {
				t.Errorf("%s (%T):\n got %s\nwant %s", e.name, r, strings.Join(got, " | "), e.want)
				break
			}
		}
	}
}
