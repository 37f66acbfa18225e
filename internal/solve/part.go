package solve

import (
	"fmt"
	"sync"
	"unsafe"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// part is a block of the input on its way to become records. It is a search.Part, and is used again.
//
// Its boards share one search.Job unless some need their own. The Tag of a job that is skipped is
// the error of its query, or the results.Verdict that an earlier run has written.
type part struct {
	feed   *feed
	out    *writer
	in     input.Block
	isLast bool
	// before and settled are closed when the part before, and this part, have had their turn with the feed.
	before, settled chan struct{}

	block search.Block

	mu       sync.Mutex
	report   report       // what is formatted and not yet written
	notes    []input.Note // of the boards that are not yet formatted
	expected *input.Item  // the expected answer of the board before this part, until it is compared
}

// Parse implements search.Part.
func (p *part) Parse() *search.Block {
	f := p.feed
	if !p.isLast {
		p.in.Parse()
	}
	<-p.before
	firstNumber := f.settle(p)
	p.block.Boards, p.block.Jobs = p.in.Boards, p.block.Jobs[:0]
	p.block.Shared = search.Job{Query: &f.job.Query, Number: firstNumber, Watch: p.out.bar.watcher()}
	if f.old == nil {
		close(p.settled)
		p.setQueries()
	} else {
		p.setQueries()
		p.skipOldRecords()
		close(p.settled)
	}
	p.notes = p.in.Notes
	p.expected = p.nextNote(-1)
	return &p.block
}

// jobs returns a job for each board, which the caller may change.
func (p *part) jobs() []search.Job {
	b := &p.block
	jobs := b.Jobs // b.Job makes a job from Shared only while b.Jobs is empty
	for index := len(jobs); index < len(b.Boards); index++ {
		jobs = append(jobs, b.Job(index))
	}
	b.Jobs = jobs
	return jobs
}

// setQueries gives a job of its own to each board for which the flags are not the whole query.
func (p *part) setQueries() {
	j, known := p.feed.job, queries{}
	// With --target-only and no --target, each board must bring a target.
	if err := results.CheckQuery(&j.Query); err != nil {
		for index := range p.in.Boards {
			p.setQuery(index, nil, err)
		}
	}
	for i := range p.in.Notes {
		note := &p.in.Notes[i]
		if note.Keys != nil && note.Keys.Query != nil {
			q, err := known.of(j, note.Keys.Query)
			p.setQuery(note.Index, q, err)
		}
	}
}

func (p *part) setQuery(index int, q *search.Query, err error) {
	job := &p.jobs()[index]
	job.Query, job.Skip, job.Tag = q, false, nil
	if err != nil {
		item := p.in.Item(index)
		job.Skip, job.Tag = true, fmt.Errorf("%s: %w", place(&item), err)
	}
}

// skipOldRecords spares the search of boards for which an earlier run has written a record.
func (p *part) skipOldRecords() {
	f := p.feed
	if p.isLast {
		p.report.err = f.old.finish()
	}
	index := 0
	for item := range p.in.Items() {
		if item.Expect {
			continue
		}
		job := &p.jobs()[index]
		verdict, err := f.old.next(&item, job.Number, faultOf(&item, job))
		if err != nil {
			p.report.err = err
			p.block.Boards, p.block.Jobs = nil, nil // the boards before have their records
		}
		if verdict == nil {
			f.old = nil
			return
		}
		job.Skip, job.Tag = true, *verdict
		f.boardsRead.Add(-1)
		index++
	}
}

// nextNote returns the next note, if it is of the board at an index.
func (p *part) nextNote(index int) *input.Item {
	if len(p.notes) == 0 || p.notes[0].Index != index {
		return nil
	}
	item := &p.notes[0].Item
	p.notes = p.notes[1:]
	return item
}

// bareItem stands for the item of a board that has no note. Nothing writes to it.
var bareItem input.Item

// Format implements search.Part.
func (p *part) Format(from, to int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	j, r := p.feed.job, &p.report
	showsOnlyTile := results.ShowsOnlyTile(j.Format, &j.Query) && !j.Stats && !j.Explain && len(p.block.Jobs) == 0
	for index := from; index < to && r.err == nil; index++ {
		item, expected := p.nextNote(index), p.nextNote(index)
		if item == nil || item.Expect {
			item, expected = &bareItem, item
		}
		if tile, ok := p.block.Tile(index); ok && showsOnlyTile {
			r.takeTile(tile)
		} else {
			job := p.block.Job(index)
			p.block.Outcome(index, &r.outcome, &r.eachMove)
			r.take(&job, item, &r.outcome)
		}
		if expected != nil && r.err == nil {
			r.compare(r.last, expected)
		}
	}
}

// Write implements search.Part. It writes all that has been formatted, which may be more than it is told of.
func (p *part) Write(_, to int) error {
	p.mu.Lock()
	err := p.out.take(&p.report, p.expected, p.block.Shared.Number+int64(to)-1)
	p.expected = nil
	p.mu.Unlock()
	if to == len(p.block.Boards) && err == nil {
		p.feed.recycle(p)
	}
	return err
}

// Bytes implements search.Part.
func (p *part) Bytes() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	const jobBytes = int(unsafe.Sizeof(search.Job{}) + unsafe.Sizeof(search.Query{}))
	return p.in.Memory() + len(p.block.Jobs)*jobBytes + len(p.report.text) + len(p.report.log)
}
