package search

import (
	"cmp"
	"context"
	"runtime/pprof"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

const (
	mostBoardsInBlock, mostBlockBytes = 4096, 512 << 10
	// blockWork is how much work a block should take: enough to fill vectors and hide
	// the hand-offs, and little enough to share a batch evenly. See workers.NodeWork.
	blockWork = 80 << 20
	// A batch cuts no further block while its blocks hold windowBytes, and coreWindowBytes more for each core.
	windowBytes, coreWindowBytes = 4 << 20, 256 << 10
	// leastBlockBytes is counted for any block, which limits their number.
	leastBlockBytes = 4 << 10
)

// Part is a piece of a batch's input, on its way to become output. Boards are named by their index in the Block.
type Part interface {
	// Parse returns the boards. It is called on a worker, beside the Parse of other parts.
	// It may wait for the Parse of the part before, which has been started.
	Parse() *Block
	// Format is told, on a worker, that the boards from one index up to another have their outcomes.
	// Its calls come in order and one at a time, but perhaps during Write. It must not wait.
	Format(from, to int)
	// Write is told, in input order and on the goroutine of RunBlocks, of boards that Format has had.
	// Once it has had the last board, or an empty Block, the part can be used again. An error ends the batch.
	Write(from, to int) error
	// Bytes is the memory that the part holds besides its Block. It is asked before Parse, and after the last Format.
	Bytes() int
}

// RunBlocks is what Batch and Run are made of. It lets a program parse its input and format its results on the workers too:
//
//	cut (one goroutine) -> Parse, search, Format (a worker for each block) -> Write (the caller's goroutine)
//
// cut returns what has arrived of the input, up to about some boards, or nil at the end.
// It is not waited for if the batch ends early. If ctx ends or the Solver closes, the outcomes up to the
// first board that was cut off are still written, and RunBlocks returns that cause.
//
// In a CPU profile, cut has the labels phase=read and serial=read, Parse has phase=read, and Format has phase=write.
func (s *Solver) RunBlocks(ctx context.Context, cut func(ctx context.Context, boards int) Part) error {
	if err := s.check(ctx, &Query{}); err != nil {
		return err
	}
	s.groups.open()
	defer s.groups.close()
	stopped, stop := context.WithCancel(ctx)
	defer stop()
	p := newPipeline(stopped, s)
	parts := make(chan Part)
	go p.cut(cut, parts)
	p.group.Go(func() error { return p.dispatch(parts) })

	complete, writeErr := p.write()
	err := cmp.Or(writeErr, s.pool.Ended(ctx))
	stop()
	workErr := p.group.Wait()
	if !complete {
		err = cmp.Or(err, workErr, errUnproved)
	}
	return err
}

// pipeline is one batch under way.
type pipeline struct {
	solver *Solver
	group  *errgroup.Group // dispatch, and a goroutine for each core
	// These are the group's context, with the labels of each stage.
	cutting, parsing, searching, formatting context.Context

	runners chan *runner // one for each core, and nil until it is first used
	queue   chan *flight // the blocks that are not yet written, in order

	blockBoards atomic.Int64 // for the next block
	blockBytes  int
	window      int64
	heldBytes   atomic.Int64
	written     chan struct{} // heldBytes has fallen
}

func newPipeline(ctx context.Context, s *Solver) *pipeline {
	cores := s.budget.Cores
	window := windowBytes + cores*coreWindowBytes
	p := &pipeline{
		solver: s, window: int64(window), blockBytes: min(window/(2*cores+2), mostBlockBytes),
		runners: make(chan *runner, cores), queue: make(chan *flight, window/leastBlockBytes), written: make(chan struct{}, 1),
	}
	p.group, ctx = errgroup.WithContext(ctx)
	p.group.SetLimit(1 + cores)
	for range cores {
		p.runners <- nil
	}
	p.blockBoards.Store(1)
	p.cutting = pprof.WithLabels(ctx, pprof.Labels("phase", "read", "serial", "read"))
	p.parsing = pprof.WithLabels(ctx, pprof.Labels("phase", "read"))
	p.searching = pprof.WithLabels(ctx, pprof.Labels("phase", "search"))
	p.formatting = pprof.WithLabels(ctx, pprof.Labels("phase", "write"))
	return p
}

// cut sends the parts of the input. It is outside the group, because nothing can end its wait for input.
func (p *pipeline) cut(next func(context.Context, int) Part, parts chan<- Part) {
	ctx := p.cutting
	pprof.SetGoroutineLabels(ctx)
	for ctx.Err() == nil {
		if p.heldBytes.Load() > p.window {
			select {
			case <-p.written:
			case <-ctx.Done():
			}
			continue
		}
		part := next(ctx, int(p.blockBoards.Load()))
		select {
		case parts <- part:
		case <-ctx.Done():
		}
		if part == nil {
			return
		}
	}
}

// dispatch starts the work on each part, as soon as the group's limit allows. It keeps its place in the group until the batch ends.
func (p *pipeline) dispatch(parts <-chan Part) error {
	pprof.SetGoroutineLabels(p.cutting)
	defer close(p.queue)
	for {
		select {
		case <-p.solver.pool.Closing():
			return ErrClosed
		case <-p.cutting.Done():
			return p.cutting.Err()
		case part := <-parts:
			if part == nil {
				p.enqueue(nil)
				continue
			}
			f := &flight{pipeline: p, part: part, news: make(chan struct{}, 1)}
			f.weigh()
			if !p.enqueue(f) {
				return p.cutting.Err()
			}
			p.group.Go(f.start)
		}
	}
}

// enqueue passes a block to write, or nil for the end of the input. It reports false if the batch has ended first.
func (p *pipeline) enqueue(f *flight) bool {
	select {
	case p.queue <- f:
		return true
	case <-p.cutting.Done():
		return false
	}
}

// write delivers the blocks in order, and reports whether it has delivered the whole input.
func (p *pipeline) write() (complete bool, err error) {
	for f := range p.queue {
		if f == nil {
			return true, nil
		}
		if complete, err := f.write(); !complete {
			return false, err
		}
		p.heldBytes.Add(-f.bytes)
		signal(p.written)
	}
	return false, nil
}

// resize sizes the next blocks by one that is done. They grow at most twofold, since a few easy boards say little about the next.
func (p *pipeline) resize(boards int, work uint64, bytes int) {
	if boards == 0 {
		return
	}
	byWork := int64(boards) * blockWork / int64(work+1)
	byBytes := int64(boards) * int64(p.blockBytes) / int64(bytes)
	p.blockBoards.Store(max(min(byWork, byBytes, 2*p.blockBoards.Load(), mostBoardsInBlock), 1))
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
