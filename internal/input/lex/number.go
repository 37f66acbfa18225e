package lex

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"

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

// Rank returns a number as a board stores it, and whether the number is a cell.
func (n Notation) Rank(value int) (uint8, bool) {
	if n == Exponents {
		return uint8(value + min(value, 1)), value >= 0 && value <= MaxExponent
	}
	return uint8(bits.Len(uint(value))), IsTile(value)
}

// Allows reports whether a word is a cell.
func (n Notation) Allows(word string) bool {
	_, ok := n.ParseCell(word)
	return ok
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

// ParseCells returns the ranks of the words up to the first that is no cell, and whether all are cells.
func (n Notation) ParseCells(words []string) (ranks []byte, ok bool) {
	for _, word := range words {
		rank, ok := n.ParseCell(word)
		if !ok {
			return ranks, false
		}
		ranks = append(ranks, rank)
	}
	return ranks, true
}

// Flaw says why a word is no cell.
func (n Notation) Flaw(word string) *fault.Fault {
	value, isNumber := ParseNumber(word)
	_, notFloat := strconv.ParseFloat(word, 64)
	switch {
	case word == "...":
		return fault.InCell(fault.NotANumber, "%q stands for cells that were left out: print the boards in full", word)
	case len(word) > 1 && word[0] == '"' && word[len(word)-1] == '"':
		return fault.InCell(fault.NotANumber, "%q is not a number, but a string", word[1:len(word)-1])
	case !isNumber && notFloat == nil && strings.ContainsAny(word, ".-"):
		return fault.InCell(fault.NotANumber, "%s is not a whole number in plain digits", word)
	case !isNumber:
		return fault.InCell(fault.NotANumber, "%q is not a number", word)
	case isThousands(word):
		return fault.InCell(fault.NotANumber, "%s is no cell: write tiles with no mark between the thousands, and no 0 before them", word)
	case n == Exponents:
		return fault.InCell(fault.NotAnExponent, "%s is not an exponent from 0 to 53", word)
	case value < 0:
		return fault.InCell(fault.NotATile, "%s is not a tile", word)
	case value > packed.MaxSum:
		return &fault.Fault{Kind: fault.TooLarge, Cell: fault.Clip(word), Err: packed.ErrTooLarge}
	}
	return fault.InCell(fault.NotATile, "%s is not a power of two", word)
}

// isThousands reports whether a number is like "024", which is what a comma cuts off 1,024.
func isThousands(word string) bool {
	return len(word) == 3 && word[0] == '0' && isDigit(rune(word[1])) && isDigit(rune(word[2]))
}

// isEmptyCell reports whether a word is blank, a name for nothing, or a run of one mark. Three dots are an ellipsis.
func isEmptyCell(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	isMark := first == '.' || first == '·' || first == '_' || first == '-'
	return word == "" || word == "None" || word == "null" || isMark && strings.Trim(word, word[:size]) == "" && word != "..."
}

// isCellLike reports whether a word is a whole number or an empty cell.
func isCellLike(word string) bool { return isNumber(word) || isEmptyCell(word) }

func isNumber(word string) bool {
	_, ok := ParseNumber(word)
	return ok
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

// ParseNumber reads a whole number, which a spreadsheet may write as "4.0" or "1,024", and NumPy as "4." or "1.6e+01".
func ParseNumber(text string) (value int, ok bool) {
	text, minus := strings.CutPrefix(text, "-")
	value, n := LeadingNumber(text)
	ok = n > 0
	if ok && n < len(text) {
		value, ok = parseRest(text[:n], text[n:])
	}
	if minus {
		value = -value
	}
	return value, ok
}

// parseRest reads what follows a number's first digits. It moves the point within the digits, so nothing is rounded.
func parseRest(whole, rest string) (value int, ok bool) {
	for len(whole) < 20 && whole[0] != '0' && strings.HasPrefix(rest, ",") {
		if _, n := LeadingNumber(rest[1:]); n != 3 {
			return 0, false
		}
		whole, rest = whole+rest[1:4], rest[4:]
	}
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
