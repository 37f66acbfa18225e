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
	r.eachLine(slid, func(cells, length string) {
		to := r.with(r.pointer(), set, queue)
		r.countDown(length, func() {
			r.do(prefetch, cells, slid.stride)
			a, b := r.loaded(cells, 0), r.loaded(cells, r.lanes)
			r.do(lookUp, a, a, near)
			r.do(lookUp, b, b, far)
			r.do(swap, r.with(a, or, a, b), groups)
			r.do(or, a, a, r.with(b, load, to, 0))
			r.do(store, a, to, 0)
			r.do(advance, cells, 2*r.lanes)
			r.do(advance, to, cellStep)
		})
		r.do(advance, queue, lineStep)
	})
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

// packAny is pack for shuffles that take a byte from any lane. The lanes near of wall 0 go, in order, to the lanes
// nearTo of the queue, as far as those last. So do the lanes far of wall 1. It leaves the source of each lane in picks.
func packAny(target *isa) *routine {
	r := newRoutine("packAny", target)
	picks, nearTo, farTo := r.vector(), r.mask(), r.mask()
	for wall, to := range []string{nearTo, farTo} {
		r.scope(func() {
			name, lanes := []string{"near", "far"}[wall], r.loaded(r.pointerArgument("laneNumbers"), 0)
			r.do(compress, lanes, r.with(to, setMask, r.argument(r.integer(), name, "Mask")), lanes)
			r.do(expand, picks, r.with(to, setMask, r.argument(r.integer(), name+"To", "Mask")), lanes)
		})
	}
	addTo := func(to, start, from string, farAt int) {
		r.do(lookUpAny, start, nearTo, picks, from, 0)
		r.do(lookUpAny, start, farTo, picks, from, farAt)
		r.do(store, start, to, 0)
	}
	r.scope(func() {
		r.do(store, picks, r.pointerArgument("picks"), 0)
		from, to := r.pointerArgument("fromTags"), r.pointerArgument("toTags")
		r.countDown(r.integerArgument("vectors"), func() {
			addTo(to, r.loaded(to, 0), from, 0)
			r.do(advance, from, allLanes)
			r.do(advance, to, allLanes)
		})
		ways, toWays, way := r.pointerArgument("ways"), r.pointerArgument("toWays"), r.cleared()
		earlier := r.loaded(toWays, 0)
		addTo(toWays, way, ways, 2*allLanes)
		r.do(store, r.with(way, or, way, earlier), toWays, 0)
	})
	slid := r.slidArguments()
	queue, lineStep, cellStep := r.pointerArgument("queue"), r.integerArgument("lineStep"), r.integerArgument("cellStep")
	r.eachLine(slid, func(cells, length string) {
		to := r.with(r.pointer(), set, queue)
		r.countDown(length, func() {
			r.do(prefetch, cells, slid.stride)
			addTo(to, r.loaded(to, 0), cells, r.lanes)
			r.do(advance, cells, 2*r.lanes)
			r.do(advance, to, cellStep)
		})
		r.do(advance, queue, lineStep)
	})
	return r
}
