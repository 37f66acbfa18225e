package tilemax_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

func skipUnlessLong(t *testing.T) {
	if os.Getenv("TILEMAX_LONG_TESTS") == "" {
		t.Skip("set TILEMAX_LONG_TESTS=1 to run it, as CI does")
	}
}

// buildCommand returns the path of a fresh tilemax, which is alone in its folder.
func buildCommand(t testing.TB) string {
	program := filepath.Join(t.TempDir(), "tilemax")
	cmd := exec.Command("go", "build", "-trimpath", "-o", program, "./cmd/tilemax")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0") // as in a release
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return program
}

func pages() []string {
	docs, _ := filepath.Glob("docs/*.md")
	return append(docs, "README.md", "CHANGELOG.md", "profiles/README.md")
}

func read(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// blocks returns the text of each of a page's code blocks in one language.
func blocks(t *testing.T, page, language string) (found []string) {
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)\n```").FindAllStringSubmatch(read(t, page), -1) {
		found = append(found, block[1])
	}
	return found
}

// shell runs commands as a reader would in a checkout, but leaves their files elsewhere.
type shell struct {
	t        *testing.T
	dir, bin string
}

func newShell(t *testing.T, tilemax string) shell {
	s := shell{t, t.TempDir(), filepath.Dir(tilemax)}
	s.run(`ln -s "$ROOT"/* .`)
	return s
}

// run returns a script's standard output.
func (s shell) run(script string) string {
	s.t.Helper()
	root, _ := os.Getwd()
	var messages strings.Builder
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Stderr = s.dir, &messages
	cmd.Env = append(cmd.Environ(), "ROOT="+root, "GOBIN="+s.bin, "PATH="+s.bin+":"+os.Getenv("PATH"),
		"GOFLAGS="+os.Getenv("GOFLAGS")+" -buildvcs=false")
	output, err := cmd.Output()
	if err != nil {
		s.t.Errorf("%s: %v\n%s%s", script, err, output, &messages)
	}
	return strings.TrimSuffix(string(output), "\n")
}

// Every "$ " line of a console block must print the lines after it.
func TestManualConsoleExamples(t *testing.T) {
	skipUnlessLong(t)
	tilemax, ran := buildCommand(t), 0
	for _, page := range pages() {
		sh := newShell(t, tilemax)
		for _, block := range blocks(t, page, "console") {
			for _, example := range strings.Split("\n"+block, "\n$ ")[1:] {
				command, want, _ := strings.Cut(example, "\n")
				if got := sh.run(command); got != want {
					t.Errorf("%s: %s\ngot  %q\nwant %q", page, command, got, want)
				}
				ran++
			}
		}
	}
	if ran == 0 {
		t.Error("no example was found")
	}
}

const goProgram = `package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/search"
)

func main() {
	ctx := context.Background()
	%s
}
`

// The Go blocks make one program, in which each Println must print the comment after it.
func TestManualGoExamples(t *testing.T) {
	skipUnlessLong(t)
	code := strings.Join(blocks(t, "docs/embedding.md", "go"), "\n")
	var want strings.Builder
	for _, line := range regexp.MustCompile(`Println.* // (.*)`).FindAllStringSubmatch(code, -1) {
		fmt.Fprintln(&want, line[1])
	}
	source := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(source, fmt.Appendf(nil, goProgram, code), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := exec.Command("go", "run", source).CombinedOutput()
	if err != nil || string(got) != want.String() {
		t.Errorf("%v: got\n%swant\n%s", err, got, &want)
	}
}

// matches returns the groups of every match of a pattern, and ends the test if there is none.
func matches(t *testing.T, pattern, text string) [][]string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
	if found == nil {
		t.Fatalf("no %s in:\n%s", pattern, text)
	}
	return found
}

func number(text string) float64 {
	n, _ := strconv.ParseFloat(text, 64)
	return n
}

func TestManualProfileWalkthrough(t *testing.T) {
	skipUnlessLong(t)
	sh := newShell(t, buildCommand(t))
	var outputs []string
	for _, step := range blocks(t, "profiles/README.md", "sh") {
		outputs = append(outputs, sh.run("exec 2>&1\n"+step))
	}
	if len(outputs) != 5 {
		t.Fatalf("the page has %d steps, and this test knows 5", len(outputs))
	}
	stats, top, account, listing := outputs[1], outputs[2], outputs[3], outputs[4]

	costliest := matches(t, `board (\d+): (\d+) nodes`, stats)
	if costliest[0][1] != "201" || number(costliest[0][2]) <= 10*number(costliest[1][2]) {
		t.Errorf("board 201 does not have ten times the nodes of the next:\n%s", stats)
	}

	var all, inKernel float64
	for _, row := range matches(t, `(?m)^ *\S+ +([\d.]+)% +[\d.]+% +\S+ +[\d.]+% +(.+)`, top) {
		all += number(row[1])
		if strings.Contains(row[2], "/kernel.") {
			inKernel += number(row[1])
		}
	}
	if inKernel <= all/2 {
		t.Errorf("most of the board's time is not in the kernel:\n%s", top)
	}

	times := matches(t, `(?s)board 1: tile 16384,.*until best (\S+), after best (\S+),`, account)[0]
	finding, _ := time.ParseDuration(times[1])
	proving, _ := time.ParseDuration(times[2])
	if proving <= finding {
		t.Errorf("the proof does not take most of the time:\n%s", account)
	}

	// A line of source has its times, its number and its text.
	matches(t, `(?m)^ +\S+s +\S+s +\d+:\s*\w+`, listing)
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages() {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`).FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil || link[2] != "" && !hasAnchor(read(t, target), link[2]) {
				t.Errorf("%s: the link to %s#%s leads nowhere", page, link[1], link[2])
			}
		}
	}
}

func hasAnchor(text, anchor string) bool {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
		words := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(heading[1], "")
		if strings.ReplaceAll(strings.ToLower(words), " ", "-") == anchor {
			return true
		}
	}
	return false
}
