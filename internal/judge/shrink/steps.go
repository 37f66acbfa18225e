package shrink

import (
	"slices"

	"github.com/tilemax/tilemax/internal/judge/grid"
)

// squeezed drops the empty rows and columns, as far as the grid stays square.
func squeezed(g grid.Grid) []grid.Grid {
	var rows, cols []int
	for _, i := range g.Tiles() {
		rows, cols = append(rows, i/g.Side), append(cols, i%g.Side)
	}
	slices.Sort(cols)
	rows, cols = slices.Compact(rows), slices.Compact(cols)
	return []grid.Grid{grid.Make(max(len(rows), len(cols)), func(r, c int) byte {
		if r >= len(rows) || c >= len(cols) {
			return 0
		}
		return g.At(rows[r], cols[c])
	})}
}

// corners cuts squares out of the four corners, smallest first.
func corners(g grid.Grid) []grid.Grid {
	var cuts []grid.Grid
	for side := 1; side < g.Side; side++ {
		if side > grid.Small && side != g.Side/2 && side != g.Side-1 {
			continue
		}
		far := g.Side - side
		for _, at := range [][2]int{{0, 0}, {0, far}, {far, 0}, {far, far}} {
			cuts = append(cuts, grid.Make(side, func(r, c int) byte { return g.At(at[0]+r, at[1]+c) }))
		}
	}
	return cuts
}

// withoutCross drops one row and one column. A large grid has too many such
// pairs to try, so only its three emptiest rows and columns take part.
func withoutCross(g grid.Grid) []grid.Grid {
	var cuts []grid.Grid
	for _, row := range emptiestRows(g) {
		for _, col := range emptiestRows(g.Turn(grid.Transpose)) {
			cuts = append(cuts, grid.Make(g.Side-1, func(r, c int) byte { return g.At(past(row, r), past(col, c)) }))
		}
	}
	return cuts
}

func past(dropped, i int) int {
	if i >= dropped {
		return i + 1
	}
	return i
}

func emptiestRows(g grid.Grid) []int {
	rows, tiles := make([]int, g.Side), make([]int, g.Side)
	for _, i := range g.Tiles() {
		tiles[i/g.Side]++
	}
	for r := range rows {
		rows[r] = r
	}
	slices.SortStableFunc(rows, func(a, b int) int { return tiles[a] - tiles[b] })
	if g.Side > grid.Small {
		return rows[:3]
	}
	return rows
}

// fewerTiles clears runs of tiles: halves, then quarters, and at last single ones.
func fewerTiles(g grid.Grid) []grid.Grid {
	var cuts []grid.Grid
	tiles := g.Tiles()
	for length := len(tiles) / 2; length > 0; length /= 2 {
		for run := range slices.Chunk(tiles, length) {
			cut := g.Clone()
			for _, i := range run {
				cut.Cells[i] = 0
			}
			cuts = append(cuts, cut)
		}
	}
	return cuts
}

// lowerTiles scales all tiles down until the least is 2, or halves those from some size up.
func lowerTiles(g grid.Grid) []grid.Grid {
	kinds := slices.Compact(slices.Sorted(slices.Values(g.Cells)))
	if kinds[0] == 0 {
		kinds = kinds[1:]
	}
	cuts := []grid.Grid{g.Map(func(exponent byte) byte { return exponent - kinds[0] + 1 })}
	for _, from := range kinds {
		cuts = append(cuts, g.Map(func(exponent byte) byte {
			if exponent >= from {
				return max(exponent-1, 1)
			}
			return exponent
		}))
	}
	return cuts
}
