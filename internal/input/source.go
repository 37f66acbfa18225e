package input

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

const (
	maxText   = 1 << 20 // the longest line, or JSON board
	firstRead = 4 << 10 // reads double from here, so that a small input touches little memory
	maxRead   = 64 << 10
)

var errLongLine = errors.New("the line is too long: the limit is 1 MiB")

// source is a window on decoded text. It never reads more than once for what it
// is asked, so it does not wait on a pipe while it holds something useful.
type source struct {
	r        io.Reader
	buf      []byte
	rest     []byte // the end of buf that is not used yet
	readSize int
	err      error // why there is no more
	tooLong  bool  // rest starts inside a line that was refused
}

// fill adds to rest, and reports whether it could.
func (s *source) fill() bool {
	for s.err == nil {
		s.readSize = min(max(2*s.readSize, firstRead), maxRead)
		if cap(s.rest)-len(s.rest) < s.readSize {
			s.buf = append(slices.Grow(s.buf[:0], len(s.rest)+s.readSize), s.rest...)
			s.rest = s.buf
		}
		var n int
		n, s.err = s.r.Read(s.rest[len(s.rest) : len(s.rest)+s.readSize])
		if s.rest = s.rest[:len(s.rest)+n]; n > 0 {
			return true
		}
	}
	return false
}

// has reports whether rest has, or can get, a byte at i.
func (s *source) has(i int) bool { return i < len(s.rest) || s.fill() }

// broken reports whether the text ended early.
func (s *source) broken() bool { return s.err != nil && !errors.Is(s.err, io.EOF) }

// lineEnd waits for a whole line and returns its length with the "\n", which is
// over maxText+1 if the line is too long to wait for, and 0 at the end. The last
// line of a broken stream may be torn, and is dropped.
func (s *source) lineEnd() int {
	for seen := 0; ; {
		if i := bytes.IndexByte(s.rest[seen:], '\n'); i >= 0 {
			return seen + i + 1
		}
		if seen = len(s.rest); seen > maxText {
			return seen + 1
		}
		if !s.fill() {
			if seen == 0 || s.broken() {
				return 0
			}
			s.rest = append(s.rest, '\n')
		}
	}
}

// skipLine drops the rest of a line of any length.
func (s *source) skipLine() {
	for found := false; !found && s.has(0); {
		_, s.rest, found = bytes.Cut(s.rest, []byte{'\n'})
	}
}

// cut moves the whole lines at hand into b, and reports whether there were any.
func (s *source) cut(b *block) bool {
	if s.tooLong {
		s.skipLine()
	}
	end := s.lineEnd()
	s.tooLong = end > maxText+1
	b.text, b.tooLong = b.text[:0], s.tooLong
	if end > 0 && !s.tooLong {
		end += bytes.LastIndexByte(s.rest[end:min(len(s.rest), end+maxRead)], '\n') + 1
		b.text = append(slices.Grow(b.text, end+overhang), s.rest[:end]...)
		s.rest = s.rest[end:]
	}
	return end > 0
}
