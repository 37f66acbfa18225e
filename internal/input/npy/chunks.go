package npy

import "iter"

const (
	manyBoards = 8 * chunkBoards // an array with fewer is not worth starting goroutines for
	maxWorkers = 4               // more would only wait for the goroutine that takes their chunks
)

// chunks yields an array's boards, decoded. A chunk is valid until the next is yielded.
func (r *reader) chunks(l *layout) iter.Seq[*chunk] {
	if r.out.Workers > 1 && l.boards >= manyBoards {
		return r.chunksSideBySide(l)
	}
	return func(yield func(*chunk) bool) {
		for left := l.boards; left > 0; left = r.chunk.left {
			r.chunk.fill(r.in, l, left)
			r.chunk.decode(l)
			if !yield(&r.chunk) {
				return
			}
		}
	}
}

// worker is one of a ring of goroutines that take turns to read. Each decodes what it
// has read itself, while the bytes are still in its core's cache.
type worker struct {
	turn    chan int // brings the number of boards that are left
	decoded chan *chunk
}

// chunksSideBySide leaves the caller's goroutine only the delivery, so that it can feed many solvers.
func (r *reader) chunksSideBySide(l *layout) iter.Seq[*chunk] {
	return func(yield func(*chunk) bool) {
		done := make(chan struct{})
		defer close(done)
		ring := make([]worker, min(r.out.Workers, maxWorkers))
		for i := range ring {
			ring[i] = worker{turn: make(chan int, 1), decoded: make(chan *chunk)}
		}
		for i, w := range ring {
			go w.run(r.in, l, ring[(i+1)%len(ring)], done)
		}
		ring[0].turn <- l.boards
		for i := 0; ; i++ {
			c := <-ring[i%len(ring)].decoded
			if !yield(c) || c.left == 0 {
				return
			}
		}
	}
}

func (w worker) run(in *buffer, l *layout, next worker, done <-chan struct{}) {
	var chunks [2]chunk // the caller may use one while the other is filled
	for i := 0; ; i++ {
		c := &chunks[i%len(chunks)]
		select {
		case left := <-w.turn:
			c.fill(in, l, left)
		case <-done:
			return
		}
		if c.left > 0 {
			next.turn <- c.left
		}
		c.decode(l)
		select {
		case w.decoded <- c:
		case <-done:
			return
		}
	}
}
