package input

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/tilemax/tilemax/internal/input/lex"
)

const (
	maxText   = 1 << 20 // the longest line, or JSON board
	firstRead = 4 << 10 // reads double from here, so that a small input touches little memory
	maxRead   = 128 << 10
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
		if room := s.readSize + lex.Overhang + 1; cap(s.rest)-len(s.rest) < room {
			s.buf = append(slices.Grow(s.buf[:0], len(s.rest)+room), s.rest...)
			s.rest = s.buf
		}
		var n int
		n, s.err = s.r.Read(s.rest[len(s.rest) : len(s.rest)+s.readSize])
		s.rest = s.rest[:len(s.rest)+n]
		if n > 0 {
			return true
		}
	}
	return false
}

// has reports whether rest has, or can get, a byte at i.
func (s *source) has(i int) bool { return i < len(s.rest) || s.fill() }

// broken reports whether the text ended early.
func (s *source) broken() bool { return s.err != nil && !errors.Is(s.err, io.EOF) }

// sign waits for the first character from i on that can be seen, and returns it with its place.
// Unless it may cross lines, it stops at "\n". It returns 0 at the end, and after maxText bytes.
func (s *source) sign(i int, crossLines bool) (rune, int) {
	for last := i + maxText; i <= last && s.has(i); {
		for !utf8.FullRune(s.rest[i:]) && s.fill() {
			continue
		}
		r, size := lex.Rune(s.rest[i:])
		if r != ' ' && r != '\t' && r != lex.Invisible && (r != '\n' || !crossLines) {
			return r, i
		}
		i += size
	}
	return 0, i
}

// lineEnd waits for the whole line that starts at i, and returns its end, after the "\n". That is
// over i+maxText+1 if the line is too long to wait for, and i at the end of the text. The last line
// of a broken stream may be torn, and is dropped.
func (s *source) lineEnd(i int) int {
	for seen := i; ; {
		if n := bytes.IndexByte(s.rest[seen:], '\n'); n >= 0 {
			return seen + n + 1
		}
		if seen = len(s.rest); seen-i > maxText {
			return seen + 1
		}
		if !s.fill() {
			if seen == i || s.broken() {
				return i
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

// cut gives b the whole lines at hand, until the next read, and reports whether there were any.
func (s *source) cut(b *block) bool {
	if s.tooLong {
		s.skipLine()
	}
	end := s.lineEnd(0)
	s.tooLong = end > maxText+1
	b.text, b.tooLong = s.rest[:0], s.tooLong
	if end > 0 && !s.tooLong {
		end += bytes.LastIndexByte(s.rest[end:min(len(s.rest), end+maxRead)], '\n') + 1
		b.text, s.rest = s.rest[:end], s.rest[end:]
	}
	return end > 0
}
