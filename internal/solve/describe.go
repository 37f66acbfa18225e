package solve

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tilemax/tilemax/board"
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

// soFar says what is known of the job that an interrupt ended, or is "" if no board was under way.
func soFar(job *search.Job, o *search.Outcome) string {
	if job.Board == (board.Board{}) {
		return ""
	}
	name := boardName(job.Number, entryOf(job).ID)
	text := fmt.Sprintf("%s: interrupted: best tile %d, bound %d, line %s", name, o.Tile, o.Bound, cmp.Or(o.Line.String(), "-"))
	if o.Target != nil && o.Target.Reached {
		text += fmt.Sprintf(" (to the target %d)", job.Query.Target)
	} else if o.Target != nil {
		text += fmt.Sprintf(" (none to the target %d yet)", job.Query.Target)
	}
	if text += "\n"; o.Explanation != nil {
		text += explain(name, o)
	}
	return text
}

// explain writes out an outcome's Explanation.
func explain(name string, o *search.Outcome) string {
	var text strings.Builder
	e := o.Explanation
	fmt.Fprintf(&text, "%s: tile %d", name, o.Tile)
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
	fmt.Fprintf(&text, "  time: finding %v, proving %v, shortening %v, first moves %v\n",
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
