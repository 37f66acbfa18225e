// Package outfile is the file behind `solve -o`, which one run holds at a time.
// Beside it, in FILE.resume, it keeps the options and a fingerprint of each
// input, so that a later run can tell whether it may carry on.
//
// Whatever a crash or a power cut leaves, the state covers the results: it
// reaches the disk after old results have gone, and before new ones are written.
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
	file   *os.File
	perm   fs.FileMode
	kept   int64    // bytes from an earlier run
	inputs []*input // in the order in which they are read

	opened, openedEarlier int // calls so far of OpenInput and OpenEarlier

	options   map[string]string
	statePath string // beside the file itself; "" for a stream, which is neither locked nor resumable
	// linkStatePath is set if the file was named by a symbolic link. Releases up to bec6e2d
	// kept the state there, beside the link, where a run under another name left it stale.
	linkStatePath string

	mu    sync.Mutex // the inputs are read on another goroutine
	dirty bool       // the state on the disk is missing, or more of a pipe has been read since it was saved
}

// Open creates the file at path for the results of the named inputs, where "-"
// is standard input. With resume it keeps a file that was begun with the same
// inputs and options, and leaves any other file untouched.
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
		f.kept = size
	}
	for _, in := range f.inputs {
		if err := in.fingerprint(); err != nil {
			return err
		}
	}
	f.dirty = true
	if f.kept > 0 {
		return nil
	}
	if size > 0 {
		// A state that fits no run goes first: if no state can be written, the old results are still there.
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

// Kept returns a reader of what an earlier run wrote, or nil if nothing is kept.
// If something is kept, Cut must be called before Write.
func (f *File) Kept() io.Reader {
	if f.kept == 0 {
		return nil
	}
	return io.NewSectionReader(f.file, 0, f.kept)
}

// Cut drops all but the file's first bytes, for good.
func (f *File) Cut(size int64) error {
	if _, err := f.file.Seek(size, io.SeekStart); err != nil {
		return err
	}
	if size > 0 && size == f.kept {
		return nil
	}
	if err := f.file.Truncate(size); err != nil {
		return err
	}
	return f.file.Sync()
}

// Write appends results. The state first takes in all the input that they can rest on.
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
