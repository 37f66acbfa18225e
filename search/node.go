package search

import (
	"slices"

	"github.com/tilemax/tilemax/board"
)

// A way leads from a node to one of its four successors: the wall that was
// slid to, and whether the next move is on the other axis.
type way uint8

const (
	nearSameAxis way = iota
	nearTurn
	farSameAxis
	farTurn
)

func (y way) wall() int { return int(y >> 1) }
func (y way) turn() int { return int(y & 1) }

// node is a position together with the axis of its next move. Its cells are in
// a lane of a vector, or on a stack. This is the rest: whose it is, and how it was reached.
type node struct {
	ways    uint64 // a 1, and then two bits for each way; the first way only picks the axis
	earlier *ways  // those that no longer fit
	left    int    // moves remaining, the node's own included
	hunt    int    // an index in tree.hunts
	twin    bool   // its parent's walls paired the same tiles, and it is the near one, on the same axis
}

// ways is a full node.ways, which came times in a row. Forced moves all take one
// way, so a chain of any length takes no more memory than a short one.
type ways struct {
	ways    uint64
	times   int
	earlier *ways
}

func rootNode(index, depth, turn int) node {
	return node{ways: 1<<2 | uint64(turn), left: depth, hunt: index}
}

// advance makes the node its own successor. twins says that its walls paired the same tiles.
func (n *node) advance(y way, twins bool) {
	n.makeRoom()
	n.ways, n.left, n.twin = n.ways<<2|uint64(y), n.left-1, twins && y == nearSameAxis
}

// makeRoom makes room for one more way.
func (n *node) makeRoom() {
	if n.ways>>62 == 0 {
		return
	}
	full := &ways{n.ways, 1, n.earlier}
	if e := n.earlier; e != nil && e.ways == n.ways {
		full.times, full.earlier = e.times+1, e.earlier
	}
	n.ways, n.earlier = 1, full
}

// appendLine appends the moves that lead to the node, and then a move of its own.
// Both walls make the same tiles, so either will do for that.
func (n *node) appendLine(line board.Line) board.Line {
	line = append(line, board.Direction(nearSameAxis))
	for w := (&ways{n.ways, 1, n.earlier}); w != nil; w = w.earlier {
		for range w.times {
			for rest := w.ways; rest > 1; rest >>= 2 {
				line = append(line, board.Direction(rest&3))
			}
		}
	}
	slices.Reverse(line)
	// A position is mirrored after it slides to the far wall, so the walls of that axis trade places.
	var mirrored [2]int
	axis := 1 ^ way(line[0]).turn() // a board's lines are its rows, which move left and right
	for i, step := range line[1:] {
		y := way(step)
		line[i] = board.Direction(2*axis + (y.wall() ^ mirrored[axis]))
		mirrored[axis] ^= y.wall()
		axis ^= y.turn()
	}
	return line[:len(line)-1]
}

// A tag is a node in one word, for the lanes, where copying more would cost as much as the slide.
// It names an origin, which is a whole node, and has a field for each number of moves left since then:
//
//	bits  0-7    the hunt
//	      8-19   the origin, as an index in tree.origins
//	      20-55  for 0 to 11 moves left: the way taken, and whether the walls paired the same tiles
type tag uint64

const (
	mostHunts   = 1 << 8
	mostOrigins = 1 << 12
	twinsField  = 4
)

// tag returns the tag of a node that is its own origin. Its field for 0 moves tells whether it is a twin.
func (n *node) tag(origin int) uint64 {
	g := uint64(n.hunt | origin<<8)
	if n.twin {
		g += tagField(0, twinsField)
	}
	return g
}

// tagField puts a value where a tag keeps the step that led to left moves.
func tagField(left int, value uint64) uint64 { return value << ((20 + 3*left) & 63) }

func (g tag) hunt() int             { return int(g % mostHunts) }
func (g tag) origin() int           { return int(g >> 8 % mostOrigins) }
func (g tag) field(left int) uint64 { return uint64(g) >> ((20 + 3*left) & 63) & 7 }

// tag makes a node an origin.
func (t *tree) tag(n *node) uint64 {
	n.makeRoom() // once, and not for each successor
	t.origins = append(t.origins, *n)
	return n.tag(len(t.origins) - 1)
}

// node returns the whole of a node that has left moves, or of an origin if left is 0.
func (t *tree) node(tagged uint64, left int) node {
	g := tag(tagged)
	n := t.origins[g.origin()]
	for left > 0 && n.left > left {
		field := g.field(n.left - 1)
		n.advance(way(field&3), field&twinsField != 0)
	}
	return n
}

func (t *tree) successor(s *step, lane int, y way) node {
	n := t.node(s.Tags[lane], s.left)
	n.advance(y, s.twins.Has(lane))
	return n
}
