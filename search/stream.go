package search

import (
	"context"
	"iter"

	"github.com/tilemax/tilemax/board"
)

// Stream is Solve that also yields what is known so far, each time that a long
// search finds a larger tile or a shorter line to the target. Those results are
// not exact and have no error. The last is what Solve returns. The search waits
// for the loop's body, which must not wait for the Solver, and ends with the loop.
func (s *Solver) Stream(ctx context.Context, b board.Board, q Query) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		if err := s.check(ctx, &q); err != nil {
			yield(Result{}, err)
			return
		}
		// The search has a goroutine of its own, so that a panic in the loop cannot unwind it.
		// iter.Pull would do that too, but kills the process if the loop locks its thread.
		ctx, cancel := context.WithCancel(ctx)
		news, goOn := make(chan Result), make(chan struct{})
		var final Result
		var err error
		go func() {
			defer close(news)
			var last Result
			final, err = s.solve(ctx, b, &q, func(p Progress) {
				if p.Tile != last.Tile || len(p.Line) != len(last.Line) {
					last = p.Result
					news <- last
					<-goOn
				}
			})
		}()
		defer func() {
			cancel()
			close(goOn)
			for open := true; open; {
				_, open = <-news
			}
		}()
		for r := range news {
			if !yield(r, nil) {
				return
			}
			goOn <- struct{}{}
		}
		yield(final, err)
	}
}
