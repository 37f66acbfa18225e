// Package rules has only a test. It makes each copy of each pruning rule unsound in turn, and checks that a test against the oracle then fails.
//
//	go test -v ./internal/oracle/rules -unsound
package rules

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var unsound = flag.Bool("unsound", false, "build the search with the unsound edits, and run its tests for each")

func TestTheOracleCatchesEveryUnsoundEdit(t *testing.T) {
	t.Chdir("../../..")
	sources := editedSources(t)
	if !*unsound {
		t.Skip("the edits still fit the source; -unsound runs them")
	}
	tests := buildTests(t, sources)
	failure := func(editInForce string) []byte {
		command := exec.CommandContext(t.Context(), tests, "-test.failfast", "-test.run", "TestOracle")
		command.Env = append(os.Environ(), "UNSOUND_EDIT="+editInForce)
		output, _ := command.CombinedOutput()
		return regexp.MustCompile(`FAIL: \w+`).Find(output)
	}
	if failed := failure("none"); failed != nil {
		t.Fatalf("with no edit: %s", failed)
	}
	for i, e := range edits {
		if failed := failure(strconv.Itoa(i)); failed == nil {
			t.Errorf("%s: no test fails with %q for %q", e.file, e.with, e.old)
		} else {
			t.Logf("%s: %s catches %q for %q", e.file, strings.TrimPrefix(string(failed), "FAIL: "), e.with, e.old)
		}
	}
}

// switchSource is added to each edited package, so that one build serves for all edits.
const switchSource = `package %s
import "os"
var editInForce = os.Getenv("UNSOUND_EDIT")
func pickEdit[T any](name string, with, old T) T {
	if name == editInForce {
		return with
	}
	return old
}`

// editedSources returns, by file name, the sources with every edit behind a switch.
func editedSources(t *testing.T) map[string]string {
	sources := map[string]string{}
	for i, e := range edits {
		if sources[e.file] == "" {
			source, err := os.ReadFile(e.file)
			if err != nil {
				t.Fatal(err)
			}
			folder := filepath.Dir(e.file)
			sources[e.file] = string(source)
			sources[filepath.Join(folder, "pick_edit.go")] = fmt.Sprintf(switchSource, filepath.Base(folder))
		}
		if n := strings.Count(sources[e.file], e.old); n != 1 {
			t.Fatalf("%s has %q %d times, not once", e.file, e.old, n)
		}
		sources[e.file] = strings.Replace(sources[e.file], e.old, fmt.Sprintf(`pickEdit("%d", %s, %s)`, i, e.with, e.old), 1)
	}
	return sources
}

// buildTests builds the tests of package search with some sources laid over the real ones, and returns the program's path.
func buildTests(t *testing.T, sources map[string]string) string {
	dir, replace := t.TempDir(), map[string]string{}
	write := func(name string, text []byte) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for file, source := range sources {
		replace[file] = write(strconv.Itoa(len(replace))+".go", []byte(source))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		t.Fatal(err)
	}
	tests := filepath.Join(dir, "search.test")
	build := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-overlay", write("overlay.json", overlay), "-c", "-o", tests, "./search")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return tests
}
