package solve

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tilemax/tilemax/internal/solve/results"
)

const (
	costliestBoards = 5
	longestBar      = 40
)

// stats describes boards that have been answered, in memory that does not grow with their number.
type stats struct {
	boards, cacheHits int64
	nodes             uint64
	answers           map[answer]int64
	costliest         []cost // most nodes first; a tie goes to the earlier board
}

// answer is a row of the histogram: what a record's text starts with.
type answer struct{ kind, value int }

// The kinds of answer, in the histogram's order.
const (
	aTile = iota
	someMoves
	noLine
	unproved
	badBoard
)

type cost struct {
	number  int64
	id      string
	nodes   uint64
	elapsed time.Duration
}

func answerOf(r *results.Record) answer {
	o := r.Outcome
	switch {
	case r.Err != nil:
		return answer{kind: badBoard}
	case !o.Exact:
		return answer{kind: unproved}
	case !r.Query.TargetOnly:
		return answer{aTile, o.Tile}
	case o.Target.Reached:
		return answer{someMoves, o.Target.Moves}
	}
	return answer{kind: noLine}
}

func (a answer) String() string {
	switch {
	case a.kind == aTile:
		return strconv.Itoa(a.value)
	case a == answer{someMoves, 1}:
		return "1 move"
	case a.kind == someMoves:
		return fmt.Sprintf("%d moves", a.value)
	}
	return [...]string{noLine: "no", unproved: "unproved", badBoard: "error"}[a.kind]
}

func (s *stats) add(r *results.Record) {
	s.count(answerOf(r), 1)
	if r.Err != nil {
		return
	}
	o := r.Outcome
	s.nodes += o.Nodes
	if o.Cached {
		s.cacheHits++
	}
	s.rank(cost{r.Number, r.ID, o.Nodes, o.Elapsed})
}

// merge adds the stats of later boards.
func (s *stats) merge(later *stats) {
	for a, boards := range later.answers {
		s.count(a, boards)
	}
	s.nodes += later.nodes
	s.cacheHits += later.cacheHits
	for _, c := range later.costliest {
		s.rank(c)
	}
}

func (s *stats) count(a answer, boards int64) {
	if s.answers == nil {
		s.answers = map[answer]int64{}
	}
	s.answers[a] += boards
	s.boards += boards
}

func (s *stats) rank(c cost) {
	place := len(s.costliest)
	for place > 0 && s.costliest[place-1].nodes < c.nodes {
		place--
	}
	if place < costliestBoards {
		s.costliest = slices.Insert(s.costliest, place, c)
		s.costliest = s.costliest[:min(len(s.costliest), costliestBoards)]
	}
}

func (s *stats) describe(kernel string, start time.Time) string {
	var text strings.Builder
	seconds := max(time.Since(start).Seconds(), 1e-9)
	fmt.Fprintf(&text, "boards      %d (%.0f boards/s)\nnodes       %d (%.0f nodes/s)\ncache hits  %d\nkernel      %s\ntime        %.3fs\n",
		s.boards, float64(s.boards)/seconds, s.nodes, float64(s.nodes)/seconds, s.cacheHits, kernel, seconds)
	if s.boards > 0 {
		text.WriteString("answers\n")
		most := slices.Max(slices.Collect(maps.Values(s.answers)))
		inOrder := func(a, b answer) int { return cmp.Or(a.kind-b.kind, cmp.Compare(a.value, b.value)) }
		for _, a := range slices.SortedFunc(maps.Keys(s.answers), inOrder) {
			count := s.answers[a]
			hashes := strings.Repeat("#", int(max(count*longestBar/most, 1)))
			fmt.Fprintf(&text, "  %8v  %*d  %s\n", a, len(fmt.Sprint(most)), count, hashes)
		}
	}
	if len(s.costliest) > 0 {
		text.WriteString("costliest\n")
	}
	for _, c := range s.costliest {
		fmt.Fprintf(&text, "  %s: %d nodes in %v\n", boardName(c.number, c.id), c.nodes, rounded(c.elapsed))
	}
	return text.String()
}
