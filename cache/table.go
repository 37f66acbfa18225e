package cache

import (
	"math"
	"math/bits"
	"sync"
	"unsafe"
)

// Key names a position: the position itself where it fits, else a 128-bit hash. The low
// bits of Lo choose the bucket, and the high bits of Hi the part of a Table, so both must be well mixed.
type Key struct{ Lo, Hi uint64 }

// Forever is the number of moves left that stands for any number.
const Forever = math.MaxInt

const (
	ways           = 3
	segmentBuckets = 256
	startBuckets   = 64
	leftForever    = math.MaxUint16
)

// Table remembers the positions that searches have met, so that they need not search them
// again. It is safe for concurrent use. Each search must have keys of its own.
//
// A Table has a part for each worker. A lone worker uses a slice with just its own part, and workers
// that share a search use all the parts. A part takes memory only as it fills.
type Table []part

// part is a hash table that is never cleared: a new generation stamps its buckets anew. It starts each generation small
// and grows one bucket at a time (linear hashing), so an easy board touches a few cache lines and a hard one never pauses to rehash.
type part struct {
	mu         sync.Mutex
	users      int
	segments   []*segment
	size, most uint64 // buckets in use, and allowed
	mask       uint64 // the least 2^k-1 that is at least size-1
	generation uint32
	stored     uint64   // in this generation
	_          [48]byte // so that no two parts share a cache line
}

type segment [segmentBuckets]bucket

// bucket fills one cache line.
type bucket struct {
	keys       [ways]Key
	visits     [ways]visit
	generation uint32 // the bucket is empty unless this is the part's
}

type visit struct {
	left  uint16
	worth uint8 // grows with the nodes below the position; 0 marks a free slot
}

// NewTable returns a Table whose parts grow to at most the given bytes each, or to 16 KiB if that is more.
func NewTable(parts int, bytes int64) Table {
	t := make(Table, parts)
	for i := range t {
		t[i].most = uint64(max(bytes/int64(unsafe.Sizeof(segment{})), 1)) * segmentBuckets
	}
	return t
}

// Open starts a search's use of the Table. It empties each part that no other search uses, in constant time.
func (t Table) Open() {
	for i := range t {
		p := &t[i]
		p.mu.Lock()
		if p.users == 0 {
			p.generation++ // when this wraps, old keys show again, but no search has them
			p.size, p.mask, p.stored = startBuckets, startBuckets-1, 0
		}
		p.users++
		p.mu.Unlock()
	}
}

// Close ends what Open has started.
func (t Table) Close() {
	for i := range t {
		t[i].mu.Lock()
		t[i].users--
		t[i].mu.Unlock()
	}
}

// Turnover is how many times over the Table has been filled since it was emptied. Keys spread evenly, so the first part tells.
func (t Table) Turnover() int {
	p := &t[0]
	p.mu.Lock()
	defer p.mu.Unlock()
	return int(p.stored / (p.most * ways))
}

// Visit reports whether an open Table has met a position with as many moves left, and else remembers it.
// A full bucket keeps the positions with most nodes below them, which takes both moves and cells.
func (t Table) Visit(key Key, left, cells int) (seen bool) {
	index, _ := bits.Mul64(key.Hi, uint64(len(t)))
	p := &t[index]
	p.mu.Lock()
	seen = p.leftAt(key) >= left
	if !seen {
		v := visit{left: uint16(min(left, leftForever-1)), worth: uint8(min(left, cells, 63) + 1)}
		if left == Forever {
			v.left = leftForever
		}
		p.store(key, v)
	}
	p.mu.Unlock()
	return seen
}

// at returns a bucket by its index. The index is at most one beyond those that have been used.
func (p *part) at(index uint64) *bucket {
	if index/segmentBuckets == uint64(len(p.segments)) {
		p.segments = append(p.segments, new(segment))
	}
	return &p.segments[index/segmentBuckets][index%segmentBuckets]
}

func (p *part) bucket(key Key) *bucket {
	index := key.Lo & p.mask
	if index >= p.size { // that bucket has not been split off yet
		index &= p.mask >> 1
	}
	return p.at(index)
}

// leftAt returns the moves left with which a position was met, or 0.
func (p *part) leftAt(key Key) int {
	b := p.bucket(key)
	if b.generation != p.generation {
		return 0
	}
	for i, v := range b.visits {
		switch {
		case b.keys[i] != key:
		case v.left == leftForever:
			return Forever
		default:
			return int(v.left)
		}
	}
	return 0
}

func (p *part) store(key Key, v visit) {
	p.stored++
	if p.stored > p.size && p.size < p.most {
		p.split()
	}
	b := p.bucket(key)
	if b.generation != p.generation {
		*b = bucket{generation: p.generation}
	}
	slot := 0
	for i := range b.keys {
		if b.keys[i] == key {
			slot = i
			break
		}
		if b.visits[i].worth < b.visits[slot].worth {
			slot = i
		}
	}
	b.keys[slot], b.visits[slot] = key, v
}

// split adds one bucket, and moves into it the keys that now belong there.
func (p *part) split() {
	index := p.size
	p.size++
	p.mask |= index
	from, to := p.at(index&(p.mask>>1)), p.at(index)
	*to = *from
	for i := range from.keys {
		stale := to
		if from.keys[i].Lo&p.mask == index {
			stale = from
		}
		stale.keys[i], stale.visits[i] = Key{}, visit{}
	}
}
