package main

// The routines for a kernel.Grid, which is one position with a lane for each
// line. A row of a strip is 16 lanes for wall 0 and then 16 for wall 1. AVX2
// takes a whole row at once, and a narrower set is called for each part of it.
// AVX-512 takes two rows at once, so its routines are only for a grid that has both.
const (
	gridRow   = 32
	gridLines = 16
	gridBlock = gridLines * gridRow // 16 rows
	gridStrip = 2 * gridBlock
)

// isWide reports whether a vector holds two rows.
func (r *routine) isWide() bool { return r.lanes > gridRow }

// loadRows loads a vector, and returns it. The two rows of a wide vector lie some bytes apart, unless that is 0.
func (r *routine) loadRows(vector, from string, at, apart int) string {
	if r.isWide() && apart != 0 {
		return r.with(vector, loadApart, from, at, at+apart)
	}
	return r.with(vector, load, from, at)
}

// storeRows is loadRows the other way.
func (r *routine) storeRows(vector, to string, at, apart int) {
	if r.isWide() && apart != 0 {
		r.do(storeApart, vector, to, at, at+apart)
	} else {
		r.do(store, vector, to, at)
	}
}

// slideGrid moves the lines whose first cell is at from, and whose cells are step
// bytes apart. A set that takes whole rows reads wall 1 backward from mirror.
// The 16 rows from tail on are cleared first, since turnGrid reads them all.
func slideGrid(target *isa) *routine {
	r := newRoutine("slideGrid", target)
	line, length, scratch := r.pointerArgument("to"), r.integerArgument("length"), r.pointerArgument("scratch")
	r.scope(func() {
		tail := r.pointerArgument("tail")
		for row := range gridLines {
			r.storeRows(r.zero, tail, row*gridRow, gridStrip)
		}
	})
	r.scope(func() {
		from, mirror, step := r.pointerArgument("from"), r.pointerArgument("mirror"), r.integerArgument("step")
		to := r.with(r.pointer(), set, scratch)
		r.do(skip, to, length, r.lanes)
		found, cell := r.newFindings(), r.with(r.vector(), loadHalves, from, mirror, gridStrip)
		p := r.newPairing(&found, cell)
		r.repeat(length, func() {
			r.pairCell(p, r.with(cell, loadHalves, from, mirror, gridStrip), to, 0)
			r.do(advance, from, step)
			r.do(advance, mirror, -gridRow)
			r.do(advance, to, -r.lanes)
		})
		r.do(store, p.open, to, 0)
		r.reportFindings(found, r.with(cell, fill, r.integerArgument("target")), r.pointerArgument("masks"))
	})
	rows := spacing{step: gridRow, apart: gridStrip}
	r.closeGaps(compaction{scratch: scratch, from: spacing{step: r.lanes}, line: line, to: rows, length: length})
	empty := r.label("empty")
	r.trimResult(line, length, rows, empty)
	r.place(empty)
	r.do(storeByte, length, r.pointerArgument("newLength"))
	return r
}

// pairCounter counts the pairs of one rank that a move along the lines would merge.
type pairCounter struct {
	rank, pairs string
	open        string // a flag: the last tile was of the rank, and is open to a merge
}

// countRow takes the next row. It uses up the row's register, and a spare one. Unless tiles is "", the tiles of the rank are added to it.
func (r *routine) countRow(c *pairCounter, row, spare, tiles string) {
	r.scope(func() {
		is, gap := spare, row
		if r.masks != nil {
			is, gap = r.mask(), r.mask()
		}
		r.do(equal, is, row, c.rank)
		r.do(equal, gap, row, r.zero)
		if tiles != "" {
			r.do(count, tiles, is)
		}
		r.do(tally, c.pairs, is, c.open)
		r.do(carry, c.open, gap, is)
	})
}

// countAlong counts the tiles of a rank in a grid, and their pairs. It writes each count as a sum for every eight lanes.
func (r *routine) countAlong(c *pairCounter, cells, lines, length, sums string) {
	r.scope(func() {
		strip, tiles := r.with(r.pointer(), set, cells), r.cleared()
		r.eachVector(lines, func() {
			row, cell, spare := r.with(r.pointer(), set, strip), r.vector(), r.vector()
			r.do(move, c.open, r.zero)
			r.repeat(length, func() {
				r.countRow(c, r.loadRows(cell, row, 0, gridStrip), spare, tiles)
				r.do(advance, row, gridRow)
			})
		}, func() { r.do(advance, strip, gridStrip) })
		r.do(store, r.with(tiles, sumBytes), sums, 0)
		r.do(store, r.with(c.pairs, sumBytes), sums, gridRow)
	})
}

// eachSixteen runs body once for every 16 of a number, or part of 16, and gives it what remains of the number.
// between runs only from one round to the next, since Go allows no pointer far past its memory.
func (r *routine) eachSixteen(number string, body func(remaining string), between func()) {
	r.scope(func() {
		remaining, done := r.with(r.integer(), set, number), r.label("done")
		again := r.place(r.label("sixteen"))
		r.scope(func() { body(remaining) })
		r.do(jumpUpTo, remaining, gridLines, done)
		between()
		r.do(add, remaining, -gridLines)
		r.do(jump, again)
		r.place(done)
	})
}

// eachVector is eachSixteen for lines or places that lie side by side in a vector. A wide vector takes them all.
func (r *routine) eachVector(number string, body, between func()) {
	if r.isWide() {
		r.scope(body)
	} else {
		r.eachSixteen(number, func(string) { body() }, between)
	}
}

// countGrid is countAlong by itself, for a set that cannot turn.
func countGrid(target *isa) *routine {
	r := newRoutine("countGrid", target)
	cells, lines, length := r.pointerArgument("cells"), r.integerArgument("lines"), r.integerArgument("length")
	c := &pairCounter{r.with(r.vector(), fill, r.integerArgument("rank")), r.cleared(), r.vector()}
	r.countAlong(c, cells, lines, length, r.pointerArgument("sums"))
	return r
}

// turnGrid transposes a grid.
func turnGrid(target *isa) *routine {
	r := newRoutine("turnGrid", target)
	r.turn(r.pointerArgument("to"), r.pointerArgument("from"), r.integerArgument("lines"), r.integerArgument("length"), nil)
	return r
}

// weighGrid transposes a grid, and counts the tiles of a rank, their pairs along the lines, and their pairs across them.
func weighGrid(target *isa) *routine {
	r := newRoutine("weighGrid", target)
	to, from := r.pointerArgument("to"), r.pointerArgument("from")
	lines, length := r.integerArgument("lines"), r.integerArgument("length")
	c := &pairCounter{r.with(r.vector(), fill, r.integerArgument("rank")), r.cleared(), r.vector()}
	sums := r.pointerArgument("sums")
	r.countAlong(c, from, lines, length, sums)
	r.do(move, c.pairs, r.zero)
	r.turn(to, from, lines, length, c)
	r.do(store, r.with(c.pairs, sumBytes), sums, 2*gridRow)
	return r
}

// turn transposes a grid in blocks of 16 places. A counter, if given, takes each new row.
func (r *routine) turn(to, from, lines, length string, c *pairCounter) {
	r.eachVector(length, func() {
		source, into := r.with(r.pointer(), set, from), r.with(r.pointer(), set, to)
		if c != nil {
			r.do(move, c.open, r.zero)
		}
		r.eachSixteen(lines, func(remaining string) {
			done := r.label("turned")
			r.turnEight(into, source, 0, c)
			r.do(jumpUpTo, remaining, 8, done)
			r.turnEight(into, source, 1, c)
			r.place(done)
		}, func() {
			r.do(advance, source, gridStrip)
			r.do(advance, into, gridBlock)
		})
	}, func() {
		r.do(advance, from, gridBlock)
		r.do(advance, to, gridStrip)
	})
}

// turnEight transposes the first or the second eight lines of 16 rows.
//
// Interleaving rows i and i+8 rotates the bits of a cell's row and lane by one place, so four rounds
// trade the row for the lane. For eight lines, all that is needed of a round fits in the registers.
func (r *routine) turnEight(to, from string, half int, c *pairCounter) {
	r.scope(func() {
		zips, a, b, x := []op{zipLow, zipHigh}, r.vector(), r.vector(), r.vector()
		loadRow := func(vector string, row int) string { return r.loadRows(vector, from, row*gridRow, gridBlock) }
		var second [4][2]string // the rows after two rounds
		for i := range second {
			r.do(zips[half], a, loadRow(a, i), loadRow(x, i+8))
			r.do(zips[half], b, loadRow(b, i+4), loadRow(x, i+12))
			second[i] = [2]string{r.with(r.vector(), zipLow, a, b), r.with(r.vector(), zipHigh, a, b)}
		}
		for pair := range 4 {
			r.do(zips[pair%2], a, second[0][pair/2], second[2][pair/2])
			r.do(zips[pair%2], b, second[1][pair/2], second[3][pair/2])
			for i, row := range []string{r.with(x, zipLow, a, b), r.with(a, zipHigh, a, b)} {
				r.storeRows(row, to, (8*half+2*pair+i)*gridRow, gridStrip)
				if c != nil {
					r.countRow(c, row, b, "")
				}
			}
		}
	})
}
