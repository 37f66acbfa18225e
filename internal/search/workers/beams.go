package workers

import (
	"cmp"

	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/search/question"
	"github.com/tilemax/tilemax/internal/search/tree"
)

// A depth-first search spends its time on the last moves of its first line. So
// that a long search has a good tile early, it takes turns with beam searches of
// growing width. A beam proves nothing, but each tile that it finds raises the
// target, which makes the mass rule cut sooner, or ends the question at its ceiling.
const (
	firstWidth = 32
	// beamEffort is about what a node of a beam costs, in nodes that are slid in lanes.
	beamEffort = 4
	// provableDepth is the most moves at which a proof is usually in reach, so that beams get little of the time.
	provableDepth = 20
)

// BeamPlan says when the next beam is due, and how wide it is. The zero BeamPlan has had no beam.
type BeamPlan struct {
	rounds int
	effort uint64 // of the beams so far
	exact  uint64 // the effort of the questions that have ended
}

// width grows fourfold and then twofold, while the memory allows. After that, only the ties fall differently.
func (p *BeamPlan) width(side int, memory int64) int {
	width := firstWidth << min(2*p.rounds, p.rounds+4, 16)
	for width > firstWidth && tree.BeamBytes(side, width) > memory {
		width = width * 3 / 4
	}
	return width
}

// isDue weighs the next beam against the effort of the exact search so far. At
// first the beams get a small share of that. Where no proof is in reach, their share
// grows to twice the exact search's, for the seconds in which wider beams gain most.
func (p *BeamPlan) isDue(exact, share uint64, width, depth int) bool {
	allowed := exact * share / 1000
	if depth > provableDepth && depth != question.Unlimited {
		allowed += min(2*(exact-min(exact, 1<<17)), 1<<25+exact/4)
	}
	return p.effort+uint64(width*min(depth, question.BoundedDepth)*beamEffort) <= allowed
}

// runBeamIfDue runs a beam if the plan and the memory allow.
func (ld *lead) runBeamIfDue() {
	q, plan, pool := ld.question, ld.plan, ld.worker.pool
	depth, side := ld.observer.BeamMoves(cmp.Or(q.MostMoves, q.Depth)), q.Board.Side()
	width := plan.width(side, pool.budget.beamBytes)
	if q.Done() || depth < ld.trial.BeamDepth || !plan.isDue(plan.exact+ld.effort(), ld.trial.BeamShare, width, depth) {
		return
	}
	for !pool.beams.TryAcquire(tree.BeamBytes(side, width)) { // other boards have beams too
		width /= 2
		if width < firstWidth {
			ld.trial.count(BeamsPutOff)
			plan.effort += ld.trial.HelperEffort // so that the beam is tried again later
			return
		}
	}
	defer pool.beams.Release(tree.BeamBytes(side, width))
	plan.rounds++
	ld.trial.count(Beams)
	ld.runBeam(depth, width)
}

// runBeam runs a beam, and passes what it finds on to the question.
func (ld *lead) runBeam(depth, width int) {
	q := ld.question
	beam := &question.Question{Tally: q.Tally}
	beam.Ask(q.Board, depth, q.Best(), q.Ceiling())
	beam.OnRaise = func() {
		ld.observer.BeamRaised(beam)
		if rank, path := beam.Made(); path.Len() <= cmp.Or(q.MostMoves, q.Depth) {
			q.Raise(rank, path)
			ld.worker.searcher.noteTarget()
		}
	}
	// Where a proof is in reach, a beam beside helpers ends when they run out of nodes, so the question never waits for it.
	// A deeper beam goes on: its line is what the caller waits for, and the next beam would be wider still.
	helped := ld.team != nil && ld.team.hasHelpers()
	endsWithHelpers := helped && depth <= provableDepth
	for range tree.Beam(ld.worker.pool.kind, beam, width, ld.plan.rounds) {
		ld.chargeBeam(beam, helped)
		if ld.limits.isDue(beamEffort*kernel.Lanes) && !ld.attend(true) || q.Done() || endsWithHelpers && !ld.team.hasHelpers() {
			break
		}
	}
}

// chargeBeam moves a beam's latest nodes to the question and to the plan.
func (ld *lead) chargeBeam(beam *question.Question, helped bool) {
	if beam.Nodes == 0 {
		return
	}
	ld.plan.effort += beamEffort * kernel.Lanes
	if beam.Tally != nil {
		beam.Tally.BeamNodes += beam.Nodes
	}
	if helped {
		ld.addNodes(beam.Nodes)
	} else {
		ld.question.Nodes += beam.Nodes
	}
	beam.Nodes = 0
}
