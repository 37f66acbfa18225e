package results

import (
	"slices"
	"unicode/utf8"

	"github.com/tilemax/tilemax/internal/output"
)

// appendExtra appends a record's other keys as output.AppendJSON would, and with
// inCSV as a quoted CSV field. The keys may take a megabyte, and six times that
// with escapes. So the text grows once, and no other copy is made.
func appendExtra(text, extra []byte, inCSV bool) []byte {
	if extra == nil {
		return append(text, "{}"...)
	}
	size := len(`""`)
	spellExtra(extra, inCSV, func(piece []byte) { size += len(piece) })
	const restOfRecord = 4 << 10
	text = slices.Grow(text, size+restOfRecord)
	if inCSV {
		text = append(text, '"')
	}
	spellExtra(extra, inCSV, func(piece []byte) { text = append(text, piece...) })
	if inCSV {
		text = append(text, '"')
	}
	return text
}

// spellExtra passes the escaped text to write, a piece at a time.
func spellExtra(extra []byte, doubleQuotes bool, write func(piece []byte)) {
	var escaped []byte
	for len(extra) > 0 {
		plain := plainPrefix(extra)
		write(extra[:plain])
		extra = extra[plain:]
		if len(extra) == 0 {
			return
		}
		_, size := utf8.DecodeRune(extra)
		escaped = output.AppendJSON(escaped[:0], string(extra[:size]))
		write(escaped)
		if doubleQuotes && extra[0] == '"' {
			write(escaped)
		}
		extra = extra[size:]
	}
}

// plainPrefix counts the leading bytes that are printable ASCII, but for the double quote.
func plainPrefix(text []byte) int {
	for i, c := range text {
		if c < ' ' || c > '~' || c == '"' {
			return i
		}
	}
	return len(text)
}
