package input

import (
	"fmt"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
)

// kind is what a line is, as far as it shows by itself.
type kind uint8

const (
	blank     kind = iota
	row            // numbers, or what looks too much like them to skip; one number may be a size or a count
	title          // any other text
	ornament       // a comment or a rule: a title that does not end a heading
	heading        // "Sample Output 1"
	answer         // "=> 16"
	rectangle      // "3x5"
	command        // "4 left"
	direction      // "L"
)

// line is a classified line.
type line struct {
	kind     kind
	sep      byte // what parts a spreadsheet's cells, or 0 for spaces
	wrapped  bool // the row is in brackets
	oddFirst bool // the first number is no tile, but may be a size
	move     board.Direction

	// A row's exponents start at block.cells[at].
	//
	//	2,,4,,    width 5, used 3
	at, width, used int32

	value int   // the first number; for a rectangle the rows, with the columns in width
	fault error // what is wrong, apart from oddFirst; for text, why it is no row
}

// lone reports whether the line is one number, perhaps with blank cells after it.
func (l *line) lone() bool { return l.kind == row && l.used == 1 && l.fault == nil }

// empty reports whether the line is a spreadsheet's row with nothing in it.
func (l *line) empty() bool { return l.kind == row && l.used == 0 }

// fits reports whether the line is a row of so many cells, not counting blank ones after them.
func (l *line) fits(cols int) bool {
	return l.kind == row && int(l.used) <= cols && cols <= int(l.width)
}

// badTile says why the row's cells are not all tiles, if they are not.
func (l *line) badTile() error {
	if l.oddFirst {
		_, err := packed.Exponent(int64(l.value))
		return err
	}
	return l.fault
}

// misfit says why the line is no row of a board so wide.
func (l *line) misfit(cols int) error {
	if l.fault != nil {
		return l.fault
	}
	n := int(l.width)
	if int(l.used) > cols {
		n = int(l.used)
	}
	return fmt.Errorf("the row has %s, and the board is %d wide", plural(n, "tile"), cols)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
