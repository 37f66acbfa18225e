package packed

import "github.com/tilemax/tilemax/internal/kernel"

// Move slides the tiles along the rows if sideways, else along the columns,
// and toward the last row or column if far, else toward the first.
func (b Board) Move(sideways, far bool) Board {
	if b.IsWord() {
		return b.moveWord(sideways, far)
	}
	lines, length, across, along := int(b.cols), int(b.rows), 1, int(b.cols)
	if sideways {
		lines, length, across, along = length, lines, along, across
	}
	wall := 0
	if far {
		wall, along = (length-1)*along, -along
	}
	const none = 0xff // no tile is open to a merge
	var cells [MaxSide * MaxSide]byte
	top := 0
	for line := range lines {
		from := wall + line*across
		// There is no branch on a tile, since none could be predicted. A gap writes a 0 that the next tile covers.
		to, open := from, uint8(none)
		for range length {
			e := b.cells[from]
			tile, merges := flag(e != 0), flag(e == open)
			to -= along & -merges
			cells[to&(len(cells)-1)] = e + uint8(merges)
			to += along & -tile
			open = open&uint8(tile-1) | e | uint8(-merges)
			top = max(top, int(e)+merges)
			from += along
		}
	}
	b.cells, b.top = string(cells[:len(b.cells)]), uint8(top)
	return b
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (b Board) moveWord(sideways, far bool) Board {
	word, length := b.word, b.cols
	if !sideways {
		word, length = word.Turn(), b.rows
	}
	word, right := word.Slide()
	if far {
		word = right >> (4 * (kernel.WordSide - length)) // a narrow board's wall is nearer than the word's
	}
	if !sideways {
		word = word.Turn()
	}
	if b.word = word; b.top < b.ceiling && word.Has(b.top+1) {
		b.top++
	}
	return b
}
