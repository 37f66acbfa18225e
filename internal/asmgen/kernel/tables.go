package main

import (
	"bytes"
	"fmt"
	"slices"
)

// wordTables returns the tables of kernel.Word as Go source. As data in the
// binary they cost nothing at start-up; building them took a millisecond.
func wordTables() string {
	var text bytes.Buffer
	text.WriteString(generated + "package kernel\n\n")
	text.WriteString("// rowMoves[row] is the row slid left, and above it the row slid right.\nvar rowMoves = [1 << 16]uint32{")
	for row := range 1 << 16 {
		moved := slideRow(row)
		fmt.Fprintf(&text, "%s0x%04x%04x,", separator(row), moved.right, moved.left)
	}
	text.WriteString("\n}\n\n// rowAgain[row] is a digit, whose low three bits are the row's Again.\nconst rowAgain = \"")
	for row := range 1 << 16 {
		if row%256 == 0 {
			text.WriteString("\" +\n\t\"")
		}
		fmt.Fprint(&text, again(row))
	}
	text.WriteString("\"\n\n// cellMass[floor<<8|two cells] is their tiles at or above the floor, added up.\nvar cellMass = [1 << 12]uint16{")
	for i := range 1 << 12 {
		mass := 0
		for _, rank := range []int{i & 15, i >> 4 & 15} {
			if rank >= i>>8 {
				mass += 1 << rank >> 1
			}
		}
		fmt.Fprintf(&text, "%s%d,", separator(i), mass)
	}
	text.WriteString("\n}\n")
	return text.String()
}

func separator(index int) string {
	if index%16 == 0 {
		return "\n\t"
	}
	return " "
}

// slidRow is a row of a kernel.Word after a slide to either wall.
type slidRow struct{ left, right int }

func slideRow(row int) slidRow {
	cells := []int{row & 15, row >> 4 & 15, row >> 8 & 15, row >> 12}
	left := slideLeft(cells)
	slices.Reverse(cells)
	right := slideLeft(cells)
	return slidRow{left[0] | left[1]<<4 | left[2]<<8 | left[3]<<12, right[3] | right[2]<<4 | right[1]<<8 | right[0]<<12}
}

// again returns the kernel.Again of a row.
func again(row int) (bits int) {
	once := slideRow(row)
	fromLeft, fromRight := slideRow(once.left), slideRow(once.right)
	for bit, differs := range []bool{fromLeft != once, fromRight != once, fromLeft != fromRight} {
		if differs {
			bits |= 1 << bit
		}
	}
	return bits
}

// slideLeft leaves two cells of 15 unmerged, since their sum would not fit.
func slideLeft(cells []int) []int {
	slid, open := []int{}, 0
	for _, cell := range cells {
		switch {
		case cell == 0:
		case cell == open && cell < 15:
			slid[len(slid)-1]++
			open = 0
		default:
			slid, open = append(slid, cell), cell
		}
	}
	return append(slid, 0, 0, 0, 0)[:4]
}
