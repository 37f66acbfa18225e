package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// compact closes the gaps in the stream, writes Pair.Slid and weighs it.
//
// The stream is pushed, far end first, onto a stack of rows held in registers:
// one masked move for each row of the stack. That is quadratic, but for 20 rows
// it takes fewer instructions than shifting in log-many steps. What falls off a
// full stack is a shorter stream, for the next rows. Empty cells fall off before
// any tile does, so it is no matter whether they are pushed again.
func (r *routine) compact(rows int) {
	cells, none := r.v(vTempA), r.v(vTempB)
	stack := func(i int) reg.Register { return r.v(vFree + i) }
	// Each copies the columns in which cells has a tile. In the others, push
	// changes nothing, keep gives 0, and spill gives the stream's mark for a gap.
	push := func(from, to reg.Register) { build.VPBLENDVB(cells, to, from, to) }
	keep := func(from, to reg.Register) { build.VPBLENDVB(cells, none, from, to) }
	spill := func(from, to reg.Register) { build.VPBLENDVB(cells, cells, from, to) }
	if r.avx512 {
		push = func(from, to reg.Register) { build.VMOVDQU8(from, reg.K1, to) }
		keep = func(from, to reg.Register) { build.VMOVDQU8_Z(from, reg.K1, to) }
		spill = keep
	}
	size := r.registers() - vFree
	for first := 0; first < rows; first += size {
		if end := at(r.scratch, 0, rows-first-1); r.avx512 {
			r.move(end, stack(0))
		} else {
			r.zero(vTempB)
			build.VPMAXSB(end, none, stack(0))
		}
		for height, next := 1, rows-first-2; next >= 0; height, next = height+1, next-1 {
			stream := at(r.scratch, 0, next)
			r.move(stream, cells)
			if r.avx512 {
				build.VPTESTMB(cells, cells, reg.K1)
			}
			if height < size {
				keep(stack(height-1), stack(height))
			} else {
				spill(stack(size-1), r.v(vOne))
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
