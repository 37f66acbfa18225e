// Package oracle plays the game in the plainest way, on tile values, for tests
// to compare with. It shares no code with the engine and imports none of it.
package oracle

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Moves names the four moves, in the order that breaks ties between lines.
const Moves = "UDLR"

// Move returns the rows after one move: 'U', 'D', 'L' or 'R'.
func Move(rows [][]int, move byte) [][]int {
	switch move {
	case 'U':
		return Transpose(Move(Transpose(rows), 'L'))
	case 'D':
		return Transpose(Move(Transpose(rows), 'R'))
	case 'R':
		return Mirror(Move(Mirror(rows), 'L'))
	}
	moved := make([][]int, len(rows))
	for r, row := range rows {
		tiles := slices.DeleteFunc(slices.Clone(row), func(tile int) bool { return tile == 0 })
		moved[r] = make([]int, len(row))
		for c := 0; len(tiles) > 0; c++ {
			if len(tiles) > 1 && tiles[0] == tiles[1] {
				moved[r][c], tiles = 2*tiles[0], tiles[2:]
			} else {
				moved[r][c], tiles = tiles[0], tiles[1:]
			}
		}
	}
	return moved
}

// Play returns the rows after a line of moves.
func Play(rows [][]int, line string) [][]int {
	for _, move := range []byte(line) {
		rows = Move(rows, move)
	}
	return rows
}

// Transpose swaps rows and columns.
func Transpose(rows [][]int) [][]int {
	turned := make([][]int, len(rows[0]))
	for c := range turned {
		turned[c] = make([]int, len(rows))
		for r, row := range rows {
			turned[c][r] = row[c]
		}
	}
	return turned
}

// Mirror reverses every row.
func Mirror(rows [][]int) [][]int {
	mirrored := make([][]int, len(rows))
	for r, row := range rows {
		mirrored[r] = slices.Clone(row)
		slices.Reverse(mirrored[r])
	}
	return mirrored
}

// Largest returns the largest tile.
func Largest(rows [][]int) int { return slices.Max(slices.Concat(rows...)) }

// Equal reports whether two boards are the same.
func Equal(a, b [][]int) bool { return slices.EqualFunc(a, b, slices.Equal) }

// Record is a tile, and the first of the shortest lines that make it.
type Record struct {
	Tile int
	Line string
}

// Records visits every position within depth moves, breadth first, and returns
// each new largest tile as it appears, from the starting one to the answer.
func Records(rows [][]int, depth int) []Record {
	type position struct {
		rows [][]int
		line string
	}
	records := []Record{{Tile: Largest(rows)}}
	seen := map[string]bool{fmt.Sprint(rows): true}
	for level := []position{{rows, ""}}; depth > 0 && len(level) > 0; depth-- {
		var next []position
		for _, from := range level {
			for _, move := range []byte(Moves) {
				to := position{Move(from.rows, move), from.line + string(move)}
				key := fmt.Sprint(to.rows)
				if seen[key] {
					continue
				}
				seen[key] = true
				next = append(next, to)
				if tile := Largest(to.rows); tile > records[len(records)-1].Tile {
					records = append(records, Record{tile, to.line})
				}
			}
		}
		level = next
	}
	return records
}

// Solve returns the answer at a depth, and its line.
func Solve(rows [][]int, depth int) Record {
	records := Records(rows, depth)
	return records[len(records)-1]
}

// Random makes a board whose density and variety of tiles are random too. Its
// tiles are smallest, or up to nine doublings of it.
func Random(rng *rand.Rand, height, width, smallest int) [][]int {
	empty, kinds := rng.Float64()*rng.Float64(), 1+rng.IntN(1+rng.IntN(10))
	rows := make([][]int, height)
	for r := range rows {
		rows[r] = make([]int, width)
		for c := range rows[r] {
			if rng.Float64() >= empty {
				rows[r][c] = smallest << rng.IntN(kinds)
			}
		}
	}
	return rows
}
