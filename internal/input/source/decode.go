package source

import (
	"bytes"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode undoes UTF-16, and drops NUL. Unless the lines must be exact, it also ends each with "\n" alone.
func Decode(r io.Reader, exact bool) io.Reader {
	r = &withoutNUL{r: &textReader{r: r, toText: unicode.BOMOverride(transform.Nop)}}
	if !exact {
		r = &newlines{r: r}
	}
	return r
}

// textReader is transform.Reader without its two copies through 4 KiB buffers, which clean boards would feel.
type textReader struct {
	r      io.Reader
	toText transform.Transformer
	raw    []byte
	begun  bool
}

func (t *textReader) Read(p []byte) (int, error) {
	const longestCharacter = 4
	carried, room := len(t.raw), len(p)/2 // UTF-16 grows by half at most
	if room <= longestCharacter {
		return 0, io.ErrShortBuffer
	}
	if cap(t.raw) < room {
		t.raw = append(make([]byte, 0, room), t.raw...)
	}
	n, err := t.r.Read(t.raw[carried:room])
	raw := t.raw[:carried+n]
	shortLine := !t.begun && len(raw) < 3 && bytes.ContainsAny(raw, "\r\n") // no mark is to be waited for
	n, used, _ := t.toText.Transform(p, raw, err != nil || shortLine)       // the only error is for a character that is not whole yet
	t.raw = append(t.raw[:0], raw[used:]...)
	t.begun = t.begun || used > 0
	return n, err
}

// withoutNUL drops NUL, which is most of what UTF-32 and UTF-16 with no mark add to ASCII.
type withoutNUL struct {
	r       io.Reader
	dropped int // how many bytes were read since a byte was kept
}

func (w *withoutNUL) Read(p []byte) (int, error) {
	n, err := w.r.Read(p)
	text := p[:n]
	if bytes.IndexByte(text, 0) >= 0 { // far faster than DeleteFunc at finding none
		text = slices.DeleteFunc(text, func(c byte) bool { return c == 0 })
	}
	w.dropped += n
	if len(text) > 0 {
		w.dropped = 0
	} else if w.dropped > MaxText {
		err = ErrLongLine
	}
	return len(text), err
}

// newlines turns CR, CR LF and CR CR LF into LF. A CR ends its line at once,
// so that a pipe is never waited on to see what follows it.
type newlines struct {
	r       io.Reader
	returns int // how many CRs came last
}

func (n *newlines) Read(p []byte) (int, error) {
	// The first byte is left free for a blank line owed by an earlier read's CR CR.
	free := min(n.returns, 1)
	size, err := n.r.Read(p[free:])
	rest, out := p[free:free+size], p[:0]
	for len(rest) > 0 {
		switch {
		case rest[0] == '\r':
			n.returns++
			if n.returns != 2 {
				out = append(out, '\n')
			}
			rest = rest[1:]
		case rest[0] == '\n' && n.returns > 0:
			rest, n.returns = rest[1:], 0
		default:
			if n.returns >= 2 {
				out = append(out, '\n')
			}
			end := bytes.IndexByte(rest, '\r')
			if end < 0 {
				end = len(rest)
			}
			out = append(out, rest[:end]...)
			rest, n.returns = rest[end:], 0
		}
	}
	return len(out), err
}
