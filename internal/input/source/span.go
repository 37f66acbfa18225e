package source

import (
	"errors"
	"io"
	"slices"
)

// MaxSpan is the most bytes that a span should have.
const MaxSpan = 256 << 10

// Span is bytes that one goroutine has cut for another. Those of a regular file are read only by Load.
type Span struct {
	Bytes  []byte
	file   File
	ranges []fileRange
}

type fileRange struct {
	at     int64
	length int
}

// Reset empties the span, and keeps its memory.
func (s *Span) Reset() { *s = Span{Bytes: s.Bytes[:0], ranges: s.ranges[:0]} }

// room follows a span's bytes, so that a vector can be loaded at the last of them.
const room = 128

// Load reads the span's ranges into Bytes.
func (s *Span) Load() error {
	for _, r := range s.ranges {
		had := len(s.Bytes)
		s.Bytes = slices.Grow(s.Bytes, r.length+room)[:had+r.length]
		if n, err := s.file.ReadAt(s.Bytes[had:], r.at); n < r.length {
			if errors.Is(err, io.EOF) {
				return errors.New("the file became shorter while it was read")
			}
			return err
		}
	}
	return nil
}

// Take waits for one unit of so many bytes, and moves the whole units that have arrived, up to a number, to a span.
func (c *Content) Take(s *Span, unit, most int) (units int, err error) {
	if left := c.Left(); left >= int64(unit) {
		units = int(min(left/int64(unit), int64(most)))
		c.Pick(s, 0, units*unit)
		return units, c.Skip(int64(units * unit))
	}
	if _, err := c.Peek(unit); err != nil {
		return 0, err
	}
	units = min(c.Buffered()/unit, most)
	s.Bytes = slices.Grow(s.Bytes, units*unit+room)[:units*unit]
	_, err = c.Read(s.Bytes)
	return units, err
}

// InFile reports whether the content can be read in any order.
func (c *Content) InFile() bool { return c.file != nil }

// Left counts the bytes to come in a file, and is not positive for any other content.
func (c *Content) Left() int64 { return c.size - c.Stored() }

// Pick adds to a span the n bytes that lie so far ahead in a file, and passes over nothing.
func (c *Content) Pick(s *Span, ahead int64, n int) {
	s.file = c.file
	s.ranges = append(s.ranges, fileRange{c.start + c.Stored() + ahead, n})
}

// Skip passes over bytes of a file.
func (c *Content) Skip(n int64) error {
	c.stored = counter{r: c.file, bytes: c.Stored() + n}
	c.Reset(&c.stored)
	_, err := c.file.Seek(c.start+c.stored.bytes, io.SeekStart)
	return err
}
