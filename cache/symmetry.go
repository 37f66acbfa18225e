package cache

import (
	"math/rand/v2"

	"github.com/tilemax/tilemax/internal/packed"
)

// cellSalts has a random number for each rank, and ringSalts an odd one for each distance from a wall.
var cellSalts, ringSalts = func() (cells [64]uint64, rings [packed.MaxSide / 2]uint64) {
	random := rand.NewPCG(1, 2)
	for i := range cells {
		cells[i] = random.Uint64()
	}
	for i := range rings {
		rings[i] = random.Uint64() | 1
	}
	return cells, rings
}()

// fingerprint is the same for a board's eight orientations, since it takes of a
// cell's place only the distances to the nearer walls, in either order:
//
//	aa ab ab aa
//	ab bb bb ab
//	aa ab ab aa
//
// Boards that only trade tiles among such places share it too, so it proves nothing.
func fingerprint(b packed.Board, depth int) uint64 {
	rows, cols := b.Size()
	cells, sum := b.Cells(), uint64(depth)
	for r := range rows {
		row, line := cells[r*cols:][:cols], uint64(0)
		for c := range cols / 2 {
			line += (cellSalts[row[c]&63] + cellSalts[row[cols-1-c]&63]) * ringSalts[c&15]
		}
		if cols%2 == 1 {
			line += cellSalts[row[cols/2]&63] * ringSalts[cols/2]
		}
		sum += line * ringSalts[min(r, rows-1-r)]
	}
	return sum
}

// view reads a board's cells in one of its eight orientations.
type view struct{ rows, cols, corner, down, right int }

// alike reports whether a is b in some orientation.
func alike(a, b packed.Board) bool {
	if a == b {
		return true
	}
	rows, cols := a.Size()
	for _, v := range [...]view{{rows, cols, 0, cols, 1}, {cols, rows, 0, 1, cols}} {
		for turn := range 4 {
			if v.shows(a, b) {
				return true
			}
			if turn%2 == 0 {
				v.corner, v.right = v.corner+(v.cols-1)*v.right, -v.right
			} else {
				v.corner, v.down = v.corner+(v.rows-1)*v.down, -v.down
			}
		}
	}
	return false
}

// shows reports whether this view of a is b.
func (v view) shows(a, b packed.Board) bool {
	if rows, cols := b.Size(); rows != v.rows || cols != v.cols {
		return false
	}
	cells, want := a.Cells(), b.Cells()
	for r := range v.rows {
		for c := range v.cols {
			if cells[v.corner+r*v.down+c*v.right] != want[r*v.cols+c] {
				return false
			}
		}
	}
	return true
}
