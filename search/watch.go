package search

import (
	"context"
	"runtime/pprof"
	"strconv"
	"time"

	"github.com/tilemax/tilemax/internal/packed"
	"github.com/tilemax/tilemax/internal/search/question"
)

// watchEvery is how often a watcher hears of a search that has found nothing new.
const watchEvery = 100 * time.Millisecond

// stage is what a search is doing, as its label in a CPU profile.
type stage string

const (
	finding    stage = "find" // a beam
	proving    stage = "prove"
	shortening stage = "shorten"
	firstMoves stage = "first-moves"
)

// watcher is who is told of a long search: the caller's function, a CPU profile, and the Solver's Stats.
type watcher struct {
	watch  func(Progress)
	number int64
	labels context.Context // the goroutine's own labels; nil unless the goroutine is the Solver's, so that they may be changed

	stage   stage         // as labelled
	counted uint64        // the nodes that Stats has
	told    time.Duration // when watch was last called, and with what
	best    uint8
	moves   int
}

// label puts the stage and the board on the goroutine's CPU samples.
func (w *watcher) label(s stage) {
	if w.labels == nil || w.stage == s {
		return
	}
	w.stage = s
	labels := []string{"stage", string(s)}
	if w.number > 0 {
		labels = append(labels, "board", strconv.FormatInt(w.number, 10))
	}
	pprof.SetGoroutineLabels(pprof.WithLabels(w.labels, pprof.Labels(labels...)))
}

// end takes the labels of the search off the goroutine.
func (w *watcher) end() {
	if w.stage != "" {
		pprof.SetGoroutineLabels(w.labels)
	}
}

// observer is a task as a workers.Observer.
type observer task

// BeamMoves lets a beam look for any line that is shorter than the goal's.
func (o *observer) BeamMoves(allowed int) int {
	if o.hasGoal && o.goal.Reached {
		return o.goal.Moves - 1
	}
	return allowed
}

func (o *observer) BeamRaised(beam *question.Question) {
	(*task)(o).note(beam)
	if o.hasGoal {
		_, path := beam.Made()
		o.goal.reach(path)
	}
}

func (o *observer) Polled(inBeam bool) {
	t, w := (*task)(o), &o.watcher
	t.note(&t.question)
	nodes := t.nodes + t.question.Nodes
	t.solver.stats.add(0, nodes-w.counted, 0)
	w.counted = nodes
	switch {
	case inBeam && w.stage != "":
		w.label(finding)
	case t.limits.Elapsed() >= labelAfter:
		w.label(t.stage)
	}
	if w.watch != nil {
		t.reportProgress()
	}
}

// labelAfter spares short searches the cost of labels. Helpers inherit the labels that their leader has when they start.
const labelAfter = 200 * time.Microsecond

// reportProgress calls the watcher if the search has found something, or has long been silent.
func (t *task) reportProgress() {
	w, elapsed := &t.watcher, t.limits.Elapsed()
	path, toTarget := t.path, t.query.Target > 0 && t.stage == shortening
	if toTarget {
		path = t.goal.path
	}
	if t.best == w.best && path.Len() == w.moves && elapsed-w.told < watchEvery {
		return
	}
	w.told, w.best, w.moves = elapsed, t.best, path.Len()
	r := t.result // what is settled
	r.Tile, r.Nodes, r.EachMove, r.EachSteps = packed.Tile(t.best), w.counted, nil, nil
	if r.Bound == 0 {
		r.Bound = packed.Tile(question.MassBound(t.board, t.query.Depth))
	}
	if toTarget {
		r.Target = new(t.goal.Steps)
	}
	if toTarget || t.query.Target == 0 {
		r.Line = path.Line()
	}
	w.watch(Progress{w.number, r, elapsed})
}
