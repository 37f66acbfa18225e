package input

import (
	"bufio"
	"io"
	"io/fs"
	"iter"
	"os"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/input/source"
)

// Boards reads the named files in turn, where "-", or no name at all, is
// standard input. A board is yielded as soon as it is beyond doubt. A bad board
// is one item with an Err, and reading goes on after it.
func Boards(names []string, opts Options) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		reader{out: sink.New(opts, yield)}.readFiles(names)
	}
}

// Read is like Boards, for one input that the caller has opened. Its errors carry the name.
func Read(name string, r io.Reader, opts Options) iter.Seq[Item] {
	opts.Open = func(string) (io.ReadCloser, error) { return io.NopCloser(r), nil }
	return Boards([]string{name}, opts)
}

// Case is a board and the move to play on it, or an error in their place.
type Case struct {
	Item
	// Number counts the cases of a file from 1, if its judge numbers them, and is else 0.
	Number int
}

// Cases is like Boards, for the one-move input of SWEA, Kick Start, Kattis and Codetree.
func Cases(names []string, opts Options) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		number := 0
		out := sink.New(opts, func(item Item) bool {
			if item.Numbered {
				number++
			}
			return yield(Case{Item: item, Number: number})
		})
		reader{out: out, oneMove: true, onFile: func() { number = 0 }}.readFiles(names)
	}
}

// Text returns an input as text with plain line ends, for a person to edit. The bytes
// are UTF-8 unless the input is in a code page. An input that is not text is refused.
func Text(r io.Reader) (io.Reader, error) {
	content, err := source.Decompress(r)
	if err != nil {
		return nil, err
	}
	if content.StartsWith(zipMagic) || content.StartsWith(npyMagic) {
		return nil, fault.New(fault.NotText, "this is not a text file")
	}
	return bufio.NewReader(source.Decode(content, false)), nil // the decoder needs room for several characters
}

// Open opens a file, or standard input for "-". It is what a nil Options.Open does.
func Open(name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(name)
}

// Stat describes an input, where "-" is standard input.
func Stat(name string) (fs.FileInfo, error) {
	if name == "-" {
		return os.Stdin.Stat()
	}
	return os.Stat(name)
}
