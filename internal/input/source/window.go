package source

import (
	"bytes"
	"cmp"
)

// MaxText is the longest line, or JSON board.
const MaxText = 1 << 20

// Window shows a reader the text that has arrived. Every line ends with LF, also the last.
// Waiting may move the text, so a reader holds on to offsets, and not to slices.
type Window struct {
	Rest   []byte      // the text that has not been taken
	Line   int         // how many lines have been taken
	Paused bool        // the reader is waiting in Pause
	Wait   func() bool // returns after the next Feed, or with false at the end; nil if Rest is all there is

	buffer   []byte
	ends     LineEnds
	longLine bool // Rest starts inside a line that was refused
}

// Feed adds text. It rewrites the line ends, unless only LF is to end a line.
func (w *Window) Feed(text []byte, onlyLF bool) {
	if len(w.Rest) < len(w.buffer) {
		w.buffer = append(w.buffer[:0], w.Rest...)
	}
	if onlyLF {
		w.buffer = append(w.buffer, text...)
	} else {
		w.buffer = w.ends.Append(w.buffer, text)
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
	w.Paused = !w.longLine
	w.Has(0)
	w.Paused = false
}

// Drop takes n bytes, and counts their lines.
func (w *Window) Drop(n int) {
	w.Line += bytes.Count(w.Rest[:n], []byte{'\n'})
	w.Rest = w.Rest[n:]
}

// LineAt waits for the line that starts at an offset, and returns it with its LF. A line over MaxText is cut short, and has none.
func (w *Window) LineAt(start int) []byte {
	limit := start + MaxText + 1
	for at := start; at < limit && w.Has(at); at = len(w.Rest) {
		if end := bytes.IndexByte(w.Rest[at:min(limit, len(w.Rest))], '\n'); end >= 0 {
			return w.Rest[start : at+end+1]
		}
	}
	return w.Rest[start:min(limit, len(w.Rest))]
}

// SkipLine takes the text up to the start of the next line.
func (w *Window) SkipLine() {
	for start := w.Line; w.Line == start && w.Has(0); {
		w.Drop(cmp.Or(bytes.IndexByte(w.Rest, '\n')+1, len(w.Rest)))
	}
}

// Lines waits for a line, and takes the whole lines that have arrived, which the caller must count in Line.
// With no lines, either the text has ended, or one line is too long.
func (w *Window) Lines() (lines []byte, tooLong bool) {
	if w.longLine {
		w.SkipLine()
		w.Line--
	}
	line := w.LineAt(0)
	end := bytes.LastIndexByte(w.Rest[:min(MaxText+1, len(w.Rest))], '\n') + 1
	lines, w.Rest = w.Rest[:end], w.Rest[cmp.Or(end, len(line)):]
	w.longLine = end == 0 && len(line) > MaxText
	return lines, w.longLine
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
			run, _, _ := bytes.Cut(text, []byte{'\r'})
			out, n, e.returns = append(out, run...), len(run), 0
		}
		text = text[n:]
	}
	return out
}
