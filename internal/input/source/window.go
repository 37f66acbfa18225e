package source

import (
	"bytes"

	"github.com/tilemax/tilemax/internal/input/fault"
)

// MaxText is the longest line, or JSON board.
const MaxText = 1 << 20

// ErrLongLine is the fault of a line over MaxText.
var ErrLongLine = fault.New(fault.TooLong, "the line is too long: the limit is 1 MiB")

// Window shows a reader the text that has arrived. Every line ends with LF, also the last.
// Waiting may move the text, so a reader holds on to offsets, and not to slices.
type Window struct {
	Rest []byte      // the text that has not been taken
	Line int         // how many lines have been taken
	Wait func() bool // returns after the next Feed, or with false at the end; nil if Rest is all there is

	buffer   []byte
	resting  bool
	longLine bool // Rest starts inside a line that was refused
}

// Feed adds text, with its line ends rewritten unless ends is nil.
func (w *Window) Feed(text []byte, ends *LineEnds) {
	if len(w.Rest) < len(w.buffer) {
		w.buffer = append(w.buffer[:0], w.Rest...)
	}
	if ends == nil {
		w.buffer = append(w.buffer, text...)
	} else {
		w.buffer = ends.Append(w.buffer, text)
	}
	w.Rest = w.buffer
}

// Has waits for the byte at an offset, and reports whether it came.
func (w *Window) Has(at int) bool {
	for at >= len(w.Rest) {
		if w.Wait == nil || !w.Wait() {
			return false
		}
	}
	return true
}

// Pause waits for any text. The reader calls it between boards, when it holds nothing back.
func (w *Window) Pause() {
	w.resting = !w.longLine
	w.Has(0)
	w.resting = false
}

// Paused reports whether the reader is in Pause, and has taken all the text.
func (w *Window) Paused() bool { return w.resting && len(w.Rest) == 0 }

// Drop takes n bytes, and counts their lines.
func (w *Window) Drop(n int) {
	w.Line += bytes.Count(w.Rest[:n], []byte{'\n'})
	w.Rest = w.Rest[n:]
}

// LineAt waits for the line that starts at an offset, and returns it with its LF. The line is nil if it is too long, or if the text has ended.
func (w *Window) LineAt(start int) []byte {
	limit := start + MaxText + 1
	for at := start; at < limit && w.Has(at); at = len(w.Rest) {
		if end := bytes.IndexByte(w.Rest[at:min(limit, len(w.Rest))], '\n'); end >= 0 {
			return w.Rest[start : at+end+1]
		}
	}
	return nil
}

// SkipLine takes the text up to the start of the next line.
func (w *Window) SkipLine() {
	for w.Has(0) {
		if end := bytes.IndexByte(w.Rest, '\n'); end >= 0 {
			w.Drop(end + 1)
			return
		}
		w.Drop(len(w.Rest))
	}
}

// Lines waits for a line, and takes the whole lines that have arrived, which the caller must count in Line.
// With no lines, either the text has ended, or one line is too long.
func (w *Window) Lines() (lines []byte, tooLong bool) {
	if w.longLine {
		w.SkipLine()
		w.Line--
	}
	if w.LineAt(0) == nil {
		w.longLine = len(w.Rest) > 0
		return nil, w.longLine
	}
	end := bytes.LastIndexByte(w.Rest[:min(MaxText+1, len(w.Rest))], '\n') + 1
	lines, w.Rest, w.longLine = w.Rest[:end], w.Rest[end:], false
	return lines, false
}

// LineEnds turns CR, CR LF and CR CR LF into LF. A CR ends its line at once, so that nobody waits to see what follows it.
type LineEnds struct {
	returns int // how many CRs came last
}

// Append adds the next text to out. A new LineEnds can rewrite text where it lies.
func (e *LineEnds) Append(out, text []byte) []byte {
	for len(text) > 0 {
		n := 1
		switch {
		case text[0] == '\r':
			e.returns++
			if e.returns != 2 {
				out = append(out, '\n')
			}
		case text[0] == '\n' && e.returns > 0:
			e.returns = 0
		default:
			if e.returns >= 2 {
				out = append(out, '\n')
			}
			n = bytes.IndexByte(text, '\r')
			if n < 0 {
				n = len(text)
			}
			out = append(out, text[:n]...)
			e.returns = 0
		}
		text = text[n:]
	}
	return out
}
