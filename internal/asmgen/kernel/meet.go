package main

// What meet keeps in scratch, in vectors. Lines and places count from 1.
const (
	lineOf   = 0 // of either tile
	placeOf  = 2 // of either tile, on either wall
	lengthOf = 6 // each line
)

// meet is for lanes that have just two tiles above the floor. For each way, it
// finds whether one more move must leave them in different rows and different columns.
func meet(target *isa) *routine {
	r := newRoutine("meet", target)
	slid := r.slidArguments()
	facts, scratch := r.pointerArgument("facts"), r.pointerArgument("scratch")
	masks, one := r.pointerArgument("masks"), r.one()
	r.scope(func() { r.locate(slid, facts, scratch, one) })
	for wall := range 2 {
		for turn := range 2 {
			r.scope(func() {
				var own, before, after [2]string // each tile's line in the next move, and its tiles toward either wall
				for tile := range 2 {
					line, place := r.loaded(scratch, (lineOf+tile)*r.lanes), r.loaded(scratch, (placeOf+2*wall+tile)*r.lanes)
					own[tile] = [2]string{line, place}[turn]
					before[tile], after[tile] = r.neighbours(slid.lines, scratch, line, place, one, turn)
				}
				r.do(xor, own[0], own[0], own[1])
				for _, n := range [][2]string{before, after} {
					// A tile behind n others lands behind n/2 to n. Two such ranges are apart if one n is over twice the other.
					r.do(least, own[1], n[0], n[1])
					r.do(most, n[0], n[0], n[1])
					r.do(plus, own[1], own[1], own[1])
					r.do(excess, n[0], n[0], own[1])
					r.do(least, own[0], own[0], n[0])
				}
				r.report(own[0], r.zero, masks, mayMeetAt+8*(2*wall+turn))
			})
		}
	}
	return r
}

// locate finds the last two tiles that are just above the floor, and the length of every line.
func (r *routine) locate(slid slidLines, facts, scratch, one string) {
	wanted, line, lengths := r.floor(facts), r.cleared(), r.with(r.pointer(), set, scratch)
	r.do(plus, wanted, wanted, one)
	var found [lengthOf]string
	for i := range found {
		found[i] = r.cleared()
	}
	r.eachLine(slid, func(cells, length string) {
		place, tiles, cell, is := r.cleared(), r.cleared(), r.vector(), r.mask()
		note := func(at int, value string) {
			r.do(put, found[at], is, found[at+1])
			r.do(put, found[at+1], is, value)
		}
		r.do(plus, line, line, one)
		r.countDown(length, func() {
			r.do(plus, place, place, one)
			for wall := range 2 {
				r.do(equal, is, r.with(cell, load, cells, wall*r.lanes), wanted)
				note(placeOf+2*wall, place)
			}
			note(lineOf, line)
			r.do(plus, tiles, tiles, r.with(cell, least, cell, one))
			r.do(advance, cells, 2*r.lanes)
		})
		r.do(store, tiles, lengths, lengthOf*r.lanes)
		r.do(advance, lengths, r.lanes)
	})
	for i, v := range found {
		r.do(store, v, scratch, i*r.lanes)
	}
}

// neighbours counts the tiles before and after one, in its own line or, for a turn, at its place in the other lines.
func (r *routine) neighbours(lines, scratch, line, place, one string, turn int) (before, after string) {
	before, after = r.cleared(), r.cleared()
	r.scope(func() {
		lengths, at, length, is := r.with(r.pointer(), set, scratch), r.cleared(), r.vector(), r.mask()
		r.repeat(lines, func() {
			r.do(load, length, lengths, lengthOf*r.lanes)
			r.do(advance, lengths, r.lanes)
			r.do(equal, is, r.with(at, plus, at, one), line)
			if turn == 0 {
				r.do(put, after, is, r.with(length, excess, length, place))
				return
			}
			r.do(put, before, is, after)
			r.do(drop, length, is, length)
			r.do(drop, after, is, after)
			r.do(least, length, length, place)
			r.do(count, after, r.with(is, equal, length, place))
		})
	})
	if turn == 0 {
		r.do(excess, before, place, one)
	}
	return before, after
}
