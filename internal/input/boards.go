package input

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// Boards reads the named files, or standard input. So far it takes boards with size lines only.
func Boards(names []string, opts Options) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		if len(names) == 0 {
			names = []string{"-"}
		}
		for _, name := range names {
			var file io.ReadCloser = os.Stdin
			var err error
			if opts.Open != nil {
				file, err = opts.Open(name)
			} else if name != "-" {
				file, err = os.Open(name)
			}
			if err != nil {
				yield(Item{Err: err, Fatal: true})
				return
			}
			defer file.Close()
			lines := bufio.NewScanner(file)
			for n := 1; lines.Scan(); n++ {
				text, at := lines.Text(), n
				if text == "" {
					continue
				}
				rows, _, _ := packed.ParseSize(text)
				for ; rows > 0 && lines.Scan(); rows, n = rows-1, n+1 {
					text += "\n" + lines.Text()
				}
				b, err := board.Parse(text)
				if err != nil {
					err = fmt.Errorf("%s:%d: %w", name, at, err)
				}
				if !yield(Item{Board: b, File: name, Line: at, Err: err}) {
					return
				}
			}
		}
	}
}
