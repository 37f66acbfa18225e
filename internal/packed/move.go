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
	var cells [MaxSide * MaxSide]byte
	for line := range lines {
		from := wall + line*across
		to, open := from, uint8(0)
		for range length {
			switch e := b.cells[from]; e {
			case 0:
			case open:
				cells[to-along], open = e+1, 0
				b.top = max(b.top, e+1)
			default:
				cells[to], open = e, e
				to += along
			}
			from += along
		}
	}
	b.cells = string(cells[:len(b.cells)])
	return b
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
