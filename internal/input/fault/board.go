package fault

import "github.com/tilemax/tilemax/internal/packed"

// OfBoard returns the fault of a board that packed.New has refused.
func OfBoard(rows, cols int) *Fault {
	if f := CheckSize(rows, cols); f != nil {
		return f
	}
	return &Fault{Kind: TooLarge, Err: packed.ErrTooLarge}
}

// CheckSize returns the fault of a size that no board can have, or nil.
func CheckSize(rows, cols int) *Fault {
	err := packed.CheckSize(rows, cols)
	if err == nil {
		return nil
	}
	side := max(rows, cols)
	if min(rows, cols) < 1 {
		side = 0
	}
	return &Fault{Kind: BadSize, Have: side, Want: packed.MaxSide, Err: err}
}
