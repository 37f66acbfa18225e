package word

import (
	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
)

// FirstLine overwrites a line with the first, in the order U, D, L, R, of all lines of that
// length that make a rank. Some such line must exist, and no shorter one. It returns the nodes.
func FirstLine(p Position, rank uint8, line board.Line, tally *question.Tally) (nodes uint64) {
	s := lineSearch{target: rank - p.lowered, tally: tally}
	if !s.slide(p.word.Turn(), board.Up, line) {
		s.slide(p.word, board.Left, line)
	}
	return s.nodes
}

type lineSearch struct {
	target uint8
	nodes  uint64
	tally  *question.Tally
}

// slide tries, in order, the lines that start by sliding a word's rows, and reports whether it has written one.
func (s *lineSearch) slide(word kernel.Word, move board.Direction, line board.Line) bool {
	low, high := word.Slide()
	s.nodes++
	s.tally.Count(len(line), 1)
	left := len(line) - 1
	if left == 0 {
		line[0] = move
		return low.Has(s.target)
	}
	if int(low.Mass(floorOf(s.target, left))) < packed.Tile(s.target) || left == 1 && !low.LinesUp(s.target-1) && !high.LinesUp(s.target-1) {
		return false
	}
	for wall, slid := range [2]kernel.Word{low, high} {
		if slid == word || wall == 1 && high == low {
			continue
		}
		line[0] = move + board.Direction(wall)
		vertical, horizontal := slid, slid.Turn()
		if move == board.Left {
			vertical, horizontal = horizontal, vertical
		}
		if s.slide(vertical, board.Up, line[1:]) || s.slide(horizontal, board.Left, line[1:]) {
			return true
		}
	}
	return false
}
