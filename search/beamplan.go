package search

import "cmp"

const (
	firstWidth = 32
	// provableDepth is the most moves at which a proof is usually in reach, so that the beam gets little of the time.
	provableDepth = 20
)

// beamPlan says when the next beam of a question is due, and how wide it is.
type beamPlan struct {
	rounds int
	effort uint64 // of the beams so far
	exact  uint64 // that of the hunts that have ended
}

// width grows fourfold and then twofold, while the memory allows. After that, only the ties fall differently.
func (p *beamPlan) width(side int, memory int64) int {
	width := firstWidth << min(2*p.rounds, p.rounds+4, 16)
	for width > firstWidth && beamBytes(side, width) > memory {
		width = width * 3 / 4
	}
	return width
}

// due weighs the next beam against the effort of the exact search so far. At
// first the beam gets a twentieth of that. Where no proof is in reach, its share
// grows to twice the exact search's, for the seconds in which wider beams gain most.
func (p *beamPlan) due(exact uint64, width, depth int) bool {
	allowed := exact / 20
	if depth > provableDepth && depth != Unlimited {
		allowed += min(2*(exact-min(exact, 1<<17)), 1<<25+exact/4)
	}
	return p.effort+uint64(width*min(depth, maxBoundedDepth)*beamEffort) <= allowed
}

// sendBeam runs a beam if one is due, and passes what it finds on to the hunt.
func (t *task) sendBeam() {
	h, tree := &t.hunt, &t.worker.tree
	allowed := cmp.Or(h.mostMoves, h.depth)
	depth := allowed
	if t.goal != nil && t.goal.Reached {
		depth = t.goal.Moves - 1
	}
	effort := t.plan.exact + tree.effort
	if t.member != nil {
		effort += t.member.nodes.Load()
	}
	width := t.plan.width(tree.levels.side, t.solver.memory.beams)
	if !t.plan.due(effort, width, depth) {
		return
	}
	for ; !t.solver.beams.TryAcquire(beamBytes(tree.levels.side, width)); width /= 2 { // other boards have beams too
		if width < firstWidth {
			t.plan.effort += effortPerHelper // so that it is tried again later
			return
		}
	}
	defer t.solver.beams.Release(beamBytes(tree.levels.side, width))
	scout := &hunt{board: h.board, depth: depth, target: h.target, ceiling: h.ceiling}
	scout.raised = func() { t.note(scout) }
	t.plan.rounds++
	// A beam that runs beside helpers ends when they run out of nodes, so the hunt never waits for it.
	helped, before := t.isHelped(), t.nodes
	t.plan.effort += searchBeam(tree, scout, width, t.plan.rounds, func() {
		t.workWithTeam()
		t.nodes, scout.nodes = t.nodes+scout.nodes, 0
		scout.over = t.exceeded() || scout.over || h.over || helped && !t.isHelped()
		t.report(finding)
	})
	if t.account != nil {
		t.account.BeamNodes += t.nodes - before
		if !helped {
			t.account.Chain += t.nodes - before
		}
	}
	h.over = h.over || t.err != nil
	if scout.made > 0 && t.goal != nil {
		t.goal.reach(scout.line)
	}
	if scout.made >= h.target && len(scout.line) <= allowed {
		h.line = append(h.line[:0], scout.line...)
		h.raise(scout.target)
		tree.raises++
	}
}

func (t *task) isHelped() bool { return t.member != nil && t.member.helpers.Load() > 0 }
