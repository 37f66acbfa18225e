// Package program makes a user's solution ready to run, from a command or from
// a source file, and runs it on one input at a time.
package program

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tilemax/tilemax/internal/process"
)

// Program is a solution that can be run. It is safe for concurrent use.
type Program struct {
	Args []string
	// InputFile, if set, is a relative path at which the program reads its input.
	InputFile string

	dir          string // holds what was built
	copy, source string // the file that was built, and the user's name for it
}

// Command returns the program that a command starts.
func Command(args []string) (*Program, error) {
	if _, err := exec.LookPath(args[0]); err != nil {
		if IsSource(args[0]) {
			err = fmt.Errorf("%w (to build a source file, leave out the --)", err)
		}
		return nil, fmt.Errorf("cannot start the program: %w", err)
	}
	return &Program{Args: args}, nil
}

// Close removes what was built.
func (p *Program) Close() { _ = os.RemoveAll(p.dir) }

// Run gives the program an input, on standard input and in its InputFile.
func (p *Program) Run(ctx context.Context, input string, limit time.Duration) (process.Outcome, error) {
	command := process.Command{Args: p.Args, Stdin: strings.NewReader(input), Limit: limit}
	if p.InputFile != "" {
		dir, err := os.MkdirTemp("", "tilemax-run-")
		if err == nil {
			defer os.RemoveAll(dir)
			err = p.moveTo(dir, &command, input)
		}
		if err != nil {
			return process.Outcome{}, fmt.Errorf("cannot write the input file: %w", err)
		}
	}
	outcome, err := command.Run(ctx)
	outcome.Stderr = p.ownName(outcome.Stderr)
	return outcome, err
}

// moveTo makes a command run in a folder that holds only its input file.
func (p *Program) moveTo(dir string, command *process.Command, input string) error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	// The words that name the user's files must still find them, and Java its classes.
	command.Dir, command.Args = dir, slices.Clone(p.Args)
	for i, word := range p.Args {
		onPath := i == 0 && filepath.Base(word) == word
		if _, err := os.Stat(word); err == nil && !onPath && !filepath.IsAbs(word) && filepath.Clean(word) != filepath.Clean(p.InputFile) {
			command.Args[i] = filepath.Join(here, word)
		}
	}
	if os.Getenv("CLASSPATH") == "" {
		command.Env = []string{"CLASSPATH=" + here}
	}
	path := filepath.Join(dir, p.InputFile)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(input), 0o666)
}

// ownName makes a message name the user's source, and not our copy of it.
func (p *Program) ownName(message string) string {
	if p.copy == "" {
		return message
	}
	return strings.NewReplacer(p.copy, p.source, "./"+filepath.Base(p.copy), p.source).Replace(message)
}
