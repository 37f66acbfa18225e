package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// merge walks the rows from the wall and writes each tile to the scratch
// stream as soon as it is final. It sets Pair.Merged.
func (r *routine) merge(rows int) {
	const nOpen, nCells, nDone, nHit, nAny, nZero = vFree, vFree + 1, vFree + 2, vFree + 3, vFree + 4, vFree + 5
	open, cells, done, hit, anyHit := r.v(nOpen), r.v(nCells), r.v(nDone), r.v(nHit), r.v(nAny)
	r.loadWeighing()
	load := r.rowLoader(rows)
	load(0, nOpen)
	if r.avx512 {
		build.KXORQ(reg.K3, reg.K3, reg.K3)
	} else {
		r.zero(nAny)
		r.zero(nZero)
	}
	for row := 1; row < rows; row++ {
		load(row, nCells)
		if r.avx512 {
			build.VPTESTMB(cells, cells, reg.K1)
			build.VPCMPEQB(cells, open, reg.K1, reg.K2)
			build.VMOVDQU8_Z(open, reg.K1, done)
			build.VPADDB(r.v(vOne), open, reg.K2, done)
			build.VMOVDQU8(cells, reg.K1, open)
			build.VPSUBB(cells, cells, reg.K2, open)
			build.KORQ(reg.K2, reg.K3, reg.K3)
		} else {
			gap := r.v(vTempA)
			build.VPCMPEQB(r.v(nZero), cells, gap)
			build.VPCMPEQB(cells, open, hit)
			build.VPANDN(open, gap, done)
			build.VPAND(gap, open, open)
			build.VPANDN(cells, hit, cells)
			build.VPOR(cells, open, open)
			build.VPANDN(hit, gap, hit)
			build.VPSUBB(hit, done, done)
			build.VPOR(hit, anyHit, anyHit)
		}
		r.move(done, at(r.scratch, 0, row-1))
	}
	r.move(open, at(r.scratch, 0, rows-1))
	if r.avx512 {
		build.KORTESTQ(reg.K3, reg.K3)
	} else {
		build.VPTEST(anyHit, anyHit)
	}
	build.SETNE(at(r.pair, mergedAt, 0))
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

// compact closes the gaps in the stream, writes Pair.Slid and weighs it.
//
// The stream is pushed, far end first, onto a stack of rows held in registers:
// one masked move for each row of the stack. That is quadratic, but for 20 rows
// it takes fewer instructions than shifting in log-many steps. What falls off a
// full stack is a shorter stream, for the next rows.
func (r *routine) compact(rows int) {
	cells, gap := r.v(vTempA), r.v(vTempB)
	stack := func(i int) reg.Register { return r.v(vFree + i) }
	size := r.registers() - vFree
	for first := 0; first < rows; first += size {
		for height, next := 0, rows-first-1; next >= 0; height, next = height+1, next-1 {
			stream := at(r.scratch, 0, next)
			if height == 0 {
				r.move(stream, stack(0))
				continue
			}
			r.move(stream, cells)
			var keep func(from, to reg.Register) // to = from in the columns that are pushed, else 0
			var push func(from, to reg.Register) // to = from in the columns that are pushed
			if r.avx512 {
				build.VPTESTMB(cells, cells, reg.K1)
				keep = func(from, to reg.Register) { build.VMOVDQU8_Z(from, reg.K1, to) }
				push = func(from, to reg.Register) { build.VMOVDQU8(from, reg.K1, to) }
			} else {
				r.zero(vTempB)
				build.VPCMPEQB(gap, cells, gap)
				keep = func(from, to reg.Register) { build.VPANDN(from, gap, to) }
				push = func(from, to reg.Register) { build.VPBLENDVB(gap, to, from, to) }
			}
			if height < size {
				keep(stack(height-1), stack(height))
			} else {
				keep(stack(size-1), r.v(vOne))
				r.move(r.v(vOne), stream)
			}
			for i := min(height, size) - 1; i > 0; i-- {
				push(stack(i-1), stack(i))
			}
			push(cells, stack(0))
		}
		if rows-first > size {
			r.loadOnes() // its register was borrowed for the overflow
		}
		for i := range min(size, rows-first) {
			r.storeRow(vFree+i, at(r.out, slidAt, first+i))
			r.weigh(vFree+i, vAlong, false)
		}
	}
}

func (r *routine) loadOnes() {
	one := build.GP32()
	build.MOVL(operand.U32(1), one)
	r.broadcast(one, vOne)
}
