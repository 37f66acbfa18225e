package text

import (
	"cmp"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// cleanBoard is the layout that a form always reads as a board, once it has read a board and nothing is pending.
// Nearly all of a large file is such boards, and the lexer can take them whole.
type cleanBoard uint8

const (
	noShortCut  cleanBoard = iota
	sizeAndRows            // a size line, and that many rows
	bareRows               // the rows that --size asks for, or else a square and a blank line
	oneRow                 // all the cells that --size asks for
)

// cleanBoard returns the layout that every reading would take for its next board.
func (c *chooser) cleanBoard() cleanBoard {
	clean := c.readings[0].form.clean
	for _, r := range c.readings {
		m := &r.memory
		pending := len(r.held) > 0 || m.skipping || m.lacking > 0 || m.vacant.line > 0
		mayReject := len(c.readings) > 1 && clean != bareRows // a wrong count rejects a form
		if r.form.clean != clean || !m.lastWasGood() || pending || mayReject {
			return noShortCut
		}
	}
	return clean
}

// takeCleanBoards is a short cut past the forms. It returns how many lines to classify before it is worth trying again.
func (r *reader) takeCleanBoards() (lines int) {
	clean, rows, cols := r.cleanBoard(), r.out.Rows, r.out.Cols
	r.lexer.Pause = lex.Never
	side := int(r.readings[0].memory.side)
	switch {
	case clean == sizeAndRows && rows == 0:
		r.lexer.Pause = lex.BeforeSizes
		r.takeSquares()
	case clean == bareRows && rows == 0 && side > 1:
		r.lexer.Pause = lex.AfterGaps
		r.takeRows(side, side, true)
	case clean == bareRows && cols > 1 && len(r.lines) < rows:
		r.takeRows(rows, cols, false)
		return rows - len(r.lines)
	case clean == oneRow:
		r.takeRows(1, rows*cols, false)
	}
	return batch
}

// takeSquares takes boards as the judges write them. It is the reader's hottest loop, and serves only a chosen reading.
func (r *reader) takeSquares() {
	m := &r.readings[0].memory
	for len(r.lines) == 0 && !r.out.Stopped() {
		line := r.lexer.LineNumber + 1
		side, cells := r.lexer.Square()
		if side == 0 {
			return
		}
		b, err := packed.New(side, side, cells)
		if err != nil {
			r.out.Fail(m.badBoard(0, fault.OfBoard(side, side).OnLine(line)).fault)
			return
		}
		m.record(&b)
		r.out.SendBoard((*board.Board)(&b), line)
	}
}

// takeRows takes boards that are written as so many lines of so many cells.
func (r *reader) takeRows(lines, width int, blankAfter bool) {
	rows, cols := cmp.Or(r.out.Rows, lines), cmp.Or(r.out.Cols, width)
	for len(r.lines) == 0 && !r.out.Stopped() {
		if r.lexer.Blank() {
			r.passGap()
			continue
		}
		if len(r.readings) > 1 && r.out.Rows > 0 && r.readings[0].memory.touching {
			return // grids that touch reject a form
		}
		line := r.lexer.LineNumber + 1
		cells := r.lexer.Rows(lines, width, blankAfter)
		if cells == nil {
			return
		}
		r.deliverClean(line, rows, cols, cells, !blankAfter)
	}
}

func (c *chooser) passGap() {
	for _, r := range c.readings {
		r.memory.passGap()
	}
}

// deliverClean delivers a board that every reading would have read. touching is whether no gap has followed the board yet.
func (c *chooser) deliverClean(line, rows, cols int, cells []byte, touching bool) {
	b, err := packed.New(rows, cols, cells)
	if len(c.readings[0].notices) > 0 {
		c.notify(c.readings[0], line)
	}
	for _, r := range c.readings {
		r.memory.record(&b)
		r.memory.touching, r.memory.almostRow = touching, nil
		if err != nil {
			r.memory.latest = badBoard
		}
	}
	if err != nil {
		c.out.Fail(fault.OfBoard(rows, cols).OnLine(line))
		return
	}
	c.out.SendBoard((*board.Board)(&b), line)
}
