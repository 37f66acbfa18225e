package main

import "slices"

const wordSide = 4

// slideWords slides the rows of a kernel.Word in each lane to both walls, and writes the word of each way.
// It also leaves the cells in slid, as a strip of a kernel.Slid, and readies the facts for weigh.
func slideWords(target *isa) *routine {
	r := newRoutine("slideWords", target)
	words, slid := r.pointerArgument("words"), r.pointerArgument("slid")
	facts, masks := r.pointerArgument("facts"), r.pointerArgument("masks")
	r.scope(func() { r.unpackWords(words, slid) })
	// Wall 1 goes first, since wall 0 overwrites the cells that both read.
	r.scope(func() {
		moved, one := r.cleared(), r.one()
		r.eachWordRow(slid, 1, func(row []string) {
			r.closeWordRow(row, moved)
			r.mergeWordRow(row, one, "")
		})
		r.report(moved, r.zero, masks, farStillAt)
	})
	r.scope(func() {
		moved, one, top, tripled, paired := r.cleared(), r.one(), r.cleared(), r.cleared(), r.cleared()
		r.eachWordRow(slid, 0, func(row []string) {
			r.closeWordRow(row, moved)
			r.markTriple(row, tripled)
			r.mergeWordRow(row, one, top)
			for place := range wordSide - 1 {
				r.scope(func() { r.do(markIf, paired, r.with(r.mask(), equal, row[place], row[place+1]), row[place]) })
			}
		})
		r.report(paired, r.zero, masks, settledAt)
		r.do(excess, tripled, one, tripled)
		r.reportFindings(findings{top, moved, tripled}, r.loaded(facts, targetAt), masks)

		// A lane that has made its target aims at the next. With as many moves left as that rank, every tile counts.
		aim, left := r.loaded(facts, targetAt), r.loaded(facts, leftAt)
		r.do(most, aim, aim, r.with(top, plus, top, one))
		r.do(store, aim, facts, targetAt)
		r.do(store, r.with(left, least, left, aim), facts, leftAt)
	})
	successors := r.pointerArgument("successors")
	for way := range 4 {
		r.scope(func() { r.packWords(slid, way, successors) })
	}
	return r
}

// wordCell is where a cell lies in slid.
func (r *routine) wordCell(row, place, wall int) int {
	return (2*(row*wordSide+place) + wall) * r.lanes
}

// zipEight interleaves vectors i and i+4, for some rounds. In each 16 lanes, a round rotates the seven
// bits of a byte's vector and lane by one place. So four rounds take words apart, and three more join them:
//
//	           vector    lane
//	words      v v v     w b b b     byte bbb of word vvvw
//	apart      b b b     v v v w
func (r *routine) zipEight(v []string, rounds int) []string {
	free := r.vector()
	for range rounds {
		var zipped []string
		for i := range 4 {
			zipped = append(zipped, r.with(free, zipLow, v[i], v[i+4]), r.with(v[i+4], zipHigh, v[i], v[i+4]))
			free = v[i]
		}
		v = zipped
	}
	return v
}

// unpackWords writes each cell of the words to wall 0 of slid.
func (r *routine) unpackWords(words, slid string) {
	var v []string
	for i := range 8 {
		v = append(v, r.with(r.vector(), loadGroups, words, 16*i))
	}
	lowHalf, cell := r.repeated(0x0f), r.vector()
	for i, two := range r.zipEight(v, 4) {
		row, place := i/2, i%2*2
		r.do(store, r.with(cell, and, two, lowHalf), slid, r.wordCell(row, place, 0))
		r.do(shiftDown, two, two, 4)
		r.do(store, r.with(cell, and, two, lowHalf), slid, r.wordCell(row, place+1, 0))
	}
}

// packWords is unpackWords the other way, for one wall of slid. If the way turns, its columns become the rows.
func (r *routine) packWords(slid string, way int, successors string) {
	at := func(row, place int) int {
		if way%2 == 1 {
			row, place = place, row
		}
		return r.wordCell(row, place, way/2)
	}
	var v []string
	cell := r.vector()
	for i := range 8 {
		row, place := i/2, i%2*2
		two := r.loaded(slid, at(row, place+1))
		r.do(shiftUp, two, two, 4)
		v = append(v, r.with(two, or, two, r.with(cell, load, slid, at(row, place))))
	}
	for i, words := range r.zipEight(v, 3) {
		r.do(storeGroups, words, successors, 8*allLanes*way+16*i)
	}
}

// eachWordRow lets slide change each row, whose first cell is the one at the wall, and stores the result for that wall.
func (r *routine) eachWordRow(slid string, wall int, slide func(row []string)) {
	for line := range wordSide {
		r.scope(func() {
			var row []string
			for place := range wordSide {
				row = append(row, r.loaded(slid, r.wordCell(line, place, 0)))
			}
			if wall == 1 {
				slices.Reverse(row)
			}
			slide(row)
			for place, cell := range row {
				r.do(store, cell, slid, r.wordCell(line, place, wall))
			}
		})
	}
}

// removeFirst moves all but the first of some cells one place toward the wall, where a mask holds.
func (r *routine) removeFirst(cells []string, mask string) {
	last := len(cells) - 1
	for place := range last {
		r.do(put, cells[place], mask, cells[place+1])
	}
	r.do(drop, cells[last], mask, cells[last])
}

// closeWordRow closes the gaps, and marks the lanes in which a tile has moved.
func (r *routine) closeWordRow(row []string, moved string) {
	r.scope(func() {
		gap := r.mask()
		for place := wordSide - 2; place >= 0; place-- {
			r.do(equal, gap, row[place], r.zero)
			r.do(markIf, moved, gap, row[place+1])
			r.removeFirst(row[place:], gap)
		}
	})
}

// mergeWordRow merges the pairs of a closed row. Unless top is "", it keeps the largest rank that a merge has made.
func (r *routine) mergeWordRow(row []string, one, top string) {
	r.scope(func() {
		pair, doubled := r.mask(), r.vector()
		for place, cell := range row[:wordSide-1] {
			r.do(equal, pair, cell, row[place+1])
			r.do(plus, doubled, cell, r.with(doubled, least, cell, one)) // two gaps stay a gap
			r.do(put, cell, pair, doubled)
			r.removeFirst(row[place+1:], pair)
			if top != "" {
				r.do(mostIf, top, pair, doubled)
			}
		}
	})
}

// markTriple marks the lanes in which a closed row has a run of just three tiles: the middle two, and one of the ends.
func (r *routine) markTriple(row []string, tripled string) {
	r.scope(func() {
		differ, x := r.with(r.vector(), xor, row[0], row[1]), r.with(r.vector(), xor, row[2], row[3])
		r.do(least, differ, differ, x)
		r.do(or, differ, differ, r.with(x, xor, row[1], row[2]))
		r.do(least, x, row[1], r.with(x, xor, row[0], row[3])) // 0 for gaps, and for a run of four
		r.do(markIf, tripled, r.with(r.mask(), equal, differ, r.zero), x)
	})
}
