package outfile

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/cespare/xxhash/v2"

	reading "github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
)

// input is a source of boards and its fingerprint. A regular file is hashed
// before the run, and a pipe as it is read.
type input struct {
	name    string
	regular bool

	hash  *xxhash.Digest
	bytes int64
	whole bool

	// A pipe cannot be read twice, so the part that was verified waits in a temporary file.
	pipe, spool *os.File
}

func newInput(name string, written ...string) (*input, error) {
	info, err := reading.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s: is a directory", name)
	}
	for _, path := range written {
		if output.Overwrites(path, info) {
			return nil, fmt.Errorf("%s: is also an input, and would be overwritten; give -o another name", path)
		}
	}
	return &input{name: name, regular: info.Mode().IsRegular(), hash: xxhash.New()}, nil
}

func (in *input) openFile() (*os.File, error) {
	if in.name == "-" {
		return os.Stdin, nil
	}
	return os.Open(in.name)
}

// absorb hashes a regular file, from where the hash has got to, up to a length. It moves no file offset.
func (in *input) absorb(length int64) error {
	file, err := in.openFile()
	if err != nil {
		return err
	}
	if file != os.Stdin {
		defer file.Close()
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	n, err := io.Copy(in.hash, io.NewSectionReader(file, start+in.bytes, length-in.bytes))
	in.bytes += n
	return err
}

// fingerprint hashes all of a regular file.
func (in *input) fingerprint() error {
	if !in.regular {
		return nil
	}
	in.whole = true
	return in.absorb(math.MaxInt64)
}

// verify checks that the input starts as it did, and ends there if it did.
func (in *input) verify(saved fingerprint) (err error) {
	length := saved.Bytes
	if saved.Whole {
		length++ // to find out whether there is more now
	}
	if in.regular {
		err = in.absorb(length)
	} else if length > 0 {
		err = in.setAside(length)
	}
	if err == nil && (in.bytes != saved.Bytes || in.hash.Sum64() != saved.Hash) {
		return fmt.Errorf("it was made from other input: %s is not what it was", in.name)
	}
	in.whole = saved.Whole
	return err
}

func (in *input) setAside(length int64) (err error) {
	if in.pipe, err = in.openFile(); err != nil {
		return err
	}
	if in.spool, err = os.CreateTemp("", "tilemax-*"); err != nil {
		return err
	}
	_ = os.Remove(in.spool.Name()) // where an open file can be removed, even a kill leaves nothing behind
	in.bytes, err = io.Copy(io.MultiWriter(in.spool, in.hash), io.LimitReader(in.pipe, length))
	return err
}

func (in *input) discard() {
	if in.spool != nil {
		in.spool.Close()
		_ = os.Remove(in.spool.Name()) // mostly gone already
	}
}

func (in *input) open(f *File) (io.ReadCloser, error) {
	if in.regular {
		return reading.Open(in.name)
	}
	var source io.ReadCloser = in.pipe
	if in.pipe == nil {
		var err error
		if source, err = reading.Open(in.name); err != nil {
			return nil, err
		}
	}
	var reader io.Reader = tracker{source, in, f}
	if in.spool != nil {
		reader = io.MultiReader(io.NewSectionReader(in.spool, 0, in.bytes), reader)
	}
	return struct {
		io.Reader
		io.Closer
	}{reader, source}, nil
}

// tracker extends a pipe's fingerprint by what is read from it.
type tracker struct {
	source io.Reader
	in     *input
	file   *File
}

func (t tracker) Read(p []byte) (int, error) {
	n, err := t.source.Read(p)
	t.file.mu.Lock()
	defer t.file.mu.Unlock()
	_, _ = t.in.hash.Write(p[:n]) // a hash never fails
	t.in.bytes += int64(n)
	t.in.whole, t.file.dirty = errors.Is(err, io.EOF), true
	return n, err
}
