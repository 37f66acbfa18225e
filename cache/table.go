package cache

import (
	"math"
	"math/bits"
	"unsafe"
)

// Key names a position: the position itself where it fits, else a 128-bit
// hash. The low bits of Lo choose the bucket, so they must be well mixed.
type Key struct{ Lo, Hi uint64 }

// Forever is the number of moves left that stands for any number.
const Forever = math.MaxInt

const (
	ways           = 3
	segmentBuckets = 256
	startBuckets   = 64
	leftForever    = math.MaxUint16
)

// bucket fills one cache line.
type bucket struct {
	keys       [ways]Key
	facts      [ways]fact
	generation uint32 // the bucket is empty unless this is the table's
}

// fact says that a position cannot make the target rank in left moves.
type fact struct {
	left   uint16
	target uint8
	work   uint8 // the bit length of the nodes that the proof took; 0 marks a free slot
}

type segment [segmentBuckets]bucket

// Table records positions that cannot make a target in the moves left. It is
// for one goroutine.
//
// It is never cleared: Reset stamps a new generation. It starts each generation
// small and grows one bucket at a time (linear hashing), so an easy board
// touches a few cache lines and a hard one never pauses to rehash.
type Table struct {
	segments   []*segment
	size, most uint64 // buckets in use, and allowed
	mask       uint64 // the least 2^k-1 that is at least size-1
	generation uint32
	stored     uint64 // in this generation
}

// NewTable returns a table that grows to at most the given bytes, or to 16 KiB if that is more.
func NewTable(bytes int64) *Table {
	segments := max(bytes/int64(unsafe.Sizeof(segment{})), 1)
	t := &Table{segments: []*segment{new(segment)}, most: uint64(segments) * segmentBuckets}
	t.Reset()
	return t
}

// Reset forgets every position, in constant time. When the stamp wraps, an old
// fact may show again; it is still true.
func (t *Table) Reset() {
	t.generation++
	t.size, t.mask, t.stored = startBuckets, startBuckets-1, 0
}

// Turnover is how many times over the positions stored since Reset would fill the table at its largest.
func (t *Table) Turnover() int { return int(t.stored / (t.most * ways)) }

func (t *Table) at(index uint64) *bucket {
	return &t.segments[index/segmentBuckets][index%segmentBuckets]
}

func (t *Table) bucket(key Key) *bucket {
	index := key.Lo & t.mask
	if index >= t.size { // that bucket has not been split off yet
		index &= t.mask >> 1
	}
	return t.at(index)
}

// Refuted returns the most moves in which the position is known not to make the
// target, which is given as its bit length: 0 if nothing is known, and up to Forever.
func (t *Table) Refuted(key Key, target uint8) int {
	b := t.bucket(key)
	if b.generation != t.generation {
		return 0
	}
	for i := range b.keys {
		// A larger tile is made from smaller ones, so a "no" holds for every larger target.
		if f := b.facts[i]; b.keys[i] == key && f.target <= target {
			if f.left == leftForever {
				return Forever
			}
			return int(f.left)
		}
	}
	return 0
}

// Store records that the position cannot make the target rank in left
// moves. In a full bucket it replaces the proof that took the fewest nodes.
func (t *Table) Store(key Key, target uint8, left int, nodes uint64) {
	t.stored++
	if t.stored > t.size && t.size < t.most {
		t.split()
	}
	b := t.bucket(key)
	if b.generation != t.generation {
		*b = bucket{generation: t.generation}
	}
	slot := 0
	for i := range b.keys {
		if b.keys[i] == key {
			slot = i
			break
		}
		if b.facts[i].work < b.facts[slot].work {
			slot = i
		}
	}
	f := fact{uint16(min(max(left, 0), leftForever-1)), target, uint8(bits.Len64(nodes | 1))}
	if left == Forever {
		f.left = leftForever
	}
	b.keys[slot], b.facts[slot] = key, f
}

// split adds one bucket, and moves into it the keys that now belong there.
func (t *Table) split() {
	index := t.size
	t.size++
	t.mask |= index
	if index/segmentBuckets == uint64(len(t.segments)) {
		t.segments = append(t.segments, new(segment))
	}
	from, to := t.at(index&(t.mask>>1)), t.at(index)
	*to = *from
	for i := range from.keys {
		stale := to
		if from.keys[i].Lo&t.mask == index {
			stale = from
		}
		stale.keys[i], stale.facts[i] = Key{}, fact{}
	}
}
