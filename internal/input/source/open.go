// Package source gives the readers the bytes of an input: it undoes compression and UTF-16, cuts spans
// for other goroutines to load, and shows a reader of text what has arrived. It knows nothing of boards.
package source

import (
	"bufio"
	"errors"
	"io"
	"io/fs"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxZstdWindow is also what the zstd command accepts by default.
const maxZstdWindow = 128 << 20

// bufferSize holds the longest .npy header, the largest board of an array, and what a pipe gives at once.
const bufferSize = 64 << 10

// Content is the bytes of an input, with compression undone and UTF-16 turned into UTF-8.
type Content struct {
	*bufio.Reader
	stored      counter
	plain       bool  // the bytes are as they are stored
	file        File  // nil unless they lie so in a regular file
	start, size int64 // of the content in that file
}

// Open looks at the first bytes of r to see how its content is stored.
func Open(r io.Reader) (*Content, error) {
	c := &Content{stored: counter{r: r}}
	stored := bufio.NewReaderSize(&c.stored, bufferSize)
	c.Reader = stored
	switch {
	case c.StartsWith("\x1f\x8b"):
		m := &members{stored: stored}
		if err := m.next(); err != nil {
			return nil, err
		}
		c.Reader = bufio.NewReaderSize(m, bufferSize)
	case c.StartsWith("\x28\xb5\x2f\xfd"), c.startsSkippableFrame():
		// With no concurrency the decoder starts no goroutine, so it needs no Close.
		frames, err := zstd.NewReader(stored, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		c.Reader = bufio.NewReaderSize(frames, bufferSize)
	}
	if c.StartsWith("\xff\xfe") || c.StartsWith("\xfe\xff") || c.StartsWith("\xef\xbb\xbf") {
		c.Reader = bufio.NewReader(transform.NewReader(c.Reader, unicode.BOMOverride(transform.Nop)))
	}
	c.plain = c.Reader == stored
	if !c.plain || !IsFile(r) {
		return c, nil
	}
	c.file = r.(File)
	at, errAt := c.file.Seek(0, io.SeekCurrent)
	end, errEnd := c.file.Seek(0, io.SeekEnd)
	_, errBack := c.file.Seek(at, io.SeekStart)
	c.start = at - c.stored.bytes
	c.size = end - c.start
	return c, errors.Join(errAt, errEnd, errBack)
}

// Stored counts the bytes of the input, as it is stored, that have been used.
func (c *Content) Stored() int64 {
	if c.plain {
		return c.stored.bytes - int64(c.Buffered())
	}
	return c.stored.bytes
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

func (c *Content) startsSkippableFrame() bool {
	head, _ := c.Peek(1)
	return len(head) == 1 && head[0]&0xf0 == 0x50 && c.StartsWith(string(head)+"\x2a\x4d\x18")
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

// File is an input that can be read in any order, by many goroutines at once.
type File interface {
	io.ReadSeeker
	io.ReaderAt
}

// IsFile reports whether r is a File, and no pipe or terminal.
func IsFile(r io.Reader) bool {
	if described, ok := r.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if info, err := described.Stat(); err != nil || !info.Mode().IsRegular() {
			return false
		}
	}
	_, ok := r.(File)
	return ok
}

// members reads gzip, and passes over the zeros that pad it to a block.
type members struct {
	stored *bufio.Reader
	member gzip.Reader
	err    error
}

func (m *members) next() error {
	for {
		c, err := m.stored.ReadByte()
		if err != nil {
			return err
		}
		if c != 0 {
			break
		}
	}
	_ = m.stored.UnreadByte() // a byte has just been read
	err := m.member.Reset(m.stored)
	m.member.Multistream(false)
	return err
}

func (m *members) Read(p []byte) (int, error) {
	if m.err != nil {
		return 0, m.err
	}
	n, err := m.member.Read(p)
	switch {
	case !errors.Is(err, io.EOF):
		return n, err
	case n == 0: // only now, since the next member may be long in coming
		m.err = m.next()
	}
	return n, m.err
}
