package results

import (
	"strings"

	"github.com/tilemax/tilemax/internal/output"
)

// appendExtra appends a record's other keys as output.AppendJSON would, and with inCSV as a quoted
// CSV field. The keys may take megabytes with escapes, so it avoids the copies that output.Cell makes.
func appendExtra(text, extra []byte, inCSV bool) []byte {
	if extra == nil {
		return append(text, "{}"...)
	}
	if !inCSV {
		return output.AppendJSON(text, string(extra))
	}
	doubled := strings.ReplaceAll(string(extra), `"`, `""`)
	return append(output.AppendJSON(append(text, '"'), doubled), '"')
}
