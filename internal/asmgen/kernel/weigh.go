package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// loadWeighing sets up the registers that weigh needs.
func (r *routine) loadWeighing() {
	r.loadOnes()
	floor := build.Load(build.Param("floor"), build.GP32())
	build.DECL(floor)
	r.broadcast(floor, vFloor)
	if r.zmm() {
		build.VBROADCASTI32X4(weightTable, r.v(vTable))
	} else {
		build.VBROADCASTI128(weightTable, r.v(vTable))
	}
	r.zero(vAlong)
}

// weigh adds the row in register n to each column's sum. A tile of the floor
// weighs 1, so the sum is odd while one waits for its partner; any other tile
// parts the two, and drops it. With the floor at the tile 4:
//
//	column   4 . 4 4 2 4 8
//	weight   1 0 1 1 0 1 2
//	sum      1 1 2 3 2 3 4
//
// Without gaps, an empty cell ends the column and may drop the odd tile too.
func (r *routine) weigh(n, sum int, gaps bool) {
	weight, parts, total := r.v(vTempA), r.v(vOne), r.v(sum)
	build.VPSUBUSB(r.v(vFloor), r.v(n), weight)
	build.VPSHUFB(weight, r.v(vTable), weight)
	if gaps {
		parts = r.v(vTempB)
		build.VPMINUB(r.v(vOne), r.v(n), parts)
	}
	if r.avx512 {
		build.VPTERNLOGD(operand.U8(0xb0), weight, parts, total) // total &^= parts &^ weight
	} else {
		build.VPANDN(parts, weight, r.v(vTempB))
		build.VPANDN(total, r.v(vTempB), total)
	}
	build.VPADDUSB(weight, total, total)
}

// report writes the weights, the height and whether the target was made.
func (r *routine) report() {
	along, cross, temp := r.v(vAlong), r.v(vCross), r.v(vTempA)
	for turn, n := range []int{vAlong, vCross} {
		sum := r.v(n)
		if r.zmm() {
			build.VPANDND(sum, r.v(vOne), sum)
		} else {
			build.VPANDN(sum, r.v(vOne), sum)
		}
		if high := r.v(vCrossHigh); r.tall && n == vCross {
			build.VPANDN(high, r.v(vOne), high)
			r.storeHalves(n, vCrossHigh, at(r.out, holdsAt, turn))
			build.VPADDUSB(high, sum, sum)
		} else {
			r.storeRow(n, at(r.out, holdsAt, turn))
		}
		build.VPSADBW(r.v(vZero), sum, sum)
	}
	build.VPSLLQ(operand.U8(32), cross, cross)
	build.VPADDD(cross, along, along)
	if r.span > 8 {
		build.VPSHUFD(operand.U8(0x4e), along, temp)
		build.VPADDD(temp, along, along)
	}
	if r.width() == 32 {
		build.VPERMQ(operand.U8(0x4e), along, temp)
		build.VPADDD(temp, along, along)
	}
	build.VMOVQ(xmm(vAlong), at(r.weights, weightAt, 0))
	if r.oneWay() {
		build.ADDQ(operand.U8(sideGap), r.out)
		build.ADDQ(operand.U8(8), r.weights)
		build.NEGQ(r.step)
		build.JS(operand.LabelRef("pass"))
	} else {
		if r.zmm() {
			build.VEXTRACTI64X4(operand.U8(1), along, ymm(vAlong))
		} else {
			build.VEXTRACTI128(operand.U8(1), along, xmm(vAlong))
		}
		build.VMOVQ(xmm(vAlong), at(r.weights, weightAt+8, 0))
	}

	// Both sides have the same tiles and the same height, so one is enough.
	one, mask := xmm, build.GP32()
	if r.span == 32 {
		one = ymm
	}
	build.VPCMPGTB(one(vZero), one(vTop), one(vTempA))
	build.VPMOVMSKB(one(vTempA), mask)
	build.ORL(operand.U8(1), mask)
	build.BSRL(mask, mask)
	build.INCL(mask)
	build.MOVL(mask, at(r.pair, heightAt, 0))
	r.broadcast(build.Load(build.Param("target"), build.GP32()), vTempA)
	build.VPCMPEQB(one(vTempA), one(vTop), one(vTempA))
	build.VPTEST(one(vTempA), one(vTempA))
	build.SETNE(at(r.pair, madeAt, 0))
}
