package kernel

import (
	"slices"
	"unsafe"
)

// Board is a position given row by row.
type Board struct {
	Cells      string
	Rows, Cols int
	Tags       [2]uint32 // for its rows as lines, and for its columns
}

// PutBoards puts each board into a free lane of either queue, which must be fit
// alike. The first queue gets the longer of its rows and its columns as lines.
func PutBoards(queues *[2]Queue, boards []Board, w Scratch) {
	const leastToTranspose = 6
	rows, cols := boards[0].Rows, boards[0].Cols
	isMixed := slices.ContainsFunc(boards, func(b Board) bool { return b.Rows != rows || b.Cols != cols })
	switch {
	case isMixed || len(boards) < leastToTranspose || queues[0].Taken|queues[1].Taken != 0 || min(rows*cols, queues[0].width()) < gridLines:
		putEach(queues, boards, w.grid)
	case rows > cols:
		transposeBoards([2]*Queue{&queues[1], &queues[0]}, boards, w)
	default:
		transposeBoards([2]*Queue{&queues[0], &queues[1]}, boards, w)
	}
}

// putEach is PutBoards for any boards, one at a time.
func putEach(queues *[2]Queue, boards []Board, g *Grid) {
	for _, b := range boards {
		g.Load(b.Cells, b.Rows, b.Cols)
		for turn, tag := range b.Tags {
			q := &queues[turn]
			if b.Rows > b.Cols {
				q = &queues[1-turn]
			}
			q.Tags.Set(q.PutGrid(g, 0, 1-turn), tag) // the lines of the grid are the board's columns
		}
	}
}

// transposeBoards is PutBoards for empty queues and boards of one shape. Sixteen cells of 32 boards
// are the rows of a grid, so one turn makes them into 16 vectors, which both queues get.
func transposeBoards(queues [2]*Queue, boards []Board, w Scratch) {
	rows, cols, width := boards[0].Rows, boards[0].Cols, queues[0].width()
	for turn, q := range queues {
		q.Taken = 1<<len(boards) - 1
		for lane := range boards {
			q.Tags.Set(lane, boards[lane].Tags[turn])
		}
		for strip := range q.strips(q.Taken) {
			q.cover(strip, rows, cols, turn)
		}
	}
	staged, turned := (*[gridLines][2]sixteen)(unsafe.Pointer(&w.lines[0])), (*[gridLines][2]sixteen)(unsafe.Pointer(&w.lines[gridBlock]))
	for first := 0; first < len(boards); first += gridRow {
		some := boards[first:min(first+gridRow, len(boards))]
		var lanes [2][2]unsafe.Pointer // by queue, and by half of the 32 boards
		for i := range 4 {
			cells, _ := queues[i/2].lane(first + i%2*gridLines)
			lanes[i/2][i%2] = unsafe.Pointer(&cells[0])
		}
		*staged = [gridLines][2]sixteen{}
		for cell := 0; cell < rows*cols; cell += gridLines {
			start := min(cell, rows*cols-gridLines) // the last 16 cells may overlap those before
			for i := range some {
				staged[i%gridLines][i/gridLines&1] = *(*sixteen)(unsafe.Pointer(unsafe.StringData(some[i].Cells[start:][:gridLines])))
			}
			queues[0].kind.grid.turnBothWalls(unsafe.Pointer(turned), unsafe.Pointer(staged), gridLines, gridLines)
			spread(&lanes, turned, start/cols, start%cols, cols, queues[0].stride, width)
		}
	}
}

type sixteen [gridLines]byte

// spread copies 16 vectors to their cells, from a row and a column on: as they are to the first queue, and turned to the second.
func spread(lanes *[2][2]unsafe.Pointer, vectors *[gridLines][2]sixteen, row, col, cols, stride, width int) {
	for i := range vectors {
		plain, turned := row*stride+col*width, col*stride+row*width
		low, high := vectors[i][0], vectors[i][1]
		*(*sixteen)(unsafe.Add(lanes[0][0], plain)), *(*sixteen)(unsafe.Add(lanes[0][1], plain)) = low, high
		*(*sixteen)(unsafe.Add(lanes[1][0], turned)), *(*sixteen)(unsafe.Add(lanes[1][1], turned)) = low, high
		col++
		if col == cols {
			row, col = row+1, 0
		}
	}
}
