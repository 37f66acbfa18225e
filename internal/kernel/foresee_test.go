package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilemax/tilemax/internal/oracle"
)

// counterFull is where the counts of Foresee stop.
const counterFull = 8

// gainsAfter returns the tiles of twice the floor that a way's move gains, and the most that it gains together with the move after it.
func gainsAfter(rows [][]int, way, floor int) (own int, withNext [4]int) {
	next := successor(rows, way)
	_, before := count(next, 2*floor)
	_, after := count(oracle.Move(next, 'L'), 2*floor)
	for wayOn := range withNext {
		_, mass := count(oracle.Move(successor(next, wayOn), 'L'), 2*floor)
		withNext[wayOn] = (mass - before) / (2 * floor)
	}
	return (after - before) / (2 * floor), withNext
}

// checkForesee checks Fold and Foresee on lanes that have been slid, and have their Target and Left. It counts the ways by what they lack and gain.
func checkForesee(t *testing.T, lanes Mask, s *Slid, w Scratch, held *[Lanes][][]int, seen map[[2]int]int) {
	s.Fold(lanes, w)
	lacking := lanes &^ w.Enough.Mask()
	s.Foresee(lacking, w)
	lacksOne := lacking&w.Lack.Above(1) == 0
	for lane := range lanes.All() {
		rows, target := held[lane], 1<<(w.Target[lane]-1)
		floor, slid := target>>(w.Left[lane]-1), oracle.Move(rows, 'L')
		_, mass := count(slid, 2*floor)
		lack := max(target-mass, 0) / (2 * floor)
		if int(w.Lack[lane]) != lack || lacking.Has(lane) != (lack > 0) {
			t.Fatalf("%v, target %d, floor %d: it lacks %d, not %d", rows, target, floor, lack, w.Lack[lane])
		}
		if lack == 0 {
			continue
		}
		for way := range 4 {
			own, withNext := gainsAfter(rows, way, floor)
			most, doomed := slices.Max(withNext[:]), w.Doomed[way].Mask().Has(lane)
			if doomed != (most < min(lack, counterFull)) {
				t.Fatalf("%v, way %d, floor %d: it lacks %d and gains %v, but doomed is %v", rows, way, floor, lack, withNext, doomed)
			}
			if next, needed := w.WayOn(lane, way); lacksOne && !doomed && (needed != (own == 0) || needed && withNext[next] == 0) {
				t.Fatalf("%v, way %d, floor %d: the way on is %d (needed: %v), but the gains are %d and %v", rows, way, floor, next, needed, own, withNext)
			}
			seen[[2]int{min(lack, counterFull+1), min(most, 2*counterFull+1)}]++
		}
	}
}

// edgeRows returns rows with tiles of the floor and of the rank below, in some share of the cells, among tiles from least up.
// A few tiles above the floor leave the target short by a varied amount.
func edgeRows(rng *rand.Rand, lines, length, least, floor, target int) [][]int {
	rows, gaps, heavy := make([][]int, lines), rng.Float64()*rng.Float64(), rng.Float64()*min(200*rng.Float64()/float64(lines*length), 1)
	for r := range rows {
		rows[r] = make([]int, length)
		for c := range rows[r] {
			switch {
			case rng.Float64() < heavy:
				rows[r][c] = floor >> rng.IntN(2)
			case rng.Float64() > gaps:
				rows[r][c] = min(least<<rng.IntN(4), floor)
			}
		}
	}
	for tile := target / 2; tile > floor; tile /= 2 {
		if rng.IntN(4) > 0 {
			rows[rng.IntN(lines)][rng.IntN(length)] = tile
		}
	}
	return rows
}

// The targets are at the most that four bits hold, or are lowered to that, and the counters run full and over.
func TestRoutinesForeseeAtTheEdges(t *testing.T) {
	for _, kind := range everyKind() {
		t.Run(kind.String(), func(t *testing.T) {
			rng, seen := rand.New(rand.NewPCG(2, 0)), map[[2]int]int{}
			for round, size := range [][2]int{{32, 32}, {1, 1}, {31, 32}, {2, 32}, {7, 9}, {20, 20}, {3, 3}, {1, 31}, {12, 13}, {8, 8}} {
				guard(t, round%2 == 1)
				var queues [2]Queue
				var s Slid
				var held [2][Lanes][][]int
				var targets, lefts Vector
				w, boards := NewScratch(), make([]Board, Lanes)
				queues[0].Fit(kind, size[1])
				queues[1].Fit(kind, size[1])
				s.Fit(kind, size[1])
				for lane := range boards {
					targets[lane], lefts[lane] = []uint8{15, 16, 17, 40}[rng.IntN(4)], uint8(2+rng.IntN(MaxWeighed-1)*min(round%3, 1))
					target := 1 << (targets[lane] - 1)
					rows := edgeRows(rng, size[0], size[1], max(target>>FoldedRanks, 1), target>>(lefts[lane]-1), target)
					held[0][lane], held[1][lane], boards[lane] = rows, oracle.Transpose(rows), boardOf(rows)
				}
				PutBoards(&queues, boards, w)
				for turn := range queues {
					s.Slide(&queues[turn], w)
					w.Target, w.Left = targets, lefts
					var lanes Mask
					for lane, rows := range held[turn] {
						if rankOf(oracle.Largest(oracle.Move(rows, 'L'))) < targets[lane] {
							lanes |= 1 << lane
						}
					}
					checkForesee(t, lanes, &s, w, &held[turn], seen)
				}
			}
			for _, edge := range [][2]int{{1, 0}, {1, 1}, {2, 1}, {2, 2}, {9, 7}, {9, 8}, {9, 17}} {
				if seen[edge] == 0 {
					t.Errorf("no way lacks %d and gains %d", edge[0], edge[1])
				}
			}
		})
	}
}
