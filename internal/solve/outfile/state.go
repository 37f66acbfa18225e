package outfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/moby/sys/atomicwriter"

	"github.com/tilemax/tilemax/internal/paths"
)

// stateFormat is the version of FILE.resume. Every later release must read it.
const stateFormat = 1

// stateEnding turns the path of the results into the path of their state.
const stateEnding = ".resume"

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
	// Kind is kindFile or kindPipe. A missing Kind means the kind that the input has now.
	Kind string `json:"kind,omitempty"`
}

// The kinds of input. A resumed file must end where it ended before, but a resumed pipe may go on.
const kindFile, kindPipe = "file", "pipe"

// StatePaths returns where a run with -o path may read or write its state, so that
// the command's other files can avoid those paths. The paths may name the same file.
func StatePaths(path string) []string {
	places := []string{path + stateEnding}
	if resolved, err := paths.Real(path); err == nil {
		places = append(places, resolved+stateEnding)
	}
	return places
}

// locateState finds the place of the state, which is the same by whatever path the results are reached.
func (f *File) locateState(path string) error {
	resolved, err := paths.Real(path)
	if err != nil {
		return fmt.Errorf("%s: cannot find its folder: %w", path, err)
	}
	f.statePath = resolved + stateEnding
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		f.linkStatePath = path + stateEnding
	}
	return f.protectInputs(f.statePath)
}

// readState returns the text of the saved state, and the path that the text was read from.
func (f *File) readState() (text []byte, path string, err error) {
	text, err = os.ReadFile(f.statePath)
	if f.linkStatePath == "" {
		return text, f.statePath, err
	}
	linkText, linkErr := os.ReadFile(f.linkStatePath)
	switch {
	case errors.Is(linkErr, fs.ErrNotExist):
		return text, f.statePath, err
	case linkErr != nil, errors.Is(err, fs.ErrNotExist):
		return linkText, f.linkStatePath, linkErr
	case err == nil && !bytes.Equal(text, linkText):
		return nil, f.statePath, fmt.Errorf("it differs from %s; delete the one that is not from the last run that wrote these results", f.linkStatePath)
	}
	return text, f.statePath, err
}

// loadState returns the saved state, and its path.
func (f *File) loadState() (saved state, path string, err error) {
	text, path, err := f.readState()
	if err == nil {
		err = json.Unmarshal(text, &saved)
	}
	return saved, path, err
}

// verify checks this run against the saved state.
func (f *File) verify() error {
	saved, path, err := f.loadState()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s, which says what it was made from, is missing; leave out --resume to start again", path)
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case saved.Format != stateFormat:
		return fmt.Errorf("%s has format %d, and this release reads format %d", path, saved.Format, stateFormat)
	case len(saved.Inputs) == 0:
		return errors.New("a run had begun to replace it; leave out --resume to start again")
	case len(saved.Inputs) != len(f.inputs):
		return fmt.Errorf("it was made from other input: %d files, not %d", len(saved.Inputs), len(f.inputs))
	}
	was, is := saved.Options, f.options
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(was)), slices.Sorted(maps.Keys(is))) {
		if was[name] == "" && (name == "size" || name == "input-format") {
			f.added = append(f.added, name)
		} else if was[name] != is[name] {
			return fmt.Errorf("it was made with other options: --%s was %s, and is now %s",
				name, cmp.Or(was[name], "the default"), cmp.Or(is[name], "the default"))
		}
	}
	for i, in := range f.inputs {
		if err := in.verify(saved.Inputs[i]); err != nil {
			return err
		}
	}
	return nil
}

// HasAdded reports whether the run that is resumed lacked the option "size" or "input-format", which this
// run has. An input may need one that it did not need before. The caller must then check that the boards are the same.
func (f *File) HasAdded(option string) bool { return slices.Contains(f.added, option) }

// EarlierOptions returns the options with which the file at path was begun, if it has a state.
func EarlierOptions(path string) (options map[string]string, ok bool) {
	var f File
	if f.locateState(path) != nil {
		return nil, false
	}
	saved, _, err := f.loadState()
	return saved.Options, err == nil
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
	err := f.replaceState(inputs)
	if err != nil {
		f.mu.Lock()
		f.dirty = true // so that no later write goes ahead without a state
		f.mu.Unlock()
	}
	return err
}

// replaceState writes the state in one step, and waits for the disk. The state gets the results' permissions.
func (f *File) replaceState(inputs []fingerprint) error {
	text, _ := json.Marshal(state{stateFormat, f.options, inputs}) // strings and numbers always encode
	if err := atomicwriter.WriteFile(f.statePath, append(text, '\n'), f.perm); err != nil {
		return fmt.Errorf("%s: %w", f.statePath, err)
	}
	if dir, err := os.Open(filepath.Dir(f.statePath)); err == nil {
		_ = dir.Sync() // not every system can sync a directory
		dir.Close()
	}
	if f.linkStatePath != "" {
		_ = os.Remove(f.linkStatePath) // the file seldom exists, and readState notices if it stays
	}
	return nil
}
