package tree

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/search/question"
)

// beamPatience is the moves without a better score after which a beam gives up.
const beamPatience = 24

// scores is tile times rank. A merge adds the new tile to the sum of these, as in the game's own score.
var scores = func() (s [256]uint64) {
	for rank := 1; rank < 56; rank++ {
		s[rank] = uint64(rank) << rank
	}
	return s
}()

// candidate is a node of a beam that has been slid.
type candidate struct {
	score uint64
	step  int32
	lane  int32
}

// beamStep is a step in which each lane is an origin.
type beamStep struct {
	step
	origins [kernel.Lanes]origin
}

// beam is a search that keeps only the best nodes of each move. It proves nothing.
type beam struct {
	stepper
	kind     *kernel.Kind
	question *question.Question
	width    int
	tieBreak uint64
	yield    func() bool // reports whether the beam may go on

	left        int // of the nodes in the queue
	queue       kernel.Queue
	waiting     [kernel.Lanes]origin // the nodes in the queue
	steps, free []*beamStep
	candidates  []candidate
	seen        map[uint64]struct{}
}

// BeamBytes is the memory of a beam: the steps of two moves.
func BeamBytes(side, width int) int64 {
	const nodeBytes = 128 // a node, its candidate and its key
	return int64(2*(width/fullEnough+2)) * int64(2*kernel.PlaneBytes(side)+nodeBytes*kernel.Lanes)
}

// Beam looks for lines that raise a question's target, keeping about width nodes at each move.
// Beams of different rounds break ties differently. It pauses after about each step's worth
// of work, so that the loop over it can attend to other things, or break off.
func Beam(kind *kernel.Kind, q *question.Question, width, round int) iter.Seq[struct{}] {
	return func(yield func(struct{}) bool) {
		b := &beam{kind: kind, question: q, width: width, tieBreak: kernel.Mix(uint64(round)) | 1, left: q.Depth, seen: map[uint64]struct{}{}}
		b.yield = func() bool { return yield(struct{}{}) && !q.Done() }
		b.scratch = kernel.NewScratch()
		b.begin([]*question.Question{q})
		b.foreseeFrom = math.MaxInt // its memory would take the place of nodes
		b.run()
	}
}

func (b *beam) run() {
	var root kernel.Grid
	rows, cols := b.question.Board.Size()
	root.Load(b.question.Board.Cells(), rows, cols)
	b.queue.Fit(b.kind, max(rows, cols))
	for _, way := range []question.Way{question.Vertical, question.Horizontal} {
		b.enter(b.queue.PutGrid(&root, 0, way.Turn()), question.Start().Then(way))
	}
	record, patience := uint64(0), beamPatience
	for goesOn := b.slideQueue(); goesOn && len(b.candidates) > 0 && patience > 0; patience-- {
		b.sortCandidates()
		if best := b.candidates[0].score; best > record {
			record, patience = best, beamPatience
		}
		goesOn = b.advance()
	}
}

// enter makes a lane of the queue an origin.
func (b *beam) enter(lane int, path question.Path) {
	b.waiting[lane] = origin{path, b.left}
	b.queue.Tags.Set(lane, newTag(0, lane))
}

// slideQueue slides the queue into a new step, and scores the nodes that have a successor. It reports whether the beam goes on.
func (b *beam) slideQueue() bool {
	if len(b.free) == 0 {
		s := new(beamStep)
		s.Fit(b.kind, b.question.Board.Side())
		b.free = append(b.free, s)
	}
	s := b.free[len(b.free)-1]
	s.origins, b.free = b.waiting, b.free[:len(b.free)-1]
	b.origins = s.origins[:]
	b.slide(&b.queue, &s.step, b.left)
	b.cutFarFromLeaves(&s.step)
	for lane := range s.anyOpen().All() {
		b.candidates = append(b.candidates, candidate{s.Sum(lane, &scores), int32(len(b.steps)), int32(lane)})
	}
	b.steps = append(b.steps, s)
	return b.yield()
}

// cutFarFromLeaves is the mass rule for more moves left than the kernel's sums can hold.
func (b *beam) cutFarFromLeaves(s *step) {
	target, left, lanes := b.question.Target(), s.left-1, s.anyOpen()
	floor := int(target) - left
	if lanes == 0 || left <= kernel.MaxWeighed || floor < 1 {
		return
	}
	facts := b.scratch.Facts
	facts.Left.Fill(uint8(left))
	s.Weigh(lanes, b.scratch)
	for lane := range lanes.All() {
		lacks := uint64(1) << (left - 1)
		lacks -= min(s.Sum(lane, question.Weights(uint8(floor+1))), lacks)
		for y := range question.FarTurn + 1 {
			if uint64(facts.Pairs[y][lane]) < min(lacks, kernel.Full) {
				b.cut(s, question.MassRule, y, 1<<lane)
			}
		}
	}
}

func (b *beam) sortCandidates() {
	tie := func(c candidate) uint64 { return (uint64(c.step)<<6 | uint64(c.lane)) * b.tieBreak }
	slices.SortFunc(b.candidates, func(x, y candidate) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return cmp.Compare(tie(x), tie(y))
	})
}

// advance plays one move from the best candidates, and reports whether the beam goes on.
func (b *beam) advance() bool {
	chosen, goesOn := b.choose()
	steps := b.steps
	b.left, b.steps, b.candidates = b.left-1, nil, b.candidates[:0]
	for i, s := range steps {
		for turn := range 2 {
			for goesOn && (s.open[turn]|s.open[2+turn])&chosen[i] != 0 {
				b.take(s, chosen[i], turn)
				if b.queue.Taken.Count() >= fullEnough {
					goesOn = b.slideQueue()
				}
			}
		}
		b.free = append(b.free, s)
	}
	return goesOn && (b.queue.Taken == 0 || b.slideQueue())
}

// take moves successors of some lanes into the queue. Their ways travel in one field of the tags, which must be empty again for the next move.
func (b *beam) take(s *beamStep, lanes kernel.Mask, turn int) {
	tags := &b.queue.Tags
	for lane := range s.pass(&b.queue, lanes, turn, 0).All() {
		b.enter(lane, s.origins[originOf(tags, lane)].path.Then(question.Way(tags.Way(lane, 0))))
		tags.Bytes[kernel.OwnBytes][lane] = 0
	}
}

// choose returns, for each step, the lanes of the first candidates that differ, until their successors fill the width.
func (b *beam) choose() (chosen []kernel.Mask, goesOn bool) {
	chosen, room := make([]kernel.Mask, len(b.steps)), b.width
	clear(b.seen)
	for i, c := range b.candidates {
		if i%kernel.Lanes == kernel.Lanes-1 && !b.yield() {
			return chosen, false
		}
		s, lane := b.steps[c.step], int(c.lane)
		key := s.Hash(lane)
		if _, again := b.seen[key]; again {
			continue
		}
		b.seen[key] = struct{}{}
		chosen[c.step] |= 1 << lane
		for _, open := range s.open {
			room -= (open & (1 << lane)).Count()
		}
		if room <= 0 {
			break
		}
	}
	return chosen, true
}
