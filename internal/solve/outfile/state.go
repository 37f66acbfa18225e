package outfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/moby/sys/atomicwriter"
)

// stateFormat is the version of FILE.resume. Every later release must read it.
const stateFormat = 1

// state is the JSON in FILE.resume.
type state struct {
	Format  int               `json:"format"`
	Options map[string]string `json:"options"` // by flag name; one that is missing has its default
	Inputs  []fingerprint     `json:"inputs"`
}

// fingerprint covers the start of an input: all of a file, and as much of a pipe as was read.
type fingerprint struct {
	Bytes int64  `json:"bytes"`
	Hash  uint64 `json:"xxh64,string"`
	Whole bool   `json:"whole"`
}

// verify checks this run against the saved state.
func (f *File) verify() error {
	text, err := os.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s, which says what it was made from, is missing; leave out --resume to start again", f.path)
	}
	var saved state
	if err == nil {
		err = json.Unmarshal(text, &saved)
	}
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", f.path, err)
	case saved.Format != stateFormat:
		return fmt.Errorf("%s has format %d, and this release reads format %d", f.path, saved.Format, stateFormat)
	case len(saved.Inputs) != len(f.inputs):
		return fmt.Errorf("it was made from other input: %d files, not %d", len(saved.Inputs), len(f.inputs))
	}
	was, is := saved.Options, f.state.Options
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(was)), slices.Sorted(maps.Keys(is))) {
		if was[name] != is[name] {
			return fmt.Errorf("it was made with other options: --%s was %s, and is now %s", name, shown(was[name]), shown(is[name]))
		}
	}
	for i, in := range f.inputs {
		if err := in.verify(saved.Inputs[i]); err != nil {
			return err
		}
	}
	return nil
}

func shown(value string) string {
	if value == "" {
		return "the default"
	}
	return value
}

// save replaces the state on disk in one step, if it has changed.
func (f *File) save() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.dirty || f.path == "" {
		return nil
	}
	f.state.Inputs = f.state.Inputs[:0]
	for _, in := range f.inputs {
		f.state.Inputs = append(f.state.Inputs, fingerprint{in.bytes, in.hash.Sum64(), in.whole})
	}
	text, _ := json.Marshal(f.state) // strings and numbers always encode
	if err := atomicwriter.WriteFile(f.path, append(text, '\n'), 0o600); err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	f.dirty = false
	return nil
}
