package program

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tilemax/tilemax/internal/paths"
	"github.com/tilemax/tilemax/internal/process"
)

const (
	maxSource = 16 << 20
	buildTime = 3 * time.Minute
)

// BuildError is a compiler's refusal of a source.
type BuildError struct {
	// Ending says how the compiler ended, and Message is what it printed.
	Ending, Message string
}

func (e *BuildError) Error() string { return "the build failed (" + e.Ending + ")" }

// IsSource reports whether a name has the ending of a language that can be built.
func IsSource(name string) bool { return languageOf(endingOf(name)) != nil }

func endingOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

// Open returns the program that args[0] stands for: a source file, which it
// builds, an executable file, or a command. The rest are its arguments.
func Open(ctx context.Context, args []string) (*Program, error) {
	name := args[0]
	source, err := readStart(name, maxSource+1)
	_, notFound := findCommand(name)
	switch {
	case notFound == nil && (err != nil || filepath.Base(name) == name):
		return Command(args)
	case err != nil:
		return nil, fmt.Errorf("cannot start the program: %w", err)
	}
	path, _ := paths.Abs(name) // on an error, findCommand fails too
	_, notFound = findCommand(path)
	switch {
	case notFound == nil && looksExecutable(name, source):
		return Command(append([]string{path}, args[1:]...))
	case !IsSource(name):
		return nil, fmt.Errorf("cannot start the program: %s is not executable, and ends in none of %s: "+
			"build it yourself, and name the command that runs it, as in 'tilemax check -- COMMAND'", name, allEndings())
	case slices.ContainsFunc(args[1:], IsSource):
		return nil, fmt.Errorf("name one source file, as a judge takes it: %s is followed by another", name)
	case len(source) > maxSource:
		return nil, fmt.Errorf("%s is too large for a source file: the most is %d MiB", name, maxSource>>20)
	}
	p := &Program{source: name}
	if err := p.build(ctx, source); err != nil {
		p.Close()
		return nil, err
	}
	p.Args = append(p.Args, args[1:]...)
	return p, nil
}

// readStart returns up to size bytes of a regular file.
func readStart(name string, size int64) ([]byte, error) {
	info, err := os.Stat(name)
	if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
}

// build compiles a copy of the source in a temporary folder. The copy is in
// UTF-8 and has a name that its compiler accepts, as if it were pasted into the judge.
func (p *Program) build(ctx context.Context, source []byte) error {
	source, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), source)
	if err != nil {
		return err
	}
	p.dir, err = paths.TempDir("tilemax-build-")
	if err != nil {
		return err
	}
	ending := endingOf(p.source)
	lang, file, class := languageOf(ending), "Main", ""
	if lang.name == "Java" {
		file, class = javaNames(string(source))
	}
	p.copy, p.native = filepath.Join(p.dir, file+ending), lang.run == "{exe}"
	fill := strings.NewReplacer("{src}", p.copy, "{local}", "./"+file+ending, "{exe}", filepath.Join(p.dir, "main.exe"), "{dir}", p.dir, "{class}", class)
	compiler := words(lang.build, fill)
	p.Args = words(lang.run, fill)
	for _, tool := range []string{compiler[0], p.Args[0]} {
		_, err := exec.LookPath(tool)
		if err != nil && !filepath.IsAbs(tool) {
			return fmt.Errorf("%s: %s needs %s, which is not on the PATH: install it, or name a command after --", p.source, lang.name, tool)
		}
	}
	if err := os.WriteFile(p.copy, source, 0o600); err != nil {
		return err
	}
	outcome, err := process.Command{Args: compiler, Dir: p.dir, Limit: buildTime}.Run(ctx)
	if outcome.TimedOut {
		outcome.Crash = fmt.Sprint("still running after ", buildTime)
	}
	if err != nil || outcome.Crash == "" {
		return err
	}
	return &BuildError{compiler[0] + ": " + outcome.Crash, p.ownNames(strings.TrimSpace(cmp.Or(outcome.Stderr, outcome.Stdout)), p.dir)}
}
