package bridge

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf16"

	"github.com/tilemax/tilemax/internal/input/lex"
)

// span is the bytes of a text from start up to end.
type span struct{ start, end int }

// replace returns a copy of the text with other bytes in the span.
func (s span) replace(text []byte, with string) []byte {
	return slices.Concat(text[:s.start], []byte(with), text[s.end:])
}

// inUTF16 gives the span as JavaScript counts.
func (s span) inUTF16(text []byte) [2]int {
	units := func(end int) int { return len(utf16.Encode([]rune(string(text[:end])))) }
	return [2]int{units(s.start), units(s.end)}
}

// lineSpan finds a line by its number, from 1. Past the last line, the span is empty.
func lineSpan(text []byte, number int) span {
	start := 0
	for line := range bytes.Lines(text) {
		number--
		if number <= 0 {
			return span{start, start + len(bytes.TrimSuffix(line, []byte("\n")))}
		}
		start += len(line)
	}
	return span{start, start}
}

var (
	// A word ends at a space, a separator, a quote, a bracket or a line that draws a box.
	anyWord   = lex.Pattern(`[^\s\pZ,;:|"'()\[\]{}─-╿]+`)
	shortTile = lex.Pattern(`\b(1|2|4|8|16|32|64|128|256|512)[KMGTPkmgtp]\b`)
)

// words yields whatever may be a cell, from an offset on. This is only a guess at the
// reader's cells, so every use is checked by reading the changed text.
func words(text []byte, from int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for {
			at := anyWord().FindIndex(text[from:])
			if at == nil || !yield(span{from + at[0], from + at[1]}) {
				return
			}
			from += at[1]
		}
	}
}

// expandShortTiles writes out the tiles that the page shows in small cells. A line with other letters is no row, and stays.
func expandShortTiles(text []byte) []byte {
	var expanded []byte
	for line := range bytes.Lines(text) {
		if row := shortTile().ReplaceAllFunc(line, inDigits); !bytes.ContainsFunc(row, unicode.IsLetter) {
			line = row
		}
		expanded = append(expanded, line...)
	}
	return expanded
}

// inDigits turns 1K into 1024, and 2M into 2097152.
func inDigits(tile []byte) []byte {
	last := len(tile) - 1
	number, _ := strconv.Atoi(string(tile[:last])) // shortTile has only digits here
	unit := bytes.Index([]byte(" KMGTP"), bytes.ToUpper(tile[last:]))
	return strconv.AppendInt(nil, int64(number)<<(10*unit), 10)
}
