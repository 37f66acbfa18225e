package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"

	"github.com/cespare/xxhash/v2"

	reading "github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
)

// input is a source of boards and its fingerprint. A regular file is hashed
// before the run, and a pipe as it is read.
type input struct {
	name, kind string
	info       fs.FileInfo
	start      int64       // where a file's reading starts, which for standard input need not be 0
	earlier    fingerprint // of the run that is resumed

	hash  *xxhash.Digest
	bytes int64
	whole bool

	// A pipe cannot be read twice, so the part that was verified waits in a temporary file.
	pipe, spool *os.File
}

func newInput(name string) (*input, error) {
	info, err := reading.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s: is a directory", name)
	}
	in := &input{name: name, kind: kindPipe, info: info, hash: xxhash.New()}
	if info.Mode().IsRegular() {
		in.kind = kindFile
		if name == "-" {
			in.start, err = os.Stdin.Seek(0, io.SeekCurrent)
		}
	}
	return in, err
}

// protectInputs returns an error if a write to one of the paths would destroy an input.
func (f *File) protectInputs(paths ...string) error {
	for _, in := range f.inputs {
		for _, path := range paths {
			if output.Overwrites(path, in.info) {
				return fmt.Errorf("%s: is also an input, and would be overwritten; give -o another name", path)
			}
		}
	}
	return nil
}

func (in *input) openFile() (*os.File, error) {
	if in.name == "-" {
		return os.Stdin, nil
	}
	return os.Open(in.name)
}

// readCloser joins a Reader to the Closer of the file beneath the Reader.
type readCloser struct {
	io.Reader
	io.Closer
}

// section opens a range of a file's bytes, or of a pipe's spool, without moving a file offset.
func (in *input) section(from, to int64) (io.ReadCloser, error) {
	file := in.spool
	if in.kind == kindFile {
		var err error
		file, err = in.openFile()
		if err != nil {
			return nil, err
		}
	}
	part := io.NewSectionReader(file, in.start+from, to-from)
	if file == os.Stdin || file == in.spool {
		return io.NopCloser(part), nil
	}
	return readCloser{part, file}, nil
}

// hashUpTo extends the hash of a file to the file's first length bytes.
func (in *input) hashUpTo(length int64) error {
	part, err := in.section(in.bytes, length)
	if err != nil {
		return err
	}
	defer part.Close()
	n, err := io.Copy(in.hash, part)
	in.bytes += n
	return err
}

// fingerprint hashes all of a file.
func (in *input) fingerprint() error {
	if in.kind != kindFile {
		return nil
	}
	in.whole = true
	return in.hashUpTo(math.MaxInt64)
}

// verify checks that the input starts with the saved bytes. A file must also end after those bytes.
func (in *input) verify(saved fingerprint) (err error) {
	saved.Kind = cmp.Or(saved.Kind, in.kind)
	in.earlier = saved
	length := saved.Bytes
	if saved.Whole && saved.Kind == kindFile {
		length++ // to find out whether there is more now
	}
	if in.kind == kindFile {
		err = in.hashUpTo(length)
	} else if length > 0 {
		err = in.spoolPipe(length)
	}
	if err == nil && (in.bytes != saved.Bytes || in.hash.Sum64() != saved.Hash) {
		return fmt.Errorf("it was made from other input: %s is not what it was", in.name)
	}
	return err
}

// spoolPipe hashes the pipe's first bytes, and copies them to a temporary file.
func (in *input) spoolPipe(length int64) (err error) {
	in.pipe, err = in.openFile()
	if err != nil {
		return err
	}
	in.spool, err = os.CreateTemp("", "tilemax-*")
	if err != nil {
		return err
	}
	_ = os.Remove(in.spool.Name()) // where an open file can be removed, even a kill leaves nothing behind
	in.bytes, err = io.Copy(io.MultiWriter(in.spool, in.hash), io.LimitReader(in.pipe, length))
	return err
}

func (in *input) discard() {
	if in.spool != nil {
		in.spool.Close()
		_ = os.Remove(in.spool.Name()) // on Unix the file is gone already
	}
}

// OpenInput opens the next input. It stands in for os.Open, once for each name given to Open, in order.
func (f *File) OpenInput(string) (io.ReadCloser, error) {
	in := f.inputs[f.opened]
	f.opened++
	if in.kind == kindFile {
		return reading.Open(in.name)
	}
	var source io.ReadCloser = in.pipe
	if in.pipe == nil {
		var err error
		source, err = reading.Open(in.name)
		if err != nil {
			return nil, err
		}
	}
	spooled := io.NewSectionReader(in.spool, 0, in.earlier.Bytes)
	return readCloser{io.MultiReader(spooled, tracker{source, in, f}), source}, nil
}

// OpenEarlier is like OpenInput, but each input ends where the earlier run stopped reading it.
func (f *File) OpenEarlier(string) (io.ReadCloser, error) {
	in := f.inputs[f.openedEarlier]
	f.openedEarlier++
	return in.section(0, in.earlier.Bytes)
}

// SawPipeEnd reports whether the earlier run saw a pipe end. The pipe's producer may have died early.
func (f *File) SawPipeEnd() bool {
	return slices.ContainsFunc(f.inputs, func(in *input) bool { return in.earlier.Whole && in.earlier.Kind == kindPipe })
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
	t.in.whole = errors.Is(err, io.EOF)
	t.file.dirty = true
	return n, err
}
