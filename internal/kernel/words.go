package kernel

import (
	"encoding/binary"
	"unsafe"
)

// Words is a Word in each lane, and the memory to slide them.
type Words struct {
	// The caller sets these, and Target and Left. A target is above the word's tiles, and at most MaxWordRank.
	Words [Lanes]Word
	// Successors has the words of way 0, then those of way 1, and so on. Each may be mirrored,
	// and its rows are the lines of the next move.
	Successors [4 * Lanes]Word

	slid  [2 * WordSide * WordSide]Vector
	flags [2*WordSide + 1]Vector // for weigh
	Facts
}

// NewWords returns a Words whose vectors start on cache lines.
func NewWords() *Words { return (*Words)(unsafe.Pointer(&allocate(int(unsafe.Sizeof(Words{})))[0])) }

// SlidWords is what Words.Slide finds. It means nothing for the lanes that were not slid.
type SlidWords struct {
	Made    Mask    // a merge made the target, so Target has risen by one, and Heavy is about that
	Changed [2]Mask // by wall: the result is not the word itself
	New     [2]Mask // by wall: see Again.LeftIsNew and Again.RightIsNew
	Heavy   [4]Mask // by way: moves are left, and the tiles that count may add up to the target
}

// SlidesWords reports whether the kernel has the shuffles that Words.Slide needs.
func (k *Kind) SlidesWords() bool { return k.slideWords != nil }

// wordLengths is the length of each line of Words.slid.
var wordLengths = [WordSide]uint8{WordSide, WordSide, WordSide, WordSide}

// Slide moves the rows of the first lanes to both walls. It may change Left.
func (w *Words) Slide(k *Kind, lanes int, s *SlidWords) {
	for first, width := 0, 1<<k.shift; first < lanes; first += width {
		slid, facts, masks := unsafe.Pointer(&w.slid), unsafe.Pointer(&w.Target[first]), unsafe.Pointer(&w.Made[first/8])
		k.slideWords(unsafe.Pointer(&w.Words[first]), slid, facts, masks, unsafe.Pointer(&w.Successors[first]))
		clear(w.flags[:2*WordSide*width/Lanes])
		k.weigh(slid, unsafe.Pointer(&wordLengths), WordSide, 2*WordSide*width, facts, unsafe.Pointer(&w.flags), unsafe.Pointer(&weights), masks)
	}
	idle, tripled, goOn := w.Idle.Mask(), w.Tripled.Mask(), w.Left.Above(0)
	s.Made = w.Made.Mask()
	s.Changed[0], s.Changed[1] = ^(idle & w.Still.Mask()), ^(idle & w.farStill.Mask())
	s.New[0], s.New[1] = tripled|^w.settled.Mask(), tripled
	for way := range s.Heavy {
		s.Heavy[way] = goOn & w.Heavy[way].Mask()
	}
}

// LaneList lists lanes of each way, as indexes in Words.Successors. One loop over it is quicker than a loop over each Mask.
type LaneList struct {
	indexes [4*Lanes + 8]uint8
	count   uint
}

// Add appends some lanes of a way that the list does not have yet.
func (l *LaneList) Add(way int, lanes Mask) {
	count, first := l.count, uint64(way*Lanes)*ones
	for range Lanes / 8 {
		binary.LittleEndian.PutUint64(l.indexes[uint8(count):], lanesOf[uint8(lanes)]&^highs+first)
		count += uint(countOf[uint8(lanes)])
		lanes, first = lanes>>8, first+8*ones
	}
	l.count = count
}

// Indexes returns the list.
func (l *LaneList) Indexes() []uint8 { return l.indexes[:l.count] }
