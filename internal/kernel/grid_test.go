package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilemax/tilemax/internal/oracle"
)

// linesOf returns one wall of a grid, a line in each row, padded to a length.
func linesOf(g *Grid, wall, length int) [][]int {
	tiles := make([]int, length*g.Lines)
	for i, rank := range g.AppendCells(nil, wall) {
		tiles[i] = 1 << rank >> 1
	}
	return oracle.Transpose(slices.Collect(slices.Chunk(tiles, g.Lines)))
}

// checkSlide slides one wall of a grid, and checks all that the routines find.
func checkSlide(t *testing.T, s *Slider, slid, turned, from *Grid, wall int) {
	rows := linesOf(from, wall, from.Length)
	got := s.Slide(slid, from, wall, rankOf(oracle.Largest(rows))+1)
	s.Turn(turned, slid)
	near := oracle.Move(rows, 'L')
	before, _ := count(rows, 1)
	after, _ := count(near, 1)
	var want Found
	for fact, holds := range map[Found]bool{
		Made: oracle.Largest(near) > oracle.Largest(rows), Idle: before == after, Tripled: hasTriple(rows),
		NearStill: oracle.Equal(rows, near), FarStill: oracle.Equal(rows, oracle.Move(rows, 'R')),
	} {
		if holds {
			want |= fact
		}
	}
	if got&Idle == 0 {
		got &^= NearStill | FarStill
	}
	if got != want {
		t.Fatalf("%v: found %05b, want %05b", rows, got, want)
	}
	tile := max(oracle.Largest(near)/2, 1)
	for way := range 4 {
		g, next := []*Grid{slid, turned}[way%2], successor(rows, way)
		if way%2 == 1 {
			next = next[:g.Lines]
		}
		if got := linesOf(g, way/2, len(next[0])); !oracle.Equal(got, next) {
			t.Fatalf("%v: way %d is %v", rows, way, got)
		}
		all, _ := count(next, tile)
		larger, mass := count(next, 2*tile)
		_, newMass := count(oracle.Move(next, 'L'), 2*tile)
		tiles, each := s.Weigh(turned, slid, rankOf(tile))
		pairs := each.Of(uint8(way))
		if int(tiles) != all-larger || int(pairs) != (newMass-mass)/(2*tile) || each.Below(pairs)>>way&1 != 0 || each.Below(pairs+1)>>way&1 != 1 {
			t.Fatalf("%v: way %d has %d tiles of %d, and %d pairs", rows, way, tiles, tile, pairs)
		}
		if larger == 2 {
			checkTwo(t, g, way/2, next, 2*tile)
		}
	}
}

func checkTwo(t *testing.T, g *Grid, wall int, lines [][]int, tile int) {
	cells := g.FindTwo(rankOf(tile))[wall]
	for _, c := range cells {
		across := oracle.Transpose(lines)[c.Place]
		wantBefore, _ := count([][]int{across[:c.Line]}, 1)
		wantAfter, _ := count([][]int{across[c.Line+1:]}, 1)
		if before, after := g.Beside(wall, c); cells[0] == cells[1] || across[c.Line] != tile || before != wantBefore || after != wantAfter {
			t.Fatalf("%v: %d is at %v, between %d and %d tiles", lines, tile, cells, before, after)
		}
	}
}

// The grids are used again from size to size, so that whatever they held before would show.
func TestGridRoutinesMatchTheOracleAtEverySide(t *testing.T) {
	for _, kind := range Available() {
		t.Run(kind.String(), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(2, 0))
			for _, atEnd := range []bool{false, true} {
				guard(t, atEnd)
				s, grids := NewSlider(kind), make([]Grid, 4)
				for i := range 3 * MaxSide {
					rows := oracle.Random(rng, 1+i%MaxSide, 1+rng.IntN(1+i%MaxSide), 1<<rng.IntN(3))
					if i%3 == 0 {
						rows = oracle.Transpose(rows)
					}
					for range 2 * (i % 2) {
						rows[rng.IntN(len(rows))][rng.IntN(len(rows[0]))] = 1 << 14
					}
					b := boardOf(rows)
					grids[0].Load(b.Cells, b.Rows, b.Cols)
					s.Turn(&grids[1], &grids[0])
					if !oracle.Equal(linesOf(&grids[1], 0, b.Cols), rows) {
						t.Fatalf("%v is loaded and turned as %v", rows, linesOf(&grids[1], 0, b.Cols))
					}
					checkSlide(t, s, &grids[2], &grids[3], &grids[rng.IntN(2)], 0)
					checkSlide(t, s, &grids[0], &grids[1], &grids[2+rng.IntN(2)], rng.IntN(2))
				}
			}
		})
	}
}
