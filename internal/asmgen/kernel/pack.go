package main

// pack copies chosen lanes of both walls into free lanes of a queue, which hold
// 0. A shuffle keeps to groups of 16 lanes, and then whole groups trade places.
// The two steps in the queue are swapped for a turn, which is all that a turn costs.
func pack(target *isa) *routine {
	r := newRoutine("pack", target)
	slid := r.slidArguments()
	queue, lineStep, cellStep := r.pointerArgument("queue"), r.integerArgument("lineStep"), r.integerArgument("cellStep")
	picks := r.pointerArgument("picks")
	near, far, groups := r.loaded(picks, 0), r.loaded(picks, allLanes), r.loaded(r.pointerArgument("groups"), 0)
	r.packTags(near, far, groups)
	// Half of all passes leave the groups where they are, and are quicker with a loop of their own.
	unswapped, done := r.label("unswapped"), r.label("packed")
	copyCells := func(swaps bool) {
		r.eachLine(slid, func(cells, length string) {
			to := r.with(r.pointer(), set, queue)
			r.countDown(length, func() {
				r.do(prefetch, cells, slid.stride)
				a, b := r.loaded(cells, 0), r.loaded(cells, r.lanes)
				r.do(lookUp, a, a, near)
				r.do(lookUp, b, b, far)
				r.do(or, a, a, b)
				if swaps {
					r.do(swap, a, groups)
				}
				r.do(or, a, a, r.with(b, load, to, 0))
				r.do(store, a, to, 0)
				r.do(advance, cells, 2*r.lanes)
				r.do(advance, to, cellStep)
			})
			r.do(advance, queue, lineStep)
		})
	}
	r.scope(func() { r.do(jumpIf, r.with(r.integer(), loadByte, r.pointerArgument("groups")), 0, unswapped) })
	copyCells(true)
	r.do(jump, done)
	r.place(unswapped)
	copyCells(false)
	r.place(done)
	return r
}

// packTags copies the vectors of the same lanes' tags, and then adds each wall's way to one of them.
func (r *routine) packTags(near, far, groups string) {
	r.scope(func() {
		a, b := r.vector(), r.vector()
		addTo := func(to string) {
			r.do(swap, a, groups)
			r.do(or, a, a, r.with(b, load, to, 0))
			r.do(store, a, to, 0)
		}
		from, to := r.pointerArgument("fromTags"), r.pointerArgument("toTags")
		either := r.with(r.vector(), least, near, far)
		r.countDown(r.integerArgument("vectors"), func() {
			r.do(lookUp, a, r.with(a, load, from, 0), either)
			addTo(to)
			r.do(advance, from, allLanes)
			r.do(advance, to, allLanes)
		})
		ways := r.argument(from, "ways", "unsafe.Pointer")
		r.do(lookUp, a, r.with(a, load, ways, 0), near)
		r.do(lookUp, b, r.with(b, load, ways, 2*allLanes), far)
		r.do(or, a, a, b)
		addTo(r.argument(to, "toWays", "unsafe.Pointer"))
	})
}
