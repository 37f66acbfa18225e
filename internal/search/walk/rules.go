package walk

// The pruning rules, for one position. Package question gives the reason for each.

import (
	"math/bits"

	"github.com/tilemax/tilemax/cache"
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/search/question"
)

const (
	// tableAfter is the steps before which a walk stores nothing, since most deep questions reach their ceiling by then.
	tableAfter = 16
	// forcedAfter is the moves without a merge from which the cycle rule takes over from the table.
	// The rule looks once in that many moves, which is one way round the board.
	forcedAfter = 4
)

// ways is a set of successors, with a bit for each question.Way.
type ways uint8

const (
	allWays  ways = 0b1111
	turnWays ways = 1<<question.NearTurn | 1<<question.FarTurn
)

func setOf(y question.Way) ways        { return 1 << (y & 3) }
func (s ways) has(y question.Way) bool { return s&setOf(y) != 0 }
func (s ways) first() question.Way     { return question.Way(bits.TrailingZeros8(uint8(s)) & 3) }

func (w *Walk) cut(f *frame, r question.Rule, cut ways) {
	if tally := w.question.Tally; tally != nil {
		tally.Cuts[r] += uint64(bits.OnesCount8(uint8(f.open & cut)))
	}
	f.open &^= cut
}

// prune opens the successors of a node that has just been slid, less those that a rule cuts.
func (w *Walk) prune(f *frame, found kernel.Found, isTwin bool) {
	var twin, spent, unchanged ways
	if f.twins {
		twin = setOf(question.FarSameAxis)
	}
	if found&kernel.Idle != 0 && isTwin {
		twin = allWays
	}
	if found&kernel.Idle != 0 {
		spent = setOf(question.NearSameAxis)
		unchanged = ways(found & (kernel.NearStill | kernel.FarStill)) // their bits are those of the two turns
	}
	if f.slid.Lines == 1 {
		unchanged = turnWays
	}
	f.open = allWays
	if w.question.Tally != nil {
		w.cut(f, question.TwinRule, twin)
		w.cut(f, question.SpentAxisRule, spent)
		w.cut(f, question.UnchangedRule, unchanged)
	}
	f.open &^= twin | spent | unchanged
}

// weight is what the mass rule knows of a frame. It is passed down a line, so only the board itself is ever added up.
type weight struct {
	floor uint8
	mass  uint64       // the tiles at or above the floor, added up, in tiles of the floor
	gains kernel.Pairs // for each way, the tiles of the floor that its move makes
}

// weightOf weighs the board itself. Its floor is the least rank that counts, so that no lower floor needs weighing.
func weightOf(cells string, target uint8, depth int) weight {
	mass, least := question.Mass(cells, uint8(max(int(target)-depth, 1)))
	return weight{floor: least, mass: mass >> (least - 1)}
}

// cutLight applies the mass rule and the meeting rule to a frame's open successors, for the present target.
func (w *Walk) cutLight(f *frame) {
	target, weight := w.question.Target(), &f.weight
	f.target, weight.gains = target, 0
	for int(weight.floor) <= int(target)-f.left {
		tiles, pairs := w.slider.Weigh(&f.turned, &f.slid, weight.floor)
		weight.floor, weight.mass, weight.gains = weight.floor+1, (weight.mass-tiles)/2, pairs
		f.isTurned = true
	}
	need := uint64(1) << ((target - weight.floor) & 63)
	w.cut(f, question.MassRule, ways(weight.gains.Below(need-min(need, weight.mass))))
	if f.left == 2 && weight.mass == 2 && need == 2 {
		w.cutApart(f, f.open&ways(weight.gains.Below(1)))
	}
}

// cutApart is the meeting rule, for successors whose move will leave just the two tiles of half the target that are there already.
func (w *Walk) cutApart(f *frame, candidates ways) {
	if candidates == 0 {
		return
	}
	pairs := f.slid.FindTwo(f.target - 1)
	for way := range question.FarTurn + 1 {
		if !candidates.has(way) {
			continue
		}
		// The successor's lines are the places of the grid that it does not slide.
		grid, a, b := &f.slid, pairs[way.Wall()][0], pairs[way.Wall()][1]
		if way.Turn() == 0 {
			grid, a, b = w.turned(f), a.Turned(), b.Turned()
		}
		beforeA, afterA := grid.Beside(way.Wall(), a)
		beforeB, afterB := grid.Beside(way.Wall(), b)
		if a.Place != b.Place && landApart(beforeA, beforeB) && landApart(afterA, afterB) {
			w.cut(f, question.MeetingRule, setOf(way))
		}
	}
}

// landApart reports whether two tiles, each behind some others, must land in different places. A tile behind n others lands behind n/2 to n.
func landApart(m, n int) bool { return max(m, n) > 2*min(m, n) }

// idleRun follows a line since its last merge, for the cycle rule.
type idleRun struct {
	moves  uint64
	anchor cache.Key // the node at which moves was forcedAfter
}

// repeats is the cycle rule and the table rule. It reports whether a frame was met before, and else remembers it.
func (w *Walk) repeats(f *frame) bool {
	idle := f.idle.moves
	switch {
	case idle >= forcedAfter:
		return idle%forcedAfter == 0 && w.cycles(f)
	case idle == forcedAfter-1 || w.steps < tableAfter:
		return false
	}
	left := f.left
	if w.question.Depth == question.Unlimited {
		left = cache.Forever
	}
	if !w.tables.Visit(keyOf(f, w.salt), left, f.slid.Lines*f.slid.Length) {
		return false
	}
	w.cut(f, question.TableRule, allWays)
	return true
}

// cycles reports whether forced moves have led back to the anchor.
func (w *Walk) cycles(f *frame) bool {
	key := keyOf(f, 0)
	if f.idle.moves == forcedAfter {
		f.idle.anchor = key
		return false
	}
	if key != f.idle.anchor {
		return false
	}
	w.cut(f, question.CycleRule, allWays)
	return true
}
