package npy

import (
	"fmt"
	"math"

	"github.com/tilemax/tilemax/internal/input/fault"
	"github.com/tilemax/tilemax/internal/input/lex"
	"github.com/tilemax/tilemax/internal/input/sink"
	"github.com/tilemax/tilemax/internal/packed"
)

// layout is how an array divides into boards.
type layout struct {
	cellFormat
	boards, rows, cols int
	byColumns          bool // the only board is stored column by column
	flatSide           int  // the side of the boards, if each row of the only board could be a board; else 0
}

// boardSize is in bytes.
func (l *layout) boardSize() int { return l.rows * l.cols * l.dtype.size }

func layoutOf(h header, opts *sink.Options) (layout, *fault.Fault) {
	shape, cells := h.shape, opts.Rows*opts.Cols
	var l layout
	switch {
	case len(shape) == 3:
		l = layout{boards: shape[0], rows: shape[1], cols: shape[2]}
	case len(shape) == 2 && cells > 0 && shape[1] == cells:
		l = layout{boards: shape[0], rows: opts.Rows, cols: opts.Cols}
	case len(shape) == 2:
		l = layout{boards: 1, rows: shape[0], cols: shape[1]}
		if cells == 0 && l.rows != l.cols {
			l.flatSide = sideOf(l.cols)
		}
	case len(shape) == 1 && cells > 0 && shape[0] == cells:
		l = layout{boards: 1, rows: opts.Rows, cols: opts.Cols}
	case len(shape) == 1:
		f := fault.New(fault.BadNPY, "the array is one flat row of %s, and needs a --size with as many", fault.Plural(shape[0], "cell"))
		return l, adviseFlat(f, sideOf(shape[0]))
	default:
		return l, fault.New(fault.BadNPY, "the array has %d dimensions: reshape it to boards x rows x columns", len(shape))
	}
	if f := opts.CheckSize(l.rows, l.cols); f != nil {
		return l, adviseFlat(f, l.flatSide)
	}
	if h.fortran && l.boards > 1 && l.rows*l.cols > 1 {
		return l, fault.New(fault.BadNPY, "the array is in Fortran order, which spreads each board over the whole file: save np.ascontiguousarray(boards)")
	}
	isFlat := len(shape) == 1 || len(shape) == 2 && shape[1] == cells
	l.byColumns = h.fortran && !isFlat && l.boards == 1
	l.cellFormat = cellFormat{h.dtype, lex.NotationOf(opts.Exponents)}
	return l, nil
}

// sideOf returns the side of the square board that has so many cells, or 0 if there is none.
func sideOf(cells int) int {
	side := int(math.Sqrt(float64(cells)))
	if side < 2 || side > packed.MaxSide || side*side != cells {
		return 0
	}
	return side
}

func flatFlag(side int) string { return fmt.Sprintf("--size %d", side) }

func adviseFlat(f *fault.Fault, side int) *fault.Fault {
	if side == 0 {
		return f
	}
	return f.Advise("; use `"+flatFlag(side)+"` if each row is a whole board", flatFlag(side))
}
