//go:build !purego

#include "textflag.h"

// The NEON kernel. portable.go explains merging and compacting, and the x86
// generator the weighing. avo has no Arm back end, so this is written by hand.

DATA weights<>+0(SB)/8, $0x4020100804020100
DATA weights<>+8(SB)/8, $0xffffffffffffff80
GLOBL weights<>(SB), RODATA|NOPTR, $16

// ANY sets a general register to zero only if the vector is all zero. It uses R9.
#define ANY(v, r) \
	VMOV v.D[0], r  \
	VMOV v.D[1], R9 \
	ORR  R9, r

// func slideStrip(to, from *uint64, step, rows int) (merged, triple uint64)
TEXT ·slideStrip(SB), NOSPLIT, $512-48
	MOVD to+0(FP), R0
	MOVD from+8(FP), R1
	MOVD step+16(FP), R2
	MOVD rows+24(FP), R3
	MOVD $stream-512(SP), R4
	MOVD $64, R7

	VEOR   V31.B16, V31.B16, V31.B16
	VMOV   V31.B16, V2.B16    // merged
	VMOV   V31.B16, V3.B16    // triple
	VLD1.P (R1)(R2), [V0.B16] // open
	VMOV   V0.B16, V1.B16     // last
	MOVD   R4, R5
	SUB    $1, R3, R6
	CBZ    R6, flush

merge:
	VLD1.P (R1)(R2), [V4.B16]
	VCMTST V4.B16, V4.B16, V5.B16 // tile
	VCMEQ  V4.B16, V0.B16, V6.B16
	VAND   V5.B16, V6.B16, V6.B16 // hit
	VCMEQ  V4.B16, V1.B16, V7.B16
	VAND   V5.B16, V0.B16, V8.B16
	VSUB   V6.B16, V8.B16, V8.B16 // done
	VST1.P [V8.B16], 16(R5)
	VBIT   V5.B16, V4.B16, V1.B16
	VBIT   V6.B16, V31.B16, V4.B16 // the tiles that stay open
	VBIT   V5.B16, V4.B16, V0.B16
	VAND   V4.B16, V7.B16, V7.B16
	VORR   V6.B16, V2.B16, V2.B16
	VORR   V7.B16, V3.B16, V3.B16
	SUB    $1, R6
	CBNZ   R6, merge

flush:
	VST1 [V0.B16], (R5)
	ANY(V2, R8)
	MOVD R8, merged+32(FP)
	ANY(V3, R8)
	MOVD R8, triple+40(FP)

	// Each pass makes eight rows, in V16 to V23, and leaves a stream that is eight shorter.
pass:
	VMOV V31.B16, V16.B16
	VMOV V31.B16, V17.B16
	VMOV V31.B16, V18.B16
	VMOV V31.B16, V19.B16
	VMOV V31.B16, V20.B16
	VMOV V31.B16, V21.B16
	VMOV V31.B16, V22.B16
	VMOV V31.B16, V23.B16
	ADD  R3<<4, R4, R5

push:
	SUB    $16, R5
	VLD1   (R5), [V4.B16]
	VCMTST V4.B16, V4.B16, V5.B16
	VAND   V5.B16, V23.B16, V6.B16
	VST1   [V6.B16], (R5)
	VBIT   V5.B16, V22.B16, V23.B16
	VBIT   V5.B16, V21.B16, V22.B16
	VBIT   V5.B16, V20.B16, V21.B16
	VBIT   V5.B16, V19.B16, V20.B16
	VBIT   V5.B16, V18.B16, V19.B16
	VBIT   V5.B16, V17.B16, V18.B16
	VBIT   V5.B16, V16.B16, V17.B16
	VBIT   V5.B16, V4.B16, V16.B16
	CMP    R4, R5
	BNE    push

	VST1.P [V16.B16], (R0)(R7)
	VST1.P [V17.B16], (R0)(R7)
	VST1.P [V18.B16], (R0)(R7)
	VST1.P [V19.B16], (R0)(R7)
	VST1.P [V20.B16], (R0)(R7)
	VST1.P [V21.B16], (R0)(R7)
	VST1.P [V22.B16], (R0)(R7)
	VST1.P [V23.B16], (R0)(R7)
	SUBS   $8, R3
	BGT    pass
	RET

// ZIP interleaves a and b, in elements of the given size, into low and high.
#define ZIP(size, a, b, low, high) \
	VZIP1 b.size, a.size, low.size \
	VZIP2 b.size, a.size, high.size

// PUT writes the two columns in a vector as two rows.
#define PUT(v) \
	VST1.P v.D[0], (R0)(R2) \
	VST1.P v.D[1], (R0)(R2)

// func turnBlock(to, from *uint64)
TEXT ·turnBlock(SB), NOSPLIT, $0-16
	MOVD   to+0(FP), R0
	MOVD   from+8(FP), R1
	MOVD   $64, R2
	VLD1.P (R1)(R2), [V0.B16]
	VLD1.P (R1)(R2), [V1.B16]
	VLD1.P (R1)(R2), [V2.B16]
	VLD1.P (R1)(R2), [V3.B16]
	VLD1.P (R1)(R2), [V4.B16]
	VLD1.P (R1)(R2), [V5.B16]
	VLD1.P (R1)(R2), [V6.B16]
	VLD1   (R1), [V7.B16]
	ZIP(B16, V0, V1, V16, V17)
	ZIP(B16, V2, V3, V18, V19)
	ZIP(B16, V4, V5, V20, V21)
	ZIP(B16, V6, V7, V22, V23)
	ZIP(H8, V16, V18, V0, V1)
	ZIP(H8, V17, V19, V2, V3)
	ZIP(H8, V20, V22, V4, V5)
	ZIP(H8, V21, V23, V6, V7)
	ZIP(S4, V0, V4, V16, V17)
	ZIP(S4, V1, V5, V18, V19)
	ZIP(S4, V2, V6, V20, V21)
	ZIP(S4, V3, V7, V22, V23)
	PUT(V16)
	PUT(V17)
	PUT(V18)
	PUT(V19)
	PUT(V20)
	PUT(V21)
	PUT(V22)
	PUT(V23)
	RET

// func weighStrip(holds, from *uint64, rows int, floor, target uint8) (weight, made uint64)
TEXT ·weighStrip(SB), NOSPLIT, $0-48
	MOVD  holds+0(FP), R0
	MOVD  from+8(FP), R1
	MOVD  rows+16(FP), R3
	MOVBU floor+24(FP), R4
	MOVBU target+25(FP), R5
	MOVD  $64, R2
	MOVD  $weights<>(SB), R6
	SUB   $1, R4
	VLD1  (R6), [V16.B16]
	VDUP  R4, V17.B16
	VDUP  R5, V18.B16
	VMOVI $1, V19.B16
	VMOVI $255, V20.B16
	VMOVI $0, V31.B16
	VMOVI $0, V0.B16 // sums
	VMOVI $0, V1.B16 // largest exponents

row:
	VLD1.P (R1)(R2), [V4.B16]
	VUMAX  V4.B16, V1.B16, V1.B16
	VSUB   V17.B16, V4.B16, V5.B16   // below the floor this wraps, and the look-up gives 0
	VTBL   V5.B16, [V16.B16], V5.B16 // weights
	VUMIN  V19.B16, V4.B16, V6.B16
	VBIT   V5.B16, V31.B16, V6.B16   // 1 for a tile that is not of the floor
	VBIT   V6.B16, V31.B16, V0.B16
	VEOR   V20.B16, V0.B16, V7.B16   // the room left, so that the sum saturates
	VUMIN  V7.B16, V5.B16, V5.B16
	VADD   V5.B16, V0.B16, V0.B16
	SUB    $1, R3
	CBNZ   R3, row

	VBIT    V19.B16, V31.B16, V0.B16
	VST1    [V0.B16], (R0)
	VUADDLV V0.B16, V0
	VMOV    V0.H[0], R8
	MOVD    R8, weight+32(FP)
	VCMEQ   V18.B16, V1.B16, V1.B16
	ANY(V1, R8)
	MOVD    R8, made+40(FP)
	RET
