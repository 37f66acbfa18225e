package search

import (
	"context"
	"runtime/pprof"
	"strconv"
	"time"

	"github.com/tilemax/tilemax/internal/packed"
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

// watcher is who is told of a long search: the caller's function, and a CPU profile.
type watcher struct {
	watch  func(Progress)
	number int64
	labels bool // the goroutine is the Solver's, so its labels may be changed

	stage  stage // as labelled
	told   time.Duration
	best   uint8
	length int
}

// report tells the watcher what is new.
func (t *task) report(s stage) {
	w := &t.watcher
	if w.labels && w.stage != s && t.elapsed >= time.Millisecond {
		labels := []string{"stage", string(s), "board", strconv.FormatInt(w.number, 10)}
		if w.stage = s; w.number <= 0 {
			labels = labels[:2]
		}
		pprof.SetGoroutineLabels(pprof.WithLabels(t.ctx, pprof.Labels(labels...)))
	}
	if w.watch == nil {
		return
	}
	line, toTarget := t.line, t.goal != nil && t.goal.board == t.board && t.query.Target > 0
	if toTarget {
		line = t.goal.line
	}
	if t.best == w.best && len(line) == w.length && t.elapsed-w.told < watchEvery {
		return
	}
	w.told, w.best, w.length = t.elapsed, t.best, len(line)
	r := t.result // what is settled
	r.Tile, r.Nodes, r.EachMove, r.EachSteps = packed.Tile(t.best), t.allNodes(), nil, nil
	if r.Bound == 0 {
		r.Bound = packed.Tile(massBound(t.board, t.query.Depth))
	}
	if toTarget {
		steps := t.goal.Steps
		r.Target = &steps
	}
	if toTarget || t.query.Target == 0 {
		r.Line = kept(line)
	}
	w.watch(Progress{w.number, r, t.elapsed})
}

// end takes the labels of the search off the goroutine.
func (w *watcher) end(ctx context.Context) {
	if w.stage != "" {
		pprof.SetGoroutineLabels(ctx)
	}
}
