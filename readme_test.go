package tilemax_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestConsoleExamples runs every "$ " line of a console block, and compares what it prints with the lines after it.
func TestConsoleExamples(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	bin := t.TempDir()
	env := append(os.Environ(), "GOBIN="+bin, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"),
		"GOFLAGS="+os.Getenv("GOFLAGS")+" -buildvcs=false")
	ran := 0
	for _, page := range []string{"README.md", filepath.Join("docs", "ko.md"), filepath.Join("docs", "tools.md")} {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range regexp.MustCompile("(?s)```console(\n.*?)\n```").FindAllStringSubmatch(string(text), -1) {
			for _, example := range strings.Split(block[1], "\n$ ")[1:] {
				command, want, _ := strings.Cut(example, "\n")
				cmd := exec.Command("sh", "-c", command)
				cmd.Env = env
				if got, err := cmd.Output(); err != nil || strings.TrimSuffix(string(got), "\n") != want {
					t.Errorf("%s: %s\ngot %q, %v\nwant %q", page, command, got, err, want)
				}
				ran++
			}
		}
	}
	if ran == 0 {
		t.Error("no example was found")
	}
}
