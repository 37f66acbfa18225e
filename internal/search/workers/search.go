package workers

import (
	"errors"

	"github.com/tilemax/tilemax/internal/search/question"
)

// errCrowded ends a long search that was not admitted. Search always takes it back.
var errCrowded = errors.New("the memory is taken by other long searches")

// Observer follows a long search. It is called on the goroutine that has called Search.
type Observer interface {
	// BeamMoves returns how many moves a beam's line may have. That may be more than the question allows.
	BeamMoves(allowed int) int
	// BeamRaised is given a beam's own question, each time that the beam has made a larger tile.
	BeamRaised(beam *question.Question)
	// Polled is called now and then. The question's Nodes then include those of beams and helpers.
	Polled(inBeam bool)
}

// lead is the work of the worker that was given a question: it searches as a member, and also attends to limits, beams and helpers.
type lead struct {
	member
	limits   *Limits
	plan     *BeamPlan
	observer Observer
}

// Search searches an open question until it is done, or a limit ends the work. A long search takes
// turns with beams, by a plan that may span several questions, and calls on idle workers.
//
// If the memory holds no further long search, the search gives up its seat, waits for room, and starts again.
func (w *Worker) Search(q *question.Question, l *Limits, plan *BeamPlan, observer Observer) {
	l.workOn(q.Board)
	w.leadSearch(q, l, plan, observer)
	if !errors.Is(l.err, errCrowded) {
		return
	}
	if q.Done() { // a helper has ended it meanwhile
		l.err = nil
		return
	}
	l.trial.count(Requeues)
	w.Release()
	l.err = w.caller.AcquireAdmitted(l.ctx)
	if l.err == nil {
		w.sitDown()
		w.leadSearch(q, l, plan, observer)
	}
}

func (w *Worker) leadSearch(q *question.Question, l *Limits, plan *BeamPlan, observer Observer) {
	s := &w.searcher
	w.lone[0] = q
	s.begin(w.lone[:])
	w.startWalk(0, l, false)
	leader := &w.lead
	*leader = lead{member{worker: w, question: q, trial: l.trial, notOwn: q.Nodes}, l, plan, observer}
	leader.run()
	leader.dismiss()
	plan.exact += leader.effort()
	if q.Tally != nil {
		q.Tally.CriticalPath += leader.criticalPath()
	}
	s.end()
	*leader = lead{}
}

func (ld *lead) run() {
	q, l := ld.question, ld.limits
	for !q.Done() {
		spent, exhausted := ld.advance()
		if exhausted && ld.team != nil && !q.Done() {
			ld.awaitTeam()
		}
		if (exhausted || l.isDue(spent)) && !q.Done() {
			if !ld.attend(false) {
				return
			}
			ld.runBeamIfDue()
			if l.err != nil {
				return
			}
		}
	}
}

// awaitTeam is for a leader that has no node left. It waits a little for a branch, unless the team has no node left either.
func (ld *lead) awaitTeam() {
	if !ld.team.isExhausted() {
		ld.team.awaitChange()
		return
	}
	ld.keepUp() // the last helper may have made the target
	ld.question.Emptied(question.WithTeam)
}

// attend does all that a long search needs and a short search should not pay for. It reports whether the search may go on.
func (ld *lead) attend(inBeam bool) bool {
	goesOn := ld.keepSeat() && ld.worker.poll(ld.limits)
	if goesOn && ld.team == nil && ld.effort() >= ld.trial.HelperEffort && ld.worker.pool.HasIdleCore() {
		ld.team = newTeam(&ld.member)
	}
	if ld.team != nil {
		ld.collectNodes()
		ld.team.allow(ld.effort() / ld.trial.HelperEffort)
		ld.keepUp()
		if goesOn {
			ld.share()
		}
	}
	ld.observer.Polled(inBeam)
	return goesOn
}

// keepSeat has a search admitted once it has shown that it is long, and reports whether it may go on.
func (ld *lead) keepSeat() bool {
	w, l := ld.worker, ld.limits
	isDeep := uint64(w.searcher.walk.Frames())*l.nodeWork > deepWalk
	if (l.isLong() || isDeep) && !w.caller.IsAdmitted() && !w.admit() {
		l.err = errCrowded
		return false
	}
	w.searcher.findLanes(ld.trial.FirstLevel)
	return true
}

// effort is that of the exact search, helpers included.
func (ld *lead) effort() uint64 {
	if ld.team == nil {
		return ld.worker.searcher.effort
	}
	return ld.worker.searcher.effort + ld.team.effort.Load()
}

// collectNodes adds the helpers' nodes to the question.
func (ld *lead) collectNodes() { ld.addNodes(ld.team.nodes.Swap(0)) }

// addNodes adds to the question nodes that are not on the leader's own critical path.
func (ld *lead) addNodes(nodes uint64) {
	ld.question.Nodes += nodes
	ld.notOwn += nodes
}

// dismiss ends the team, and takes over all that it has found.
func (ld *lead) dismiss() {
	t := ld.team
	if t == nil {
		return
	}
	t.stop()
	t.helpers.Wait()
	ld.collectNodes()
	ld.keepUp()
	ld.waitFor(t.criticalPath)
	if tally := ld.question.Tally; tally != nil {
		tally.Add(t.tally)
	}
}
