package search

import (
	"runtime/pprof"
	"slices"
	"sync"
	"sync/atomic"
)

// publishWork is the work after which the finished boards of an unfinished block are passed on. See workers.NodeWork.
const publishWork = 1 << 24

// flight is a block on its way through a pipeline. Its boards are answered in steps.
// One worker takes all steps of a usual block, and idle workers join in if the block proves slow.
type flight struct {
	*pipeline
	part  Part
	block *Block
	bytes int64 // its share of heldBytes

	mu        sync.Mutex
	runners   int    // that work on the block
	unplanned int    // the first board that no step has
	steps     []step // that are not done, in order
	totals    totals // of the steps that are done
	published uint64 // totals.work at the last Format

	formatted atomic.Int64  // the boards that Format has had
	news      chan struct{} // formatted has grown; closed once no runner is left
}

// step is boards that are answered together, or one board that is answered alone.
type step struct {
	from, to int
	isAlone  bool
	isTaken  bool
}

// start is the work of the goroutine that a block is given to.
func (f *flight) start() error {
	pprof.SetGoroutineLabels(f.parsing)
	f.block = f.part.Parse()
	f.block.clearOutcomes()
	f.runners = 1
	return f.run(true)
}

// run answers steps until none is left.
func (f *flight) run(isFirst bool) error {
	pprof.SetGoroutineLabels(f.searching)
	defer f.leave()
	if len(f.block.Boards) == 0 {
		return nil
	}
	r := <-f.pipeline.runners
	if r == nil {
		r = newRunner(f.searching, f.solver)
	}
	defer func() { f.pipeline.runners <- r }()
	if err := r.begin(f.block); err != nil {
		return err
	}
	defer r.end()
	if isFirst {
		if err := r.answerSmall(&f.totals); err != nil {
			return err
		}
	}
	for {
		s, ok := f.take()
		if !ok {
			return nil
		}
		done, err := r.answer(s)
		f.finish(s, done)
		if err != nil {
			return err
		}
	}
}

// take returns the first step that nobody has taken.
func (f *flight) take() (s step, ok bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	isFree := func(s step) bool { return !s.isTaken }
	index := slices.IndexFunc(f.steps, isFree)
	if index < 0 {
		index = len(f.steps)
		if !f.planStep() {
			return step{}, false
		}
	}
	f.steps[index].isTaken = true
	s = f.steps[index]

	// Earlier results must not wait for a slow step, and later boards need not.
	if s.isAlone || f.totals.work-f.published >= publishWork {
		f.publish()
		hasMore := index+1 < len(f.steps) || f.unplanned < len(f.block.Boards)
		if hasMore && f.group.TryGo(func() error { return f.run(false) }) {
			f.runners++
		}
	}
	return s, true
}

// planStep adds a step of as many boards as a group holds, and reports whether any were left.
func (f *flight) planStep() bool {
	b := f.block
	skipped := slices.Index(b.kinds[f.unplanned:], noOutcome)
	if skipped < 0 {
		f.unplanned = len(b.Boards)
		return false
	}
	s := step{from: f.unplanned + skipped}
	s.to = f.solver.groups.endOfGroup(b, s.from)
	f.steps, f.unplanned = append(f.steps, s), s.to
	return true
}

// finish replaces a step by one step for each board that it has left without an outcome.
func (f *flight) finish(s step, done totals) {
	var hard []step
	for index := s.from; index < s.to; index++ {
		if f.block.kinds[index] == noOutcome {
			hard = append(hard, step{from: index, to: index + 1, isAlone: true})
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	at := slices.Index(f.steps, s)
	f.steps = slices.Replace(f.steps, at, at+1, hard...)
	f.totals.add(done)
}

// publish formats the boards before the first step that is not done. It needs mu.
func (f *flight) publish() {
	from, to := int(f.formatted.Load()), f.unplanned
	if len(f.steps) > 0 {
		to = f.steps[0].from
	}
	f.published = f.totals.work
	if from < to {
		pprof.SetGoroutineLabels(f.formatting)
		f.part.Format(from, to)
		pprof.SetGoroutineLabels(f.searching)
		f.formatted.Store(int64(to))
		signal(f.news)
	}
}

// leave ends a runner's work on the block. The last to leave hands the block to write.
func (f *flight) leave() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.runners--
	if f.runners > 0 {
		return
	}
	f.publish()
	f.resize(len(f.block.Boards), f.totals.work, f.weigh())
	close(f.news)
}

// weigh brings the block's share of heldBytes up to date, and returns the bytes that it uses.
func (f *flight) weigh() int {
	bytes := f.part.Bytes() + f.totals.bytes
	if f.block != nil {
		bytes += len(f.block.Boards) * boardBytes
	}
	share := int64(max(bytes, leastBlockBytes))
	f.heldBytes.Add(share - f.bytes)
	f.bytes = share
	return bytes
}

// write delivers the boards as they are formatted, and reports whether it has delivered all.
func (f *flight) write() (complete bool, err error) {
	written := 0
	for range f.news {
		// The last board waits for the last runner, since its Write gives the part back.
		if to := int(f.formatted.Load()); written < to && to < len(f.block.Boards) {
			if err := f.part.Write(written, to); err != nil {
				return false, err
			}
			written = to
		}
	}
	to := int(f.formatted.Load())
	complete = to == len(f.block.Boards)
	if complete || written < to {
		err = f.part.Write(written, to)
	}
	return complete && err == nil, err
}
