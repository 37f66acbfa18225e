package search

import (
	"slices"
	"time"
	"unsafe"

	"github.com/tilemax/tilemax/board"
	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/workers"
)

// Block is consecutive boards of a batch, and their outcomes. It can be used again. See RunBlocks.
type Block struct {
	Boards []board.Board
	// Shared has the Query and the Watch function of all the boards, and the Number of the first.
	Shared Job
	// Jobs, unless it is empty, has a Job for each board, in the place of Shared.
	Jobs []Job

	// The usual outcome is a few bytes in these slices, which have an entry for each board.
	kinds    []outcomeKind
	ranks    []uint8
	eachMove [][4]uint8 // 0 for a move that changes nothing
	nodes    []uint32
	elapsed  []time.Duration
	others   []*Outcome
}

// outcomeKind says where a board's outcome is kept.
type outcomeKind uint8

const (
	noOutcome  outcomeKind = iota // the zero value, so a board that nobody searched has no answer
	inRanks                       // a proved tile
	inEachMove                    // a proved tile, and that of each first move
	inOthers
)

// The memory of a board and its outcome, and of an outcome that is kept inOthers, with the little that it points to.
const boardBytes, otherBytes = 64, 2 * int(unsafe.Sizeof(Outcome{}))

// Tile returns a board's largest tile, if that is proved and is all that was asked. It is quicker than Outcome.
func (b *Block) Tile(index int) (tile int, ok bool) {
	return packed.Tile(b.ranks[index]), b.kinds[index] == inRanks
}

// Outcome sets to a board's outcome. Its EachMove may be kept in room, or is allocated if room is nil.
func (b *Block) Outcome(index int, to *Outcome, room *[4]FirstMove) {
	*to = Outcome{}
	switch b.kinds[index] {
	case noOutcome:
		to.Err = errUnproved
	case inOthers:
		*to = *b.others[index]
	case inEachMove:
		if room == nil {
			room = new([4]FirstMove)
		}
		for move, rank := range b.eachMove[index] {
			room[move] = FirstMove{Changes: rank > 0, Tile: packed.Tile(rank), Bound: packed.Tile(rank)}
		}
		to.EachMove = room[:]
		fallthrough
	case inRanks:
		tile := packed.Tile(b.ranks[index])
		to.Tile, to.Bound, to.Exact, to.Nodes = tile, tile, true, uint64(b.nodes[index])
	}
	to.Elapsed = b.elapsed[index]
}

// Job returns the job of a board.
func (b *Block) Job(index int) Job {
	if len(b.Jobs) > 0 {
		return b.Jobs[index]
	}
	job := b.Shared
	job.Board = b.Boards[index]
	job.Number += int64(index)
	return job
}

// query returns the query of a board, or nil if there is none to answer.
func (b *Block) query(index int) *Query {
	job := &b.Shared
	if len(b.Jobs) > 0 {
		job = &b.Jobs[index]
	}
	if job.Skip {
		return nil
	}
	return job.Query
}

// clearOutcomes leaves each board with no outcome.
func (b *Block) clearOutcomes() {
	boards := len(b.Boards)
	b.kinds = zeroed(b.kinds, boards)
	b.ranks = zeroed(b.ranks, boards)
	b.eachMove = zeroed(b.eachMove, boards)
	b.nodes = zeroed(b.nodes, boards)
	b.elapsed = zeroed(b.elapsed, boards)
	b.others = zeroed(b.others, boards)
}

// zeroed returns a slice of zeros, in the memory of an old slice if that has room.
func zeroed[T any](old []T, length int) []T {
	clear(old)
	return slices.Grow(old[:0], length)[:length]
}

// setOutcome keeps a board's outcome.
func (b *Block) setOutcome(index int, r *Result, err error) {
	hasOnlyTiles := r.Exact && !r.Cached && r.Line == nil && r.Target == nil && r.EachSteps == nil && r.Explanation == nil
	if !hasOnlyTiles || r.Nodes != uint64(uint32(r.Nodes)) {
		b.kinds[index], b.others[index] = inOthers, &Outcome{Result: *r, Err: err}
		return
	}
	b.kinds[index], b.ranks[index], b.nodes[index] = inRanks, rankOf(r.Tile), uint32(r.Nodes)
	for move, first := range r.EachMove {
		b.kinds[index], b.eachMove[index][move] = inEachMove, rankOf(first.Tile)
	}
}

// totalsOf returns what a board that has an outcome has taken.
func (b *Block) totalsOf(index int) totals {
	rows, cols := b.Boards[index].Size()
	t := totals{work: (b.nodesOf(index) + 1) * workers.NodeWork(rows*cols), bytes: rows * cols}
	if b.kinds[index] == inOthers {
		t.bytes += otherBytes
	}
	return t
}

// divideTime shares a time among those of some boards that have an outcome and no time yet.
// A board gets one share, and one more for each of its nodes.
func (b *Block) divideTime(from, to int, elapsed time.Duration, shares uint64) {
	each := float64(elapsed) / float64(max(shares, 1))
	for index := from; index < to; index++ {
		if b.kinds[index] != noOutcome && b.elapsed[index] == 0 {
			b.elapsed[index] = 1 + time.Duration(each*float64(int64(b.nodesOf(index)+1)))
		}
	}
}

func (b *Block) nodesOf(index int) uint64 {
	if b.kinds[index] == inOthers {
		return b.others[index].Nodes
	}
	return uint64(b.nodes[index])
}
