package outfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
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
	// Kind is kindFile or kindPipe. Where it is missing, the input is taken to be of the kind that it is now.
	Kind string `json:"kind,omitempty"`
}

// The end of a file is its end. A pipe that has ended may bring more when it is given again.
const kindFile, kindPipe = "file", "pipe"

// verify checks this run against the saved state.
func (f *File) verify() error {
	text, err := os.ReadFile(f.statePath)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s, which says what it was made from, is missing; leave out --resume to start again", f.statePath)
	}
	var saved state
	if err == nil {
		err = json.Unmarshal(text, &saved)
	}
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", f.statePath, err)
	case saved.Format != stateFormat:
		return fmt.Errorf("%s has format %d, and this release reads format %d", f.statePath, saved.Format, stateFormat)
	case len(saved.Inputs) == 0:
		return errors.New("a run had begun to replace it; leave out --resume to start again")
	case len(saved.Inputs) != len(f.inputs):
		return fmt.Errorf("it was made from other input: %d files, not %d", len(saved.Inputs), len(f.inputs))
	}
	was, is := saved.Options, f.options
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

// save brings the state on the disk up to date.
func (f *File) save() error {
	var inputs []fingerprint
	f.mu.Lock()
	if f.dirty && f.Resumable() {
		for _, in := range f.inputs {
			inputs = append(inputs, fingerprint{in.bytes, in.hash.Sum64(), in.whole, in.kind})
		}
	}
	f.dirty = false
	f.mu.Unlock()
	if inputs == nil {
		return nil
	}
	return f.replaceState(inputs)
}

// replaceState writes the state in one step, and waits for the disk. Who may read the results may read it.
func (f *File) replaceState(inputs []fingerprint) error {
	text, _ := json.Marshal(state{stateFormat, f.options, inputs}) // strings and numbers always encode
	if err := atomicwriter.WriteFile(f.statePath, append(text, '\n'), f.perm); err != nil {
		return fmt.Errorf("%s: %w", f.statePath, err)
	}
	if dir, err := os.Open(filepath.Dir(f.statePath)); err == nil {
		_ = dir.Sync() // not every system can sync a directory
		dir.Close()
	}
	return nil
}
