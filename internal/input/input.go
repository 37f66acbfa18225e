// Package input reads boards in the forms that people save them, and refuses
// what it would have to guess at. It opens the files that it is given, undoes
// their compression, and cuts them into blocks that can be parsed side by side.
//
//	source   bytes and spans             text   plain text and spreadsheets
//	lex      what a line is              plain  the quick way through plain rows
//	collect  options, boards and lists   json   JSON and JSON Lines
//	fault    errors as fields            npy    numpy's files
package input

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/input/collect"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/source"
	"github.com/tilemax/tilemax/internal/packed"
)

// Formats are the values of Options.Format.
var Formats = []string{"auto", "text", "csv", "tsv", "json", "jsonl", "sized", "counted", "grids", "stacked", "padded"}

// What every reader takes and gives is defined in package collect.
type (
	// Options settle what a file leaves open.
	Options = collect.Options
	// Item is a board, an error in the place of one, or an expected answer.
	Item = collect.Item
	// Keys are what a JSON record holds beside its rows, id and expected answer.
	Keys = collect.Keys
	// Note is the Item of a board that has more than its cells, with the board's index in its Block.
	Note = collect.Note
)

// Check says what is wrong with the options, if anything.
func Check(o Options) error {
	if o.Format != "" && !slices.Contains(Formats, o.Format) {
		return fmt.Errorf("%q is not an input format: use %s", o.Format, strings.Join(Formats, ", "))
	}
	if o.Rows != 0 || o.Cols != 0 {
		return packed.CheckSize(o.Rows, o.Cols)
	}
	return nil
}

// Boards reads the named files in turn, where "-", or no name at all, is
// standard input. A board is yielded as soon as it is beyond doubt. A bad board
// is one item with an Err, and reading goes on after it.
func Boards(names []string, opts Options) iter.Seq[Item] {
	return func(yield func(Item) bool) { NewCutter(names, opts).each(yield) }
}

// Cases is like Boards, for the one-move input of SWEA, Kick Start, Kattis and Codetree.
func Cases(names []string, opts Options) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		c := NewCutter(names, opts)
		c.cases = true
		c.each(yield)
	}
}

// each takes every block through all its steps on one goroutine.
func (c *Cutter) each(yield func(Item) bool) {
	const boards = 1024
	defer c.Close()
	for b := new(Block); c.Cut(b, boards); {
		b.Parse()
		c.Settle(b)
		for item := range b.Items() {
			if !yield(item) {
				return
			}
		}
	}
}

// Read is like Boards, for one input that the caller has opened. Its errors carry the name.
func Read(name string, r io.Reader, opts Options) iter.Seq[Item] {
	opts.Open = func(string) (io.ReadCloser, error) { return leaveOpen(r), nil }
	return Boards([]string{name}, opts)
}

// Text returns an input as text with plain line ends, for a person to edit. The bytes are UTF-8 unless
// the input is in a code page. An input that is not text, or has more than so many bytes, is refused.
func Text(r io.Reader, most int) ([]byte, error) {
	content, err := source.Open(r)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(content, int64(most)+1))
	if len(text) > most || bytes.HasPrefix(text, []byte(zipMagic)) || bytes.HasPrefix(text, []byte(npyMagic)) {
		return nil, fault.New(fault.NotText, "this is not a short text file")
	}
	return new(source.LineEnds).Append(text[:0], text), err
}

// Open opens a file, or standard input for "-". It is what a nil Options.Open does.
func Open(name string) (io.ReadCloser, error) {
	if name == "-" {
		return leaveOpen(os.Stdin), nil
	}
	return os.Open(name)
}

// leaveOpen is io.NopCloser, but a file can still be read in any order.
func leaveOpen(r io.Reader) io.ReadCloser {
	if !source.IsFile(r) {
		return io.NopCloser(r)
	}
	return struct {
		source.File
		io.Closer
	}{r.(source.File), io.NopCloser(nil)}
}

// Stat describes an input, where "-" is standard input.
func Stat(name string) (fs.FileInfo, error) {
	if name == "-" {
		return os.Stdin.Stat()
	}
	return os.Stat(name)
}
