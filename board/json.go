package board

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tilemax/tilemax/internal/packed"
)

// MarshalJSON writes the rows, such as [[2,2],[0,4]]. The zero Board is {}.
func (b Board) MarshalJSON() ([]byte, error) {
	if b == (Board{}) {
		return []byte("{}"), nil
	}
	return packed.Board(b).AppendJSON(nil), nil
}

// UnmarshalJSON reads rows, with the checks of FromRows. {} and null leave the board as it is.
func (b *Board) UnmarshalJSON(data []byte) error {
	var cells [][]*int // an int would take null for 0
	if err := json.Unmarshal(data, &cells); cells == nil || err != nil {
		var members map[string]json.RawMessage
		if json.Unmarshal(data, &members) == nil && len(members) == 0 {
			return nil
		}
		return fmt.Errorf("a board is an array of rows of whole numbers: %w", err)
	}
	rows := make([][]int, len(cells))
	for r, row := range cells {
		for c, tile := range row {
			if tile == nil {
				return fmt.Errorf("row %d, column %d: null is not a tile", r+1, c+1)
			}
			rows[r] = append(rows[r], *tile)
		}
	}
	parsed, err := FromRows(rows)
	if err == nil {
		*b = parsed
	}
	return err
}

// MarshalText writes the move's letter.
func (d Direction) MarshalText() ([]byte, error) { return Line{d}.MarshalText() }

// UnmarshalText reads a letter in either case, or the digit from 0 to 3 that earlier releases wrote.
func (d *Direction) UnmarshalText(text []byte) error {
	const spellings = letters + "udlr" + "0123"
	i := strings.Index(spellings, string(text))
	if len(text) != 1 || i < 0 {
		return fmt.Errorf("%.40q is not a move: use U, D, L or R", text)
	}
	*d = Direction(i % len(letters))
	return nil
}

// UnmarshalJSON reads what UnmarshalText does, as a string or a number. It refuses null, which would pass for Up.
func (d *Direction) UnmarshalJSON(data []byte) error {
	var text string
	if bytes.HasPrefix(data, []byte(`"`)) && json.Unmarshal(data, &text) == nil {
		data = []byte(text)
	}
	return d.UnmarshalText(data)
}

// AppendText appends the moves' letters.
func (l Line) AppendText(text []byte) ([]byte, error) {
	for _, d := range l {
		if d > Right {
			return text, fmt.Errorf("%d is not a move", d)
		}
		text = append(text, letters[d])
	}
	return text, nil
}

// MarshalText writes the moves' letters.
func (l Line) MarshalText() ([]byte, error) { return l.AppendText(nil) }

// UnmarshalText reads letters as ParseLine does, or the base64 that earlier releases wrote,
// with a byte for each move. No text is both, since the base64 of a move starts with A.
func (l *Line) UnmarshalText(text []byte) error {
	if stored, err := base64.StdEncoding.DecodeString(string(text)); err == nil && len(stored) > 0 && slices.Max(stored) <= byte(Right) {
		*l = make(Line, len(stored))
		for i, move := range stored {
			(*l)[i] = Direction(move)
		}
		return nil
	}
	parsed, err := ParseLine(string(text))
	if err == nil {
		*l = parsed
	}
	return err
}

// UnmarshalJSON reads a string as UnmarshalText does, or an array of Directions. null is the empty line.
func (l *Line) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		return l.UnmarshalText([]byte(text))
	}
	var moves []Direction
	if err := json.Unmarshal(data, &moves); err != nil {
		return fmt.Errorf(`a line is letters such as "ULL", or an array of moves: %w`, err)
	}
	*l = moves
	return nil
}
