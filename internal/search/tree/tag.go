package tree

import (
	"github.com/tilemax/tilemax/internal/kernel"
	"github.com/tilemax/tilemax/internal/search/question"
)

// A lane's tag says whose it is and how it was reached, in a few bytes, since copying
// more would cost as much as the slide. It names an origin, which is the node that
// entered the lanes, and has the way that led to each number of moves left since then.
//
//	byte  0      the question's index plus 1, so that a free lane has none
//	bytes 1-2    the origin, as an index in stepper.origins
const (
	// MostQuestions is how many questions can share a tree.
	MostQuestions = 255
	mostOrigins   = 1 << 12
)

// origin is a node as it entered the lanes.
type origin struct {
	path question.Path
	left int
}

func newTag(index, origin int) uint32 { return uint32(origin<<8 + index + 1) }

func originOf(tags *kernel.Tags, lane int) int { return int(tags.Own(lane) >> 8) }

// owners is the first byte of every tag.
func owners(tags *kernel.Tags) *kernel.Vector { return &tags.Bytes[0] }

// path returns the path to a node of a step.
func (t *stepper) path(s *step, lane int) question.Path {
	from := &t.origins[originOf(&s.Tags, lane)]
	path := from.path
	for left := from.left - 1; left >= s.left; left-- {
		path = path.Then(question.Way(s.Tags.Way(lane, left)))
	}
	return path
}
