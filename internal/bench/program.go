package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
	"unicode"
)

// Program is a command and its arguments. In any of them, {depth} stands for the depth.
type Program []string

// ParseProgram splits a command at spaces, with no shell. Single or double
// quotes keep a word together. A backslash is an ordinary letter, as Windows paths need.
func ParseProgram(command string) (Program, error) {
	var words Program
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range command + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote, inWord = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	switch {
	case quote != 0:
		return nil, fmt.Errorf("the command has no closing %c", quote)
	case len(words) == 0:
		return nil, errors.New("the command is empty")
	}
	return words, nil
}

func (p Program) atDepth(depth int) Program {
	words := make(Program, len(p))
	for i, word := range p {
		words[i] = strings.ReplaceAll(word, "{depth}", depthWord(depth))
	}
	return words
}

// outcome is what a program printed, and what the whole process cost.
type outcome struct {
	answers   []byte
	cpu, wall time.Duration
}

// run gives the program a file of count boards as its standard input.
func (p Program) run(ctx context.Context, boards string, count int) (outcome, error) {
	input, err := os.Open(boards)
	if err != nil {
		return outcome{}, err
	}
	defer input.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stdout := &firstBytes{limit: 1<<16 + 32*count, onFull: cancel}
	stderr := &firstBytes{limit: 400, onFull: func() {}}
	cmd := exec.CommandContext(ctx, p[0], p[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = input, stdout, stderr, time.Second
	start := time.Now()
	switch err := cmd.Run(); {
	case stdout.full:
		return outcome{}, fmt.Errorf("%s printed far more than one answer for each board", p[0])
	case err != nil && len(stderr.kept) > 0:
		return outcome{}, fmt.Errorf("%s failed: %w: %s", p[0], err, bytes.TrimSpace(stderr.kept))
	case err != nil:
		return outcome{}, fmt.Errorf("%s failed: %w", p[0], err)
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return outcome{answers: stdout.kept, cpu: max(cpu, time.Microsecond), wall: time.Since(start)}, nil
}

// firstBytes keeps the start of a stream, so that a runaway program cannot fill the memory.
type firstBytes struct {
	kept   []byte
	limit  int
	full   bool
	onFull func()
}

func (f *firstBytes) Write(p []byte) (int, error) {
	room := f.limit - len(f.kept)
	f.kept = append(f.kept, p[:min(len(p), room)]...)
	if len(p) > room {
		f.full = true
		f.onFull()
	}
	return len(p), nil
}
