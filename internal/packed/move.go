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
	const none = 0xff // stands for the open tile, the last one placed, when it may not merge
	var cells [MaxSide * MaxSide]byte
	top := 0
	for line := range lines {
		from := wall + line*across
		to, open := from, uint8(none)
		// The loop has no branch on a tile, since no such branch could be predicted.
		// A merge steps back and overwrites the open tile. A gap writes a 0 that the next tile covers.
		for range length {
			rank := b.cells[from]
			tile, merges := oneIf(rank != 0), oneIf(rank == open)
			to -= along & -merges
			cells[to&(len(cells)-1)] = rank + uint8(merges)
			to += along & -tile
			open = open&uint8(tile-1) | rank | uint8(-merges)
			top = max(top, int(rank)+merges)
			from += along
		}
	}
	b.cells, b.top = string(cells[:len(b.cells)]), uint8(top)
	return b
}

// Moves returns the board after each of the moves U, D, L, R, or the zero Board for a move that changes nothing.
func (b Board) Moves() (next [4]Board) {
	if b.IsWord() {
		b.wordMoves(&next)
		return next
	}
	for move := range next {
		if moved := b.Move(move >= 2, move%2 == 1); moved != b {
			next[move] = moved
		}
	}
	return next
}

// wordMoves is Moves for a word. One slide gives both moves of an axis.
func (b Board) wordMoves(next *[4]Board) {
	up, down := b.word.Turn().Slide()
	left, right := b.word.Slide()
	down >>= 4 * (kernel.WordSide - b.rows)
	right >>= 4 * (kernel.WordSide - b.cols)
	for move, word := range [4]kernel.Word{up.Turn(), down.Turn(), left, right} {
		if word != b.word {
			next[move] = b
			next[move].word = word
			next[move].top += uint8(oneIf(b.top < b.ceiling && word.Has(b.top+1)))
		}
	}
}

// AfterMove returns a board, in any orientation, that a move has made of b, which is not a word. grew says that the largest tile has doubled.
func (b Board) AfterMove(rows, cols int, cells string, grew bool) Board {
	return Board{cells: cells, measures: measures{rows: uint8(rows), cols: uint8(cols), top: b.top + uint8(oneIf(grew)), ceiling: b.ceiling}}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (b Board) moveWord(sideways, far bool) Board {
	word, length := b.word, b.cols
	if !sideways {
		word, length = word.Turn(), b.rows
	}
	word, slidRight := word.Slide()
	if far {
		word = slidRight >> (4 * (kernel.WordSide - length)) // a narrow board's wall is nearer than the word's
	}
	if !sideways {
		word = word.Turn()
	}
	b.word = word
	if b.top < b.ceiling && word.Has(b.top+1) {
		b.top++
	}
	return b
}
