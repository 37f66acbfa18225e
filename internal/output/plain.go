// Package output makes users' text safe to write, so that it stays text.
package output

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Line returns text as one line that a terminal shows as it is: control
// characters and direction overrides are spelled out, and invalid bytes become U+FFFD.
func Line(text string) string {
	var line strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return line.String()
}

// Cell returns text as one CSV field, on one line, that a spreadsheet does not take for a formula.
func Cell(text string) string {
	text = Line(text)
	if start := strings.TrimSpace(text); start != "" && strings.Contains("=+-@", start[:1]) {
		text = "'" + text
	}
	if strings.ContainsAny(text, `",;`) {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// AppendJSON appends compact JSON, with escapes for the characters that JSON
// allows raw but a terminal would act on.
func AppendJSON(text []byte, value string) []byte {
	for _, r := range value {
		if unicode.IsGraphic(r) {
			text = append(text, string(r)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	return text
}
