package board

import (
	"fmt"
	"strings"
	"unicode"
)

// Direction is the wall that a move slides the tiles to. In JSON it is a letter, such as "L".
type Direction uint8

// The four moves, in the order that breaks ties between lines.
const (
	Up Direction = iota
	Down
	Left
	Right
)

const letters = "UDLR"

// String returns the move's letter: U, D, L or R.
func (d Direction) String() string {
	if d > Right {
		return "?"
	}
	return letters[d : d+1]
}

// Line is a sequence of moves. In JSON it is their letters, such as "LLUU".
type Line []Direction

// String returns the moves' letters, such as "ULL".
func (l Line) String() string {
	var text strings.Builder
	for _, d := range l {
		text.WriteString(d.String())
	}
	return text.String()
}

// ParseLine reads letters such as "ULL", in either case. Both "" and "-" are the empty line.
func ParseLine(text string) (Line, error) {
	if text == "-" {
		return nil, nil
	}
	var line Line
	for _, letter := range text {
		d := strings.IndexRune(letters, unicode.ToUpper(letter))
		if d < 0 {
			return nil, fmt.Errorf("move %d is %q: use U, D, L or R", len(line)+1, letter)
		}
		line = append(line, Direction(d))
	}
	return line, nil
}
