package search

import (
	"sync"
	"time"

	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
)

// Explanation is an account of one search.
type Explanation struct {
	// Found lists the tiles in the order in which they were first made.
	Found []Found
	// Finding is the time until the largest tile was found, and Proving the time
	// after that until none larger was left. Shortening is the time for lines
	// and for the fewest moves to a target, and FirstMoves that for EachMove and EachSteps.
	Finding, Proving, Shortening, FirstMoves time.Duration
	// Levels counts the nodes for each number of moves left, most moves first.
	// Nodes with more moves left than any rule can use stand together, as Unlimited.
	Levels []Level
	// Cuts counts the successors that each pruning rule and the table cut.
	Cuts []Cut
	// BeamNodes is the nodes of the beam searches. Levels and Cuts include them.
	BeamNodes uint64
	// Chain is the longest run of nodes that each had to wait for the one before,
	// as the work was shared out. No number of cores takes less time than these.
	Chain uint64
}

// Found says when a tile was first made.
type Found struct {
	Tile  int
	After time.Duration
	Nodes uint64 // searched by then
	Beam  bool   // the beam search found it, not the exact one
}

// Level is the number of nodes that had some number of moves left.
type Level struct {
	Left  int
	Nodes uint64
}

// Cut is the number of successors that a rule cut.
type Cut struct {
	Rule  string
	Nodes uint64
}

// tally counts what a worker's search does. A nil tally counts nothing.
type tally struct {
	byLeft [maxBoundedDepth + 2]uint64
	cuts   [ruleCount]uint64
	all    *account
}

// account gathers an Explanation. A nil account gathers nothing.
type account struct {
	Explanation
	own       tally
	began     time.Time
	lastFound time.Time

	mu      sync.Mutex
	helpers tally
}

func newAccount() *account {
	a := &account{began: time.Now()}
	a.own.all = a
	return a
}

func (a *account) tally() *tally {
	if a == nil {
		return nil
	}
	return &a.own
}

func (t *tally) count(in *tree, s *step, lanes kernel.Mask) {
	if t != nil {
		for lane := range lanes.All() {
			t.byLeft[min(in.node(s.Tags[lane], s.left).left, maxBoundedDepth+1)]++
		}
	}
}

func (t *tally) cut(r rule, nodes uint64) {
	if t != nil {
		t.cuts[r] += nodes
	}
}

func (t *tally) cutIf(r rule, conditions ...bool) {
	for _, holds := range conditions {
		if holds {
			t.cut(r, 1)
		}
	}
}

func (t *tally) add(more *tally) {
	for i, n := range more.byLeft {
		t.byLeft[i] += n
	}
	for i, n := range more.cuts {
		t.cuts[i] += n
	}
}

// fork returns a tally for a helper, which join adds to the account.
func (t *tally) fork() *tally {
	if t == nil {
		return nil
	}
	return &tally{all: t.all}
}

func (t *tally) join() {
	if t != nil {
		t.all.mu.Lock()
		defer t.all.mu.Unlock()
		t.all.helpers.add(t)
	}
}

// found takes note of the ranks from one above known up to made.
func (a *account) found(known, made uint8, nodes uint64, beam bool) {
	a.lastFound = time.Now()
	for rank := known + 1; rank <= made; rank++ {
		a.Found = append(a.Found, Found{packed.Tile(rank), a.lastFound.Sub(a.began), nodes, beam})
	}
}

// charge adds the time since a stage began to its part of the account.
func (a *account) charge(s stage, began time.Time) {
	switch s {
	case shortening:
		a.Shortening += time.Since(began)
	case firstMoves:
		a.FirstMoves += time.Since(began)
	default:
		if a.lastFound.After(began) {
			a.Finding, began = a.lastFound.Sub(began), a.lastFound
		}
		a.Proving = time.Since(began)
	}
}

func (a *account) explanation() *Explanation {
	if a == nil {
		return nil
	}
	a.own.add(&a.helpers)
	for left := len(a.own.byLeft) - 1; left > 0; left-- {
		level := Level{left, a.own.byLeft[left]}
		if left > maxBoundedDepth {
			level.Left = Unlimited
		}
		if level.Nodes > 0 {
			a.Levels = append(a.Levels, level)
		}
	}
	for r, name := range ruleNames {
		a.Cuts = append(a.Cuts, Cut{name, a.own.cuts[r]})
	}
	return &a.Explanation
}
