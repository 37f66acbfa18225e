// Package source gives the readers the bytes of an input: it undoes compression and UTF-16, cuts spans
// for other goroutines to load, and shows a reader of text what has arrived. It knows nothing of boards.
package source

import (
	"bufio"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxSpan is the most bytes that a span should have.
	MaxSpan = 256 << 10

	bufferSize    = 64 << 10  // holds the longest .npy header, the largest board, and what a pipe gives at once
	maxZstdWindow = 128 << 20 // as in the zstd command
	room          = 128       // follows a span's bytes, so that a vector can be loaded at the last of them
)

// takeFile takes the rest of r if that is a regular file. Else it returns nil.
func takeFile(r io.Reader) *io.SectionReader {
	f, ok := r.(*os.File)
	if !ok {
		return nil
	}
	if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	start, _ := f.Seek(0, io.SeekCurrent) // a regular file always can
	end, _ := f.Seek(0, io.SeekEnd)
	return io.NewSectionReader(f, start, end-start)
}

// Content is the bytes of an input, with compression undone and UTF-16 turned into UTF-8.
type Content struct {
	*bufio.Reader
	File   *io.SectionReader // nil unless the bytes lie in a regular file as they are
	raw    *bufio.Reader     // the bytes as they are stored
	stored counter
}

// counter counts the bytes that it reads. It repeats an error, because a terminal must not be asked again after its end.
type counter struct {
	r     io.Reader
	bytes int64
	err   error
}

func (c *counter) Read(p []byte) (n int, err error) {
	if c.err == nil {
		n, c.err = c.r.Read(p)
		c.bytes += int64(n)
	}
	return n, c.err
}

// Open looks at the first bytes of r to see how its content is stored.
func Open(r io.Reader) (c *Content, err error) {
	c = &Content{File: takeFile(r), stored: counter{r: r}}
	if c.File != nil {
		c.stored.r = c.File
	}
	c.raw = bufio.NewReaderSize(&c.stored, bufferSize)
	c.Reader = c.raw
	var plain io.Reader = c.raw
	switch {
	case c.StartsWith("\x1f\x8b"):
		plain, err = gzip.NewReader(c.raw)
	case c.StartsWith("\x28\xb5\x2f\xfd"), c.StartsWith("\x50\x2a\x4d\x18"): // pzstd starts with a frame to skip
		// With no concurrency the decoder starts no goroutine, so it needs no Close.
		plain, err = zstd.NewReader(c.raw, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	}
	if err != nil {
		return nil, err
	}
	c.Reader = bufio.NewReaderSize(plain, bufferSize) // which is c.raw itself if nothing is compressed
	if c.StartsWith("\xff\xfe") || c.StartsWith("\xfe\xff") || c.StartsWith("\xef\xbb\xbf") {
		c.Reader = bufio.NewReader(transform.NewReader(c.Reader, unicode.BOMOverride(transform.Nop)))
	}
	if c.Reader != c.raw {
		c.File = nil
	}
	return c, nil
}

// StartsWith waits for no byte past the first that differs, since a pipe's first line may be shorter than the signature.
func (c *Content) StartsWith(signature string) bool {
	for n := 1; n <= len(signature); n++ {
		if head, _ := c.Peek(n); string(head) != signature[:n] {
			return false
		}
	}
	return true
}

// Used counts the bytes of the input, as it is stored, that have been taken.
func (c *Content) Used() int64 { return c.stored.bytes - int64(c.raw.Buffered()) }

// Skip passes over bytes of a File.
func (c *Content) Skip(n int64) {
	c.stored = counter{r: c.File, bytes: c.Used() + n}
	c.raw.Reset(&c.stored)
	_, _ = c.File.Seek(c.stored.bytes, io.SeekStart) // a section only notes the place
}

// Pick adds to a span the n bytes that lie so far ahead in a File, and passes over nothing.
func (c *Content) Pick(s *Span, ahead int64, n int) {
	s.Pieces = append(s.Pieces, *io.NewSectionReader(c.File, c.Used()+ahead, int64(n)))
}

// Take waits for one unit of so many bytes, and moves the whole units that have arrived, up to a number, to a span.
func (c *Content) Take(s *Span, unit, most int) (units int, err error) {
	if c.File != nil && c.File.Size()-c.Used() >= int64(unit) {
		units = int(min((c.File.Size()-c.Used())/int64(unit), int64(most)))
		c.Pick(s, 0, units*unit)
		c.Skip(int64(units * unit))
		return units, nil
	}
	if _, err := c.Peek(unit); err != nil {
		return 0, err
	}
	units = min(c.Buffered()/unit, most)
	_, err = c.Read(s.extend(units * unit))
	return units, err
}

// Span is bytes that one goroutine has cut for another. The pieces of a File are read only by Load.
type Span struct {
	Bytes  []byte
	Pieces []io.SectionReader
}

func (s *Span) extend(n int) []byte {
	had := len(s.Bytes)
	s.Bytes = slices.Grow(s.Bytes, n+room)[:had+n]
	return s.Bytes[had:]
}

// Load reads the span's pieces into Bytes.
func (s *Span) Load() error {
	for i := range s.Pieces {
		_, err := io.ReadFull(&s.Pieces[i], s.extend(int(s.Pieces[i].Size())))
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return errors.New("the file became shorter while it was read")
		} else if err != nil {
			return err
		}
	}
	return nil
}
