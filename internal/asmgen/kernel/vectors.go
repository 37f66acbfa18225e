package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Vector registers are assigned by hand, since avo's allocator would give AVX2
// code registers that only AVX-512 has. The first few keep one job throughout.
const (
	vOne   = iota // 1 in every byte
	vFloor        // the floor exponent less 1 in every byte
	vTable        // weights by exponent, for VPSHUFB
	vAlong        // each column's weight for a move on the same axis
	vTempA
	vTempB
	vFree // this and all after it are each step's own
)

// vNothing stands for a register of empty cells.
const vNothing = -1

// Constants in memory.
var weightTable, gatherIndex operand.Mem

func declareConstants() {
	weightTable = build.GLOBL("weightTable", attr.RODATA|attr.NOPTR)
	build.DATA(0, operand.U64(0x4020100804020100))
	build.DATA(8, operand.U64(0xffffffffffffff80))

	// One VPERMT2Q index for each of the four words that a side of a row has.
	gatherIndex = build.GLOBL("gatherIndex", attr.RODATA|attr.NOPTR)
	for word := range 4 {
		for lane := range 8 {
			build.DATA(word*64+lane*8, operand.U64(lane&4+word+lane&1*8))
		}
	}
}

func vector(n int, size reg.Spec) reg.Register {
	return reg.Vector.Lookup(reg.Index(n), size)
}

func xmm(n int) reg.Register { return vector(n, reg.S128) }
func ymm(n int) reg.Register { return vector(n, reg.S256) }

// v is register n at the routine's full width.
func (r *routine) v(n int) reg.Register {
	if r.zmm() {
		return vector(n, reg.S512)
	}
	return ymm(n)
}

// registers is the number of vector registers that the routine may use.
func (r *routine) registers() int {
	if r.avx512 {
		return 32
	}
	return 16
}

func (r *routine) move(from, to operand.Op) {
	if r.avx512 {
		build.VMOVDQU64(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

func (r *routine) zero(n int) {
	if r.avx512 {
		build.VPXORD(xmm(n), xmm(n), xmm(n))
	} else {
		build.VPXOR(xmm(n), xmm(n), xmm(n))
	}
}

// loadSides puts one row in the low half of register n and another in the high half.
func (r *routine) loadSides(low, high operand.Mem, n int) {
	switch {
	case r.zmm():
		build.VMOVDQU64(low, ymm(n))
		build.VINSERTI64X4(operand.U8(1), high, r.v(n), r.v(n))
	case r.avx512:
		build.VMOVDQU64(low, xmm(n))
		build.VINSERTI32X4(operand.U8(1), high, ymm(n), ymm(n))
	default:
		build.VMOVDQU(low, xmm(n))
		build.VINSERTI128(operand.U8(1), high, ymm(n), ymm(n))
	}
}

// storeRow writes register n to a row of a plane.
func (r *routine) storeRow(n int, row operand.Mem) {
	if r.tall {
		r.storeHalves(n, vNothing, row)
		return
	}
	if r.span == 32 {
		r.move(r.v(n), row)
		return
	}
	r.move(xmm(n), row)
	if r.avx512 {
		build.VEXTRACTI32X4(operand.U8(1), ymm(n), row.Offset(sideGap))
	} else {
		build.VEXTRACTI128(operand.U8(1), ymm(n), row.Offset(sideGap))
	}
}

// storeHalves writes a row of 32 columns, of which register low has the first
// 16 of both sides, and high the rest. It leaves side 0 in vTempA.
func (r *routine) storeHalves(low, high int, row operand.Mem) {
	for side := 1; side >= 0; side-- {
		if high == vNothing {
			build.VPERM2I128(operand.U8(0x80+side), ymm(low), ymm(low), ymm(vTempA))
		} else {
			build.VPERM2I128(operand.U8(0x20+0x11*side), ymm(high), ymm(low), ymm(vTempA))
		}
		r.move(ymm(vTempA), row.Offset(side*sideGap))
	}
}

// loadRow undoes storeRow.
func (r *routine) loadRow(row operand.Mem, n int) {
	if r.width() == 32 {
		r.move(row, r.v(n))
	} else {
		r.loadSides(row, row.Offset(sideGap), n)
	}
}

// broadcast fills register n with the low byte of a general register.
func (r *routine) broadcast(from reg.Register, n int) {
	if r.avx512 {
		build.VPBROADCASTB(from, r.v(n))
		return
	}
	build.VMOVD(from, xmm(n))
	build.VPBROADCASTB(xmm(n), ymm(n))
}
