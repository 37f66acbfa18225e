// Package program makes a user's solution ready to run, from a command or from
// a source file, and runs it on one input at a time.
package program

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tilemax/tilemax/internal/paths"
	"github.com/tilemax/tilemax/internal/process"
)

// Program is a solution that can be run. It is safe for concurrent use.
type Program struct {
	Args []string

	dir          string // holds what was built
	copy, source string // the file that was built, and the user's name for it
	native       bool   // what was built is an executable, which needs nothing else in dir
}

// Feed says how a program gets its input. The zero Feed is standard input alone.
type Feed struct {
	// File, if set, is a relative path at which the input is put too.
	File string
	// FileOnly leaves standard input empty.
	FileOnly bool
}

// Close removes what was built.
func (p *Program) Close() { _ = os.RemoveAll(p.dir) }

// Run gives the program an input. With a file to feed, the run has a folder of its own.
func (p *Program) Run(ctx context.Context, input string, feed Feed, limit time.Duration) (process.Outcome, error) {
	command := process.Command{Args: p.Args, Limit: limit, MeasureMemory: true}
	if !feed.FileOnly {
		command.Stdin = strings.NewReader(input)
	}
	sourceDir := p.dir
	if feed.File != "" {
		dir, err := paths.TempDir("tilemax-run-")
		if err == nil {
			defer os.RemoveAll(dir)
			err = p.moveTo(dir, &command, feed.File)
		}
		if err == nil {
			err = createFile(filepath.Join(dir, feed.File), input)
		}
		if err != nil {
			return process.Outcome{}, fmt.Errorf("cannot write the input file: %w", err)
		}
		sourceDir = dir
	}
	outcome, err := command.Run(ctx)
	outcome.Stderr = p.ownNames(outcome.Stderr, sourceDir)
	return outcome, err
}

// moveTo makes a command run in an empty folder. A script, or Java's classes,
// are copied there, so that the input file also lies beside the source.
func (p *Program) moveTo(dir string, command *process.Command, inputFile string) error {
	here, err := paths.Abs(".")
	if err != nil {
		return err
	}
	// The words that name the user's files must still find them, and Java its classes.
	command.Dir, command.Args = dir, slices.Clone(p.Args)
	for i, word := range p.Args {
		onPath := i == 0 && filepath.Base(word) == word
		isInput := !strings.Contains(word, "..") && filepath.Clean(word) == filepath.Clean(inputFile)
		_, err := os.Stat(word)
		if err != nil || onPath || isInput {
			continue
		}
		command.Args[i], err = paths.Abs(word)
		if err != nil {
			return err
		}
	}
	if os.Getenv("CLASSPATH") == "" {
		command.Env = []string{"CLASSPATH=" + here}
	}
	if p.dir == "" || p.native {
		return nil
	}
	for i, word := range p.Args {
		if inside, ok := strings.CutPrefix(word, p.dir); ok {
			command.Args[i] = dir + inside
		}
	}
	return os.CopyFS(dir, os.DirFS(p.dir))
}

// createFile writes a new file, and never over the program's own.
func createFile(path, text string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("the program itself is called %s", filepath.Base(path))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

// ownNames makes a message name the user's source and not our copy in dir, and drops dir from other paths.
func (p *Program) ownNames(message, dir string) string {
	if p.copy == "" {
		return message
	}
	name := filepath.Base(p.copy)
	return strings.NewReplacer(filepath.Join(dir, name), p.source, "./"+name, p.source, dir+string(filepath.Separator), "").Replace(message)
}
