package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	maxWindow  = 128 << 20 // the largest zstd window, and what the zstd command accepts by default
	sampleSize = 32 << 10
)

// Content is the bytes of an input, with compression undone. It keeps a sample
// of the first bytes, by which a reader can be chosen, or tried.
type Content struct {
	r      io.Reader
	sample []byte
	shared atomic.Int32 // the sample's length, for Sample, which another goroutine than the reading one may call
	room   [sampleSize]byte
	given  int   // how much of the sample has been read
	err    error // of r, which may be a terminal that must not be asked again
}

// Decompress undoes gzip or zstd, if r has either.
func Decompress(r io.Reader) (*Content, error) {
	stored := newContent(r)
	head := stored.sample
	var err error
	switch {
	case stored.StartsWith("\x1f\x8b"):
		r, err = newMembers(stored)
	case stored.StartsWith("\x28\xb5\x2f\xfd"), len(head) >= 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18": // a frame, or a skippable frame
		// With no concurrency the decoder starts no goroutine, so it needs no Close.
		r, err = zstd.NewReader(stored, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	default:
		return stored, nil
	}
	if err != nil {
		return nil, err
	}
	return newContent(r), nil
}

// newContent waits for four bytes, but not past the end of a line.
func newContent(r io.Reader) *Content {
	c := &Content{r: r}
	c.sample = c.room[:0]
	for len(c.sample) < 4 && !bytes.ContainsAny(c.sample, "\r\n") && c.err == nil {
		c.growSample()
	}
	return c
}

func (c *Content) growSample() {
	var n int
	n, c.err = c.r.Read(c.sample[len(c.sample):sampleSize])
	c.sample = c.sample[:len(c.sample)+n]
	c.shared.Store(int32(len(c.sample)))
}

// StartsWith reports whether the content starts with a signature of up to four bytes.
func (c *Content) StartsWith(signature string) bool {
	return bytes.HasPrefix(c.sample, []byte(signature))
}

// Sample returns the start of the content, as far as it has come. The sample stops changing once it has 32 KiB.
func (c *Content) Sample() []byte { return c.room[:c.shared.Load()] }

func (c *Content) Read(p []byte) (n int, err error) {
	if c.given == len(c.sample) && c.given < sampleSize && c.err == nil {
		c.growSample()
	}
	if c.given < len(c.sample) {
		n = copy(p, c.sample[c.given:])
		c.given += n
		return n, nil
	}
	if c.given == sampleSize && c.err == nil {
		n, c.err = c.r.Read(p)
	}
	return n, c.err
}

// members reads gzip, and passes over the zeros that pad it to a block.
type members struct {
	stored *bufio.Reader
	member gzip.Reader
}

func newMembers(r io.Reader) (*members, error) {
	m := &members{stored: bufio.NewReader(r)}
	return m, m.next()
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
	n, err := m.member.Read(p)
	switch {
	case !errors.Is(err, io.EOF):
		return n, err
	case n > 0: // the next member may be long in coming
		return n, nil
	}
	return 0, m.next()
}
