// Package oracle plays the game in the plainest way, on tile values, for tests
// to compare with. It shares no code with the engine and imports none of it.
package oracle

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Moves names the four moves, in the order that breaks ties between lines.
const Moves = "UDLR"

// Move returns the rows after one move: 'U', 'D', 'L' or 'R'.
func Move(rows [][]int, move byte) [][]int {
	tiles := slices.Concat(rows...)
	moved := make([]int, len(tiles))
	slide(moved, tiles, len(rows[0]), move)
	return slices.Collect(slices.Chunk(moved, len(rows[0])))
}

// slide moves tiles that are given row by row.
func slide(moved, tiles []int, width int, move byte) {
	// Each line starts at its wall, and its cells are step apart.
	lines, length, nextLine, step := len(tiles)/width, width, width, 1
	if move == 'U' || move == 'D' {
		lines, length, nextLine, step = length, lines, step, nextLine
	}
	wall := 0
	if move == 'D' || move == 'R' {
		wall, step = (length-1)*step, -step
	}
	clear(moved)
	for line := range lines {
		start := wall + line*nextLine
		free, mayMerge := start, false
		for i := range length {
			switch tile := tiles[start+i*step]; {
			case tile == 0:
			case mayMerge && moved[free-step] == tile:
				moved[free-step], mayMerge = 2*tile, false
			default:
				moved[free], free, mayMerge = tile, free+step, true
			}
		}
	}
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
		tiles []int
		line  string
	}
	start := slices.Concat(rows...)
	records, moved, key := []Record{{Tile: Largest(rows)}}, make([]int, len(start)), make([]byte, len(start))
	seen := map[string]bool{}
	isNew := func(tiles []int) bool {
		for i, tile := range tiles {
			key[i] = byte(bits.Len(uint(tile)))
		}
		if seen[string(key)] {
			return false
		}
		seen[string(key)] = true
		return true
	}
	isNew(start)
	for level := []position{{start, ""}}; depth > 0 && len(level) > 0; depth-- {
		var next []position
		for _, from := range level {
			for i := range Moves {
				slide(moved, from.tiles, len(rows[0]), Moves[i])
				if !isNew(moved) {
					continue
				}
				to := position{slices.Clone(moved), from.line + Moves[i:i+1]}
				next = append(next, to)
				if tile := slices.Max(moved); tile > records[len(records)-1].Tile {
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
