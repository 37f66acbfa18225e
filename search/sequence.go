package search

import (
	"context"
	"errors"
	"iter"
	"sync"
	"time"
	"unsafe"
)

// sourceGrace is how long a batch that has ended waits for a source that is blocked in its own code.
const sourceGrace = 20 * time.Millisecond

// errLoopEnded ends a batch whose caller wants no more.
var errLoopEnded = errors.New("the loop has ended")

// sequence cuts an iterator into parts. The iterator runs on a goroutine
// of its own, so that its items can be taken while it is blocked.
type sequence[T any] struct {
	source  iter.Seq[T]
	parse   func(b *Block, items []T, firstNumber int64)
	deliver func(b *Block, index int) bool

	start sync.Once
	ended chan struct{} // closed when the source has returned
	fault any           // what the source panicked with; valid once ended is closed

	arrived, taken chan struct{} // filling has got its first item, or has been cut

	mu        sync.Mutex
	filling   *sequencePart[T] // nil if no item has arrived since the last cut
	most      int              // items in a part
	cutItems  int64
	unwritten int // parts
	spare     []*sequencePart[T]
}

// runSequence is RunBlocks for an iterator. It returns nil if deliver has ended the batch.
func runSequence[T any](ctx context.Context, s *Solver, source iter.Seq[T], parse func(*Block, []T, int64), deliver func(*Block, int) bool) error {
	if source == nil {
		return errors.New("the sequence of boards is nil")
	}
	q := &sequence[T]{
		source: source, parse: parse, deliver: deliver,
		ended: make(chan struct{}), arrived: make(chan struct{}, 1), taken: make(chan struct{}, 1),
	}
	err := s.RunBlocks(ctx, q.cut)
	q.start.Do(func() { close(q.ended) })
	select {
	case <-q.ended:
		if q.fault != nil && err == nil {
			panic(q.fault)
		}
	case <-time.After(sourceGrace):
	}
	if errors.Is(err, errLoopEnded) {
		return nil
	}
	return err
}

// fill runs the source until it ends, or the batch does.
func (q *sequence[T]) fill(ctx context.Context) {
	defer close(q.ended)
	defer func() { q.fault = recover() }()
	for item := range q.source {
		for isFull := q.add(item); isFull && ctx.Err() == nil; isFull = q.isFull() {
			select {
			case <-q.taken:
			case <-ctx.Done():
			}
		}
		if ctx.Err() != nil {
			return
		}
	}
}

// add puts an item into the part that is filling, and reports whether that is then full.
func (q *sequence[T]) add(item T) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.filling == nil {
		q.filling = q.newPart()
		signal(q.arrived)
	}
	q.filling.items = append(q.filling.items, item)
	return len(q.filling.items) >= q.most
}

func (q *sequence[T]) isFull() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.filling != nil
}

// newPart needs mu.
func (q *sequence[T]) newPart() *sequencePart[T] {
	q.unwritten++
	last := len(q.spare) - 1
	if last < 0 {
		return &sequencePart[T]{of: q}
	}
	part := q.spare[last]
	q.spare = q.spare[:last]
	return part
}

// cut returns the items that have arrived. Its limit on the boards holds for the part after.
func (q *sequence[T]) cut(ctx context.Context, boards int) Part {
	q.start.Do(func() { go q.fill(ctx) })
	for hasEnded := false; ; {
		if part := q.take(boards); part != nil {
			signal(q.taken)
			return part
		}
		if hasEnded {
			return nil
		}
		select {
		case <-q.arrived:
		case <-q.ended:
			hasEnded = true
		case <-ctx.Done():
			return nil
		}
	}
}

func (q *sequence[T]) take(most int) *sequencePart[T] {
	q.mu.Lock()
	defer q.mu.Unlock()
	part := q.filling
	q.filling, q.most = nil, most
	if part != nil {
		part.firstNumber = q.cutItems + 1
		q.cutItems += int64(len(part.items))
	}
	return part
}

// recycle takes back a part that has been written. A batch that waits for input keeps none.
func (q *sequence[T]) recycle(part *sequencePart[T]) {
	clear(part.items)
	clear(part.block.others)
	part.items = part.items[:0]
	q.mu.Lock()
	defer q.mu.Unlock()
	q.spare = append(q.spare, part)
	q.unwritten--
	if q.unwritten == 0 {
		q.spare = nil
	}
}

// sequencePart is a Part of a sequence.
type sequencePart[T any] struct {
	of          *sequence[T]
	items       []T
	firstNumber int64
	block       Block
}

func (p *sequencePart[T]) Parse() *Block {
	p.of.parse(&p.block, p.items, p.firstNumber)
	return &p.block
}

func (p *sequencePart[T]) Format(int, int) {}

func (p *sequencePart[T]) Write(from, to int) error {
	for index := from; index < to; index++ {
		if !p.of.deliver(&p.block, index) {
			return errLoopEnded
		}
	}
	if to == len(p.items) {
		p.of.recycle(p)
	}
	return nil
}

func (p *sequencePart[T]) Bytes() int { return len(p.items) * int(unsafe.Sizeof(p.items[0])) }
