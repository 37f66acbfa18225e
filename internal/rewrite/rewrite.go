// Package rewrite writes boards out again: in a clean form for convert, and
// after a move for move. It does no search, and holds one board at a time.
package rewrite

import (
	"bufio"
	"errors"
	"io"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/input/source"
)

// ErrBadBoards says that a Job went on past bad boards, each of which was reported.
var ErrBadBoards = errors.New("some boards were bad")

// Job is what to read, and where it goes.
type Job struct {
	Files   []string
	Options input.Options
	Out     io.Writer
	// Report, if set, is told of each bad board, and the job goes on. Else the first ends it.
	Report func(error)
}

// printer is buffered, but is flushed before every read, so that a program at
// the other end of a pipe has its answers before it is waited for.
type printer struct {
	*bufio.Writer
	report func(error)
	bad    bool
}

// run calls write with a printer, and the options to read with.
func (j Job) run(write func(*printer, input.Options) error) error {
	out := &printer{Writer: bufio.NewWriterSize(j.Out, 64<<10), report: j.Report}
	opts, open := j.Options, j.Options.Open
	if open == nil {
		open = input.Open
	}
	opts.Open = func(name string) (io.ReadCloser, error) {
		file, err := open(name)
		if err != nil || source.IsFile(file) { // a file keeps nobody waiting
			return file, err
		}
		return flushingReader{file, out}, nil
	}
	err := write(out, opts)
	if failed := out.Flush(); failed != nil {
		return failed
	}
	if err == nil && out.bad {
		return ErrBadBoards
	}
	return err
}

// check returns the item's error if it ends the job.
func (o *printer) check(item *input.Item) error {
	if item.Err == nil {
		return nil
	}
	if item.Fatal || o.report == nil {
		return item.Err
	}
	err := o.Flush() // at a terminal, the message then stands in its place
	o.bad = true
	o.report(item.Err)
	return err
}

func (o *printer) put(text []byte) error {
	_, err := o.Write(text)
	return err
}

type flushingReader struct {
	io.ReadCloser
	out *printer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.ReadCloser.Read(p)
}
