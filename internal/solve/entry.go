package solve

import (
	"fmt"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/solve/results"
	"github.com/tilemax/tilemax/search"
)

// The Solver's window counts boards, not bytes. So an entry with more than
// longText bytes of the user's text also waits until all such entries fit in maxHeldText.
const (
	longText    = 1 << 10
	maxHeldText = 2 << 20
)

// entry is the Tag of a job that is more than a bare board: a board with an id
// or other keys, an error, an expected answer, or a board that has a record already.
type entry struct {
	input.Item                  // Fatal is set for any error that ends the run
	oldVerdict *results.Verdict // what an earlier run wrote for this board, or nil
	heldText   int64            // the entry's share of maxHeldText
}

// bareEntry stands for the entry of a job that has no Tag. Nothing writes to it.
var bareEntry entry

func entryOf(job *search.Job) *entry {
	if e, ok := job.Tag.(*entry); ok {
		return e
	}
	return &bareEntry
}

// needsSearch reports whether the entry is a good board that has no record yet.
func (e *entry) needsSearch() bool { return e.Err == nil && !e.Expect && e.oldVerdict == nil }

// textSize is the bytes of the user's text that the entry keeps in memory.
func (e *entry) textSize() int {
	size := len(e.ID)
	if e.Keys != nil {
		size += cap(e.Keys.Query) + cap(e.Keys.Extra)
	}
	if e.Err != nil {
		size += 2 * len(e.Err.Error()) // the message, and the cause that it wraps
	}
	return size
}

// place names the entry's file and line, for a message. A binary file has no lines.
func (e *entry) place() string {
	if e.Line == 0 {
		return e.File
	}
	return fmt.Sprintf("%s:%d", e.File, e.Line)
}
