// Package source turns the bytes of an input into lines of UTF-8: it undoes compression, encodings
// and line ends, and holds a bounded window on the text. It knows nothing of boards.
package source

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
)

const (
	// MaxText is the longest line, or JSON board.
	MaxText = 1 << 20

	firstRead = 4 << 10 // reads double from here, so that a small input touches little memory
	maxRead   = 128 << 10
)

// ErrLongLine is the fault of a line over MaxText.
var ErrLongLine = fault.New(fault.TooLong, "the line is too long: the limit is 1 MiB")

// Source is a window on decoded text. It never reads more than it needs for what it
// is asked, so it does not wait on a pipe while it holds something useful.
type Source struct {
	Rest []byte // the text at hand that is not used yet
	Line int    // how many lines are behind; Drop and SkipLine count them, and so must a user of Blocks

	r        io.Reader
	buf      []byte // ends with Rest
	readSize int
	err      error // why there is no more
	tooLong  bool  // Rest starts inside a line that was refused
}

// New returns a window on the text of r. Unless the lines must be exact, every line ends with "\n" alone.
func New(r io.Reader, exact bool) *Source { return &Source{r: Decode(r, exact)} }

// fill adds to Rest, and reports whether it could.
func (s *Source) fill() bool {
	for s.err == nil {
		s.readSize = min(max(2*s.readSize, firstRead), maxRead)
		if room := s.readSize + lex.Overhang + 1; cap(s.Rest)-len(s.Rest) < room {
			s.buf = append(slices.Grow(s.buf[:0], len(s.Rest)+room), s.Rest...)
			s.Rest = s.buf
		}
		var n int
		n, s.err = s.r.Read(s.Rest[len(s.Rest) : len(s.Rest)+s.readSize])
		s.Rest = s.Rest[:len(s.Rest)+n]
		if n > 0 {
			return true
		}
	}
	return false
}

// Has reports whether Rest has, or can get, a byte at i.
func (s *Source) Has(i int) bool { return i < len(s.Rest) || s.fill() }

// Err says why the text ended early, and is nil if the text has not.
func (s *Source) Err() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// Drop passes over the next n bytes.
func (s *Source) Drop(n int) {
	s.Line += bytes.Count(s.Rest[:n], []byte{'\n'})
	s.Rest = s.Rest[n:]
}

// Sign waits for the first visible character from i on, and returns the character with its place.
// Unless it may cross lines, it stops at "\n". It returns 0 at the end, and after MaxText bytes.
func (s *Source) Sign(i int, crossLines bool) (rune, int) {
	for last := i + MaxText; i <= last && s.Has(i); {
		for !utf8.FullRune(s.Rest[i:]) && s.fill() {
			continue
		}
		r, size := lex.Rune(s.Rest[i:])
		if r != ' ' && r != '\t' && r != lex.Invisible && (r != '\n' || !crossLines) {
			return r, i
		}
		i += size
	}
	return 0, i
}

// LineEnd waits for the whole line that starts at i, and returns its end, after the "\n". The end is
// over i+MaxText+1 if the line is too long to wait for, and is i at the end of the text. The last line
// of a broken stream may be torn, and is dropped.
func (s *Source) LineEnd(i int) int {
	for seen := i; ; {
		if n := bytes.IndexByte(s.Rest[seen:], '\n'); n >= 0 {
			return seen + n + 1
		}
		seen = len(s.Rest)
		if seen-i > MaxText {
			return seen + 1
		}
		if !s.fill() {
			if seen == i || s.Err() != nil {
				return i
			}
			s.Rest = append(s.Rest, '\n')
		}
	}
}

// SkipLine drops the rest of a line of any length.
func (s *Source) SkipLine() {
	s.discardLine()
	s.Line++
}

func (s *Source) discardLine() {
	for found := false; !found && s.Has(0); {
		_, s.Rest, found = bytes.Cut(s.Rest, []byte{'\n'})
	}
}
