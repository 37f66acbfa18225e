package lex

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/packed"
)

// Notation is how cells are written. In both notations, 0 is an empty cell.
type Notation bool

// The notations.
const (
	Tiles     Notation = false // 2, 4, 8
	Exponents Notation = true  // 1, 2, 3
)

// Rank returns a number as a board stores it, and whether the number is a cell.
func (n Notation) Rank(value int) (uint8, bool) {
	if n == Exponents {
		return uint8(value + min(value, 1)), uint(value) <= 53
	}
	return uint8(bits.Len(uint(value))), uint(value) <= packed.MaxSum && value&(value-1) == 0
}

// ParseCell returns the rank of a cell as it is written, and whether the word is a cell.
func (n Notation) ParseCell(word string) (uint8, bool) {
	value, isNumber := ParseNumber(word)
	if !isNumber {
		return 0, isEmptyCell(word)
	}
	rank, ok := n.Rank(value)
	return rank, ok && !isThousands(word)
}

// Allows reports whether every word is a cell.
func (n Notation) Allows(words ...string) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		_, ok := n.ParseCell(word)
		return !ok
	})
}

// Flaw says why a word is no cell.
func (n Notation) Flaw(word string) *fault.Fault {
	value, isNumber := ParseNumber(word)
	_, notFloat := strconv.ParseFloat(word, 64)
	switch {
	case word == "...":
		return fault.InCell(fault.NotANumber, "%q stands for cells that were left out: print the boards in full", word)
	case !isNumber && notFloat == nil && strings.Contains(word, "."), isThousands(word):
		return fault.InCell(fault.NotANumber, "%s is not a whole number in plain digits", word)
	case !isNumber && strings.HasPrefix(word, `"`):
		return fault.InCell(fault.NotANumber, "%q is not a number, but a string", strings.Trim(word, `"`))
	case !isNumber:
		return fault.InCell(fault.NotANumber, "%q is not a number", word)
	case n == Exponents:
		return fault.InCell(fault.NotAnExponent, "%s is not an exponent from 0 to 53", word)
	case value < 0:
		return fault.InCell(fault.NotATile, "%s is not a tile", word)
	case value > packed.MaxSum:
		return &fault.Fault{Kind: fault.TooLarge, Cell: fault.Clip(word), Err: packed.ErrTooLarge}
	}
	return fault.InCell(fault.NotATile, "%s is not a power of two", word)
}

// isThousands reports whether a word is like "024", which is what a comma cuts off 1,024.
func isThousands(word string) bool { return len(word) == 3 && word[0] == '0' && isDigit(rune(word[1])) }

// isEmptyCell reports whether a word is blank, a name for nothing, or made of marks. Three dots are an ellipsis.
func isEmptyCell(word string) bool {
	return word == "None" || word == "null" || strings.Trim(word, ".·_-") == "" && word != "..."
}

// isCellLike reports whether a word is a whole number or an empty cell.
func isCellLike(word string) bool { return isNumber(word) || isEmptyCell(word) }

func isNumber(word string) bool {
	_, ok := ParseNumber(word)
	return ok
}

// LeadingNumber reads the n digits that text starts with. A number too large for an int is clamped.
func LeadingNumber[T string | []byte](text T) (value, n int) {
	for ; n < len(text) && text[n]-'0' <= 9; n++ {
		value = 10*min(value, math.MaxInt/10-1) + int(text[n]-'0')
	}
	return value, n
}

var inThousands = Pattern(`^[1-9]\d{0,2}(,\d{3})+(\.0*)?$`)

// ParseNumber reads a whole number, which a spreadsheet may write as "4.0" or "1,024", and NumPy as "4." or "1.6e+01".
func ParseNumber(text string) (value int, ok bool) {
	digits, minus := strings.CutPrefix(text, "-")
	value, n := LeadingNumber(digits)
	switch rest := digits[n:]; {
	case n == 0, rest == "", rest == ".0":
		ok = n > 0
	case rest[0] == ',':
		value, _ = LeadingNumber(strings.ReplaceAll(digits, ",", ""))
		ok = inThousands().MatchString(digits)
	case rest[0] == '.', rest[0] == 'e', rest[0] == 'E':
		const exactLength = 16 // a float rounds no fraction away from 15 digits and a point
		power := strings.TrimLeft(rest, ".0123456789")
		fraction := strings.TrimRight(strings.TrimSuffix(rest, power), "0") // np.savetxt's 18 zeros would make ParseFloat slow
		float, err := strconv.ParseFloat(digits[:n]+fraction+power, 64)
		value = int(min(float, 1e18))
		ok = err == nil && float == math.Trunc(float) && n+len(fraction) <= exactLength
	}
	if minus {
		value = -value
	}
	return value, ok
}
