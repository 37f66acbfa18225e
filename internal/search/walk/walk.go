// Package walk searches depth first, one position at a time, on a board of any size.
// That is the quickest way while there are few nodes: in a shallow search, near the
// root of a deep one, and on the dive that often finds the answer at once.
//
// A Walk runs for a while and returns. It touches only its question and the tables that
// it is given, and passes the smallest positions to package word. Its caller decides about limits, and may take nodes away.
package walk

import (
	"slices"
	"unsafe"

	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/word"
)

// frame is a node that has been slid, and its successors that are still to be
// searched. The first frame holds the board itself, and its successors are the two axes.
type frame struct {
	slid     kernel.Grid
	turned   kernel.Grid // the transpose of slid, if isTurned
	isTurned bool
	state
}

// state is all of a frame but its cells.
type state struct {
	path   question.Path
	left   int // the moves that the successors have
	open   ways
	twins  bool  // both walls paired the same tiles
	target uint8 // for which the open successors have been weighed
	weight weight
	idle   idleRun
	began  uint64 // Walk.steps when the frame was made
}

// Walk is the memory and the state of one search. The zero Walk is of no use: call New.
type Walk struct {
	slider   *kernel.Slider
	question *question.Question
	tables   cache.Table
	salt     uint64 // keeps the question's keys apart from all others in a table

	frames []*frame // those below top are under way, and the others are spare
	top    int
	steps  uint64 // the successors taken for this question, whether slid here or handed out
	node   question.Node
	cells  []byte // for FirstMoves

	words    word.Searcher
	wordLeft int // see wordLimit
}

// New returns a Walk that uses a kernel.
func New(kind *kernel.Kind) *Walk { return &Walk{slider: kernel.NewSlider(kind)} }

// Join readies the walk for Branches of a question. All walks on one question need the same salt.
func (w *Walk) Join(q *question.Question, tables cache.Table, salt uint64) {
	w.question, w.tables, w.salt = q, tables, salt
	w.top, w.steps, w.wordLeft = 0, 0, wordLimit(q)
}

// Start readies the walk for the whole of an open question. Below a depth of question.TableFrom it needs no tables.
func (w *Walk) Start(q *question.Question, tables cache.Table, salt uint64) {
	w.Join(q, tables, salt)
	q.Restart()
	cells := q.Board.Cells()
	rows, cols := q.Board.Size()
	root := w.spare()
	root.slid.Load(cells, rows, cols)
	root.isTurned = false
	root.state = state{path: question.Start(), left: q.Depth, open: setOf(question.Vertical) | setOf(question.Horizontal)}
	root.weight = weightOf(cells, q.Target(), q.Depth)
	w.top = 1
}

// UseTables changes the tables in the middle of a search.
func (w *Walk) UseTables(tables cache.Table) { w.tables = tables }

// Salt returns what Start or Join was given.
func (w *Walk) Salt() uint64 { return w.salt }

// Busy reports whether the walk has nodes left.
func (w *Walk) Busy() bool { return w.top > 0 }

// Steps counts the nodes that the walk has slid or handed out for its question.
func (w *Walk) Steps() uint64 { return w.steps }

// Frames counts the frames that are under way.
func (w *Walk) Frames() int { return w.top }

// Bytes is about the memory of the walk's frames.
func (w *Walk) Bytes() (bytes int64) {
	for _, f := range w.frames {
		bytes += f.bytes()
	}
	return bytes
}

// Shrink ends the walk, and frees the frames beyond some bytes.
func (w *Walk) Shrink(bytes int64) {
	w.top = 0
	for i, f := range w.frames {
		bytes -= f.bytes()
		if bytes < 0 {
			w.frames = slices.Delete(w.frames, i, len(w.frames))
			return
		}
	}
}

func (f *frame) bytes() int64 {
	return int64(unsafe.Sizeof(*f)) + int64(f.slid.Bytes()+f.turned.Bytes())
}

// spare returns the frame above the top.
func (w *Walk) spare() *frame {
	if w.top == len(w.frames) {
		w.frames = append(w.frames, new(frame))
	}
	return w.frames[w.top]
}

// Run searches until it has taken some steps, or has no nodes left. It hands out
// each node with at most handOut moves left: it stops and returns that node, which
// is valid until the next call, and which the caller must Put into its new place. Otherwise it returns nil.
func (w *Walk) Run(steps uint64, handOut int) *question.Node {
	q := w.question
	for end := w.steps + steps; w.top > 0 && w.steps < end; {
		if q.Done() {
			w.top = 0
			break
		}
		f := w.frames[w.top-1]
		if f.target != q.Target() {
			w.cutLight(f)
		}
		if f.open == 0 {
			w.top--
			if w.top == 0 {
				q.Emptied(question.InWalk)
			}
			continue
		}
		way := f.next()
		f.open &^= setOf(way)
		if f.left == 1 { // with one move left, to be heavy enough is to make the target
			q.Raise(q.Target(), f.path.Then(way))
			f.open = 0
			continue
		}
		w.steps++
		if f.left <= w.wordLeft && f.fitsWord() && w.searchAsWord(f, way) {
			continue
		}
		if f.left <= handOut {
			w.node = question.Node{Grid: &f.slid, Way: way, Path: f.path.Then(way), Left: f.left, Twin: f.isTwin(way)}
			return &w.node
		}
		w.descend(f, way)
	}
	return nil
}

// descend slides a successor of the top frame, and makes it the top frame unless the rules cut all of its successors.
func (w *Walk) descend(parent *frame, way question.Way) {
	child := w.spare()
	w.slide(child, parent, way)
	if child.open == 0 || child.left >= question.TableFrom-1 && w.repeats(child) {
		return
	}
	if q := w.question; q.MostMoves > 0 && q.Depth-child.left >= q.MostMoves {
		q.Overrun()
	}
	if parent.open == 0 { // so the frames grow with the choices on a line, and not with its length
		w.frames[w.top-1], w.frames[w.top] = child, parent
	} else {
		w.top++
	}
}

// slide fills a frame with a successor of its parent, raises the target if that makes it, and opens what no rule cuts.
func (w *Walk) slide(f, parent *frame, way question.Way) {
	q, from := w.question, &parent.slid
	if way.Turn() == 1 {
		from = w.turned(parent)
	}
	found := w.slider.Slide(&f.slid, from, way.Wall(), q.Target())
	q.Nodes++
	q.Tally.Count(parent.left, 1)

	f.isTurned, f.twins = false, found&kernel.Tripled == 0
	f.path, f.left, f.began = parent.path.Then(way), parent.left-1, w.steps
	f.weight.floor, f.weight.mass = parent.weight.floor, parent.weight.mass+parent.weight.gains.Of(uint8(way))
	f.idle = idleRun{}
	if found&kernel.Idle != 0 {
		f.idle = idleRun{parent.idle.moves + 1, parent.idle.anchor}
	}
	if found&kernel.Made != 0 {
		q.Raise(q.Target(), f.path)
	}
	w.prune(f, found, parent.isTwin(way))
	if f.open != 0 && !q.Done() {
		w.cutLight(f)
	}
}

func (f *frame) isTwin(way question.Way) bool { return f.twins && way == question.NearSameAxis }

// turned returns the transpose of a frame's positions, which is made at its first use.
func (w *Walk) turned(f *frame) *kernel.Grid {
	if !f.isTurned {
		w.slider.Turn(&f.turned, &f.slid)
		f.isTurned = true
	}
	return &f.turned
}

// next returns the open successor to search first. Turns come first: a fresh axis merges more, and so finds large tiles sooner.
func (f *frame) next() question.Way {
	if turns := f.open & turnWays; turns != 0 {
		return turns.first()
	}
	return f.open.first()
}

// keyOf hashes a frame's two positions, in either order, since a mirrored node has the same two.
func keyOf(f *frame, salt uint64) cache.Key {
	nearLow, nearHigh := f.slid.Hash(0)
	farLow, farHigh := f.slid.Hash(1)
	return cache.Key{Lo: kernel.Mix(nearLow) + kernel.Mix(farLow), Hi: kernel.Mix(nearHigh) + kernel.Mix(farHigh) + salt}
}
