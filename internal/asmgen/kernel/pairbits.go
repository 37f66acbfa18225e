package main

// describeCells finds, for each cell of two rows and two columns, all that pairing needs to know of its rank.
func (r *routine) describeCells(rows, columns, length, scratch string) {
	inRows, inColumns, to := r.with(r.pointer(), set, rows), r.with(r.pointer(), set, columns), r.past(scratch, cellsAt)
	last := digits{r.cleared(), r.cleared(), r.cleared(), r.cleared()} // the rank of the last tile
	r.repeat(length, func() {
		rank := digits{r.loaded(inRows, 0), r.loaded(inRows, r.squareStep()), r.loaded(inColumns, 0), r.loaded(inColumns, r.lanes)}
		r.toDigits(rank, scratch)
		isTile := r.with(r.vector(), or, rank[0], rank[1])
		r.accumulate(isTile, or, rank[2], or, rank[3])
		differs := r.with(r.vector(), xor, rank[0], last[0])
		for i := 1; i < len(rank); i++ {
			r.accumulate(differs, or, rank[i], xor, last[i])
		}
		for i := range rank {
			r.do(renew, last[i], isTile, rank[i])
		}
		r.keep(isTile, to, cellIsTileAt)
		r.keep(differs, to, cellDiffersAt)
		r.keep(r.isRank(rank, scratch, notFloorAt), to, cellIsFloorAt)
		r.keep(r.isRank(rank, scratch, notBelowAt), to, cellIsBelowAt)
		r.do(advance, inRows, r.lanes)
		r.do(advance, inColumns, r.squareStep())
		r.do(advance, to, cellVectors*r.lanes)
	})
}

// pairCells is what the type pairing does, for the described cells of two lines, from the start and from the end.
func (r *routine) pairCells(length, scratch string) {
	to := r.with(r.past(scratch, pairedAt+pairedStep), skip, length, pairedStep*r.lanes)
	cells := [2]string{r.past(scratch, cellsAt), r.with(r.past(scratch, cellsAt-cellVectors), skip, length, cellVectors*r.lanes)}
	open := [2]string{r.cleared(), r.cleared()}      // the last tile is open to a merge
	openFloor := [2]string{r.cleared(), r.cleared()} // and it is of the floor
	lastDiffers := r.cleared()                       // from the end: the last tile differs from the one that comes next
	r.repeat(length, func() {
		var written [pairedVectors][2]string
		for end, cell := range cells {
			isFloor, isTile, floorsMerged := r.vector(), r.vector(), r.vector()
			written[isFloorAt][end], written[isTileAt][end], written[floorsMergedAt][end] = isFloor, isTile, floorsMerged
			r.scope(func() {
				comes, differs, merges := r.fetch(r.vector(), cell, cellIsTileAt), r.fetch(r.vector(), cell, cellDiffersAt), isFloor
				r.do(and, isTile, open[end], comes)
				r.do(andNot, merges, isTile, [2]string{differs, lastDiffers}[end])
				if end == 1 {
					r.do(choose, lastDiffers, comes, differs)
				}
				r.do(or, open[end], open[end], comes)
				r.do(xor, open[end], open[end], merges)

				// The written tile is of the floor if two of the rank below have merged, or if it was so and has not merged.
				floorComes := r.fetch(differs, cell, cellIsFloorAt)
				r.do(and, floorsMerged, openFloor[end], floorComes)
				r.do(and, isFloor, merges, r.fetch(r.spare, cell, cellIsBelowAt))
				r.accumulate(isFloor, or, openFloor[end], xor, floorsMerged)
				r.do(renew, openFloor[end], comes, r.with(floorComes, xor, floorComes, floorsMerged))
			})
		}
		for at, ends := range written {
			r.keepByLine(ends, to, at, scratch)
		}
		r.do(advance, cells[0], cellVectors*r.lanes)
		r.do(retreat, cells[1], cellVectors*r.lanes)
		r.do(retreat, to, pairedStep*r.lanes)
	})
	r.keepByLine(openFloor, to, isFloorAt, scratch)
	r.keepByLine(open, to, isTileAt, scratch)
	for line := range 2 {
		r.keep(r.fetch(r.spare, scratch, allBitsAt), scratch, pairedAt+line*pairedVectors+isFloorAt) // the mark of the end
	}
}

// keepByLine turns a vector for each end, with both lines in it, into a vector for each line, and keeps those. It uses them up.
func (r *routine) keepByLine(v [2]string, to string, at int, scratch string) {
	r.scope(func() { r.do(trade, v[0], v[1], r.fetch(r.vector(), scratch, evenBitsAt), 1, r.vector()) })
	r.keep(v[0], to, at)
	r.keep(v[1], to, at+pairedVectors)
}
