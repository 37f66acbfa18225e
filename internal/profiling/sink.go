package profiling

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// sink is a profile's file. It keeps the first failed write, which the runtime would drop.
type sink struct {
	kind    string
	file    *os.File
	info    os.FileInfo
	created bool
	err     error
}

// openSink opens a file for writing and leaves its contents alone. It returns nil for no name.
func openSink(kind, name string) (*sink, error) {
	if name == "" {
		return nil, nil
	}
	_, err := os.Lstat(name)
	out := &sink{kind: kind, created: errors.Is(err, fs.ErrNotExist)}
	out.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, out.blame(err)
	}
	out.info, err = out.file.Stat()
	if err != nil {
		out.abandon()
		return nil, out.blame(err)
	}
	return out, nil
}

func (o *sink) empty() error {
	if !o.info.Mode().IsRegular() {
		return nil
	}
	return o.file.Truncate(0)
}

func (o *sink) Write(p []byte) (int, error) {
	n, err := o.file.Write(p)
	o.remember(err)
	return n, err
}

func (o *sink) remember(err error) {
	if o.err == nil {
		o.err = err
	}
}

func (o *sink) close() error {
	o.remember(o.file.Close())
	if o.err != nil {
		return o.blame(o.err)
	}
	return nil
}

// abandon undoes openSink.
func (o *sink) abandon() {
	_ = o.file.Close()
	if o.created {
		_ = os.Remove(o.file.Name())
	}
}

func (o *sink) blame(err error) error { return fmt.Errorf("cannot write the %s: %w", o.kind, err) }
