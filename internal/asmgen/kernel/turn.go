package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Registers from gather to the end of the routine.
const (
	vCross = vFree + iota // each column's weight for a move on the other axis
	vTop                  // each column's largest exponent
	vRow
	vHigh
	vZero
	vIndex // four of them

	vCrossHigh = vIndex // tall only: vCross for columns 16 to 31
)

type unpack func(...operand.Op)

// interleave is the first half of the transpose. For each group of eight rows
// it leaves eight vectors in the scratch space; in each 16-byte lane, vector p
// has the group's cells of column 2p, then those of column 2p+1.
func (r *routine) interleave(rows int) {
	const empty = -1 // stands for a row beyond the last
	stages := [...][2]unpack{
		{build.VPUNPCKLBW, build.VPUNPCKHBW},
		{build.VPUNPCKLWD, build.VPUNPCKHWD},
		{build.VPUNPCKLDQ, build.VPUNPCKHDQ},
	}
	r.zero(vTempA)
	for first := 0; first < rows; first += 8 {
		// A block is some rows, as the registers that hold their columns in order.
		var blocks [][]int
		spare := vFree + 8
		for i := range min(8, rows-first) {
			if first > 0 || rows > r.registers()-vFree { // else compact left it there
				r.loadRow(at(r.out, slidAt, first+i), vFree+i)
			}
			blocks = append(blocks, []int{vFree + i})
		}
		for stage, ops := range stages {
			var joined [][]int
			for b := 0; b < len(blocks); b += 2 {
				var block []int
				for i, upper := range blocks[b] {
					lower, with := empty, r.v(vTempA)
					if b+1 < len(blocks) {
						lower = blocks[b+1][i]
						with = r.v(lower)
					}
					if stage == 0 && r.span == 8 { // columns 8 to 15 do not exist
						ops[0](with, r.v(upper), r.v(upper))
						block = append(block, upper)
						continue
					}
					ops[1](with, r.v(upper), r.v(spare))
					ops[0](with, r.v(upper), r.v(upper))
					block = append(block, upper, spare)
					if spare = lower; lower == empty {
						spare = vFree + 4 + i // a short group leaves these unused
					}
				}
				joined = append(joined, block)
			}
			blocks = joined
		}
		for p, n := range blocks[0] {
			r.move(r.v(n), at(r.scratch, 0, first+p))
		}
	}
}

// gather is the second half: it joins each column's groups into a row of Pair.Turned, and weighs it.
func (r *routine) gather(groups int) {
	r.zero(vCross)
	r.zero(vTop)
	r.zero(vZero)
	if r.tall {
		r.zero(vCrossHigh)
	}
	if r.zmm() {
		for word := range 4 {
			r.move(gatherIndex.Offset(word*64), r.v(vIndex+word))
		}
		for i, k := range []reg.Register{reg.K1, reg.K2, reg.K3}[:max(groups-1, 1)] {
			lanes := build.GP32()
			build.MOVL(operand.U32([]int{0x11 * min(2*groups-1, 3), 0x44, 0x88}[i]), lanes)
			build.KMOVW(lanes, k)
		}
	}
	for col := range r.width() {
		if col > 0 && col%4 == 0 {
			build.CMPL(r.cols, operand.U8(col))
			build.JBE(operand.LabelRef("report"))
		}
		if r.zmm() {
			r.permuteColumn(col, groups)
		} else {
			r.unpackColumn(col, groups)
		}
		if r.tall {
			r.storeHalves(vRow, vHigh, at(r.out, turnedAt, col))
			build.VPMAXUB(r.v(vTempA), r.v(vTop), r.v(vTop))
			r.weigh(vHigh, vCrossHigh, true)
		} else {
			r.storeRow(vRow, at(r.out, turnedAt, col))
			build.VPMAXUB(r.v(vRow), r.v(vTop), r.v(vTop))
		}
		r.weigh(vRow, vCross, true)
	}
	build.JMP(operand.LabelRef("report"))
}

// part addresses the vector in which interleave left a group's cells of a column.
func (r *routine) part(group, col int) operand.Mem { return at(r.scratch, 0, group*8+col%16/2) }

func (r *routine) permuteColumn(col, groups int) {
	row, index := r.v(vRow), r.v(vIndex+col/16*2+col%2)
	if groups == 1 {
		build.VPERMQ_Z(r.part(0, col), index, reg.K1, row)
		return
	}
	r.move(r.part(0, col), row)
	build.VPERMT2Q_Z(r.part(1, col), index, reg.K1, row)
	for group, k := range []reg.Register{reg.K2, reg.K3}[:groups-2] {
		build.VPERMQ(r.part(group+2, col), index, k, row)
	}
}

func (r *routine) unpackColumn(col, groups int) {
	op := [...]unpack{build.VPUNPCKLQDQ, build.VPUNPCKHQDQ}[col%2]
	join := func(group, n int) {
		var with operand.Op = r.v(vZero)
		if group+1 < groups {
			with = r.part(group+1, col)
		}
		r.move(r.part(group, col), r.v(n))
		op(with, r.v(n), r.v(n))
	}
	join(0, vRow)
	if r.tall {
		join(2, vHigh)
	}
	if r.oneWay() {
		high := vZero
		if groups > 2 {
			high = vHigh
			join(2, high)
		}
		build.VPERM2I128(operand.U8(0x20+0x11*(col/16)), r.v(high), r.v(vRow), r.v(vRow))
	}
}
