package board

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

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
	if scanned, ok := scanRows(data); ok {
		*b = scanned
		return nil
	}
	return b.decodeRows(data)
}

// decodeRows reads what scanRows has declined. It is slow, and says what is wrong.
func (b *Board) decodeRows(data []byte) error {
	var members map[string]json.RawMessage
	if json.Unmarshal(data, &members) == nil && len(members) == 0 {
		return nil
	}
	var cells [][]*int // an int would take null for 0
	if err := json.Unmarshal(data, &cells); err != nil {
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

// UnmarshalJSON reads letters as ParseLine does, an array of Directions, or the
// base64 string that json.Marshal writes for a Line. No string is both: the
// base64 of a move starts with A.
func (l *Line) UnmarshalJSON(data []byte) error {
	var moves []Direction
	if json.Unmarshal(data, &moves) == nil && !slices.ContainsFunc(moves, func(d Direction) bool { return d > Right }) {
		*l = moves
		return nil
	}
	var text string
	if json.Unmarshal(data, &text) != nil {
		return errors.New(`a line is letters such as "ULL", or an array of numbers from 0 to 3`)
	}
	parsed, err := ParseLine(text)
	if err == nil {
		*l = parsed
	}
	return err
}
