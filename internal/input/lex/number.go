package lex

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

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

// ParseNumber reads a whole number, which a spreadsheet may write as "4.0", and NumPy as "1.6e+01".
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
		if fraction, rest = after[:n], after[n:]; n == 0 {
			return 0, false
		}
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
