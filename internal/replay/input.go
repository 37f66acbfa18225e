package replay

import (
	"errors"
	"fmt"
	"iter"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input"
)

// OnlyBoard returns the one board of an input. To pick one of several would be a guess.
func OnlyBoard(items iter.Seq[input.Item]) (board.Board, error) {
	var only board.Board
	for item := range items {
		switch {
		case item.Err != nil:
			return board.Board{}, item.Err
		case item.Expect:
		case only != board.Board{}:
			return board.Board{}, fmt.Errorf("%s:%d: a second board starts here, but replay shows one: give it a file with one board", item.File, item.Line)
		default:
			only = item.Board
		}
	}
	if only == (board.Board{}) {
		return only, errors.New("the input has no board to replay")
	}
	return only, nil
}
