package lex

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

// Notation is how cells are written.
type Notation uint8

// The notations. In both, 0 is an empty cell.
const (
	Tiles     Notation = iota // 2, 4, 8
	Exponents                 // 1, 2, 3
)

// MaxExponent is the largest cell in the notation Exponents.
const MaxExponent = 53

// likelyExponent is the largest number that is more likely an exponent than a slip.
const likelyExponent = 30

// Rank returns a number as a board stores it, or why it is no cell.
func (n Notation) Rank(value int) (uint8, error) {
	switch {
	case n == Exponents && !n.allows(value):
		return 0, fmt.Errorf("%d is not an exponent from 0 to %d: if the cells are tiles, leave out --exponents", value, MaxExponent)
	case n == Exponents:
		return uint8(value + min(value, 1)), nil
	}
	rank, err := packed.Rank(int64(value))
	if err != nil && value > 0 && value <= likelyExponent {
		err = fmt.Errorf("%w; if the cells are exponents, use --exponents", err)
	}
	return rank, err
}

// NotationOf returns the notation that --exponents selects.
func NotationOf(exponents bool) Notation {
	if exponents {
		return Exponents
	}
	return Tiles
}

// ParseCell returns the rank of a cell that must be a number, or why it has none.
func (n Notation) ParseCell(cell string) (uint8, *fault.Fault) {
	value, isNumber := ParseNumber(cell)
	switch {
	case !isNumber && strings.Trim(cell, "-+.0123456789e") == "" && strings.ContainsAny(cell, "0123456789"):
		return 0, fault.InCell(fault.NotANumber, "%s is not a whole number in plain digits", cell)
	case !isNumber:
		return 0, fault.InCell(fault.NotANumber, "%q is not a number", cell)
	case n.allows(value):
		return n.rank(value), nil
	case n == Exponents:
		return 0, fault.InCell(fault.NotAnExponent, "%s is not an exponent from 0 to 53", cell).Advise(": if the cells are tiles, leave out --exponents")
	case value < 0:
		return 0, fault.InCell(fault.NotATile, "%s is not a tile", cell)
	case value > packed.MaxSum:
		return 0, &fault.Fault{Kind: fault.TooLarge, Cell: fault.Clip(cell), Err: packed.ErrTooLarge}
	}
	return 0, fault.InCell(fault.NotATile, "%s is not a power of two", cell)
}

// rank returns a number that the notation allows as a board stores it.
func (n Notation) rank(value int) uint8 {
	if n == Exponents {
		return uint8(value + min(value, 1))
	}
	return uint8(bits.Len(uint(value)))
}

// IsLikelyExponent reports whether a cell is small enough to be an exponent that someone meant.
func IsLikelyExponent(cell string) bool {
	value, isNumber := ParseNumber(cell)
	return isNumber && value >= 0 && value <= likelyExponent
}

// AdviseExponents is for the fault of a board that --exponents would read.
func AdviseExponents(f *fault.Fault) *fault.Fault {
	return f.Advise("; if the cells are exponents, use --exponents", "--exponents")
}

func (n Notation) allows(value int) bool {
	if n == Exponents {
		return value >= 0 && value <= MaxExponent
	}
	return IsTile(value)
}

// number is the inverse of Rank.
func (n Notation) number(rank uint8) int {
	if n == Exponents {
		return max(int(rank)-1, 0)
	}
	return packed.Tile(rank)
}

// IsTile reports whether a number is a tile, or 0.
func IsTile(value int) bool { return value >= 0 && value <= packed.MaxSum && value&(value-1) == 0 }

// LeadingNumber reads the n digits that text starts with. A number too large for an int is clamped.
func LeadingNumber[T string | []byte](text T) (value, n int) {
	for ; n < len(text) && text[n]-'0' <= 9; n++ {
		if value >= math.MaxInt/10 {
			value = math.MaxInt
		} else {
			value = 10*value + int(text[n]-'0')
		}
	}
	return value, n
}

// ParseNumber reads a whole number, which a spreadsheet may write as "4.0", and NumPy as "4." or "1.6e+01".
func ParseNumber(text string) (value int, ok bool) {
	text, negative := strings.CutPrefix(text, "-")
	value, n := LeadingNumber(text)
	if ok = n > 0; ok && n < len(text) {
		value, ok = parseDecimal(text[:n], text[n:])
	}
	if negative {
		value = -value
	}
	return value, ok
}

// parseDecimal moves the point by the power of ten. It works on the digits, so nothing is rounded.
func parseDecimal(whole, rest string) (value int, ok bool) {
	var fraction string
	if after, found := strings.CutPrefix(rest, "."); found {
		_, n := LeadingNumber(after)
		fraction, rest = after[:n], after[n:]
	}
	var power uint64
	if rest != "" {
		var err error
		if power, err = strconv.ParseUint(strings.TrimPrefix(rest[1:], "+"), 10, 5); err != nil || rest[0]|' ' != 'e' {
			return 0, false
		}
	}
	fraction += strings.Repeat("0", int(power))
	if strings.Trim(fraction[power:], "0") != "" {
		return 0, false
	}
	value, _ = LeadingNumber(whole + fraction[:power])
	return value, true
}

// NotANumber is an error that costs little to make, for every title has one.
type NotANumber string

func (cell NotANumber) Error() string {
	if shown := []rune(cell); len(shown) > 24 {
		cell = NotANumber(shown[:24]) + "..."
	}
	return fmt.Sprintf("%q is not a number", string(cell))
}
