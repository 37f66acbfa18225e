// Command tokens writes the AVX2 tokenizer with avo. Run it through `go
// generate ./internal/input/plain`, whose tokens.go defines the codes.
//
// Every byte of a vector is treated as the delimiter after a token, whose
// digits come from loads one to five bytes further back. The codes of the bytes
// that really are delimiters are then packed together.
//
//	text    1 6 _ 0 _ 1 2 8 \n
//	last    . 1 6 . 0 . 1 2 8
//	before  . . 1 . . . . 1 2
//	codes       5   0       8
package main

import (
	"bytes"
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const width = 32

func main() {
	build.ConstraintExpr("!purego")
	build.Function("tokenizeAVX2")
	build.SignatureExpr("func(text *byte, length int, codes *byte) (read, written int)")
	build.Pragma("noescape")
	build.Doc("tokenizeAVX2 takes whole vectors of text, for as long as tokens end in them and",
		"each is empty or a tile below 16384. It reads the five bytes before text.")
	text := build.Load(build.Param("text"), build.GP64())
	length := build.Load(build.Param("length"), build.GP64())
	codes := build.Load(build.Param("codes"), build.GP64())
	read, written, packing := build.GP64(), build.GP64(), build.GP64()
	build.XORQ(read, read)
	build.XORQ(written, written)
	build.LEAQ(constant("packings", packings()), packing)
	recognise := newRecogniser()

	build.Label("next")
	build.SUBQ(operand.U8(width), length)
	build.JL(operand.LabelRef("done"))
	code, marks, wrong := recognise(operand.Mem{Base: text, Index: read, Scale: 1})
	build.VPTEST(marks, wrong)
	build.JNE(operand.LabelRef("done"))
	build.VPTEST(marks, marks)
	build.JE(operand.LabelRef("done"))
	pack(code, marks, packing, codes, written)
	build.ADDQ(operand.U8(width), read)
	build.JMP(operand.LabelRef("next"))

	build.Label("done")
	build.Store(read, build.Return("read"))
	build.Store(written, build.Return("written"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

// newRecogniser loads the tables, and returns what emits the work on a vector.
// marks is set in the bytes below '0'. There, wrong is 0 if code can be trusted.
func newRecogniser() func(at operand.Mem) (code, marks, wrong reg.VecVirtual) {
	tokens := newTokenTables()
	char, bits := delimiterTables()
	belowDigits := load(constant("belowDigits", bytes.Repeat([]byte{'0' - 1}, width)))
	offset, codeOf := load(wide("offsets", tokens.offset)), load(wide("codes", tokens.code))
	charOf, bitsOf := load(wide("delimiters", char)), load(wide("delimiterCodes", bits))
	var digitOf [longest]reg.Register
	for i, t := range tokens.digits {
		digitOf[i] = load(wide(fmt.Sprint("digits", i), t))
	}
	return func(at operand.Mem) (code, marks, wrong reg.VecVirtual) {
		var digits [longest + 1]reg.Register
		for i := range digits {
			digits[i] = load(at.Offset(-1 - i))
			build.VPSUBUSB(belowDigits, digits[i], digits[i])
			if i > 0 { // nothing before a delimiter belongs to the token
				build.VPSIGNB(digits[i-1], digits[i], digits[i])
			}
		}
		slot, wrong := build.YMM(), build.YMM()
		build.VPSHUFB(digits[1], offset, slot)
		build.VPADDB(digits[0], slot, slot)
		check := func(index, table, want, others reg.Register) {
			differs := build.YMM()
			build.VPSHUFB(index, table, differs)
			build.VPXOR(want, differs, differs)
			build.VPOR(others, differs, wrong)
		}
		check(slot, digitOf[0], digits[0], digits[longest])
		for i := 1; i < longest; i++ {
			check(slot, digitOf[i], digits[i], wrong)
		}
		chars := load(at)
		check(chars, charOf, chars, wrong)

		code, marks = build.YMM(), build.YMM()
		build.VPSHUFB(slot, codeOf, slot)
		build.VPSHUFB(chars, bitsOf, code)
		build.VPOR(slot, code, code)
		build.VPMINUB(belowDigits, chars, marks)
		build.VPCMPEQB(chars, marks, marks)
		return code, marks, wrong
	}
}

// pack appends the marked bytes of code, eight at a time.
func pack(code, marks reg.VecVirtual, packing, codes, written reg.Register) {
	mask := build.GP32()
	build.VPMOVMSKB(marks, mask)
	halves := [2]reg.Register{code.AsX(), build.XMM()}
	build.VEXTRACTI128(operand.U8(1), code, halves[1])
	for part := range width / 8 {
		half, ones, packed := halves[part/2], build.GP64(), build.XMM()
		if part%2 == 1 {
			build.VPSRLDQ(operand.U8(8), half, half)
		}
		build.MOVBQZX(mask.As8(), ones)
		build.SHRL(operand.U8(8), mask)
		build.VMOVQ(operand.Mem{Base: packing, Index: ones, Scale: 8}, packed)
		build.VPSHUFB(packed, half, packed)
		build.VMOVQ(packed, operand.Mem{Base: codes, Index: written, Scale: 1})
		build.POPCNTQ(ones, ones)
		build.ADDQ(ones, written)
	}
}
