package results

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/packed"
)

// With is a set of the fields that a record has only on request. It is a flag's value.
type With uint8

// The fields, in the order in which they are written.
const (
	WithRows With = 1 << iota
	WithNodes
	WithSeconds
	WithExtra
	WithExplain
)

var withNames = [...]string{"rows", "nodes", "seconds", "extra", "explain"}

// Set adds the fields in a list such as "rows,nodes".
func (w *With) Set(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		i := slices.Index(withNames[:], strings.TrimSpace(name))
		if i < 0 {
			return fmt.Errorf("%q is not a field: use rows, nodes, seconds, extra or explain", name)
		}
		*w |= 1 << i
	}
	return nil
}

// Type names the value in a command's help.
func (With) Type() string { return "fields" }

func (w With) String() string {
	var names []string
	for _, name := range w.fields {
		names = append(names, name)
	}
	return strings.Join(names, ",")
}

// fields yields each field of the set, and its name.
func (w With) fields(yield func(With, string) bool) {
	for i := 0; w>>i != 0; i++ {
		field := With(1) << i
		if w&field == 0 {
			continue
		}
		if !yield(field, withNames[i]) {
			return
		}
	}
}

// has reports whether the record has a value for a field. A bad board has only extra.
func (r *Record) has(field With) bool { return r.Err == nil || field == WithExtra }

// appendField appends a field's value, as JSON.
func (r *Record) appendField(text []byte, field With) []byte {
	switch field {
	case WithRows:
		return packed.Board(r.Board).AppendJSON(text)
	case WithNodes:
		return strconv.AppendUint(text, r.Outcome.Nodes, 10)
	case WithSeconds:
		return strconv.AppendFloat(text, float64(r.Outcome.Elapsed)/1e9, 'f', -1, 64)
	case WithExplain:
		explanation, _ := json.Marshal(r.Outcome.Explanation) // finite numbers and strings always encode
		return append(text, explanation...)
	}
	return appendExtra(text, r.Extra, false)
}
