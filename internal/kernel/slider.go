package kernel

import (
	"encoding/binary"
	"unsafe"
)

// Found is what sliding a Grid has found, with a bit for each fact. Facts explains them.
type Found uint8

// The facts.
const (
	Tripled Found = 1 << iota
	NearStill
	Idle
	FarStill
	Made
)

// Slider runs a kernel's routines on grids. One goroutine needs one.
type Slider struct {
	gridRoutines
	wide   *gridRoutines
	lines  unsafe.Pointer         // where a slide keeps the paired tiles
	masks  [4]Bits                // Made, Idle, Still and Tripled, as in Facts
	sums   [4][gridRow / 8]uint64 // a wide routine writes past the third
	length uint8
}

// NewSlider returns a Slider.
func NewSlider(k *Kind) *Slider {
	return &Slider{gridRoutines: k.grid, wide: k.wideGrid, lines: unsafe.Pointer(&allocate((MaxSide + 3) * Lanes)[Lanes])}
}

// Slide fills a grid by moving one wall of another both ways along its lines.
func (s *Slider) Slide(to, from *Grid, wall int, target uint8) Found {
	to.fit(from.Lines, from.Length)
	routines := s.routinesFor(from.Lines)
	length, tail, longest := from.Length, to.tail(), uint8(1)
	var made, merged, moved, tripled uint32 // a bit for each lane of a row
	for line := 0; line < from.Lines; line += gridLines {
		first, into := from.at(line*(gridStrip/gridLines)+wall*gridLines), to.at(line*(gridStrip/gridLines))
		lanes, row := ^uint32(0), 0
		switch {
		case routines.width > gridRow && line > 0: // the first call has slid this strip too
			row = 1
		case routines.width >= gridRow:
			routines.slide(into, length, s.lines, unsafe.Add(into, tail), first, unsafe.Add(first, (length-1)*gridRow),
				gridRow, int(target), unsafe.Pointer(&s.masks), unsafe.Pointer(&s.length))
		default:
			lanes = s.slideParts(into, first, from.Lines-line, length, tail, target)
		}
		made |= s.masks[0].row(row) & lanes
		merged |= ^s.masks[1].row(row) & lanes
		moved |= ^s.masks[2].row(row) & lanes
		tripled |= s.masks[3].row(row) & lanes
		longest = max(longest, s.length)
	}
	to.Length = int(longest)
	some := anyOf(tripled)*Tripled | anyOf(moved<<gridLines)*NearStill | anyOf(merged)*Idle | anyOf(moved>>gridLines)*FarStill | anyOf(made)*Made
	return some ^ (NearStill | Idle | FarStill)
}

// anyOf is 1 if some lane is set, and else 0.
func anyOf(lanes uint32) Found { return Found(-uint64(lanes) >> 63) }

// slideParts slides a strip with routines that take less than a row, and returns the lanes that they have reported on.
func (s *Slider) slideParts(to, first unsafe.Pointer, lines, length, tail int, target uint8) (lanes uint32) {
	if lines+s.width <= gridLines { // no call will write the last lanes
		clear(unsafe.Slice((*byte)(to), tail+gridBlock))
	}
	longest := uint8(0)
	for line := 0; line < min(lines, gridLines); line += s.width {
		from, step := unsafe.Add(first, line), gridRow
		for lane := line; lane < gridRow; lane += gridLines {
			mirror := unsafe.Add(first, (length-1)*gridRow)
			s.slide(unsafe.Add(to, lane), length, s.lines, unsafe.Add(to, tail+lane), from, mirror,
				step, int(target), unsafe.Pointer(&s.masks[0][lane/8]), unsafe.Pointer(&s.length))
			lanes |= (1<<s.width - 1) << lane
			from, step = unsafe.Add(mirror, line), -gridRow
		}
		longest = max(longest, s.length)
	}
	s.length = longest
	return lanes
}

// row returns the bits of the first or the second 32 lanes, which is as many as a Grid's row has.
func (b *Bits) row(index int) uint32 { return binary.LittleEndian.Uint32(b[index&1*4:]) }

// routinesFor returns the quickest routines for so many lines. A turn has lines on both axes, so the fewer decide.
func (s *Slider) routinesFor(lines int) *gridRoutines {
	if s.wide != nil && lines > gridLines {
		return s.wide
	}
	return &s.gridRoutines
}

// Turn fills a grid with the transpose of each wall of another, which Load or Slide has made.
func (s *Slider) Turn(to, from *Grid) {
	to.fit(from.Length, from.Lines)
	s.routinesFor(min(from.Lines, from.Length)).turnBothWalls(to.at(0), from.at(0), from.Lines, from.Length)
}

func (r *gridRoutines) turnBothWalls(to, from unsafe.Pointer, lines, length int) {
	r.turn(to, from, lines, length)
	if r.width < gridRow {
		r.turn(unsafe.Add(to, gridLines), unsafe.Add(from, gridLines), lines, length)
	}
}

// Pairs has a count in 16 bits for each way. A way is twice a wall, plus 1 for a turn to the other axis.
type Pairs uint64

// Weigh is Turn that also counts the tiles of a rank, and for each way the pairs of them that the next move would merge.
func (s *Slider) Weigh(to, from *Grid, rank uint8) (tiles uint64, pairs Pairs) {
	to.fit(from.Length, from.Lines)
	s.routinesFor(min(from.Lines, from.Length)).weigh(to.at(0), from.at(0), from.Lines, from.Length, int(rank), unsafe.Pointer(&s.sums))
	if s.width < gridRow {
		s.weigh(to.at(gridLines), from.at(gridLines), from.Lines, from.Length, int(rank), unsafe.Pointer(&s.sums[0][2]))
	}
	along, across := &s.sums[1], &s.sums[2]
	near := along[0] + along[1] + (across[0]+across[1])<<16
	far := along[2] + along[3] + (across[2]+across[3])<<16
	return s.sums[0][0] + s.sums[0][1], Pairs(near | far<<32)
}

// Of returns the count for a way.
func (p Pairs) Of(way uint8) uint64 { return uint64(uint16(p >> (16 * way & 63))) }

// Below has a bit for each way whose count is less than n.
func (p Pairs) Below(n uint64) uint8 {
	const top = 0x8000 * groupOnes
	enough := ((uint64(p) | top) - min(n, 0x7fff)*groupOnes) & top
	return uint8((enough^top)>>15*(1<<48|1<<33|1<<18|1<<3)>>48) & 15
}
