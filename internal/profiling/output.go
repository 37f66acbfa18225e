package profiling

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// output is a profile's file. It keeps the first failed write, which the runtime would drop.
type output struct {
	kind    string
	file    *os.File
	info    os.FileInfo
	created bool
	err     error
}

// openOutput opens a file for writing and leaves its contents alone. It returns nil for no name.
func openOutput(kind, name string) (*output, error) {
	if name == "" {
		return nil, nil
	}
	_, err := os.Lstat(name)
	out := &output{kind: kind, created: errors.Is(err, fs.ErrNotExist)}
	if out.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return nil, out.blame(err)
	}
	if out.info, err = out.file.Stat(); err != nil {
		out.abandon()
		return nil, out.blame(err)
	}
	return out, nil
}

// isAmong reports whether the output is one of these files. A device such as /dev/null may be shared.
func (o *output) isAmong(files []os.FileInfo) bool {
	return o.info.Mode().IsRegular() &&
		slices.ContainsFunc(files, func(info os.FileInfo) bool { return os.SameFile(info, o.info) })
}

func (o *output) empty() error {
	if !o.info.Mode().IsRegular() {
		return nil
	}
	return o.file.Truncate(0)
}

func (o *output) Write(p []byte) (int, error) {
	n, err := o.file.Write(p)
	o.remember(err)
	return n, err
}

func (o *output) remember(err error) {
	if o.err == nil {
		o.err = err
	}
}

func (o *output) close() error {
	if o.remember(o.file.Close()); o.err != nil {
		return o.blame(o.err)
	}
	return nil
}

// abandon undoes openOutput.
func (o *output) abandon() {
	_ = o.file.Close()
	if o.created {
		_ = os.Remove(o.file.Name())
	}
}

func (o *output) blame(err error) error { return fmt.Errorf("cannot write the %s: %w", o.kind, err) }
