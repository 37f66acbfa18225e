package fault

import (
	"bytes"
	"slices"
)

// A slide moves one row or column of exponents toward index 0, in place.
type slide func(row []byte)

// slideModels puts each faulty slide in all directions, in each one, and in the
// pairs that programs handle with shared code.
func slideModels() []Model {
	const (
		twice     = "a tile merges twice in one move"
		afterGap  = "a tile merges a second time, but only after a gap"
		gap       = "equal tiles do not merge across a gap"
		wrongEnd  = "tiles pair off from the wrong end"
		lastPair  = "the last pair of a row is left unmerged"
		missed    = "a pair that should merge is passed over"
		partSlide = "the slide is incomplete, and leaves gaps"
		lost      = "a lone tile is lost"
		broken    = "a direction is broken or missing"
		boxed     = "large tiles do not merge, as when boxed integers are compared by identity"
	)
	kinds := []Model{
		{Mistake: twice, Variant: "with the next tile", slide: mergeAgain(func(merged, int) bool { return true }), chains: true},
		{Mistake: twice, Variant: "with either neighbour", slide: mergeBothWays, chains: true},
		{Mistake: twice, Variant: "until nothing changes", slide: mergeUntilStill, chains: true},
		{Mistake: afterGap, Variant: "within the pair", slide: mergeAgain(func(m merged, _ int) bool { return m.last > m.first+1 }), chains: true},
		{Mistake: afterGap, Variant: "beyond the pair", slide: mergeAgain(func(m merged, next int) bool { return next > m.last+1 }), chains: true},
		{Mistake: afterGap, Variant: "before or within the pair", slide: mergeAgain(func(m merged, _ int) bool { return m.last > m.to+1 }), chains: true, Minor: true},
		{Mistake: afterGap, Variant: "within or beyond the pair", slide: mergeAgain(func(m merged, next int) bool { return next > m.first+2 }), chains: true, Minor: true},
		{Mistake: gap, slide: func(row []byte) { pair(row); compact(row) }},
		{Mistake: wrongEnd, slide: func(row []byte) { slices.Reverse(row); trueSlide(row); slices.Reverse(row); compact(row) }},
		{Mistake: lastPair, Variant: "in a full row", slide: pairing(func(row []byte, _ int) { pair(row[:len(row)-1]) })},
		{Mistake: lastPair, Variant: "in any row", slide: pairing(func(row []byte, tiles int) { pair(row[:max(tiles-1, 0)]) })},
		{Mistake: lastPair, Variant: "from the last cell", slide: func(row []byte) { trueSlide(row[:len(row)-1]); compact(row) }},
		{Mistake: missed, Variant: "at the wall", slide: pairing(func(row []byte, _ int) { pair(row[1:]) })},
		{Mistake: missed, Variant: "after any merge", slide: pairing(func(row []byte, _ int) { pairSkipping(row, len(row)) })},
		{Mistake: missed, Variant: "next to a merge", slide: pairing(func(row []byte, _ int) { pairSkipping(row, 1) })},
		{Mistake: partSlide, Variant: "after merging", slide: func(row []byte) { compact(row); pair(row) }},
		{Mistake: partSlide, Variant: "one cell after merging", slide: func(row []byte) { compact(row); pair(row); nudge(row) }},
		{Mistake: partSlide, Variant: "one cell before and after", slide: func(row []byte) { nudge(row); pair(row); nudge(row) }},
		{Mistake: partSlide, Variant: "one cell before merging", slide: func(row []byte) { nudge(row); pair(row); compact(row) }},
		{Mistake: partSlide, Variant: "the last cell stays", slide: func(row []byte) { trueSlide(row[:len(row)-1]) }},
		{Mistake: lost, Variant: "after the pairs", slide: pairing(dropUnpaired)},
		{Mistake: lost, Variant: "alone in its row", slide: pairing(dropAlone)},
		{Mistake: broken, Variant: "does nothing", slide: func([]byte) {}},
		{Mistake: broken, Variant: "never merges", slide: compact},
		{Mistake: broken, Variant: "goes the other way", slide: func(row []byte) { slices.Reverse(row); trueSlide(row); slices.Reverse(row) }},
		{Mistake: broken, Variant: "is left mirrored", slide: func(row []byte) { trueSlide(row); slices.Reverse(row) }, Minor: true},
		{Mistake: broken, Variant: "reverses the tiles", slide: func(row []byte) { trueSlide(row); slices.Reverse(row); compact(row) }},
		{Mistake: boxed, Variant: "above 127", slide: mergeBelow(7)},
		{Mistake: boxed, Variant: "above 256", slide: mergeBelow(9)},
	}
	var models []Model
	for _, kind := range kinds {
		kind.faulty = allMoves
		// With every direction broken in the same way, that would be the wrong name for it.
		if kind.Mistake != broken {
			models = append(models, kind)
		}
		for _, d := range directions {
			for _, other := range directions[d:] {
				model := kind
				model.faulty = 1<<d | 1<<other
				model.Where, model.Minor = model.faulty.String(), kind.Minor || other != d
				models = append(models, model)
			}
		}
	}
	return models
}

// trueSlide has no mistake. It is compact, pair and compact in one pass.
func trueSlide(row []byte) {
	tiles, open := 0, byte(0)
	for i, exponent := range row {
		if exponent == 0 {
			continue
		}
		row[i] = 0
		if exponent == open {
			row[tiles-1], open = exponent+1, 0
		} else {
			row[tiles], open = exponent, exponent
			tiles++
		}
	}
}

func compact(row []byte) {
	tiles := 0
	for i, exponent := range row {
		if exponent != 0 {
			row[i], row[tiles] = 0, exponent
			tiles++
		}
	}
}

// nudge moves each tile by one cell at most.
func nudge(row []byte) {
	for i := 1; i < len(row); i++ {
		if row[i-1] == 0 {
			row[i-1], row[i] = row[i], 0
		}
	}
}

// pair merges tiles that touch, and leaves the gaps.
func pair(row []byte) { pairSkipping(row, 0) }

// pairSkipping overlooks some cells after each merge.
func pairSkipping(row []byte, cells int) {
	for i := 0; i+1 < len(row); i++ {
		if row[i] != 0 && row[i] == row[i+1] {
			row[i], row[i+1] = row[i]+1, 0
			i += 1 + cells
		}
	}
}

// pairing makes a slide that compacts rightly, before and after a faulty merge pass.
func pairing(merge func(row []byte, tiles int)) slide {
	return func(row []byte) {
		compact(row)
		merge(row, count(row))
		compact(row)
	}
}

func count(cells []byte) int { return len(cells) - bytes.Count(cells, []byte{0}) }

func dropUnpaired(row []byte, tiles int) {
	pair(row)
	if tiles > 0 {
		row[tiles-1] = 0 // already empty if it was the second of a pair
	}
}

func dropAlone(row []byte, tiles int) {
	pair(row)
	if tiles == 1 {
		row[0] = 0
	}
}

func mergeBelow(exponent byte) slide {
	return pairing(func(row []byte, tiles int) {
		for i := 0; i+1 < tiles; i++ {
			if row[i] != 0 && row[i] == row[i+1] && row[i] < exponent {
				row[i], row[i+1] = row[i]+1, 0
			}
		}
	})
}

// mergeBothWays lets each arriving tile merge with all those before it, so 4 2 2 becomes 8.
func mergeBothWays(row []byte) {
	tiles := 0
	for i, exponent := range row {
		if exponent == 0 {
			continue
		}
		row[i] = 0
		for tiles > 0 && row[tiles-1] == exponent {
			tiles--
			row[tiles] = 0
			exponent++
		}
		row[tiles] = exponent
		tiles++
	}
}

// merged is the cells that a tile's first and last parts came from, and the cell that it goes to.
type merged struct{ first, last, to int }

// mergeAgain lets a merged tile take the tile from cell next too, where a rule allows it. So 2 2 4 can become 8, but not 4 2 2.
func mergeAgain(allowed func(m merged, next int) bool) slide {
	return func(row []byte) {
		m := merged{to: -1}
		for i, exponent := range row {
			if exponent == 0 {
				continue
			}
			row[i] = 0
			if m.to >= 0 && row[m.to] == exponent && (m.first == m.last || allowed(m, i)) {
				m.last, exponent = i, exponent+1
			} else {
				m = merged{i, i, m.to + 1}
			}
			row[m.to] = exponent
		}
	}
}

func mergeUntilStill(row []byte) {
	for before := -1; before != count(row); {
		before = count(row)
		trueSlide(row)
	}
}
