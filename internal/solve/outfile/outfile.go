// Package outfile is the file behind `solve -o`, which one run holds at a time.
// The file's state, FILE.resume, holds the options and a fingerprint of each
// input, so that a later run can tell whether resuming is safe.
//
// The state matches the results even after a crash or a power cut, because the state
// reaches the disk after old results are removed and before new results are written.
package outfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
)

// File is a results file that is open for appending.
type File struct {
	file    *os.File
	perm    fs.FileMode
	oldSize int64    // bytes of results from the run that is resumed
	inputs  []*input // in the order in which they are read

	opened, openedEarlier int // calls so far of OpenInput and OpenEarlier

	options   map[string]string
	added     []string // see HasAdded
	statePath string   // beside the file itself; "" for a stream, which is neither locked nor resumable
	// linkStatePath is set if the file was named by a symbolic link. Releases up to bec6e2d
	// wrote the state beside the link, so a run under another name left that state stale.
	linkStatePath string

	mu    sync.Mutex // the inputs are read on another goroutine
	dirty bool       // the state on the disk is missing, or more of a pipe has been read since it was saved
}

// Open creates the file at path for the results of the named inputs, where "-"
// is standard input. With resume, Open continues a file that was begun with the
// same inputs and options, and refuses any other file without changing it.
func Open(path string, resume bool, names []string, options map[string]string) (*File, error) {
	f := &File{options: options}
	if err := f.open(path, resume, names); err != nil {
		_ = f.Close() // err says more
		return nil, err
	}
	return f, nil
}

func (f *File) open(path string, resume bool, names []string) (err error) {
	for _, name := range names {
		in, err := newInput(name)
		if err != nil {
			return err
		}
		f.inputs = append(f.inputs, in)
	}
	if err := f.protectInputs(path, path+stateEnding); err != nil {
		return err
	}
	if isStream(path) {
		if resume {
			return fmt.Errorf("%s: cannot resume: it is not a regular file", path)
		}
		f.file, err = openStream(path)
		return err
	}
	size, err := f.openLocked(path)
	if err != nil {
		return err
	}
	if err := f.locateState(path); err != nil {
		return err
	}
	if resume && size > 0 {
		if err := f.verify(); err != nil {
			return fmt.Errorf("%s: cannot resume: %w", path, err)
		}
		f.oldSize = size
	}
	for _, in := range f.inputs {
		if err := in.fingerprint(); err != nil {
			return err
		}
	}
	f.dirty = true
	if f.oldSize > 0 {
		return nil
	}
	if size > 0 {
		// Write a state that matches no run before cutting. If the state cannot be written, the old results survive.
		if err := f.replaceState(nil); err != nil {
			return err
		}
		if err := f.Cut(0); err != nil {
			return err
		}
	}
	return f.save()
}

// openLocked opens and locks the file without changing it, and returns its size.
func (f *File) openLocked(path string) (size int64, err error) {
	f.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return 0, err
	}
	if !tryLock(f.file) {
		return 0, fmt.Errorf("%s: is locked by another run: wait for it to end, or give -o another name", path)
	}
	info, err := f.file.Stat()
	if err != nil {
		return 0, err
	}
	f.perm = info.Mode().Perm()
	return info.Size(), nil
}

// Resumable reports whether this is a regular file, with a state beside it.
func (f *File) Resumable() bool { return f.statePath != "" }

// OldResults returns a reader of what the resumed run wrote, or nil if the file starts empty.
// If there are old results, Cut must be called before Write.
func (f *File) OldResults() io.Reader {
	if f.oldSize == 0 {
		return nil
	}
	return io.NewSectionReader(f.file, 0, f.oldSize)
}

// Cut shortens the file to size bytes, and waits for the disk. The next Write starts there.
func (f *File) Cut(size int64) error {
	if _, err := f.file.Seek(size, io.SeekStart); err != nil {
		return err
	}
	if size > 0 && size == f.oldSize {
		return nil
	}
	if err := f.file.Truncate(size); err != nil {
		return err
	}
	return f.file.Sync()
}

// Write appends results. The state is saved first, so that it covers all input that the results came from.
func (f *File) Write(p []byte) (int, error) {
	if err := f.save(); err != nil {
		return 0, err
	}
	return f.file.Write(p)
}

// Close puts the results on the disk. The state stays, so that resuming a finished run does nothing.
func (f *File) Close() error {
	for _, in := range f.inputs {
		in.discard()
	}
	switch {
	case f.Resumable():
		return errors.Join(f.file.Sync(), f.file.Close())
	case f.file == nil, f.file == os.Stdout, f.file == os.Stderr:
		return nil
	}
	return f.file.Close()
}
