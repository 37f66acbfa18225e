// Package collect is what every reader of boards has in common: the options that it is given,
// the rules by which cells become a board, and the list that it fills. It reads nothing itself.
package collect

import (
	"fmt"
	"io"
	"math"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/packed"
)

// Options settle what a file leaves open. The zero value settles nothing.
type Options struct {
	Format     string // one of input.Formats; "" is "auto"
	Rows, Cols int    // the size of every board, or 0
	Exponents  bool   // a cell n stands for the tile 2^n, and 0 for an empty cell
	Tiles      bool   // the cells are tiles, even on a board that looks like exponents
	Extra      bool   // fill in Keys.Extra
	// DefaultDepth says that the boards will be searched to a depth that the user did not give.
	// A record whose own depth stands outside its query is then a bad board.
	DefaultDepth bool
	// Earlier takes the readings of release 08c00b9 where a flag must now decide, so that its runs can be resumed.
	Earlier bool
	// Open, if set, stands in for os.Open. It is given "-" for standard input.
	Open func(name string) (io.ReadCloser, error)
}

// Notation is how the cells are written.
func (o *Options) Notation() lex.Notation { return lex.NotationOf(o.Exponents) }

// IsFlat reports whether a row of so many cells is a whole board of several rows.
func (o *Options) IsFlat(cells int) bool { return o.Rows > 1 && cells == o.Rows*o.Cols }

// CheckSize returns the fault of a size that no board can have, or that --size rules out.
func (o *Options) CheckSize(rows, cols int) *fault.Fault {
	if f := fault.CheckSize(rows, cols); f != nil {
		return f
	}
	if o.Rows > 0 && (rows != o.Rows || cols != o.Cols) {
		return fault.New(fault.OtherSize, "the board is %dx%d, and --size says %dx%d", rows, cols, o.Rows, o.Cols)
	}
	return nil
}

// MayBeTable reports whether an input's first table, so wide, may hold a flat board in each row, with no --size to tell.
func (o *Options) MayBeTable(cols int) bool {
	return o.Rows == 0 && !o.Earlier && (cols == 9 || cols == 16 || cols == 25)
}

// TableOrBoard is the refusal of a table for which MayBeTable holds.
func TableOrBoard(rows, cols int) *fault.Fault {
	f := fault.New(fault.TableOrBoard, "a row of %d cells may be a whole board", cols).Counts(cols, 0).OutsideBoards()
	f = OrFlat(f, ":", cols)
	if rows > packed.MaxSide {
		return f
	}
	return f.Advise(fmt.Sprintf(", or `%s` if the rows make one board", SizeFlag(rows, cols)), SizeFlag(rows, cols))
}

// OrFlat adds, after a sign, the advice for rows that have the cells of a square board, if they have.
func OrFlat(f *fault.Fault, sign string, cols int) *fault.Fault {
	side := int(math.Sqrt(float64(cols)))
	if side < 2 || side > packed.MaxSide || side*side != cols {
		return f
	}
	flag := SizeFlag(side, side)
	return f.Advise(fmt.Sprintf("%s use `%s` if each row is a whole board", sign, flag), flag)
}

// SizeFlag spells the flag that gives a size.
func SizeFlag(rows, cols int) string {
	if rows == cols {
		return fmt.Sprintf("--size %d", rows)
	}
	return fmt.Sprintf("--size %dx%d", rows, cols)
}
