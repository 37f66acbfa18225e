package workers

import (
	"context"
	"sync/atomic"
)

// Thresholds says how large a search must be for each of its parts to come into play. Effort is counted in nodes that are slid in lanes.
type Thresholds struct {
	// PollEffort is the effort between two looks at the limits.
	PollEffort uint64
	// WalkSteps is the nodes that a question is walked for before it may use lanes.
	WalkSteps uint64
	// FirstLevel is the most moves left of the nodes that a lone question hands to the lanes at first.
	FirstLevel int
	// HelperEffort is the effort for which a question may call on one more helper.
	HelperEffort uint64
	// BranchAge is how many steps old a frame should be to give a branch to a helper.
	BranchAge uint64
	// BeamShare is the part of the effort, in thousandths, that beams get at first.
	BeamShare uint64
	// BeamDepth is the fewest moves for which beams run. A shallower search ends too soon to gain from them.
	BeamDepth int
	// LongWork is the work after which a search is long: it must be admitted, and gives way to others. See NodeWork.
	LongWork uint64
	// GroupWork is how much work boards may do in shared lanes, and GroupEffort how long one of them may be walked
	// there. A board that is not proved by then starts again alone, with its own limits, beams and helpers.
	GroupWork, GroupEffort uint64
}

// Trial lets tests reach, on boards small enough for the oracle,
// what otherwise only long searches reach. It travels in a context.
type Trial struct {
	Thresholds
	// GivesWay makes a long search give way at every poll at which a call waits.
	GivesWay bool
	// AtPoll, if set, is called whenever a search looks at its limits, on that search's goroutine.
	AtPoll func() Stop
	// Counts, if set, counts the events.
	Counts *[EventCount]atomic.Uint64
}

// Stop is the limits that a poll is to find exceeded, if the search has them.
type Stop struct {
	TimeOut, FullTable bool
	// Then, if set, is called once the poll has looked, so that a second cause can come just too late for that poll.
	Then func()
}

// Event is something that a Trial counts.
type Event int

// The events.
const (
	HandOvers     Event = iota // a branch went to another member of a team
	Beams                      // a beam ran
	BeamsPutOff                // a beam was due, but other beams had the memory
	GroupTimeOuts              // a group stopped with a question unproved
	Pauses                     // a search gave way
	Requeues                   // a long search was not admitted, and gave its seat back
	EventCount
)

var noTrial = Trial{Thresholds: Thresholds{
	PollEffort: 512, WalkSteps: 40, FirstLevel: 7, HelperEffort: 4096, BranchAge: 128, BeamShare: 50, BeamDepth: 11,
	LongWork: 1 << 23, GroupWork: 1 << 28, GroupEffort: 1 << 14,
}}

// UsualThresholds returns those of a search with no Trial.
func UsualThresholds() Thresholds { return noTrial.Thresholds }

type trialKey struct{}

// WithTrial returns a context whose searches follow a Trial.
func WithTrial(ctx context.Context, t *Trial) context.Context {
	return context.WithValue(ctx, trialKey{}, t)
}

func trialOf(ctx context.Context) *Trial {
	if t, ok := ctx.Value(trialKey{}).(*Trial); ok {
		return t
	}
	return &noTrial
}

func (t *Trial) count(e Event) {
	if t.Counts != nil {
		t.Counts[e].Add(1)
	}
}
