package board

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tilemax/tilemax/internal/packed"
)

// String writes the board in the judge's form: the side, then the rows, each
// ending in a newline. A rectangle's first line is like "3x5", rows first.
func (b Board) String() string {
	if b == (Board{}) {
		return ""
	}
	return string(packed.Board(b).AppendText(nil, ' '))
}

// Parse reads one board of plain text: what String writes, or a square of tiles
// with no size before it. A first line of one word is always a size. An empty cell is 0 or a dot.
func Parse(text string) (Board, error) {
	var rows [][]int
	var height, width, number int
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		number++
		var err error
		words := strings.Fields(line)
		switch {
		case len(words) == 0:
		case len(words) == 1 && width == 0:
			height, width, err = packed.ParseSize(words[0])
		case len(rows) == height && height > 0:
			err = fmt.Errorf("the board ended with row %d, but more follows", height)
		case len(words) != width && width > 0:
			err = fmt.Errorf("row %d has %d tiles, but the board is %d wide", len(rows)+1, len(words), width)
		default:
			var row []int
			row, err = parseRow(words)
			rows = append(rows, row)
			width = len(words)
			err = errors.Join(err, packed.CheckSize(len(rows), width))
		}
		if err != nil {
			return Board{}, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if len(rows) < height {
		return Board{}, fmt.Errorf("the text ends after %d of %d rows", len(rows), height)
	}
	if height == 0 && len(rows) != width {
		return Board{}, fmt.Errorf("the text has %d rows of %d tiles, but with no size line it must be one square board: "+
			"if it is one whole board, start it with the line %[1]dx%[2]d", len(rows), width)
	}
	return FromRows(rows)
}

func parseRow(words []string) ([]int, error) {
	row := make([]int, len(words))
	for c, word := range words {
		if word == "." {
			continue
		}
		tile, err := strconv.ParseInt(word, 10, 64)
		if errors.Is(err, strconv.ErrSyntax) {
			return nil, fmt.Errorf("%q is not a number", word)
		}
		// A number out of range was clamped, and is still not a tile.
		if _, err := packed.Rank(tile); err != nil {
			return nil, err
		}
		row[c] = int(tile)
	}
	return row, nil
}
