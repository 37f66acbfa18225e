package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/anmitsu/go-shlex"

	"github.com/tilemax/tilemax/internal/process"
)

// Program is a command and its arguments. In any of them, {depth} stands for the depth.
type Program []string

// ParseProgram splits a command at spaces, with no shell. Single or double
// quotes keep a word together. A backslash is an ordinary letter, as Windows paths need.
func ParseProgram(command string) (Program, error) {
	// The lexer drops an empty word, so each quote gets a NUL, which no argument can hold.
	lexer := shlex.NewLexerString(strings.NewReplacer(`'`, "\x00'", `"`, "\x00\"").Replace(command), true, true)
	lexer.SetTokenizer(new(noEscapes))
	words, err := lexer.Split()
	switch {
	case err != nil:
		return nil, errors.New("the command has no closing quote")
	case len(words) == 0:
		return nil, errors.New("the command is empty")
	}
	return Program(words).replace("\x00", ""), nil
}

type noEscapes struct{ shlex.DefaultTokenizer }

func (*noEscapes) IsEscape(rune) bool { return false }

func (p Program) replace(old, with string) Program {
	words := make(Program, len(p))
	for i, word := range p {
		words[i] = strings.ReplaceAll(word, old, with)
	}
	return words
}

// run gives the program a file of count boards as its standard input.
func (p Program) run(ctx context.Context, boards string, count int) (process.Outcome, error) {
	input, err := os.Open(boards)
	if err != nil {
		return process.Outcome{}, err
	}
	defer input.Close()
	out, err := process.Command{Args: p, Stdin: input, MaxOutput: 1<<16 + 32*count}.Run(ctx)
	switch {
	case out.Flooded:
		err = fmt.Errorf("%s printed far more than one answer for each board", p[0])
	case out.Crash != "" && out.Stderr != "":
		err = fmt.Errorf("%s failed: %s: %.400s", p[0], out.Crash, strings.TrimSpace(out.Stderr))
	case out.Crash != "":
		err = fmt.Errorf("%s failed: %s", p[0], out.Crash)
	}
	return out, err
}
