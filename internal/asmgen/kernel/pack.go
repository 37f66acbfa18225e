package main

// pack copies chosen lanes of both walls into free lanes of a queue, which hold
// 0. A shuffle keeps to groups of 16 lanes, and then whole groups trade places.
// The two steps in the queue are swapped for a turn, which is all that a turn costs.
func pack(target *isa) *routine {
	r := newRoutine("pack", target)
	slid := r.slidArguments()
	queue, lineStep, cellStep := r.pointerArgument("queue"), r.integerArgument("lineStep"), r.integerArgument("cellStep")
	picks := r.pointerArgument("picks")
	near, far, groups := r.loaded(picks, 0), r.loaded(picks, 64), r.loaded(r.pointerArgument("groups"), 0)
	r.eachLine(slid, func(cells, length string) {
		to := r.with(r.pointer(), set, queue)
		r.countDown(length, func() {
			r.do(prefetch, cells, slid.stride)
			a, b := r.loaded(cells, 0), r.loaded(cells, r.lanes)
			r.do(lookUp, a, a, near)
			r.do(lookUp, b, b, far)
			r.do(or, a, a, b)
			r.do(swap, a, groups)
			r.do(or, a, a, r.with(b, load, to, 0))
			r.do(store, a, to, 0)
			r.do(advance, cells, 2*r.lanes)
			r.do(advance, to, cellStep)
		})
		r.do(advance, queue, lineStep)
	})
	return r
}
