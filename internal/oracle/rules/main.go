// Command rules examines the search's pruning rules, by building it with edits
// laid over the source. Run it from the root of the repository.
//
//	go run ./internal/oracle/rules check     every unsound edit must fail a test against the oracle
//	go run ./internal/oracle/rules savings   nodes for a board at depth 10, with each rule off in turn
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

func main() {
	err := errors.New("usage: go run ./internal/oracle/rules check|savings")
	if run := map[string]func() error{"check": check, "savings": savings}[strings.Join(os.Args[1:], " ")]; run != nil {
		err = run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func check() error {
	failed := regexp.MustCompile(`--- FAIL: (\w+)`)
	var group errgroup.Group
	group.SetLimit(2)
	for _, r := range rules {
		for _, e := range r.unsound {
			group.Go(func() error {
				output, _ := goTest([]edit{e}, "-failfast", "-run", "TestOracle", "./search")
				test := failed.FindStringSubmatch(output)
				if test == nil {
					return fmt.Errorf("%s rule: no test fails with %q for %q:\n%s", r.name, e.with, e.old, output)
				}
				fmt.Printf("%s rule: %s catches an unsound edit of %q\n", r.name, test[1], e.old)
				return nil
			})
		}
	}
	return group.Wait()
}

func savings() error {
	all, err := nodes(nil)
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
		without, err := nodes(r.off)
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

func nodes(edits []edit) (counts []count, err error) {
	output, err := goTest(edits, "-run", "^$", "-bench", "Solve/depth=10", "-benchtime", "1x", ".")
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, output)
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

// goTest runs go test on the edited source, and returns its output or what kept it from running.
func goTest(edits []edit, args ...string) (string, error) {
	dir, err := os.MkdirTemp("", "rules")
	if err != nil {
		return err.Error(), err
	}
	defer os.RemoveAll(dir)
	overlay, err := writeOverlay(dir, edits)
	if err != nil {
		return err.Error(), err
	}
	args = append([]string{"test", "-vet=off", "-overlay", overlay}, args...)
	output, err := exec.Command("go", args...).CombinedOutput()
	return string(output), err
}

func writeOverlay(dir string, edits []edit) (string, error) {
	replace := map[string]string{}
	for i, e := range edits {
		from := e.file
		if edited, ok := replace[e.file]; ok {
			from = edited
		}
		source, err := os.ReadFile(from)
		if err != nil {
			return "", err
		}
		if n := strings.Count(string(source), e.old); n != 1 {
			return "", fmt.Errorf("%s has %q %d times, not once", e.file, e.old, n)
		}
		replace[e.file] = filepath.Join(dir, strconv.Itoa(i)+".go")
		if err := os.WriteFile(replace[e.file], []byte(strings.Replace(string(source), e.old, e.with, 1)), 0o600); err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, text, 0o600)
}
