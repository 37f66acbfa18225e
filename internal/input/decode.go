package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxWindow is the largest zstd window, and is what the zstd command accepts by default.
const maxWindow = 128 << 20

// decompress undoes gzip or zstd, if r has either. It also returns the first four bytes of the content.
func decompress(r io.Reader) (head string, content io.Reader, err error) {
	head, r = peekHead(r)
	switch {
	case strings.HasPrefix(head, "\x1f\x8b"):
		r, err = newMembers(r)
	case head == "\x28\xb5\x2f\xfd", len(head) == 4 && head[0]&0xf0 == 0x50 && head[1:] == "\x2a\x4d\x18": // a frame, or a skippable one
		// With no concurrency the decoder starts no goroutine, so it needs no Close.
		r, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	default:
		return head, r, nil
	}
	if err != nil {
		return "", nil, err
	}
	head, r = peekHead(r)
	return head, r, nil
}

// decode undoes UTF-16, and drops NUL. Unless the lines must be exact, it also ends each with "\n" alone.
func decode(r io.Reader, exact bool) io.Reader {
	r = &withoutNUL{r: &textReader{r: r, toText: unicode.BOMOverride(transform.Nop)}}
	if !exact {
		r = &newlines{r: r}
	}
	return r
}

// peekHead returns the first four bytes of r, and a reader that starts with them
// again. It does not wait past the end of a line.
func peekHead(r io.Reader) (string, io.Reader) {
	head := make([]byte, 0, 256)
	for len(head) < 4 && !bytes.ContainsAny(head, "\r\n") {
		n, err := r.Read(head[len(head):cap(head)])
		head = head[:len(head)+n]
		if err != nil {
			r = endedReader{err}
			break
		}
	}
	return string(head[:min(len(head), 4)]), io.MultiReader(bytes.NewReader(head), r)
}

// endedReader repeats the error of a reader that must not be asked again, such as a terminal.
type endedReader struct{ err error }

func (r endedReader) Read([]byte) (int, error) { return 0, r.err }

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
		if c, err := m.stored.ReadByte(); err != nil {
			return err
		} else if c != 0 {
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

// textReader is transform.Reader without its two copies through 4 KiB buffers, which clean boards would feel.
type textReader struct {
	r      io.Reader
	toText transform.Transformer
	raw    []byte
	begun  bool
}

func (t *textReader) Read(p []byte) (int, error) {
	kept, room := len(t.raw), len(p)/2 // UTF-16 grows by half at most
	if cap(t.raw) < room {
		t.raw = append(make([]byte, 0, room), t.raw...)
	}
	n, err := t.r.Read(t.raw[kept:room])
	raw := t.raw[:kept+n]
	shortLine := !t.begun && len(raw) < 3 && bytes.ContainsAny(raw, "\r\n") // no mark is to be waited for
	n, used, _ := t.toText.Transform(p, raw, err != nil || shortLine)       // it can only lack the rest of a character
	t.raw, t.begun = append(t.raw[:0], raw[used:]...), t.begun || used > 0
	return n, err
}

// withoutNUL drops NUL, which is most of what UTF-32 and UTF-16 with no mark add to ASCII.
type withoutNUL struct {
	r       io.Reader
	dropped int // how many bytes were read since one was kept
}

func (w *withoutNUL) Read(p []byte) (int, error) {
	n, err := w.r.Read(p)
	kept := p[:n]
	if bytes.IndexByte(kept, 0) >= 0 { // far faster than DeleteFunc at finding none
		kept = slices.DeleteFunc(kept, func(c byte) bool { return c == 0 })
	}
	w.dropped += n
	if len(kept) > 0 {
		w.dropped = 0
	} else if w.dropped > maxText {
		err = errLongLine
	}
	return len(kept), err
}

// newlines turns CR, CR LF and CR CR LF into LF. A CR ends its line at once,
// so that a pipe is never waited on to see what follows it.
type newlines struct {
	r       io.Reader
	returns int // how many CRs came last
}

func (n *newlines) Read(p []byte) (int, error) {
	// The first byte is kept free for a blank line owed by an earlier read's CR CR.
	free := min(n.returns, 1)
	size, err := n.r.Read(p[free:])
	rest, out := p[free:free+size], p[:0]
	for len(rest) > 0 {
		switch {
		case rest[0] == '\r':
			if n.returns++; n.returns != 2 {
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
			out, rest, n.returns = append(out, rest[:end]...), rest[end:], 0
		}
	}
	return len(out), err
}
