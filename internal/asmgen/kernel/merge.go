package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Registers of merge.
const (
	vOpen = vFree + iota // the last tile, if it can still merge
	vLast                // the last tile
	vCells
	vDone
	vHit
	vMerged
	vTriple
	vNone
)

// merge walks the rows from the wall and writes each tile to the scratch
// stream as soon as it is final. It sets Pair.Merged and Pair.Triple.
func (r *routine) merge(rows int) {
	r.loadWeighing()
	switch {
	case r.avx512:
		r.mergeAVX512(rows)
	case r.oneWay(): // the flags are the same in both directions, so the second pass leaves them out
		build.TESTQ(r.step, r.step)
		build.JS(label("back", rows))
		r.mergeAVX2(rows, true)
		build.JMP(label("merged", rows))
		build.Label(string(label("back", rows)))
		r.mergeAVX2(rows, false)
		build.Label(string(label("merged", rows)))
	default:
		r.mergeAVX2(rows, true)
	}
}

// mergeAVX512 marks a gap in the stream with 0.
func (r *routine) mergeAVX512(rows int) {
	load := r.rowLoader(rows)
	load(0, vOpen)
	r.move(r.v(vOpen), r.v(vLast))
	r.zero(vMerged)
	r.zero(vTriple)
	for row := 1; row < rows; row++ {
		load(row, vCells)
		r.mergeRowAVX512(r.v(vCells), r.v(vOpen), r.v(vLast), r.v(vDone))
		r.move(r.v(vDone), at(r.scratch, 0, row-1))
	}
	r.move(r.v(vOpen), at(r.scratch, 0, rows-1))
	r.setIfAny(vMerged, at(r.pair, mergedAt, 0))
	r.setIfAny(vTriple, at(r.pair, tripleAt, 0))
}

// mergeRowAVX512 compares with last, never with open: a mask takes several
// cycles to make, and the next row would have to wait for it.
func (r *routine) mergeRowAVX512(cells, open, last, done reg.Register) {
	tile, same, hit := reg.K1, reg.K2, r.v(vHit)
	build.VPTESTMB(cells, cells, tile)
	build.VPCMPEQB(cells, last, tile, same)
	build.VMOVDQU8(cells, tile, last)
	build.VPMINUB_Z(r.v(vOne), open, same, hit)
	build.VPADDB_Z(hit, open, tile, done)
	build.VPSUBB(open, cells, same, cells) // 0 if it merged; else it is the third of a run, and stays open
	build.VMOVDQU8(cells, tile, open)
	build.VPMAXUB(cells, r.v(vTriple), same, r.v(vTriple))
	build.VPORD(hit, r.v(vMerged), r.v(vMerged))
}

// mergeAVX2 marks a gap in the stream with any negative byte, which is what a
// blend tests. A tile that has merged stays in last with its bits flipped, so it
// equals no tile, passes for a gap, and still shows the third of a run:
//
//	cells    3   .   3   3   5
//	last     3   3  ^3   3   5
//	stream       -   4   -   3   5
func (r *routine) mergeAVX2(rows int, flags bool) {
	cells, last, done := r.v(vCells), r.v(vLast), r.v(vDone)
	gap, hit, differ := r.v(vTempA), r.v(vHit), r.v(vTempB)
	load := r.rowLoader(rows)
	load(0, vLast)
	r.zero(vNone)
	build.VPCMPEQB(r.v(vNone), last, gap)
	build.VPSLLW(operand.U8(7), r.v(vOne), differ)
	build.VPAND(differ, gap, gap) // a column starts with 0x80, which is no tile, flipped or not
	build.VPOR(gap, last, last)
	if flags {
		r.zero(vMerged)
		r.zero(vTriple)
	}
	for row := 1; row < rows; row++ {
		load(row, vCells)
		build.VPCMPEQB(cells, last, hit)
		build.VPCMPEQB(r.v(vNone), cells, gap)
		if flags {
			build.VPXOR(cells, last, differ) // in every bit, for the third of a run
			build.VPMAXUB(differ, r.v(vTriple), r.v(vTriple))
			build.VPOR(hit, r.v(vMerged), r.v(vMerged))
		}
		build.VPSUBB(hit, last, done)
		build.VPOR(gap, done, done)
		r.move(done, at(r.scratch, 0, row-1))
		build.VPBLENDVB(gap, last, cells, last)
		build.VPXOR(hit, last, last)
	}
	r.move(last, at(r.scratch, 0, rows-1))
	if flags {
		r.setIfAny(vMerged, at(r.pair, mergedAt, 0))
		build.VPCMPEQB(differ, differ, differ)
		build.VPCMPEQB(differ, r.v(vTriple), r.v(vTriple))
		r.setIfAny(vTriple, at(r.pair, tripleAt, 0))
	}
}

// setIfAny sets a flag to whether register n has a byte that is not 0.
func (r *routine) setIfAny(n int, flag operand.Mem) {
	if r.zmm() {
		build.VPTESTMD(r.v(n), r.v(n), reg.K1)
		build.KORTESTW(reg.K1, reg.K1)
	} else {
		build.VPTEST(r.v(n), r.v(n))
	}
	build.SETNE(flag)
}

// rowLoader returns what loads the grid's rows, counted from the wall, in order.
func (r *routine) rowLoader(rows int) func(row, n int) {
	if !r.oneWay() {
		return func(row, n int) { r.loadSides(at(r.cells, 0, row), at(r.cells, 0, rows-1-row), n) }
	}
	// The first pass leaves the pointer on the last row, where the second starts.
	return func(row, n int) {
		if row > 0 {
			build.ADDQ(r.step, r.cells)
		}
		r.move(at(r.cells, 0, 0), r.v(n))
	}
}
