package text

import (
	"math"
	"slices"

	"github.com/tilemax/tilemax/internal/input/lex"
)

// never is the time of what the lines at hand do not decide.
const never = math.MaxInt

// reading is one form's way through a file.
type reading struct {
	form   *form
	at     int // the index of its next line
	memory memory
	ended  bool

	// These are the results of look. A time is a number of lines that have been seen.
	next       step
	nextMemory memory
	due        int // the time at which the step is certain
	rejectAt   int // the time at which the form is certain not to fit
	fit        fit // how near it came

	held    []entry // wait until every reading agrees, or this reading is chosen
	notices []*notice
}

// look works out the next step, without taking it.
func (r *reading) look(b *block, lines []lex.Line) {
	r.due, r.rejectAt = never, never
	if r.ended {
		return
	}
	start := r.at
	r.nextMemory = r.memory
	for start < len(lines) && lines[start].IsGap() {
		r.nextMemory.passGap()
		start++
	}
	if start == len(lines) && b.lastLine == 0 {
		r.at, r.memory = start, r.nextMemory
		return
	}
	b.start(lines[start:])
	r.next = r.form.read(b, &r.nextMemory)
	r.next.used += start - r.at
	if r.next.kind == faultEntry || r.next.final && r.nextMemory.fit == noSign {
		b.reject(r.nextMemory.fit)
	}
	if !b.starved {
		r.due = start + b.seen
	}
	if b.rejection.seen > 0 {
		r.rejectAt, r.fit = start+b.rejection.seen, b.rejection.fit
	}
}

// take moves past the step that look has worked out.
func (r *reading) take() {
	r.at += r.next.used
	r.memory = r.nextMemory
	r.ended = r.next.final
}

// hold takes the step, and keeps what it gives for later.
func (r *reading) hold() {
	r.take()
	if r.next.kind != noEntry {
		r.held = append(r.held, r.next.entry)
	}
	if n := r.next.notice; n != nil && !slices.ContainsFunc(r.notices, func(earlier *notice) bool { return earlier.kind == n.kind }) {
		r.notices = append(r.notices, n)
	}
}

// doubt orders readings that fail on the same line. The likeliest reading began well,
// and would answer the fewest boards that the other readings do not see.
func (r *reading) doubt() int {
	if r.fit != resembles {
		return int(r.fit) * 2 * maxHeld
	}
	return len(r.held)
}
