package output

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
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
		if ' ' <= r && r <= '~' || unicode.IsGraphic(r) {
			text = utf8.AppendRune(text, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	return text
}

// AppendID appends the member "id" of a JSON object. An id is raw JSON: a string or a number.
func AppendID(text []byte, id string) []byte { return AppendJSON(append(text, `"id":`...), id) }

// Name returns an id without JSON's quotes and escapes, for Line or Cell to write.
func Name(id string) string {
	var name string
	if !strings.HasPrefix(id, `"`) || json.Unmarshal([]byte(id), &name) != nil {
		return id
	}
	return name
}
