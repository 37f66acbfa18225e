package replay

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/tilemax/tilemax/internal/input"
	"github.com/tilemax/tilemax/internal/output"
)

// WantsColour reports whether a file is a terminal whose user has not turned colour off.
func WantsColour(f *os.File) bool {
	return term.IsTerminal(int(f.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableEscapes(f)
}

// SaveSVG draws the strip into a file, unless that is the input: a file's name, or "-" for standard input.
func (s Strip) SaveSVG(path, inputName string) error {
	if source, err := input.Stat(inputName); err == nil && output.Overwrites(path, source) {
		return fmt.Errorf("%s is the input: give the picture another name", path)
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(s.WriteSVG(file), file.Close())
}
