package input

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func save(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

// inBlocks reads as solve does: it cuts a few blocks, parses them side by side, and settles them in turn.
// It also returns how many boards Parse has read, and how many bytes the blocks have used.
func inBlocks(names []string, opts Options, boards func() int) (shown []string, ahead int, stored int64) {
	c := NewCutter(names, opts)
	defer c.Close()
	blocks := make([]Block, 3)
	for n := len(blocks); n == len(blocks); {
		var parsing sync.WaitGroup
		for n = 0; n < len(blocks) && c.Cut(&blocks[n], boards()); n++ {
			parsing.Go(blocks[n].Parse)
		}
		parsing.Wait()
		for i := range blocks[:n] {
			b := &blocks[i]
			c.Settle(b)
			for item := range b.Items() {
				shown = append(shown, fmt.Sprint(item.Line, " ", show(item)))
			}
			if b.from == b.to {
				ahead += len(b.ahead.Boards)
			}
			stored += b.Stored
		}
	}
	return shown, ahead, stored
}

// checkCuts compares one large block with small blocks of random sizes, from a stream or from a file.
func checkCuts(t *testing.T, text string, opts Options, seed uint64) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 2))
	want, _, _ := inBlocks(nil, from(strings.NewReader(text), opts), func() int { return 1 << 20 })
	cut := from(strings.NewReader(text), opts)
	if seed%3 == 0 {
		cut.Open = func(string) (io.ReadCloser, error) { return os.Open(save(t, text)) }
	}
	got, _, _ := inBlocks(nil, cut, func() int { return 1 + random.IntN(6) })
	if !slices.Equal(got, want) {
		t.Fatalf("seed %d, %+v:\n%q\n cut: %q\nwhole: %q", seed, opts, text, got, want)
	}
}

func TestCutsChangeNothing(t *testing.T) {
	for seed := range uint64(printedFiles / 3) {
		p := newPrinter(seed, 40)
		if seed%2 == 0 {
			p.spoilBoard()
		}
		checkCuts(t, strings.ReplaceAll(p.text(), "\n", pick(p.Rand, "\n", "\n", "\r\n", "\r\r\n", "\r")), p.opts, seed)
	}
}

func TestPlainFilesAreReadByParse(t *testing.T) {
	side := 0
	boards := randomBoards(3000, func() int { side++; return 2 + side%7 }, 24)
	for name, write := range writers {
		text := writeAll(boards, write)
		var want []string
		line := 1
		for _, b := range boards {
			want = append(want, fmt.Sprint(line, " ", read(write(b), Options{})[0]))
			line += strings.Count(write(b), "\n")
		}
		got, ahead, stored := inBlocks([]string{save(t, text)}, Options{}, func() int { return 50 })
		if !slices.Equal(got, want) || ahead < len(boards)*9/10 || stored != int64(len(text)) {
			t.Errorf("%s: %d items, %d read by Parse, from %d of %d bytes", name, len(got), ahead, stored, len(text))
		}
	}
}

func TestFileThatShrinks(t *testing.T) {
	name := save(t, strings.Repeat("2\n"+two, 100))
	c := NewCutter([]string{name}, Options{})
	defer c.Close()
	var b Block
	c.Cut(&b, 50)
	if err := os.Truncate(name, 10); err != nil {
		t.Fatal(err)
	}
	b.Parse()
	c.Settle(&b)
	if got := showAll(b.Items()); !matches(got, "!the file became shorter") || !b.Notes[0].Fatal || c.Cut(&b, 50) {
		t.Errorf("got %q", got)
	}
}
