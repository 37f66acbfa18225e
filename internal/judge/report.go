package judge

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/tilemax/tilemax/internal/output"
)

// How much of the program's own text a report shows.
const (
	shownLines = 24
	shownWidth = 200
)

// Text returns the report for a person to read. The input is flush left, ready to paste.
func (r Report) Text() string {
	if r.Verdict == Accepted {
		return fmt.Sprintf("AC: passed %d of %d cases (problem %s, seed %d)\n", r.Passed, r.Cases, r.Problem, r.Seed)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s on case %d of %d (problem %s, seed %d)\n\ninput:\n%s\n",
		r.Verdict, output.Line(cmp.Or(r.Detail, "wrong answer")), r.Passed+1, r.Cases, r.Problem, r.Seed, r.Input)
	field := func(name, value string) {
		if strings.Contains(value, "\n") {
			fmt.Fprintf(&text, "%s:\n%s\n", name, value)
		} else if value != "" {
			fmt.Fprintf(&text, "%-9s %s\n", name+":", value)
		}
	}
	lines := max(shownLines, strings.Count(r.Expected, "\n")+1)
	field("expected", r.Expected)
	field("got", cmp.Or(excerpt(r.Got, lines), "(nothing)"))
	field("moves", r.Moves)
	field("stderr", excerpt(r.Stderr, shownLines))
	if r.Hint != "" {
		field("hint", "likely, "+r.Hint)
	}
	if r.Unsteady {
		field("note", "a second run on this input ended differently: look for uninitialised memory or randomness")
	}
	return text.String()
}

// excerpt returns the start of a program's text, in a form that a terminal shows as text.
func excerpt(text string, most int) string {
	lines := strings.Split(text, "\n")
	if len(lines) > most {
		lines = append(lines[:most], "...")
	}
	for i, line := range lines {
		line = strings.ReplaceAll(strings.TrimRight(line, " \r"), "\t", "    ")
		if runes := []rune(line); len(runes) > shownWidth {
			line = string(runes[:shownWidth]) + "..."
		}
		lines[i] = output.Line(line)
	}
	return strings.Join(lines, "\n")
}

// JSON returns the report as one object on one line.
func (r Report) JSON() string {
	encoded, _ := json.Marshal(r) // strings and numbers always encode
	return string(output.AppendJSON(nil, string(encoded))) + "\n"
}

// Save writes the failing case into dir as NAME.in and NAME.out, and returns the
// path without the ending. The name follows from the input, so saved cases add up.
func (r Report) Save(dir string) (string, error) {
	path := filepath.Join(dir, fmt.Sprintf("%s-%08x", r.Problem, uint32(xxhash.Sum64String(r.Input))))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	if err := os.WriteFile(path+".in", []byte(r.Input), 0o666); err != nil {
		return "", err
	}
	return path, os.WriteFile(path+".out", []byte(r.Expected+"\n"), 0o666)
}
