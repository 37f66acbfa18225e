// Command rules examines the search's pruning rules, by building it with edits
// laid over the source. Run it from the root of the repository.
//
//	go run ./internal/oracle/rules check     every unsound edit must fail a test against the oracle
//	go run ./internal/oracle/rules savings   nodes for a board at depth 10, with each rule off in turn
package main

import (
	"encoding/json"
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
	run := map[string]func(dir string) error{"check": check, "savings": savings}[strings.Join(os.Args[1:], " ")]
	if run == nil {
		log.Fatal("usage: go run ./internal/oracle/rules check|savings")
	}
	dir, err := os.MkdirTemp("", "rules")
	if err == nil {
		err = run(dir)
		os.RemoveAll(dir)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// switchSource is added to each edited package, so that one build serves for all unsound edits.
const switchSource = `package %s
import "os"
var editInForce = os.Getenv("UNSOUND_EDIT")
func pickEdit[T any](name string, with, old T) T {
	if name == editInForce {
		return with
	}
	return old
}`

func check(dir string) error {
	var edits []edit
	var names []string
	sources := map[string]string{}
	for _, r := range rules {
		for _, e := range r.unsound {
			names = append(names, fmt.Sprintf("%s rule in %s, with %s for %s", r.name, e.file, e.with, e.old))
			edits = append(edits, edit{e.file, e.old, fmt.Sprintf(`pickEdit("%d", %s, %s)`, len(edits), e.with, e.old)})
			folder := filepath.Dir(e.file)
			sources[filepath.Join(folder, "pick_edit.go")] = fmt.Sprintf(switchSource, filepath.Base(folder))
		}
	}
	tests := filepath.Join(dir, "search.test")
	if _, err := goTest(dir, sources, edits, "-c", "-o", tests, "./search"); err != nil {
		return err
	}
	failure := func(edit string) string {
		command := exec.Command(tests, "-test.failfast", "-test.run", "TestOracle")
		command.Env = append(os.Environ(), "UNSOUND_EDIT="+edit)
		output, _ := command.CombinedOutput()
		return string(regexp.MustCompile(`--- FAIL: \w+`).Find(output))
	}
	if test := failure("none"); test != "" {
		return fmt.Errorf("with no edit: %s", test)
	}
	for i, name := range names {
		test := failure(strconv.Itoa(i))
		if test == "" {
			return fmt.Errorf("%s: no test fails", name)
		}
		fmt.Printf("%s: %s catches it\n", name, strings.TrimPrefix(test, "--- FAIL: "))
	}
	return nil
}

func savings(dir string) error {
	all, err := nodes(dir, nil)
	if err != nil {
		return err
	}
	head, line, row := "| Rule that is off |", "|---|", "| none (nodes for a board) |"
	for _, family := range all {
		head, line, row = head+" "+family.name+" |", line+"--:|", row+fmt.Sprintf(" %.0f |", family.nodes)
	}
	fmt.Printf("%s\n%s\n%s\n", head, line, row)
	for _, r := range rules {
		if r.off == nil {
			continue
		}
		without, err := nodes(dir, r.off)
		if err != nil {
			return err
		}
		fmt.Printf("| %s |", r.name)
		for i, family := range without {
			fmt.Printf(" %.2fx |", family.nodes/all[i].nodes)
		}
		fmt.Println()
	}
	return nil
}

type count struct {
	name  string
	nodes float64
}

func nodes(dir string, edits []edit) (counts []count, err error) {
	output, err := goTest(dir, map[string]string{}, edits, "-run", "^$", "-bench", "Solve/depth=10", "-benchtime", "1x", ".")
	if err != nil {
		return nil, err
	}
	for _, match := range regexp.MustCompile(`family=(\w+).*\s(\S+) nodes/board`).FindAllStringSubmatch(output, -1) {
		n, err := strconv.ParseFloat(match[2], 64)
		if err != nil {
			return nil, err
		}
		counts = append(counts, count{match[1], n})
	}
	return counts, nil
}

// goTest runs go test with some new sources and some edits, which it writes to a folder. It returns the output.
func goTest(dir string, sources map[string]string, edits []edit, args ...string) (string, error) {
	for _, e := range edits {
		if sources[e.file] == "" {
			source, err := os.ReadFile(e.file)
			if err != nil {
				return "", err
			}
			sources[e.file] = string(source)
		}
		if n := strings.Count(sources[e.file], e.old); n != 1 {
			return "", fmt.Errorf("%s has %q %d times, not once", e.file, e.old, n)
		}
		sources[e.file] = strings.Replace(sources[e.file], e.old, e.with, 1)
	}
	replace := map[string]string{}
	for file, source := range sources {
		replace[file] = filepath.Join(dir, strconv.Itoa(len(replace))+".go")
		if err := os.WriteFile(replace[file], []byte(source), 0o600); err != nil {
			return "", err
		}
	}
	overlay := filepath.Join(dir, "overlay.json")
	text, _ := json.Marshal(map[string]any{"Replace": replace}) // strings always have a JSON form
	if err := os.WriteFile(overlay, text, 0o600); err != nil {
		return "", err
	}
	output, err := exec.Command("go", append([]string{"test", "-vet=off", "-overlay", overlay}, args...)...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return string(output), nil
}
