package solve

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tilemax/tilemax/internal/output"
	"github.com/tilemax/tilemax/search"
)

func boardName(number int64, id string) string {
	if id == "" {
		return fmt.Sprintf("board %d", number)
	}
	return fmt.Sprintf("board %d (id %s)", number, output.Line(output.Name(id)))
}

// rounded keeps three digits of a time.
func rounded(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}

// describeInterrupted says what is known of the job that an interrupt ended.
func describeInterrupted(job *search.Job, id string, o *search.Outcome, withExplanation bool) string {
	name := boardName(job.Number, id)
	text := fmt.Sprintf("%s: interrupted: best tile %d, bound %d, line %s", name, o.Tile, o.Bound, cmp.Or(o.Line.String(), "-"))
	if o.Target != nil && o.Target.Reached {
		text += fmt.Sprintf(" (to the target %d)", job.Query.Target)
	} else if o.Target != nil {
		text += fmt.Sprintf(" (none to the target %d yet)", job.Query.Target)
	}
	text += "\n"
	if withExplanation {
		text += explain(job, id, o)
	}
	return text
}

// explain writes out an outcome's Explanation, if it has any.
func explain(job *search.Job, id string, o *search.Outcome) string {
	e := o.Explanation
	if e == nil {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: tile %d", boardName(job.Number, id), o.Tile)
	if job.Query.TargetOnly {
		text.WriteString(" or more")
	}
	if !o.Exact {
		fmt.Fprintf(&text, ", bound %d, unproved", o.Bound)
	}
	if o.Cached {
		text.WriteString(", from the cache")
	}
	fmt.Fprintf(&text, ", %d nodes in %v\n", o.Nodes, rounded(o.Elapsed))
	for _, found := range e.Found {
		fmt.Fprintf(&text, "  found %d after %v and %d nodes", found.Tile, rounded(found.After), found.Nodes)
		if found.Beam {
			text.WriteString(", by the beam search")
		}
		text.WriteByte('\n')
	}
	// The first two times avoid the words "find" and "prove", which are labels of a profile and divide the time otherwise.
	fmt.Fprintf(&text, "  time: until best %v, after best %v, shorten %v, first moves %v\n",
		rounded(e.Finding), rounded(e.Proving), rounded(e.Shortening), rounded(e.FirstMoves))
	const row = "  %-12v %12v\n"
	fmt.Fprintf(&text, row, "moves left", "nodes")
	for _, level := range e.Levels {
		left := strconv.Itoa(level.Left)
		if level.Left == search.Unlimited {
			left = "more"
		}
		fmt.Fprintf(&text, row, "  "+left, level.Nodes)
	}
	fmt.Fprintf(&text, row, "cut by", "successors")
	for _, cut := range e.Cuts {
		fmt.Fprintf(&text, row, "  "+cut.Rule, cut.Nodes)
	}
	fmt.Fprintf(&text, "  nodes of the beam search: %d; longest chain of nodes that waited for each other: %d\n", e.BeamNodes, e.Chain)
	return text.String()
}
