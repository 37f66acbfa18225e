// Package replay shows a line of moves board by board, as text or as a picture.
package replay

import (
	"fmt"
	"math/bits"
	"strconv"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/output"
)

// Strip is a starting board, and the board after each move.
type Strip struct {
	line   board.Line
	frames []frame
}

type frame struct {
	board.Board
	caption string
	merged  map[place]bool
}

type place struct{ row, col int }

// Play makes the strip of a line.
func Play(b board.Board, line board.Line) Strip {
	frames := []frame{{Board: b, caption: "start"}}
	for i, d := range line {
		next, changed := b.Move(d)
		caption := fmt.Sprintf("move %d: %s (%s)", i+1, d, output.MoveNames[d])
		if !changed {
			caption += ", no change"
		}
		frames = append(frames, frame{next, caption, merges(b.Rows(), next.Rows(), d)})
		b = next
	}
	return Strip{line, frames}
}

// merges finds the tiles that a move made. Tiles keep their order, so read from
// the wall, a tile that differs from its source has taken in the next one too.
//
//	before  2  .  2   4  8  8
//	after   4* 4  16* .  .  .
func merges(before, after [][]int, d board.Direction) map[place]bool {
	lanes, length := len(before), len(before[0])
	if d < board.Left {
		lanes, length = length, lanes
	}
	at := func(lane, fromWall int) place {
		if d == board.Down || d == board.Right {
			fromWall = length - 1 - fromWall
		}
		if d < board.Left {
			return place{fromWall, lane}
		}
		return place{lane, fromWall}
	}
	merged := map[place]bool{}
	for lane := range lanes {
		var sources []int
		for i := range length {
			if p := at(lane, i); before[p.row][p.col] != 0 {
				sources = append(sources, before[p.row][p.col])
			}
		}
		for i := 0; len(sources) > 0; i++ {
			if p := at(lane, i); after[p.row][p.col] != sources[0] {
				merged[p], sources = true, sources[1:]
			}
			sources = sources[1:]
		}
	}
	return merged
}

func (s Strip) largest() int { return s.frames[len(s.frames)-1].Largest() }

func (s Strip) digits() int { return len(strconv.Itoa(s.largest())) }

func (s Strip) summary() string {
	if len(s.line) == 0 {
		return fmt.Sprintf("largest tile %d, with no move", s.largest())
	}
	return fmt.Sprintf("largest tile %d, after %s", s.largest(), s.line)
}

// shade is a tile's background, in a picture and at a terminal. All are light, for dark digits.
type shade struct {
	rgb   string
	xterm int
}

var shades = [...]shade{
	{"#f4f1ea", 255}, {"#fdf3d0", 230}, {"#fbe3a1", 222}, {"#fbc98e", 216}, {"#f8ab94", 210}, {"#f5b3cd", 218},
	{"#d9bdf2", 183}, {"#b3c4f7", 147}, {"#9edaf0", 117}, {"#9fe5cd", 122}, {"#c0e89a", 156}, {"#f2e55c", 227},
}

func shadeOf(tile int) shade { return shades[bits.TrailingZeros(uint(tile))%len(shades)] }
