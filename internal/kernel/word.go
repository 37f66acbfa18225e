package kernel

// Word is a position of up to 4x4 cells with ranks up to MaxWordRank.
// Row r is bits 16r to 16r+15, and column 0 is a row's low four bits.
type Word uint64

// The limits of a Word.
const (
	WordSide    = 4
	MaxWordRank = 15
)

const nibbles = 0x1111111111111111

// Slide moves every row left and right. The caller makes sure that no two tiles of MaxWordRank meet.
func (w Word) Slide() (left, right Word) {
	const low = 0x0000ffff0000ffff
	even := Word(rowMoves[uint16(w)]) | Word(rowMoves[uint16(w>>32)])<<32
	odd := Word(rowMoves[uint16(w>>16)]) | Word(rowMoves[w>>48])<<32
	return even&low | odd&low<<16, even>>16&low | odd&^low
}

// Again says what a second Slide of either result of a Slide would give. It has a bit for each way in which some row differs.
type Again uint8

const (
	leftChanges  Again = 1 << iota // the left result does not give the same two results again
	rightChanges                   // the right result does not
	wallsDiffer                    // the two results do not give the same as each other
)

// Again looks the rows up, which is quicker than two more slides.
func (w Word) Again() Again {
	return Again(rowAgain[uint16(w)] | rowAgain[uint16(w>>16)] | rowAgain[uint16(w>>32)] | rowAgain[w>>48])
}

// LeftIsNew reports whether sliding the left result gives a pair of positions other than the two results.
func (a Again) LeftIsNew() bool { return a&leftChanges != 0 }

// RightIsNew is LeftIsNew for the right result, whose pair must also differ from that of the left result.
func (a Again) RightIsNew() bool { return a&(rightChanges|wallsDiffer) == rightChanges|wallsDiffer }

// Mass adds up the tiles whose rank is floor or more. The sum must be below 2^16.
func (w Word) Mass(floor uint8) uint16 {
	m := (*[256]uint16)(cellMass[int(floor&15)<<8:])
	return m[uint8(w)] + m[uint8(w>>8)] + m[uint8(w>>16)] + m[uint8(w>>24)] +
		m[uint8(w>>32)] + m[uint8(w>>40)] + m[uint8(w>>48)] + m[w>>56]
}

// Turn transposes the position: first the corners of each 2x2 block trade places, then the blocks.
func (w Word) Turn() Word {
	diff := (w ^ w>>12) & 0x0000f0f00000f0f0
	w ^= diff | diff<<12
	diff = (w ^ w>>24) & 0x00000000ff00ff00
	return w ^ (diff | diff<<24)
}

// Has reports whether some cell holds the rank.
func (w Word) Has(rank uint8) bool {
	w ^= Word(rank) * nibbles
	return (w-nibbles)&^w&(8*nibbles) != 0
}

// LinesUp reports whether two tiles of the rank share a row or a column. A product adds up the four cells of each.
func (w Word) LinesUp(rank uint8) bool {
	w ^= Word(rank) * nibbles
	w |= w >> 2
	found := ^(w | w>>1) & nibbles
	return found*0x1111&0xe000e000e000e000|found*0x0001000100010001&0xeeee000000000000 != 0
}

// WordRow packs four cells of a byte each into a row of a Word.
func WordRow(cells uint32) Word {
	cells = (cells | cells>>4) & 0x00ff00ff
	return Word(uint16(cells | cells>>8))
}
