// Package rewrite writes boards out again: in a clean form for convert, and
// after a move for move. It does no search, and holds one board at a time.
package rewrite

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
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

// Convert writes the boards and their expected answers in a clean form. Bad boards are left out.
func (j Job) Convert(form output.Format) error {
	err := j.run(func(text []byte, item input.Item) []byte {
		switch {
		case item.Err != nil:
			return form.Finish(text)
		case item.Expect:
			return form.Expected(text, item.Expected)
		}
		return form.Board(form.Finish(text), item.Board, item.ID)
	})
	_, failed := j.Out.Write(form.Finish(nil))
	return cmp.Or(failed, err)
}

// run writes what appendItem makes of each item that does not end the job.
func (j Job) run(appendItem func([]byte, input.Item) []byte) (result error) {
	out := bufio.NewWriterSize(j.Out, 64<<10)
	opts, open := j.Options, j.Options.Open
	if open == nil {
		open = input.Open
	}
	opts.Open = func(name string) (io.ReadCloser, error) {
		file, err := open(name)
		if f, ok := file.(*os.File); ok && err == nil {
			if info, err := f.Stat(); err == nil && info.Mode().IsRegular() { // it keeps nobody waiting
				return file, nil
			}
		}
		return flushingReader{file, out}, err
	}
	var text []byte
	for item := range input.Boards(j.Files, opts) {
		if item.Err != nil {
			// The flush puts the message in its place at a terminal.
			if err := out.Flush(); err != nil || item.Fatal || j.Report == nil {
				return cmp.Or(err, item.Err)
			}
			j.Report(item.Err)
			result = ErrBadBoards
		}
		text = appendItem(text[:0], item)
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return cmp.Or(out.Flush(), result)
}

// flushingReader flushes before every read, so that a program at the other end of a pipe has its answers before it is waited for.
type flushingReader struct {
	io.ReadCloser
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.ReadCloser.Read(p)
}
