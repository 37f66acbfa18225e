package main

// closedLine reads a closed line from its far end to the wall, and what has merged in it.
type closedLine struct {
	place, paired string // pointers: to scratch plus the place, and to the next paired cell
	inside        string // the mark of the end has passed
}

func (r *routine) newClosedLine(line int, length, scratch string) closedLine {
	place := r.with(r.with(r.pointer(), set, scratch), skip, length, r.lanes)
	return closedLine{place, r.past(scratch, pairedAt+2*pairedStep+line*pairedVectors), r.cleared()}
}

// nextPlace steps toward the wall. It sets isFloor for that place, and merged for the next paired cell, of which there are as many.
func (r *routine) nextPlace(l closedLine, isFloor, merged string) {
	r.do(or, l.inside, l.inside, r.fetch(isFloor, l.place, closedAt))
	r.do(retreat, l.place, r.lanes)
	r.do(and, isFloor, l.inside, r.fetch(isFloor, l.place, closedAt))
	r.fetch(merged, l.paired, floorsMergedAt)
	r.do(advance, l.paired, pairedStep*r.lanes)
}

// countGains counts the pairs of the floor along a closed line, and those with the lines before it.
// Two tiles of the floor that have merged already count for both. It takes two places at a time,
// since those hold one merge at most, and end one pair along the line at most.
func (r *routine) countGains(line closedLine, length, scratch string) {
	along, across := r.fetchDigits(scratch, alongAt), r.fetchDigits(scratch, acrossAt)
	open := r.cleared()
	pairAcross := func(isFloor, pair string) { // uses up isFloor
		r.do(and, pair, isFloor, r.fetch(pair, line.place, openAt))
		r.do(xor, isFloor, isFloor, pair)
		r.keep(r.with(r.fetch(r.spare, line.place, openAt), renew, line.inside, isFloor), line.place, openAt)
	}
	again := r.place(r.label("two"))
	isFloor, merged, pairAlong, pair := r.vector(), r.vector(), r.vector(), r.vector()
	r.nextPlace(line, isFloor, merged)
	r.do(xor, open, isFloor, r.with(pairAlong, and, isFloor, open))
	pairAcross(isFloor, pair)
	r.nextPlace(line, isFloor, r.spare)
	r.do(or, merged, merged, r.spare)
	r.accumulate(pairAlong, or, isFloor, and, open)
	r.do(andNot, open, isFloor, open)
	r.addBits(along, pairAlong, merged)
	pairAcross(isFloor, pairAlong)
	r.addBits(across, pairAlong, pair)
	r.addBits(across, merged)
	r.do(add, length, -2)
	r.do(jumpUnless, length, 0, again)
	r.keepDigits(along, scratch, alongAt)
	r.keepDigits(across, scratch, acrossAt)
}

// findGain is countGains that only notes whether there is any gain: from a merge, along the line, or across it.
func (r *routine) findGain(line closedLine, length, _ string) {
	facts := r.pointerArgument("facts")
	anyMerged, along, across := r.loaded(facts, gainsAt), r.loaded(facts, gainsAt+allLanes), r.loaded(facts, gainsAt+2*allLanes)
	wasFloor, isFloor, merged, above := r.cleared(), r.vector(), r.vector(), r.vector()
	r.countDown(length, func() {
		r.nextPlace(line, isFloor, merged)
		r.do(or, anyMerged, anyMerged, merged)
		r.accumulate(along, or, isFloor, and, wasFloor)
		r.accumulate(across, or, isFloor, and, r.fetch(above, line.place, openAt))
		r.keep(r.with(above, renew, line.inside, isFloor), line.place, openAt)
		r.do(move, wasFloor, isFloor)
	})
	for kind, gains := range []string{anyMerged, along, across} {
		r.do(store, gains, facts, gainsAt+kind*allLanes)
	}
}
