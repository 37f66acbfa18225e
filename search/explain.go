package search

import (
	"time"

	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/workers"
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

// account gathers an Explanation. A nil account gathers nothing.
type account struct {
	Explanation
	tally     question.Tally
	worker    *workers.Worker
	began     time.Duration // these two are by the worker's clock
	lastFound time.Duration
}

func newAccount(w *workers.Worker) *account { return &account{worker: w, began: w.Held()} }

// found takes note of the ranks from one above known up to made.
func (a *account) found(known, made uint8, nodes uint64, beam bool) {
	a.lastFound = a.worker.Held()
	for rank := known + 1; rank <= made; rank++ {
		a.Found = append(a.Found, Found{packed.Tile(rank), a.lastFound - a.began, nodes, beam})
	}
}

// charge adds the time since a stage began to its part of the account.
func (a *account) charge(s stage, began time.Duration) {
	now := a.worker.Held()
	switch s {
	case shortening:
		a.Shortening += now - began
	case firstMoves:
		a.FirstMoves += now - began
	default:
		if a.lastFound > began {
			a.Finding, began = a.lastFound-began, a.lastFound
		}
		a.Proving = now - began
	}
}

func (a *account) explanation() *Explanation {
	if a == nil {
		return nil
	}
	for left := len(a.tally.ByLeft) - 1; left > 0; left-- {
		level := Level{left, a.tally.ByLeft[left]}
		if left > question.BoundedDepth {
			level.Left = Unlimited
		}
		if level.Nodes > 0 {
			a.Levels = append(a.Levels, level)
		}
	}
	for rule := range question.RuleCount {
		a.Cuts = append(a.Cuts, Cut{rule.String(), a.tally.Cuts[rule]})
	}
	a.BeamNodes, a.Chain = a.tally.BeamNodes, a.tally.CriticalPath
	return &a.Explanation
}
