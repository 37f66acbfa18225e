package judge

import (
	"fmt"
	"io"
	"strings"
)

// status keeps a person informed on one line of a terminal. With no terminal it says nothing.
type status struct {
	terminal io.Writer
	width    int // of what the line holds
}

// show replaces the line. It overwrites with spaces, which every terminal understands.
func (s *status) show(format string, args ...any) {
	if s.terminal != nil {
		text := fmt.Sprintf(format, args...)
		_, _ = io.WriteString(s.terminal, "\r"+strings.Repeat(" ", s.width)+"\r"+text)
		s.width = len(text)
	}
}

// say writes a line that stays.
func (s *status) say(format string, args ...any) {
	s.show(format+"\n", args...)
	s.width = 0
}

func (s *status) clear() {
	s.width += len("^C") // a terminal echoes the key that ends a check
	s.show("")
}
