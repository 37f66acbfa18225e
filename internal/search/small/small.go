// Package small searches many boards of up to 4x4 cells at once, to a shallow depth.
//
// The nodes of all boards wait on one stack. A step pops a node for each lane, slides them all, and
// pushes their successors, so each board is searched depth first, and no branch depends on one board.
// There is no table and no path. A search touches only the slices that it is given.
package small

import (
	"slices"
	"unsafe"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
)

const (
	// MostMoves is the greatest depth that a Search takes. Beyond it, nodes repeat so often that a table pays.
	MostMoves = 14
	// Bytes is the memory of a Search.
	Bytes = int(unsafe.Sizeof(Search{})) + int(unsafe.Sizeof(kernel.Words{})) + kernel.Lanes

	// A step pushes at most four nodes for each lane, and they have fewer moves left than the step's first node.
	// So the stack never holds more than one step's successors for each number of moves.
	mostNodes = 4 * kernel.Lanes * MostMoves
	// leastBoards is the fewest boards that fill enough lanes.
	leastBoards = kernel.Lanes
	// mostQuestions is how many are searched together. Their last steps have few nodes, so they should be many.
	mostQuestions = 1 << 12
)

// Takes reports whether a Search is quicker than package word, for so many boards at a depth.
func Takes(kind *kernel.Kind, depth, boards int) bool {
	return kind.SlidesWords() && depth <= MostMoves && boards >= leastBoards
}

// query is a question of package question, cut down to what the lanes need.
type query struct {
	best, ceiling uint8
	target        uint8 // 0 once best is the ceiling
	nodes         uint32
}

// raise takes note that a rank can be made.
func (q *query) raise(rank uint8) {
	q.best, q.target = rank, (rank+1)*uint8(isBelow(rank, q.ceiling))
}

// tag says whose a node is. Its low byte is the moves that follow the node's slide, and the rest is the index of its question.
type tag uint32

// Search is the memory of a search. One goroutine needs one, and can use it again.
type Search struct {
	kind      *kernel.Kind
	lanes     *kernel.Words
	laneTags  [kernel.Lanes]tag
	questions [mostQuestions]query

	// The stack. A node is a word whose rows are to be slid.
	words  [mostNodes]kernel.Word
	tags   [mostNodes]tag
	height uint
	roots  uint // the nodes on top whose columns have no node yet
}

// New returns a Search. Its methods need a kernel and a depth for which Takes can hold.
func New(kind *kernel.Kind) *Search { return &Search{kind: kind, lanes: kernel.NewWords()} }

// Largest finds the largest rank that each board can make in depth moves, and the nodes that this took.
// It skips a board for which Fits does not hold, and leaves its entries alone. The depth is at most MostMoves.
func (s *Search) Largest(boards []board.Board, depth int, ranks []uint8, nodes []uint32) {
	for some := range slices.Chunk(boards, mostQuestions) {
		for i := range some {
			if b := (*packed.Board)(&some[i]); Fits(b) {
				s.ask(i, b.Word(), depth, b.Top(), b.Ceiling())
			}
		}
		s.searchDownTo(0)
		for i := range some {
			if Fits((*packed.Board)(&some[i])) {
				ranks[i], nodes[i] = s.questions[i].best, s.questions[i].nodes
			}
		}
		ranks, nodes = ranks[len(some):], nodes[len(some):]
	}
}

// EachMove is Largest after each first move, in the order U, D, L, R. That move counts
// toward the depth. Its rank is 0 if it changes nothing, or if the depth is 0.
func (s *Search) EachMove(boards []board.Board, depth int, ranks [][4]uint8, nodes []uint32) {
	for some := range slices.Chunk(boards, mostQuestions/4) {
		clear(s.questions[:4*len(some)])
		for i := range some {
			if b := (*packed.Board)(&some[i]); Fits(b) && depth > 0 {
				rows, cols := b.Size()
				s.askAfterMoves(4*i+int(board.Up), b, b.Word().Turn(), rows, depth)
				s.askAfterMoves(4*i+int(board.Left), b, b.Word(), cols, depth)
			}
		}
		s.searchDownTo(0)
		for i := range some {
			if q := s.questions[4*i:][:4]; Fits((*packed.Board)(&some[i])) {
				ranks[i] = [4]uint8{q[0].best, q[1].best, q[2].best, q[3].best}
				nodes[i] = q[0].nodes + q[1].nodes + q[2].nodes + q[3].nodes
			}
		}
		ranks, nodes = ranks[len(some):], nodes[len(some):]
	}
}

// Fits reports whether a Search takes a board.
func Fits(b *packed.Board) bool { return b.IsWord() && b.Side() > 0 }

// askAfterMoves asks two questions, one after a slide to either wall, for a board's word whose rows have some length.
func (s *Search) askAfterMoves(first int, b *packed.Board, word kernel.Word, length, depth int) {
	near, far := word.Slide()
	far >>= 4 * (kernel.WordSide - length) // the board's wall may be nearer than the word's
	top := b.Top()
	if top < b.Ceiling() && near.Has(top+1) {
		top++
	}
	if near != word {
		s.ask(first, near, depth-1, top, b.Ceiling())
	}
	if far != word {
		s.ask(first+1, far, depth-1, top, b.Ceiling())
	}
}

// ask starts a question. Once enough have started, it searches until the stack is too low to fill the lanes.
func (s *Search) ask(index int, word kernel.Word, depth int, top, ceiling uint8) {
	ceiling = min(ceiling, top+uint8(depth))
	s.questions[index] = query{ceiling: ceiling}
	s.questions[index].raise(top)
	s.words[s.height], s.tags[s.height] = word, tag(index<<8+depth-1)
	s.height += uint(isBelow(top, ceiling))
	s.roots += uint(isBelow(top, ceiling))
	if s.roots == kernel.Lanes {
		s.searchDownTo(kernel.Lanes - 1)
	}
}

// isBelow is 1 if a is below b, and else 0. A branch would be mispredicted too often.
func isBelow(a, b uint8) uint32 { return (uint32(a) - uint32(b)) >> 31 }

// searchDownTo gives the new roots their other axis, and searches until the stack is no higher than a height.
// The two axes lie apart, so the second is never slid if the first makes the ceiling.
func (s *Search) searchDownTo(height uint) {
	first := s.height - s.roots
	turned := s.words[s.height:][:s.roots]
	for i, word := range s.words[first:s.height] {
		turned[i] = word.Turn()
	}
	copy(s.tags[s.height:], s.tags[first:s.height])
	s.height += s.roots
	s.roots = 0
	for s.height > height {
		s.step()
	}
}

func (s *Search) questionOf(t tag) *query { return &s.questions[t>>8%mostQuestions] }

// step slides the nodes on top of the stack, and pushes the successors that no rule cuts.
// Turns go on top: a fresh axis merges more, and so finds large tiles sooner.
func (s *Search) step() {
	count := s.pop()
	lanes := (kernel.Mask(1)<<count - 1) & s.lanes.Target.Above(0)
	var slid kernel.SlidWords
	s.lanes.Slide(s.kind, int(count), &slid)
	for lane := range (lanes & slid.Made).All() {
		s.questionOf(s.laneTags[lane]).raise(s.lanes.Target[lane] - 1)
	}
	// The mass rule leaves the heavy ways, the twin and spent axis rules the new ones, and the unchanged rule the changed ones.
	var open kernel.LaneList
	open.Add(int(question.FarSameAxis), lanes&slid.Heavy[question.FarSameAxis]&slid.New[1])
	open.Add(int(question.NearSameAxis), lanes&slid.Heavy[question.NearSameAxis]&slid.New[0])
	open.Add(int(question.FarTurn), lanes&slid.Heavy[question.FarTurn]&slid.Changed[1])
	open.Add(int(question.NearTurn), lanes&slid.Heavy[question.NearTurn]&slid.Changed[0])
	s.push(open.Indexes())
}

// pop fills the first lanes from the stack, and returns how many. The nodes of a question that has made
// its ceiling get lanes too, with no target, since leaving them out would take longer than sliding them.
func (s *Search) pop() uint {
	count, lanes := min(s.height, kernel.Lanes), s.lanes
	s.height -= count
	copy(lanes.Words[:], s.words[s.height:][:count])
	copy(s.laneTags[:], s.tags[s.height:][:count])
	targets, lefts := lanes.Target[:count], lanes.Left[:count]
	for lane, t := range s.laneTags[:count] {
		q := s.questionOf(t)
		targets[lane], lefts[lane] = q.target, uint8(t)
		q.nodes++
	}
	return count
}

// push stacks successors, which are given as indexes in Words.Successors.
func (s *Search) push(open []uint8) {
	words, tags, successors := s.words[s.height:][:len(open)], s.tags[s.height:][:len(open)], &s.lanes.Successors
	s.height += uint(len(open))
	for i, index := range open {
		words[i], tags[i] = successors[index], s.laneTags[index%kernel.Lanes]-1
	}
}
