package npy

import "io"

const (
	bufferSize = 128 << 10 // holds the longest header, and the largest board
	wordRoom   = 8         // the decoder loads a whole word at each cell
)

// buffer hands out the bytes of a stream. It waits for no
// more than it is asked for, so a board on a pipe is read as soon as it is whole.
type buffer struct {
	r          io.Reader
	bytes      []byte
	start, end int   // of the bytes that have not been taken
	err        error // why there are no more
}

func newBuffer(r io.Reader) *buffer {
	return &buffer{r: r, bytes: make([]byte, bufferSize)}
}

// atHand counts the bytes that have come and have not been taken.
func (b *buffer) atHand() int { return b.end - b.start }

// has waits for n bytes, and reports whether they came.
func (b *buffer) has(n int) bool {
	for b.atHand() < n && b.err == nil {
		b.end = copy(b.bytes, b.bytes[b.start:b.end])
		b.start = 0
		var read int
		read, b.err = b.r.Read(b.bytes[b.end:bufferSize])
		b.end += read
	}
	return b.atHand() >= n
}

// take returns the next n bytes, or all that are left. They are valid until the next call.
func (b *buffer) take(n int) (taken []byte, whole bool) {
	whole = b.has(n)
	taken = b.bytes[b.start:min(b.start+n, b.end)]
	b.start += len(taken)
	return taken, whole
}

// takeInto waits for one unit of so many bytes, and returns the whole units that have come, or none
// at the end of the stream. The units are read straight into room, whose length is a multiple of unit.
func (b *buffer) takeInto(room []byte, unit int) []byte {
	n := copy(room, b.bytes[b.start:b.end])
	b.start += n
	for n < unit && b.err == nil {
		var read int
		read, b.err = b.r.Read(room[n:])
		n += read
	}
	whole := n - n%unit
	if whole < n {
		b.start = 0
		b.end = copy(b.bytes, room[whole:n])
	}
	return room[:whole]
}
