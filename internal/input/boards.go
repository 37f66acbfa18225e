package input

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/npy"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/packed"
)

// Boards reads the named files in turn, where "-", or no name at all, is
// standard input. A board is yielded as soon as it is beyond doubt. A bad board
// is one item with an Err, and reading goes on after it.
func Boards(names []string, opts Options) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		readFiles(names, sink.New(opts, yield), func(*file) {})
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
		var current *file
		number := 0
		out := sink.New(opts, func(item Item) bool {
			if current.withCommands {
				number++
			}
			return yield(Case{Item: item, Number: number})
		})
		readFiles(names, out, func(f *file) { current, number, f.cases = f, 0, true })
	}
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

// file is one input that is being read.
type file struct {
	out  *sink.Sink
	name string
	opts Options
	src  source
	line int // how many lines are behind

	cases        bool // one-move input is wanted
	withCommands bool // and it has lines like "4 left"

	sent    bool
	stopped bool // no more items are wanted
	refused bool // the rest of the file cannot be read
}

func readFiles(names []string, out *sink.Sink, prepare func(*file)) {
	if len(names) == 0 {
		names = []string{"-"}
	}
	if out.Open == nil {
		out.Open = Open
	}
	for _, name := range names {
		f := &file{out: out, name: name, opts: out.Options}
		if name == "-" {
			f.name = "<stdin>"
		}
		out.Start(f.name)
		prepare(f)
		if err := f.read(name); err != nil {
			if path, ok := errors.AsType[*fs.PathError](err); ok && path.Op != "write" {
				err = path.Err // the name is in the message already
			}
			item := f.fault(f.line, err)
			item.Fatal = true
			f.send(item)
			return
		}
		// JSON Lines that are asked for by name give one item a line, so none for none.
		if !out.Sent() && out.Format != "jsonl" {
			out.Fail(fault.New(fault.NoBoard, "no board was found"))
		}
		if out.Stopped() {
			return
		}
	}
}

func (f *file) read(name string) error {
	if err := Check(f.opts); err != nil {
		return err
	}
	raw, err := f.opts.Open(name)
	if err != nil {
		return err
	}
	defer raw.Close()
	exact := f.opts.Format == "jsonl"
	head, stream, err := decompress(raw)
	switch {
	case err != nil:
		return err
	case exact:
	case head == "PK\x03\x04":
		return errors.New("this is a zip archive, a workbook or an .npz file: unpack it, or save the sheet as CSV")
	case head == npy.Magic[:4] && f.cases:
		f.out.Fail(fault.New(fault.BadCase, "a .npy file holds no direction: for plain boards, give --moves"))
		return nil
	case head == npy.Magic[:4]:
		return cutOff(npy.Read(stream, f.out))
	}
	f.src.r = decode(stream, exact)
	j := &jsonReader{file: f, parser: parser{opts: &f.opts}}
	switch format := cmp.Or(f.opts.Format, "auto"); {
	case f.cases:
		f.readText()
	case format == "jsonl", (format == "auto" || format == "csv") && j.findResults():
		j.readLines()
	case (format == "auto" || format == "json") && j.find(), format == "json":
		j.read()
	default:
		f.readText()
	}
	// A reader that was left early may still be in use.
	if f.stopped || f.refused || !f.src.broken() {
		return nil
	}
	if f.line > 0 {
		f.line++
	}
	return cutOff(f.src.err)
}

// cutOff explains the error of a decompressor that ran out of data.
func cutOff(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the compressed data is cut off: %w", err)
	}
	return err
}

// drop passes over the next n bytes.
func (f *file) drop(n int) {
	f.line += bytes.Count(f.src.rest[:n], []byte{'\n'})
	f.src.rest = f.src.rest[n:]
}

func (f *file) send(item *Item) {
	f.out.Send(item)
	f.sent, f.stopped = true, f.out.Stopped()
}

// fault makes the item for an error on a line, or in the whole file if at is 0.
func (f *file) fault(at int, cause error) *Item {
	return f.out.Failure(&fault.Fault{Kind: fault.Unreadable, Line: at, Err: cause})
}

// checkSize also holds a board to --size.
func (f *file) checkSize(rows, cols int) error {
	if err := packed.CheckSize(rows, cols); err != nil {
		return err
	}
	if o := &f.opts; o.Rows > 0 && (rows != o.Rows || cols != o.Cols) {
		return fmt.Errorf("the board is %dx%d, and --size says %dx%d", rows, cols, o.Rows, o.Cols)
	}
	return nil
}
