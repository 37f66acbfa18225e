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
	"runtime"
	"sync"

	"github.com/gofrs/flock"
)

// File is a results file that is open for appending.
type File struct {
	file   *os.File
	lock   *flock.Flock // nil for a stream, which is neither locked nor resumable
	perm   fs.FileMode
	kept   int64    // bytes from an earlier run
	inputs []*input // in the order in which they are read

	opened, openedEarlier int

	options   map[string]string
	statePath string
	mu        sync.Mutex // the inputs are read on another goroutine
	dirty     bool       // more of a piped input has been read since the state was saved
}

// Open creates the file at path for the results of the named inputs, where "-"
// is standard input. With resume it keeps a file that was begun with the same
// inputs and options, and leaves any other file untouched.
func Open(path string, resume bool, names []string, options map[string]string) (_ *File, err error) {
	f := &File{options: options, statePath: path + ".resume"}
	defer func() {
		if err != nil {
			_ = f.Close() // err says more
		}
	}()
	for _, name := range names {
		in, err := newInput(name, path, f.statePath)
		if err != nil {
			return nil, err
		}
		f.inputs = append(f.inputs, in)
	}
	if isStream(path) {
		if resume {
			return nil, fmt.Errorf("%s: cannot resume: it is not a regular file", path)
		}
		f.file, err = openStream(path)
		return f, err
	}
	size, err := f.claim(path)
	if err != nil {
		return nil, err
	}
	if resume && size > 0 {
		if err := f.verify(); err != nil {
			return nil, fmt.Errorf("%s: cannot resume: %w", path, err)
		}
		f.kept = size
	}
	for _, in := range f.inputs {
		if err := in.fingerprint(); err != nil {
			return nil, err
		}
	}
	if f.dirty = true; f.kept > 0 {
		return f, nil
	}
	// A state that fits no run goes first: if none can be written, the old results are still there.
	if size > 0 {
		if err := f.replaceState(nil); err != nil {
			return nil, err
		}
		if err := f.Cut(0); err != nil {
			return nil, err
		}
	}
	return f, f.save()
}

// claim opens and locks the file without changing it, and returns its size.
func (f *File) claim(path string) (_ int64, err error) {
	if f.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return 0, err
	}
	lockPath := path
	if runtime.GOOS == "windows" { // where a lock would keep out our own writes
		lockPath += ".lock"
	}
	f.lock = flock.New(lockPath, flock.SetFlag(os.O_RDWR|os.O_CREATE))
	// An error means that the file system has no locks, which is no reason to write no results.
	if locked, err := f.lock.TryLock(); !locked && err == nil {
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
func (f *File) Resumable() bool { return f.lock != nil }

// Kept reads what an earlier run wrote, or is nil. If it is not, Cut must come before Write.
func (f *File) Kept() io.Reader {
	if f.kept == 0 {
		return nil
	}
	return io.NewSectionReader(f.file, 0, f.kept)
}

// Cut drops all but the file's first bytes, for good.
func (f *File) Cut(size int64) error {
	if _, err := f.file.Seek(size, io.SeekStart); err != nil || size > 0 && size == f.kept {
		return err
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
		return errors.Join(f.file.Sync(), f.file.Close(), f.lock.Close())
	case f.file == nil, f.file == os.Stdout, f.file == os.Stderr:
		return nil
	}
	return f.file.Close()
}
