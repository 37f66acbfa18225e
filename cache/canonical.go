package cache

import (
	"encoding/binary"

	"github.com/tilemax/tilemax/internal/packed"
)

// view reads a board's cells in one of its eight orientations.
type view struct{ rows, cols, corner, down, right int }

// canonical spells a depth and a board so that all orientations of the board
// agree: it takes the one that is first by size, and then by cells.
func canonical(b packed.Board, depth int) []byte {
	rows, cols := b.Size()
	cells := b.Cells()
	best := view{rows, cols, 0, cols, 1}
	for _, v := range [...]view{best, {cols, rows, 0, 1, cols}} {
		for turn := range 4 {
			if v.before(best, cells) {
				best = v
			}
			if turn%2 == 0 {
				v.corner, v.right = v.corner+(v.cols-1)*v.right, -v.right
			} else {
				v.corner, v.down = v.corner+(v.rows-1)*v.down, -v.down
			}
		}
	}
	key := make([]byte, len(cells), len(cells)+9)
	for r := range best.rows {
		row, at := key[r*best.cols:][:best.cols], best.corner+r*best.down
		for c := range row {
			row[c] = cells[at]
			at += best.right
		}
	}
	return binary.LittleEndian.AppendUint64(append(key, byte(best.rows)), uint64(depth))
}

func (v view) before(w view, cells string) bool {
	if v.rows != w.rows || v == w {
		return v.rows < w.rows
	}
	for r := range v.rows {
		for c := range v.cols {
			if a, b := cells[v.corner+r*v.down+c*v.right], cells[w.corner+r*w.down+c*w.right]; a != b {
				return a < b
			}
		}
	}
	return false
}
