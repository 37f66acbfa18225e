package input

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// maxWindow is the largest zstd window, and is what the zstd command accepts by default.
const maxWindow = 128 << 20

// decode undoes compression and wide encodings, and ends every line with "\n".
// With exact, it makes no guess that a stray byte in a line could set off.
func decode(r io.Reader, exact bool) (io.Reader, error) {
	head, r := peekHead(r)
	var err error
	switch {
	case strings.HasPrefix(head, "\x1f\x8b"):
		r, err = gzip.NewReader(r)
	case strings.HasPrefix(head, "\x28\xb5\x2f\xfd"), !exact && strings.HasPrefix(head, "\x50\x2a\x4d\x18"):
		// With no concurrency the decoder starts no goroutine, so it needs no Close.
		r, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	case !exact && strings.HasPrefix(head, "PK\x03\x04"):
		err = errors.New("this is a zip archive or a workbook: unpack it, or save the sheet as CSV")
	default:
		return decodeText(head, r, exact), nil
	}
	if err != nil {
		return nil, err
	}
	head, r = peekHead(r)
	return decodeText(head, r, exact), nil
}

func decodeText(head string, r io.Reader, exact bool) io.Reader {
	if wide := wideEncoding(head, exact); wide != nil {
		r = wide.NewDecoder().Reader(r)
	}
	if exact {
		return r
	}
	return &newlines{r: r}
}

func wideEncoding(head string, exact bool) encoding.Encoding {
	switch {
	case strings.HasPrefix(head, "\xff\xfe\x00\x00"), !exact && strings.HasPrefix(head, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case strings.HasPrefix(head, "\xff\xfe"), strings.HasPrefix(head, "\xfe\xff"):
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case exact:
		return nil
	}
	// With no mark, UTF-16 shows in the zero half of every digit and space.
	var zeros [2]int
	for i := range len(head) {
		if head[i] == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case zeros[1]-zeros[0] > len(head)/8:
		return utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)
	case zeros[0]-zeros[1] > len(head)/8:
		return utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	}
	return nil
}

// peekHead returns the first bytes of r, and a reader that starts with them
// again. It waits for four, but not past the end of a line.
func peekHead(r io.Reader) (string, io.Reader) {
	head := make([]byte, 0, 256)
	for len(head) < 4 && bytes.IndexByte(head, '\n') < 0 {
		n, err := r.Read(head[len(head):cap(head)])
		if head = head[:len(head)+n]; err != nil {
			r = endedReader{err}
			break
		}
	}
	return string(head), io.MultiReader(bytes.NewReader(head), r)
}

// endedReader repeats the error of a reader that must not be asked again, such as a terminal.
type endedReader struct{ err error }

func (r endedReader) Read([]byte) (int, error) { return 0, r.err }

// newlines turns CR, CR LF and CR CR LF into LF. A CR ends its line at once, so
// that a pipe is never waited on to see what follows it.
type newlines struct {
	r       io.Reader
	returns int // how many CRs came last
}

func (n *newlines) Read(p []byte) (int, error) {
	// The first byte is kept free for a blank line owed by an earlier read's CR CR.
	size, err := n.r.Read(p[1:])
	rest, out := p[1:1+size], p[:0]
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

// toUTF8 takes text that is not UTF-8 for CP949, which Korean Windows saves.
func toUTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	// A lone 0xA0 is the no-break space of Western code pages.
	if spaced := bytes.ReplaceAll(text, []byte{0xa0}, []byte{' '}); isASCII(spaced) {
		return spaced
	}
	decoded, _ := korean.EUCKR.NewDecoder().Bytes(text) // bad bytes are replaced, and are no error
	return decoded
}

func isASCII(text []byte) bool {
	for _, c := range text {
		if c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// plainRune maps what web pages and input methods write to its ASCII look-alike,
// and what cannot be seen to -1.
func plainRune(r rune) rune {
	switch {
	case r == '\t', ' ' <= r && r <= '~':
		return r
	case unicode.IsSpace(r):
		return ' '
	case r == '\x1a', unicode.Is(unicode.Cf, r):
		return -1
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case r == '−':
		return '-'
	}
	return r
}
