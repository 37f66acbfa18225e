// Command rules makes each copy of each pruning rule unsound in turn, and checks that a
// test against the oracle then fails. Run it from the root of the repository.
//
//	go run ./internal/oracle/rules
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

func main() {
	dir, err := os.MkdirTemp("", "rules")
	if err == nil {
		err = errors.Join(check(dir), os.RemoveAll(dir))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func check(dir string) error {
	tests, err := buildTests(dir)
	if err != nil {
		return err
	}
	failure := func(editInForce string) []byte {
		command := exec.Command(tests, "-test.failfast", "-test.run", "TestOracle")
		command.Env = append(os.Environ(), "UNSOUND_EDIT="+editInForce)
		output, _ := command.CombinedOutput()
		return regexp.MustCompile(`FAIL: \w+`).Find(output)
	}
	if failed := failure("none"); failed != nil {
		return fmt.Errorf("with no edit: %s", failed)
	}
	for i, e := range edits {
		failed := failure(strconv.Itoa(i))
		if failed == nil {
			return fmt.Errorf("%s: no test fails with %q for %q", e.file, e.with, e.old)
		}
		fmt.Printf("%s: caught %q for %q (%s)\n", e.file, e.with, e.old, strings.TrimPrefix(string(failed), "FAIL: "))
	}
	return nil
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
func editedSources() (map[string]string, error) {
	sources := map[string]string{}
	for i, e := range edits {
		if sources[e.file] == "" {
			source, err := os.ReadFile(e.file)
			if err != nil {
				return nil, err
			}
			folder := filepath.Dir(e.file)
			sources[e.file] = string(source)
			sources[filepath.Join(folder, "pick_edit.go")] = fmt.Sprintf(switchSource, filepath.Base(folder))
		}
		if n := strings.Count(sources[e.file], e.old); n != 1 {
			return nil, fmt.Errorf("%s has %q %d times, not once", e.file, e.old, n)
		}
		sources[e.file] = strings.Replace(sources[e.file], e.old, fmt.Sprintf(`pickEdit("%d", %s, %s)`, i, e.with, e.old), 1)
	}
	return sources, nil
}

// buildTests builds the tests of package search from the edited sources, in a folder, and returns the program's path.
func buildTests(dir string) (string, error) {
	sources, err := editedSources()
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for file, source := range sources {
		replace[file] = filepath.Join(dir, strconv.Itoa(len(replace))+".go")
		if err := os.WriteFile(replace[file], []byte(source), 0o600); err != nil {
			return "", err
		}
	}
	overlay, tests := filepath.Join(dir, "overlay.json"), filepath.Join(dir, "search.test")
	text, _ := json.Marshal(map[string]any{"Replace": replace}) // strings always have a JSON form
	if err := os.WriteFile(overlay, text, 0o600); err != nil {
		return "", err
	}
	build := exec.Command("go", "test", "-vet=off", "-overlay", overlay, "-c", "-o", tests, "./search")
	build.Stderr = os.Stderr
	return tests, build.Run()
}
