// Package outfile is the file behind `solve -o`. Beside it, in FILE.resume, it
// keeps the options and a fingerprint of each input, so that a later run can
// tell whether it may carry on.
package outfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
)

// File is a results file that is open for appending.
type File struct {
	file   *os.File
	kept   int64    // bytes of complete lines from an earlier run
	inputs []*input // in the order in which they are read
	opened int

	mu    sync.Mutex // the inputs are read on another goroutine
	state state
	path  string // of the state, or "" for a device or pipe, which cannot be resumed
	dirty bool   // more of a piped input has been read since the state was saved
}

// Open creates the file at path for the results of the named inputs, where "-"
// is standard input. With resume it keeps the complete lines of a file that was
// begun with the same inputs and options, and leaves any other file untouched.
func Open(path string, resume bool, names []string, options map[string]string) (_ *File, err error) {
	f := &File{state: state{Format: stateFormat, Options: options}, path: path + ".resume"}
	defer func() {
		if err != nil {
			_ = f.Close() // err says more
		}
	}()
	for _, name := range names {
		in, err := newInput(name, path, f.path)
		if err != nil {
			return nil, err
		}
		f.inputs = append(f.inputs, in)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case err == nil && !info.Mode().IsRegular() && resume:
		return nil, fmt.Errorf("%s: cannot resume: it is not a regular file", path)
	case err == nil && !info.Mode().IsRegular():
		f.path = ""
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
		return f, err
	case err == nil && resume && info.Size() > 0:
		if err := f.verify(); err != nil {
			return nil, fmt.Errorf("%s: cannot resume: %w", path, err)
		}
	default:
		resume = false
	}
	for _, in := range f.inputs {
		if err := in.fingerprint(); err != nil {
			return nil, err
		}
	}
	if f.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	if resume {
		if f.kept, err = completeLines(f.file, info.Size()); err != nil {
			return nil, err
		}
	}
	// The file is cut before the state is replaced, so a crash never pairs old results with a new state.
	if err := f.file.Truncate(f.kept); err != nil {
		return nil, err
	}
	if _, err := f.file.Seek(f.kept, io.SeekStart); err != nil {
		return nil, err
	}
	f.dirty = true
	return f, f.save()
}

// completeLines returns the length of the file without a torn last line.
func completeLines(file *os.File, size int64) (int64, error) {
	block := make([]byte, 4096)
	for size > 0 {
		block = block[:min(size, int64(len(block)))]
		size -= int64(len(block))
		if _, err := file.ReadAt(block, size); err != nil {
			return 0, err
		}
		if end := bytes.LastIndexByte(block, '\n'); end >= 0 {
			return size + int64(end) + 1, nil
		}
	}
	return 0, nil
}

// Kept reads the complete lines that an earlier run wrote.
func (f *File) Kept() *bufio.Reader { return bufio.NewReader(io.NewSectionReader(f.file, 0, f.kept)) }

// OpenInput opens the next input. It stands in for os.Open, once for each name given to Open, in order.
func (f *File) OpenInput(string) (io.ReadCloser, error) {
	in := f.inputs[f.opened]
	f.opened++
	return in.open(f)
}

// Write appends results. The state first takes in all the input that they can rest on.
func (f *File) Write(p []byte) (int, error) {
	if err := f.save(); err != nil {
		return 0, err
	}
	return f.file.Write(p)
}

// Close closes the file. The state stays, so that resuming a finished run does nothing.
func (f *File) Close() error {
	for _, in := range f.inputs {
		in.discard()
	}
	if f.file == nil {
		return nil
	}
	return errors.Join(f.save(), f.file.Close())
}
