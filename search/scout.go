package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// A depth-first search spends its time on the last moves of its first line. So
// that a long one still has a good tile early, it sends scouts: beam searches,
// each four times as wide as the last. A scout proves nothing, but each tile
// that it finds raises the target, which makes the mass rule cut sooner.
const (
	scoutDepth    = 12      // a shallower search ends too soon to need one
	scoutAfter    = 1 << 12 // nodes before the first; each later one waits for eight times as many
	scoutWidth    = 8
	scoutCount    = 4
	scoutPatience = 16 // moves without progress
)

// trail is a position that a scout has reached. Only its moves outlive a level of the beam.
type trail struct {
	board board.Board
	score float64
	moves *link
}

type link struct {
	move   board.Direction
	before *link
}

func (w *worker) sendScout() {
	if w.depth < scoutDepth || w.scouts == scoutCount || w.nodes-w.began < scoutAfter<<(3*w.scouts) {
		return
	}
	width := scoutWidth << (2 * w.scouts)
	w.scouts++
	beam, record := []trail{{board: board.Board(w.board)}}, 0.0
	for step, progress := 0, 0; step < w.depth && step-progress < scoutPatience; step++ {
		if beam = w.advance(beam); len(beam) == 0 {
			return
		}
		slices.SortStableFunc(beam, func(a, b trail) int { return cmp.Compare(b.score, a.score) })
		if beam = beam[:min(len(beam), width)]; beam[0].score > record {
			record, progress = beam[0].score, step
		}
	}
}

// advance plays every move from the beam's positions. It returns nothing once the hunt is over.
func (w *worker) advance(beam []trail) []trail {
	next := make([]trail, 0, 4*len(beam))
	seen := make(map[board.Board]bool, 4*len(beam))
	for _, from := range beam {
		for move := board.Up; move <= board.Right; move++ {
			b, changed := from.board.Move(move)
			if !changed || seen[b] {
				continue
			}
			seen[b] = true
			to := trail{b, score(packed.Board(b)), &link{move, from.moves}}
			next = append(next, to)
			if packed.Board(b).Top() == w.target {
				if w.tracing {
					w.line, w.traced = to.moves.line(), w.target
				}
				w.aim(w.target + 1)
			}
			if w.stop {
				return nil
			}
		}
		if w.interrupted() {
			return nil
		}
	}
	return next
}

// score adds up the squares of the tiles, which favours merges of large ones.
func score(b packed.Board) (sum float64) {
	for _, exponent := range []byte(b.Cells()) {
		sum += math.Float64frombits(uint64(1023+2*int(exponent)) << 52)
	}
	return sum
}

func (l *link) line() (line board.Line) {
	for ; l != nil; l = l.before {
		line = append(line, l.move)
	}
	slices.Reverse(line)
	return line
}
