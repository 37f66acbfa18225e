package npy

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
)

// dtype is how one cell is stored.
type dtype struct {
	kind      byte // 'i' for signed, 'u' for unsigned, 'f' for floating point
	size      int  // in bytes
	bigEndian bool
}

var numberTypes = []string{"i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"}

// otherTypes name what is refused, by numpy's letter for the kind.
var otherTypes = map[string]string{
	"O": "an object array", "b": "an array of booleans", "c": "an array of complex numbers",
	"S": "an array of strings", "U": "an array of strings", "f": "an array of long doubles",
}

// parseDtype reads a description such as "<i8": the byte order, the kind and the size.
func parseDtype(descr string) (dtype, *fault.Fault) {
	code := strings.TrimLeft(descr, "<>|=")
	if slices.Contains(numberTypes, code) {
		return dtype{kind: code[0], size: int(code[1] - '0'), bigEndian: descr[0] == '>'}, nil
	}
	name := otherTypes[strings.TrimRight(code, "0123456789")]
	if name == "" || code == "b" || code == "f" { // "int64", "<q" and "b" are numbers too
		return dtype{}, fault.InCell(fault.BadNPY, "the dtype %q is no number as np.save spells it, such as \"<i8\": save np.load(file).astype(int)", descr)
	}
	return dtype{}, fault.New(fault.BadNPY, "this is %s (dtype %q): save the boards with .astype(int)", name, fault.Clip(descr))
}

// text spells out a cell, given its bytes as a little-endian word.
func (t dtype) text(word uint64) string {
	unused := 64 - 8*t.size
	if t.bigEndian {
		word = bits.ReverseBytes64(word) >> unused
	}
	switch {
	case t.kind == 'u':
		return strconv.FormatUint(word, 10)
	case t.kind == 'i':
		return strconv.FormatInt(int64(word<<unused)>>unused, 10)
	case t.size == 2:
		return floatText(halfFloat(uint16(word)))
	case t.size == 4:
		return floatText(float64(math.Float32frombits(uint32(word))))
	}
	return floatText(math.Float64frombits(word))
}

// floatText writes a whole number with all its digits, and a fraction so that it cannot pass for whole.
func floatText(value float64) string {
	if value == math.Trunc(value) {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

// halfFloat decodes numpy's float16: a sign, five bits of exponent and ten of fraction.
func halfFloat(half uint16) float64 {
	exponent, fraction := int(half>>10&31), float64(half&1023)
	value := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		value = math.Ldexp(fraction, -24)
	case exponent == 31 && fraction == 0:
		value = math.Inf(1)
	case exponent == 31:
		value = math.NaN()
	}
	if half>>15 == 1 {
		return -value
	}
	return value
}
