package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/json"
	"github.com/tilemax/tilemax/internal/input/npy"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/input/source"
	"github.com/tilemax/tilemax/internal/input/text"
)

// The first four bytes of the files that are not text.
const zipMagic, npyMagic = "PK\x03\x04", "\x93NUM"

// reader gives each input to the package that reads its kind.
type reader struct {
	out     *sink.Sink
	oneMove bool   // the input of the move command is wanted
	onFile  func() // if set, is called before each input
}

func (r reader) readFiles(names []string) {
	if len(names) == 0 {
		names = []string{"-"}
	}
	for _, name := range names {
		if r.onFile != nil {
			r.onFile()
		}
		if name == "-" {
			r.out.Start("<stdin>")
		} else {
			r.out.Start(name)
		}
		if line, err := r.readFile(name); err != nil {
			item := r.out.Failure(unreadable(err).OnLine(line).OutsideBoards())
			item.Fatal = true
			r.out.Send(item)
			return
		}
		// JSON Lines that are asked for by name give one item a line, so none for none.
		if !r.out.Sent() && r.out.Format != "jsonl" {
			r.out.Fail(fault.New(fault.NoBoard, "no board was found").OutsideBoards())
		}
		if r.out.Stopped() {
			return
		}
	}
}

// unreadable is the fault of an input that cannot be opened or decompressed.
func unreadable(err error) *fault.Fault {
	if path, ok := errors.AsType[*fs.PathError](err); ok && path.Op != "write" {
		err = path.Err // the name is in the message already
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("the compressed data is cut off: %w", err)
	}
	return fault.From(err, fault.Unreadable)
}

// readFile returns a failure to read, with the line where it came, or 0.
func (r reader) readFile(name string) (line int, err error) {
	if err := Check(r.out.Options); err != nil {
		return 0, err
	}
	open := r.out.Open
	if open == nil {
		open = Open
	}
	file, err := open(name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	content, err := source.Decompress(file)
	if err != nil {
		return 0, err
	}
	r.out.AdviseBy(func(boards int) bool { return r.tryOtherNotation(content.Sample(), boards) })
	return r.readContent(content)
}

func (r reader) readContent(content *source.Content) (line int, err error) {
	exact := r.out.Format == "jsonl"
	isArray := content.StartsWith(npyMagic)
	switch {
	case exact:
	case content.StartsWith(zipMagic):
		return 0, errors.New("this is a zip archive, a workbook or an .npz file: unpack it, or save the sheet as CSV")
	case isArray && r.oneMove:
		r.out.Fail(fault.New(fault.BadCase, "a .npy file holds no direction: for plain boards, give --moves"))
		return 0, nil
	case isArray:
		return 0, npy.Read(content, r.out)
	}
	src := source.New(content, exact)
	err = r.readText(src)
	if err != nil && src.Line > 0 {
		line = src.Line + 1
	}
	return line, err
}

func (r reader) readText(src *source.Source) error {
	if r.oneMove {
		return text.ReadCases(src, r.out)
	}
	if found, err := json.Read(src, r.out); found {
		return err
	}
	return text.Read(src, r.out, json.ReadLine)
}

// wholeWrite is how much a pipe delivers in one piece. A longer sample may stop in the middle of a board.
const wholeWrite = 4096

// tryOtherNotation is a sink.Trial on the first bytes of an input.
func (r reader) tryOtherNotation(sample []byte, boards int) bool {
	opts := Options{Format: r.out.Format, Rows: r.out.Rows, Cols: r.out.Cols, Exponents: !r.out.Exponents}
	spareFaults := 0
	if len(sample) >= wholeWrite {
		spareFaults = 2 // the board that is cut off, and the count
	}
	var good, faults int
	reads := true
	trial := reader{oneMove: r.oneMove, out: sink.New(opts, func(item Item) bool {
		if item.Err != nil {
			faults++
			reads = faults <= spareFaults
		} else if !item.Expect {
			good++
			reads = faults == 0
		}
		return reads
	})}
	content, err := source.Decompress(bytes.NewReader(sample))
	if err == nil {
		_, err = trial.readContent(content)
	}
	return err == nil && reads && good > boards
}
