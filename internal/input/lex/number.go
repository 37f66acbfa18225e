package lex

import (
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

// NotationOf returns the notation that --exponents selects.
func NotationOf(exponents bool) Notation {
	if exponents {
		return Exponents
	}
	return Tiles
}

// flaw is why a cell is no tile.
type flaw uint8

const (
	none flaw = iota
	notAPower
	negative
	tooLarge
	notAnExponent
	notWhole
	notANumber
	elided
)

// isNumber reports whether a cell with the flaw is still a whole number.
func (f flaw) isNumber() bool { return f < notWhole }

func (f flaw) fault(cell string) *fault.Fault {
	switch f {
	case notAPower:
		return fault.InCell(fault.NotATile, "%s is not a power of two", cell)
	case negative:
		return fault.InCell(fault.NotATile, "%s is not a tile", cell)
	case tooLarge:
		return &fault.Fault{Kind: fault.TooLarge, Cell: fault.Clip(cell), Err: packed.ErrTooLarge}
	case notAnExponent:
		return fault.InCell(fault.NotAnExponent, "%s is not an exponent from 0 to 53", cell)
	case notWhole:
		return fault.InCell(fault.NotANumber, "%s is not a whole number in plain digits", cell)
	case elided:
		return fault.InCell(fault.NotANumber, "%q stands for cells that were left out: print the boards in full", cell)
	}
	return fault.InCell(fault.NotANumber, "%q is not a number", cell)
}

// flawOfText is the flaw of a cell that ParseNumber refuses.
func flawOfText(cell string) flaw {
	if cell == "..." {
		return elided
	}
	unsigned := strings.TrimPrefix(cell, "-")
	_, digits := LeadingNumber(unsigned)
	rest := unsigned[digits:]
	if digits > 0 && len(rest) > 1 && strings.ContainsAny(rest[:1], ".eE") && strings.Trim(rest[1:], "0123456789eE+-") == "" {
		return notWhole
	}
	return notANumber
}

// ParseCell returns the rank of a cell that must be a number, or why the cell has none.
func (n Notation) ParseCell(cell string) (uint8, *fault.Fault) {
	value, isNumber := ParseNumber(cell)
	if !isNumber {
		return 0, flawOfText(cell).fault(cell)
	}
	rank, flaw := n.rank(value)
	if flaw != none {
		return 0, flaw.fault(cell)
	}
	return rank, nil
}

// rank returns a number as a board stores it, or why the number is no cell.
func (n Notation) rank(value int) (uint8, flaw) {
	switch {
	case n == Exponents && value >= 0 && value <= MaxExponent:
		return uint8(value + min(value, 1)), none
	case n == Exponents:
		return 0, notAnExponent
	case IsTile(value):
		return uint8(bits.Len(uint(value))), none
	case value < 0:
		return 0, negative
	case value > packed.MaxSum:
		return 0, tooLarge
	}
	return 0, notAPower
}

func (n Notation) allows(value int) bool {
	_, flaw := n.rank(value)
	return flaw == none
}

// number is the inverse of rank.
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
	text, minus := strings.CutPrefix(text, "-")
	value, n := LeadingNumber(text)
	ok = n > 0
	if ok && n < len(text) {
		value, ok = parseDecimal(text[:n], text[n:])
	}
	if minus {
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
		if rest[0] != 'e' && rest[0] != 'E' {
			return 0, false
		}
		var err error
		power, err = strconv.ParseUint(strings.TrimPrefix(rest[1:], "+"), 10, 5)
		if err != nil {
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
