package bridge

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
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
	line := span{}
	for i, c := range text {
		if c != '\n' {
			continue
		}
		number--
		if number <= 0 {
			return span{line.start, i}
		}
		line.start = i + 1
	}
	return span{line.start, len(text)}
}

// words yields whatever may be a cell, from an offset on. This is only a guess at the
// reader's cells, so every use is checked by reading the changed text.
func words(text []byte, from int) iter.Seq[span] {
	return func(yield func(span) bool) {
		start := from
		for i := from; i <= len(text); {
			r, size := utf8.DecodeRune(text[i:])
			if size > 0 && !separates(r) {
				i += size
				continue
			}
			if i > start && !yield(span{start, i}) {
				return
			}
			i += max(size, 1)
			start = i
		}
	}
}

func separates(r rune) bool {
	const firstBoxDrawing, lastBoxDrawing = '─', '╿'
	return unicode.IsSpace(r) || strings.ContainsRune(`,;:|"'()[]{}`, r) || r >= firstBoxDrawing && r <= lastBoxDrawing
}

// shortTile reads a tile as the page shows it in a small cell: 1K is 1024, and 2M is 2<<20.
func shortTile(word []byte) (int, bool) {
	last := len(word) - 1
	unit := strings.IndexRune("KMGTP", unicode.ToUpper(rune(word[last])))
	if unit < 0 {
		return 0, false
	}
	n, err := strconv.ParseUint(string(word[:last]), 10, 10)
	return int(n) << (10 * (unit + 1)), err == nil && n&(n-1) == 0
}

// expandShortTiles writes 1024 for 1K, and so on. Every line keeps its number.
func expandShortTiles(text []byte) []byte {
	if !utf8.Valid(text) {
		return text
	}
	var expanded []byte
	copied := 0
	for word := range words(text, 0) {
		tile, ok := shortTile(text[word.start:word.end])
		if ok {
			expanded = strconv.AppendInt(append(expanded, text[copied:word.start]...), int64(tile), 10)
			copied = word.end
		}
	}
	return append(expanded, text[copied:]...)
}
