package main

// weigh adds up the tiles above the floor, and counts the pairs of the floor
// that one more move would merge, for each wall and either axis.
//
// A flag says that the last tile was of the floor and is open to a merge. On the
// other axis a line is one place of every line here, so those flags are in scratch.
func weigh(target *isa) *routine {
	r := newRoutine("weigh", target)
	slid := r.slidArguments()
	facts, scratch := r.pointerArgument("facts"), r.pointerArgument("scratch")
	weights, floor := r.loaded(r.pointerArgument("weights"), 0), r.floor(facts)
	mass, pairs := r.cleared(), [4]string{r.cleared(), r.cleared(), r.cleared(), r.cleared()}
	r.eachLine(slid, func(cells, length string) {
		along, flags := [2]string{r.cleared(), r.cleared()}, r.with(r.pointer(), set, scratch)
		cell, across, gap, isFloor := r.vector(), r.vector(), r.mask(), r.mask()
		r.countDown(length, func() {
			r.do(prefetch, cells, slid.stride)
			for wall := range 2 {
				r.do(load, cell, cells, wall*r.lanes)
				r.do(equal, isFloor, cell, floor)
				if wall == 0 { // the other has the same tiles, and the same gaps
					r.do(equal, gap, cell, r.zero)
					r.do(excess, cell, cell, floor)
					r.do(lookUp, cell, weights, cell)
					r.do(total, mass, mass, cell)
				}
				r.do(tally, pairs[2*wall], isFloor, along[wall])
				r.do(flip, along[wall], isFloor, along[wall])
				r.do(load, across, flags, wall*r.lanes)
				r.do(tally, pairs[2*wall+1], isFloor, across)
				r.do(carry, across, gap, isFloor)
				r.do(store, across, flags, wall*r.lanes)
			}
			r.do(advance, cells, 2*r.lanes)
			r.do(advance, flags, 2*r.lanes)
		})
	})

	// A tile of the target weighs as much as one that is left ranks above the floor.
	masks, need, two := r.pointerArgument("masks"), r.loaded(facts, leftAt), r.one()
	r.do(lookUp, need, weights, need)
	r.do(plus, two, two, two)
	r.do(xor, two, two, mass)
	for way, n := range pairs {
		r.do(store, n, facts, pairsAt+allLanes*way)
		r.report(r.with(floor, or, n, two), r.zero, masks, justTwoAt+8*way)
		r.do(total, n, n, mass)
		r.report(r.with(n, excess, need, n), r.zero, masks, heavyAt+8*way)
	}
	return r
}
